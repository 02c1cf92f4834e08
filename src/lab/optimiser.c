#include "lab/optimiser.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

// The rows of parts: each weight row's own, then these.
enum {
    PIECE_KINDS = SIDES * (KINDS - 1),
    BY_KIND = NET_ROWS,
    BY_RANK = BY_KIND + PIECE_KINDS,
    BY_FILE = BY_RANK + PIECE_KINDS * RANKS,
    BY_OUTPUT_SIDE = BY_FILE + PIECE_KINDS * FILES,
    UNSHARED = BY_OUTPUT_SIDE + SIDES, // stays zero
    PART_ROWS,
};

static const float MOMENTUM = 0.9F, SQUARE_MOMENTUM = 0.999F, EPSILON = 1e-6F;

static void assign_shares(Optimiser *optimiser) {
    for (int32_t row = 0; row < NET_ROWS; row++)
        for (int32_t i = 0; i < SHARED_PARTS; i++) optimiser->shares[row][i] = UNSHARED;
    for (int32_t row = 0; row < 2 * BUCKETS; row++)
        optimiser->shares[OUTPUT_ROW + row][0] = (uint16_t)(BY_OUTPUT_SIDE + row % 2);
    for (int32_t kind = 0; kind < PIECE_KINDS; kind++)
        for (int32_t index = 0; index < POINTS; index++) {
            const Piece piece =
                piece_make((Side)(kind / (KINDS - 1)), (Kind)(KING + kind % (KINDS - 1)));
            const int32_t row =
                optimiser->model->features.of[piece][point_at_index(index)].in_view[0];
            if (row == NO_FEATURE) continue;
            optimiser->shares[row][0] = (uint16_t)(BY_KIND + kind);
            optimiser->shares[row][1] = (uint16_t)(BY_RANK + kind * RANKS + index / FILES);
            optimiser->shares[row][2] = (uint16_t)(BY_FILE + kind * FILES + index % FILES);
        }
}

static float random_weight(Random *random, double size) {
    return (float)(size * (2 * random_fraction(random) - 1));
}

bool optimiser_init(Optimiser *optimiser, Model *model, size_t first_fresh, Random random) {
    const size_t width = model->width;
    *optimiser = (Optimiser){
        .model = model,
        .base = model_allocate_rows(NET_ROWS, width),
        .state = model_allocate_rows(3 * (size_t)PART_ROWS, width),
        .slopes = model_allocate_rows(PART_ROWS, width),
        .part_rows = PART_ROWS,
    };
    if (!optimiser->base || !optimiser->state || !optimiser->slopes) return false;
    memcpy(optimiser->base, model->rows, NET_ROWS * width * sizeof(float));
    assign_shares(optimiser);
    for (size_t column = first_fresh; column < width; column++) {
        for (size_t row = 0; row < FEATURES; row++)
            optimiser->state[row * width + column] = random_weight(&random, 0.04);
        for (size_t row = BY_KIND; row < BY_OUTPUT_SIDE; row++)
            optimiser->state[row * width + column] = random_weight(&random, 0.03);
        optimiser->state[BIAS_ROW * width + column] = 0.2F;
        // What is good for one side is bad for the other.
        const float output = random_weight(&random, first_fresh ? 0.01 : 0.1);
        optimiser->state[BY_OUTPUT_SIDE * width + column] = output;
        optimiser->state[(BY_OUTPUT_SIDE + 1) * width + column] = -output;
    }
    optimiser_compose(optimiser, 0, width);
    return true;
}

void optimiser_destroy(Optimiser *optimiser) {
    memory_free_aligned(optimiser->base);
    memory_free_aligned(optimiser->state);
    memory_free_aligned(optimiser->slopes);
}

static void add_row(float *restrict sum, const float *restrict row, size_t count) {
    for (size_t i = 0; i < count; i++) sum[i] += row[i];
}

void optimiser_compose(Optimiser *optimiser, size_t first_column, size_t end_column) {
    const size_t width = optimiser->model->width, count = end_column - first_column;
    const float *parts = optimiser->state + first_column;
    for (size_t row = 0; row < NET_ROWS; row++) {
        float *weights = optimiser->model->rows + row * width + first_column;
        memcpy(weights, optimiser->base + row * width + first_column, count * sizeof *weights);
        add_row(weights, parts + row * width, count);
        for (int32_t i = 0; i < SHARED_PARTS; i++)
            add_row(weights, parts + optimiser->shares[row][i] * width, count);
    }
}

static void gather_slopes(Optimiser *optimiser, const Step *step, size_t first_column,
                          size_t count) {
    const size_t width = optimiser->model->width;
    float *slopes = optimiser->slopes + first_column;
    for (size_t row = 0; row < PART_ROWS; row++)
        memset(slopes + row * width, 0, count * sizeof *slopes);
    for (size_t row = 0; row < NET_ROWS; row++) {
        for (int32_t i = 0; i < step->gradient_count; i++) {
            float *gradient = step->gradients[i] + row * width + first_column;
            add_row(slopes + row * width, gradient, count);
            memset(gradient, 0, count * sizeof *gradient);
        }
        for (int32_t i = 0; i < SHARED_PARTS; i++)
            add_row(slopes + optimiser->shares[row][i] * width, slopes + row * width, count);
    }
}

void optimiser_step(Optimiser *optimiser, const Step *step, size_t first_column,
                    size_t end_column) {
    const size_t width = optimiser->model->width, count = end_column - first_column;
    const float number = (float)step->number, kept = 1 - step->rate * step->decay;
    const float rate =
        step->rate * sqrtf(1 - powf(SQUARE_MOMENTUM, number)) / (1 - powf(MOMENTUM, number));
    gather_slopes(optimiser, step, first_column, count);
    for (size_t row = 0; row < UNSHARED; row++) {
        const float *restrict slopes = optimiser->slopes + row * width + first_column;
        float *restrict values = optimiser->state + row * width + first_column;
        float *restrict means = values + PART_ROWS * width, *restrict squares =
                                                                means + PART_ROWS * width;
        for (size_t i = 0; i < count; i++) {
            // A floor under the slope keeps the means of an idle weight from becoming subnormal,
            // which is slow.
            const float slope = slopes[i] + 1e-15F;
            means[i] = MOMENTUM * means[i] + (1 - MOMENTUM) * slope;
            squares[i] = SQUARE_MOMENTUM * squares[i] + (1 - SQUARE_MOMENTUM) * slope * slope;
            values[i] = kept * values[i] - rate * means[i] / (sqrtf(squares[i]) + EPSILON);
        }
    }
    optimiser_compose(optimiser, first_column, end_column);
}
