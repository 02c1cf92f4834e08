#include "lab/optimiser.h"

#include "base/memory.h"
#include "base/pool.h"

#include <math.h>
#include <string.h>

// The shared parts of the piece-point weights.
enum {
    PIECE_KINDS = SIDES * (KINDS - 1),
    BY_KIND = BUCKET_ROWS,
    BY_RANK = BY_KIND + PIECE_KINDS,
    BY_FILE = BY_RANK + PIECE_KINDS * RANKS,
    BY_OUTPUT_SIDE = BY_FILE + PIECE_KINDS * FILES,
    UNSHARED = BY_OUTPUT_SIDE + SIDES,
};

#define FAMILY_SIZES(name, a, b, c) {a, b, c},
#define FAMILY_PARTS(name, a, b, c) char name[a][1 + (b) + (c)];
typedef int32_t Family[3];
static const Family RELATION_SIZES[] = {RELATION_FAMILIES(FAMILY_SIZES)},
                    PATTERN_SIZES[] = {PATTERN_FAMILIES(FAMILY_SIZES)};
enum {
    RELATION_PARTS = RELATIONS + sizeof(struct {RELATION_FAMILIES(FAMILY_PARTS)}),
    PATTERN_PARTS = PATTERNS + sizeof(struct {PATTERN_FAMILIES(FAMILY_PARTS)}),
};

enum { COLUMN_STEP = CACHE_LINE / sizeof(float) };

// The policy has samples enough to do without shared parts, so any shape will do for its group.
enum { POLICY_COLUMNS = 128, POLICY_ROWS = POLICY_WEIGHTS / POLICY_COLUMNS };
_Static_assert(POLICY_WEIGHTS % POLICY_COLUMNS == 0, "the policy must fill its group");
static const float POLICY_RATE = 10, PATTERN_RATE = 2;

typedef struct {
    size_t first, count;
} Columns;

static const float BETA1 = 0.9F, BETA2 = 0.999F, EPSILON = 1e-6F;

static void share_points(WeightGroup *group, const FeatureMap *features) {
    for (int32_t row = 0; row < BUCKET_ROWS; row++)
        for (int32_t i = 0; i < SHARED_PARTS; i++) group->shares[row][i] = UNSHARED;
    for (int32_t row = 0; row < 2 * BUCKETS; row++)
        group->shares[OUTPUT_ROW + row][0] = (uint16_t)(BY_OUTPUT_SIDE + row % 2);
    for (int32_t kind = 0; kind < PIECE_KINDS; kind++)
        for (int32_t index = 0; index < POINTS; index++) {
            const Piece piece =
                piece_make((Side)(kind / (KINDS - 1)), (Kind)(KING + kind % (KINDS - 1)));
            const int32_t row = features->of[piece][point_at_index(index)].in_view[0];
            if (row == NO_FEATURE) continue;
            group->shares[row][0] = (uint16_t)(BY_KIND + kind);
            group->shares[row][1] = (uint16_t)(BY_RANK + kind * RANKS + index / FILES);
            group->shares[row][2] = (uint16_t)(BY_FILE + kind * FILES + index % FILES);
        }
}

// A relation shares with those that have its first number, and its second or third as well.
static void share_families(WeightGroup *group, const Family *families, int32_t family_count) {
    int32_t row = 0, part = (int32_t)group->rows;
    for (int32_t family = 0; family < family_count; family++) {
        const int32_t seconds = families[family][1], thirds = families[family][2];
        for (int32_t first = 0; first < families[family][0]; first++) {
            for (int32_t i = 0; i < seconds * thirds; i++, row++) {
                group->shares[row][0] = (uint16_t)part;
                group->shares[row][1] = (uint16_t)(part + 1 + i / thirds);
                group->shares[row][2] = (uint16_t)(part + 1 + seconds + i % thirds);
            }
            part += 1 + seconds + thirds;
        }
    }
}

static size_t group_floats(const WeightGroup *group) {
    return group->part_rows * group->width;
}

static bool group_allocate(WeightGroup *group) {
    group->shares = calloc(group->rows, sizeof *group->shares);
    group->grads = model_allocate_floats(group_floats(group));
    return group->shares && group->grads;
}

static float random_weight(Random *random, double size) {
    return (float)(size * (2 * random_fraction(random) - 1));
}

