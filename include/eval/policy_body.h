// The policy's loops of a Kernel, for a file that has included kernel_body.h.
#pragma once

enum { TRAIT_VECTORS = TRAIT_WIDTH / LANES, CONTEXT_VECTORS = CONTEXT_WIDTH / LANES };

TARGET ALWAYS_INLINE void add_rows(Vector *sums, size_t vectors, const int16_t *weights,
                                   const uint16_t *rows, int32_t count) {
#pragma GCC unroll 6
    for (int32_t item = 0; item < count; item++)
#pragma GCC unroll 8
        for (size_t i = 0; i < vectors; i++)
            sums[i] = vector_add(sums[i], load(weights + (rows[item] * vectors + i) * LANES));
}

TARGET ALWAYS_INLINE Sums weigh_positive(Sums sums, const Vector *hidden, size_t vectors,
                                         const int16_t *weights, size_t row) {
#pragma GCC unroll 8
    for (size_t i = 0; i < vectors; i++)
        sums = sums_add_products(sums, vector_positive(hidden[i]),
                                 load(weights + (row * vectors + i) * LANES));
    return sums;
}

TARGET static void rate(const int16_t *weights, const PolicyInputs *inputs, int32_t *logits) {
    const int16_t *traits = weights + FIRST_TRAIT_WEIGHT;
    Vector context[CONTEXT_VECTORS] = {0};
    add_rows(context, CONTEXT_VECTORS, weights, inputs->context, inputs->context_count);
    for (int32_t index = 0, move = 0; index < inputs->mover_count; index++) {
        const Mover mover = inputs->movers[index];
        const Sums leaving =
            weigh_positive((Sums){0}, context, CONTEXT_VECTORS, weights, mover.origin.aim);
        Vector origin[TRAIT_VECTORS] = {0};
        add_rows(origin, TRAIT_VECTORS, traits, mover.origin.traits, SPOT_TRAITS);
        for (; move < mover.end; move++) {
            const Spot *target = &inputs->targets[move];
            Vector hidden[TRAIT_VECTORS];
            memcpy(hidden, origin, sizeof hidden);
            add_rows(hidden, TRAIT_VECTORS, traits, target->traits, SPOT_TRAITS);
            const Sums aims =
                weigh_positive(leaving, context, CONTEXT_VECTORS, weights, target->aim);
            logits[move] =
                sums_total(weigh_positive(aims, hidden, TRAIT_VECTORS, traits, mover.output));
        }
    }
}
