// The loops of a Kernel. The file that includes this has defined TARGET, the types Vector (of
// 16-bit lanes) and Sums, and the operations on them that are used below.
#pragma once

#include <string.h>

enum { LANES = sizeof(Vector) / 2 };

TARGET ALWAYS_INLINE Vector load(const int16_t *values) {
    Vector vector;
    memcpy(&vector, values, sizeof vector);
    return vector;
}

TARGET ALWAYS_INLINE void update_views(int16_t *after, const int16_t *before, const int16_t *rows,
                                       size_t width, FeatureChange change, bool captures) {
    for (size_t i = 0; i < width; i += LANES)
#pragma GCC unroll 4
        for (size_t view = 0; view < VIEWS; view++) {
            Vector sums = vector_add(load(before + view * width + i),
                                     load(rows + change.added.in_view[view] * width + i));
            sums = vector_subtract(sums, load(rows + change.removed.in_view[view] * width + i));
            if (captures)
                sums =
                    vector_subtract(sums, load(rows + change.captured.in_view[view] * width + i));
            memcpy(after + view * width + i, &sums, sizeof sums);
        }
}

TARGET static void update(int16_t *after, const int16_t *before, const int16_t *rows, size_t width,
                          const FeatureChange *change) {
    if (change->captured.in_view[0] == NO_FEATURE)
        update_views(after, before, rows, width, *change, false);
    else
        update_views(after, before, rows, width, *change, true);
}

TARGET static void relate(int16_t *related, const int16_t *rows, const RelationList *own,
                          const RelationList *enemy) {
    enum { VECTORS = RELATION_ROW / LANES };
    Vector sums[VECTORS] = {0};
    for (int32_t item = 0; item < own->count; item++)
#pragma GCC unroll 16
        for (size_t i = 0; i < VECTORS; i++)
            sums[i] = vector_add(sums[i],
                                 load(rows + (size_t)own->items[item] * RELATION_ROW + i * LANES));
    for (int32_t item = 0; item < enemy->count; item++)
#pragma GCC unroll 16
        for (size_t i = 0; i < VECTORS; i++)
            sums[i] = vector_add(sums[i], load(rows + (size_t)enemy->items[item] * RELATION_ROW +
                                               (i + VECTORS / 2) % VECTORS * LANES));
    memcpy(related, sums, sizeof sums);
}

TARGET ALWAYS_INLINE Sums weigh_views(Sums sums, const int16_t *views, const int16_t *related,
                                      const int16_t *weights, size_t width) {
    Vector plain = load(views), mirrored = load(views + width);
    if (related) {
        plain = vector_add(plain, load(related));
        mirrored = vector_add(mirrored, load(related));
    }
    return sums_add_products(sums, vector_add(vector_activate(plain), vector_activate(mirrored)),
                             load(weights));
}

TARGET static int32_t output(const int16_t *own, const int16_t *enemy, const int16_t *related,
                             const int16_t *weights, size_t width) {
    Sums own_sums = {0}, enemy_sums = {0};
    size_t column = 0;
    for (; column < RELATED_WIDTH; column += LANES) {
        own_sums = weigh_views(own_sums, own + column, related + column, weights + column, width);
        enemy_sums = weigh_views(enemy_sums, enemy + column, related + RELATED_WIDTH + column,
                                 weights + width + column, width);
    }
    for (; column < width; column += LANES) {
        own_sums = weigh_views(own_sums, own + column, NULL, weights + column, width);
        enemy_sums = weigh_views(enemy_sums, enemy + column, NULL, weights + width + column, width);
    }
    return (int32_t)((uint32_t)sums_total(own_sums) + (uint32_t)sums_total(enemy_sums));
}