static void init_columns(WeightGroup *points, size_t first_fresh, Random random) {
    const size_t width = points->width;
    for (size_t column = first_fresh; column < width; column++) {
        for (size_t row = 0; row < FEATURES; row++)
            points->state[row * width + column] = random_weight(&random, 0.04);
        for (size_t row = BY_KIND; row < BY_OUTPUT_SIDE; row++)
            points->state[row * width + column] = random_weight(&random, 0.03);
        points->state[BIAS_ROW * width + column] = 0.2F;
        // What is good for one side is bad for the other.
        const float output = random_weight(&random, first_fresh ? 0.01 : 0.1);
        points->state[BY_OUTPUT_SIDE * width + column] = output;
        points->state[(BY_OUTPUT_SIDE + 1) * width + column] = -output;
    }
}

static void init_policy(WeightGroup *policy, const float *base, Random random) {
    for (size_t i = 0; i < POLICY_WEIGHTS; i++)
        if (base[i] != 0) return;
    for (size_t i = 0; i < POLICY_WEIGHTS; i++) policy->state[i] = random_weight(&random, 0.05);
    const size_t outputs = FIRST_TRAIT_WEIGHT + offsetof(TraitLayout, outputs) * TRAIT_WIDTH;
    for (size_t i = outputs; i < POLICY_WEIGHTS; i++) policy->state[i] = i % 2 ? 0.5F : -0.5F;
}

bool optimiser_init(Optimiser *optimiser, Model *model, size_t first_fresh, Random random) {
    const size_t width = model->width, policy = net_policy_offset(width);
    *optimiser = (Optimiser){
        .model = model,
        .base = model_allocate_floats(net_weight_count(width)),
        .groups = {{0, BUCKET_ROWS, width, UNSHARED + 1, SHARED_PARTS, .rate_factor = 1},
                   {NET_ROWS * width, RELATIONS, RELATION_ROW, RELATION_PARTS + 1, SHARED_PARTS,
                    .rate_factor = 1},
                   {policy, POLICY_ROWS, POLICY_COLUMNS, POLICY_ROWS + 1, 0,
                    .rate_factor = POLICY_RATE},
                   {net_pattern_offset(width), PATTERNS, RELATION_ROW, PATTERN_PARTS + 1,
                    SHARED_PARTS, .rate_factor = PATTERN_RATE},
                   {net_bucket_offset(width, ENDING_BUCKET), BUCKET_ROWS, width, UNSHARED + 1,
                    SHARED_PARTS, .rate_factor = 1}},
    };
    WeightGroup *groups = optimiser->groups;
    size_t floats = 0;
    for (int32_t i = 0; i < WEIGHT_GROUPS; i++) floats += 3 * group_floats(&groups[i]);
    optimiser->state = model_allocate_floats(floats);
    optimiser->state_size = floats * sizeof(float);
    if (!optimiser->base || !optimiser->state) return false;
    for (int32_t i = 0; i < WEIGHT_GROUPS; i++) {
        if (!group_allocate(&groups[i])) return false;
        groups[i].shared_factor = groups[i].kept = 1;
        groups[i].state =
            i ? groups[i - 1].state + 3 * group_floats(&groups[i - 1]) : optimiser->state;
    }
    memcpy(optimiser->base, model->rows, net_weight_count(width) * sizeof(float));
    share_points(&groups[POINT_GROUP], &model->features);
    share_points(&groups[ENDING_GROUP], &model->features);
    share_families(&groups[RELATION_GROUP], RELATION_SIZES, COUNT_OF(RELATION_SIZES));
    share_families(&groups[PATTERN_GROUP], PATTERN_SIZES, COUNT_OF(PATTERN_SIZES));
    init_columns(&groups[POINT_GROUP], first_fresh, random);
    init_columns(&groups[ENDING_GROUP], first_fresh, random);
    init_policy(&groups[POLICY_GROUP], optimiser->base + policy, random);
    optimiser_compose(optimiser);
    return true;
}

void optimiser_destroy(Optimiser *optimiser) {
    memory_free_aligned(optimiser->base);
    memory_free_aligned(optimiser->state);
    for (int32_t i = 0; i < WEIGHT_GROUPS; i++) {
        memory_free_aligned(optimiser->groups[i].grads);
        free(optimiser->groups[i].shares);
    }
}

static void add_row(float *restrict sum, const float *restrict row, size_t count) {
    for (size_t i = 0; i < count; i++) sum[i] += row[i];
}

static void compose(Optimiser *optimiser, const WeightGroup *group, Columns columns) {
    const float *parts = group->state + columns.first;
    for (size_t row = 0; row < group->rows; row++) {
        const size_t offset = group->offset + row * group->width + columns.first;
        float *weights = optimiser->model->rows + offset;
        memcpy(weights, optimiser->base + offset, columns.count * sizeof *weights);
        add_row(weights, parts + row * group->width, columns.count);
        for (int32_t i = 0; i < group->share_count; i++)
            add_row(weights, parts + group->shares[row][i] * group->width, columns.count);
    }
}

void optimiser_compose(Optimiser *optimiser) {
    for (const WeightGroup *group = optimiser->groups; group < optimiser->groups + WEIGHT_GROUPS;
         group++)
        compose(optimiser, group, (Columns){0, group->width});
}

void optimiser_scale_parts(const WeightGroup *group, float factor) {
    for (size_t i = 0; i < group_floats(group); i++) group->state[i] *= factor;
}

void optimiser_settle(Optimiser *optimiser, float share) {
    const float *weights = optimiser->model->rows;
    float *base = optimiser->base;
    for (const WeightGroup *group = optimiser->groups; group < optimiser->groups + WEIGHT_GROUPS;
         group++) {
        for (size_t i = group->offset; i < group->offset + group->rows * group->width; i++)
            base[i] += group->kept * share * (weights[i] - base[i]);
        optimiser_scale_parts(group, 1 - share);
    }
    optimiser_compose(optimiser);
}

void optimiser_forget_moments(Optimiser *optimiser) {
    for (const WeightGroup *group = optimiser->groups; group < optimiser->groups + WEIGHT_GROUPS;
         group++)
        memset(group->state + group_floats(group), 0, 2 * group_floats(group) * sizeof(float));
}

static void gather_gradients(const WeightGroup *group, float *const *gradients,
                             int32_t gradient_count, Columns columns) {
    const size_t width = group->width, count = columns.count;
    float *grads = group->grads + columns.first;
    for (size_t row = 0; row < group->part_rows; row++)
        memset(grads + row * width, 0, count * sizeof *grads);
    for (size_t row = 0; row < group->rows; row++) {
        for (int32_t i = 0; i < gradient_count; i++) {
            float *gradient = gradients[i] + group->offset + row * width + columns.first;
            add_row(grads + row * width, gradient, count);
            memset(gradient, 0, count * sizeof *gradient);
        }
        for (int32_t i = 0; i < group->share_count; i++)
            add_row(grads + group->shares[row][i] * width, grads + row * width, count);
    }
}

static void adam_update(const WeightGroup *group, const Step *step, Columns columns) {
    const float number = (float)step->number, kept = 1 - step->rate * step->decay;
    const float own_rate = group->rate_factor * step->rate * sqrtf(1 - powf(BETA2, number)) /
                           (1 - powf(BETA1, number));
    for (size_t row = 0; row + 1 < group->part_rows; row++) {
        const float rate = row < group->rows ? own_rate : own_rate * group->shared_factor;
        const float *restrict grads = group->grads + row * group->width + columns.first;
        float *restrict values = group->state + row * group->width + columns.first;
        float *restrict moment1 = values + group_floats(group);
        float *restrict moment2 = moment1 + group_floats(group);
        for (size_t i = 0; i < columns.count; i++) {
            // A floor under the gradient keeps the moments of an unused weight from becoming
            // subnormal, which is slow.
            const float grad = grads[i] + 1e-15F;
            moment1[i] = BETA1 * moment1[i] + (1 - BETA1) * grad;
            moment2[i] = BETA2 * moment2[i] + (1 - BETA2) * grad * grad;
            values[i] = kept * values[i] - rate * moment1[i] / (sqrtf(moment2[i]) + EPSILON);
        }
    }
}

static bool is_in_scope(int32_t group, Scope scope) {
    return scope == ENDINGS_ONLY ? group == ENDING_GROUP
                                 : scope == WHOLE_NET || group != POLICY_GROUP;
}

void optimiser_step(Optimiser *optimiser, const Step *step, float *const *gradients, int32_t share,
                    int32_t share_count) {
    for (int32_t i = 0; i < WEIGHT_GROUPS; i++) {
        if (!is_in_scope(i, step->scope)) continue;
        const WeightGroup *group = &optimiser->groups[i];
        const size_t blocks = group->width / COLUMN_STEP,
                     first = share_start(blocks, share, share_count),
                     end = share_start(blocks, share + 1, share_count);
        const Columns columns = {COLUMN_STEP * first, COLUMN_STEP * (end - first)};
        gather_gradients(group, gradients, share_count, columns);
        adam_update(group, step, columns);
        compose(optimiser, group, columns);
    }
}
