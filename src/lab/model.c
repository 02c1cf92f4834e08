#include "lab/model.h"

#include "base/memory.h"
#include "lab/vectors.h"
#include "search/params.h"

#include <math.h>
#include <string.h>

enum { BLOCK = WIDTH_STEP };

// The squared error alone has almost no gradient where one side is far ahead.
static const float DIVERGENCE_WEIGHT = 0.3F;

typedef struct {
    uint32_t offsets[SIDES * SLOTS][VIEWS]; // of the rows of the pieces
    int32_t piece_count;
    SampleBoard setting;
    InputBucket input_bucket;
    size_t bucket;
    _Alignas(CACHE_LINE) float hidden[VIEWS][MAX_WIDTH]; // clipped
} Pass;

float *model_allocate_floats(size_t count) {
    return memory_allocate_zeroed(count * sizeof(float));
}

Model *model_create(size_t width) {
    Model *model = malloc(sizeof *model);
    if (!model) return NULL;
    model->width = width;
    model->rows = model_allocate_floats(net_weight_count(width));
    Position empty;
    position_clear(&empty);
    memcpy(model->empty_board, empty.board, sizeof empty.board);
    features_map(&model->features);
    if (model->rows) return model;
    free(model);
    return NULL;
}

void model_destroy(Model *model) {
    if (model) memory_free_aligned(model->rows);
    free(model);
}

ALWAYS_INLINE void find_rows(const Model *model, const Sample *sample, Pass *pass) {
    int32_t count = 0;
    for (Side side = RED; side <= BLACK; side++)
        for (int32_t slot = 0; slot < SLOTS; slot++) {
            const Feature feature =
                model->features.of[piece_make(side, SLOT_KINDS[slot])][sample->points[side][slot]];
            for (int32_t view = 0; view < VIEWS; view++)
                pass->offsets[count][view] = feature.in_view[view] * (uint32_t)model->width;
            count += sample->points[side][slot] != NO_POINT;
        }
    pass->piece_count = count;
    pass->input_bucket = features_input_bucket(sample->points);
    pass->bucket = (size_t)features_bucket(sample_force(sample, RED), sample_force(sample, BLACK));
}

void model_set_up(const Model *model, const Sample *sample, SampleBoard *setting) {
    Position *position = &setting->position;
    memcpy(position->board, model->empty_board, sizeof position->board);
    memcpy(position->points, sample->points, sizeof position->points);
    position->side = RED;
    for (Side side = RED; side <= BLACK; side++)
        for (int32_t slot = 0; slot < SLOTS; slot++)
            position->board[sample->points[side][slot]] = piece_make(side, SLOT_KINDS[slot]);
    position->board[NO_POINT] = WALL;
    lines_fill(&setting->lines, sample->points);
    setting->scene = (Scene){position->board, sample->points, &setting->lines,
                             &model->features.sights, setting->attackers};
    relations_find(&setting->scene, setting->relations);
}

// Where the weights of a side's relation begin, as the viewer sees it.
ALWAYS_INLINE size_t relation_offset(size_t width, size_t relation, size_t side, size_t viewer) {
    return NET_ROWS * width + relation * RELATION_ROW + (side ^ viewer) * RELATED_WIDTH;
}

ALWAYS_INLINE void add_relations(const float *rows, size_t width, const Pass *pass,
                                 float sums[restrict VIEWS][BLOCK]) {
    float related[SIDES][BLOCK] = {0};
    for (size_t side = 0; side < SIDES; side++)
        for (int32_t item = 0; item < pass->setting.relations[side].count; item++)
            for (size_t viewer = 0; viewer < SIDES; viewer++) {
                const float *row =
                    rows +
                    relation_offset(width, pass->setting.relations[side].items[item], side, viewer);
                for (size_t i = 0; i < BLOCK; i++) related[viewer][i] += row[i];
            }
    for (size_t view = 0; view < VIEWS; view++)
        for (size_t i = 0; i < BLOCK; i++) sums[view][i] += related[view / 2][i];
}

ALWAYS_INLINE void teach_relations(float *restrict rows, size_t width, const Pass *pass,
                                   float slopes[restrict VIEWS][BLOCK]) {
    float related[SIDES][BLOCK];
    for (size_t viewer = 0; viewer < SIDES; viewer++)
        for (size_t i = 0; i < BLOCK; i++)
            related[viewer][i] = slopes[2 * viewer][i] + slopes[2 * viewer + 1][i];
    for (size_t side = 0; side < SIDES; side++)
        for (int32_t item = 0; item < pass->setting.relations[side].count; item++)
            for (size_t viewer = 0; viewer < SIDES; viewer++) {
                float *row =
                    rows +
                    relation_offset(width, pass->setting.relations[side].items[item], side, viewer);
                for (size_t i = 0; i < BLOCK; i++) row[i] += related[viewer][i];
            }
}

ALWAYS_INLINE void find_hidden(const Model *model, Pass *restrict pass) {
    const size_t width = model->width;
    for (size_t column = 0; column < width; column += BLOCK) {
        const float *rows = model->rows + net_bucket_offset(width, pass->input_bucket) + column;
        float sums[VIEWS][BLOCK];
        for (size_t view = 0; view < VIEWS; view++)
            for (size_t i = 0; i < BLOCK; i++) sums[view][i] = rows[BIAS_ROW * width + i];
        for (int32_t piece = 0; piece < pass->piece_count; piece++)
            for (size_t view = 0; view < VIEWS; view++)
                for (size_t i = 0; i < BLOCK; i++)
                    sums[view][i] += rows[pass->offsets[piece][view] + i];
        if (column < RELATED_WIDTH) add_relations(model->rows + column, width, pass, sums);
        for (size_t view = 0; view < VIEWS; view++)
            for (size_t i = 0; i < BLOCK; i++) {
                const float positive = sums[view][i] > 0 ? sums[view][i] : 0,
                            clipped = positive < 1 ? positive : 1;
                pass->hidden[view][column + i] = clipped;
            }
    }
}

ALWAYS_INLINE float forward(const Model *model, const Sample *sample, Pass *restrict pass) {
    const size_t width = model->width;
    float lanes[BLOCK] = {0};
    find_rows(model, sample, pass);
    model_set_up(model, sample, &pass->setting);
    patterns_find(&pass->setting.scene, pass->setting.relations);
    find_hidden(model, pass);
    const float *rows = model->rows + net_bucket_offset(width, pass->input_bucket);
    for (size_t view = 0; view < VIEWS; view++) {
        const float *weights = rows + (OUTPUT_ROW + 2 * pass->bucket + view / 2) * width,
                    *hidden = pass->hidden[view];
        for (size_t column = 0; column < width; column += BLOCK)
            for (size_t i = 0; i < BLOCK; i++)
                lanes[i] += hidden[column + i] * hidden[column + i] * weights[column + i];
    }
    float output = rows[OUTPUT_BIAS_ROW * width + pass->bucket];
    for (size_t i = 0; i < BLOCK; i++) output += lanes[i];
    return output;
}

ALWAYS_INLINE void backward(const Model *model, const Pass *restrict pass, float slope,
                            float *restrict gradient) {
    const size_t width = model->width, first = net_bucket_offset(width, pass->input_bucket);
    gradient[first + OUTPUT_BIAS_ROW * width + pass->bucket] += slope;
    for (size_t column = 0; column < width; column += BLOCK) {
        float *rows = gradient + first + column;
        float slopes[VIEWS][BLOCK];
        for (size_t view = 0; view < VIEWS; view++) {
            const size_t output_row = (OUTPUT_ROW + 2 * pass->bucket + view / 2) * width;
            const float *hidden = pass->hidden[view] + column,
                        *weights = model->rows + first + output_row + column;
            for (size_t i = 0; i < BLOCK; i++)
                slopes[view][i] = 2 * slope * weights[i] * (hidden[i] < 1 ? hidden[i] : 0);
            for (size_t i = 0; i < BLOCK; i++)
                rows[output_row + i] += slope * hidden[i] * hidden[i];
            for (size_t i = 0; i < BLOCK; i++) rows[BIAS_ROW * width + i] += slopes[view][i];
        }
        for (int32_t piece = 0; piece < pass->piece_count; piece++)
            for (size_t view = 0; view < VIEWS; view++)
                for (size_t i = 0; i < BLOCK; i++)
                    rows[pass->offsets[piece][view] + i] += slopes[view][i];
        // An ending changes only its own rows, so any number of them may be learnt from.
        if (column < RELATED_WIDTH && pass->input_bucket == MAIN_BUCKET)
            teach_relations(rows, width, pass, slopes);
    }
}

ALWAYS_INLINE float divergence(float target, float expected) {
    return target > 0 ? target * logf(target / expected) : 0;
}

// The search fades an evaluation, so the net must predict the value before fading.
ALWAYS_INLINE float fade_of(const Sample *sample) {
    return 1 - (float)sample->halfmove_clock / (float)DEFAULT_PARAMS.fade_plies;
}

ALWAYS_INLINE LEARNER(learn) {
    Pass pass;
    double loss = 0;
    for (size_t i = 0; i < count; i++) {
        const float fade = fade_of(&samples[i]);
        const float odds_against = expf(-fade * forward(model, &samples[i], &pass)),
                    expected = 1 / (1 + odds_against), opposite = odds_against * expected,
                    target = (float)samples[i].target / UINT16_MAX, miss = expected - target;
        loss += miss * miss + DIVERGENCE_WEIGHT *
                                  (divergence(target, expected) + divergence(1 - target, opposite));
        if (gradient)
            backward(model, &pass, fade * miss * (2 * expected * opposite + DIVERGENCE_WEIGHT),
                     gradient);
    }
    return loss;
}

DEFINE_LEARNER(model_learn_results, learn)

float model_predict(const Model *model, const Sample *sample) {
    Pass pass;
    return forward(model, sample, &pass);
}

double model_expect(const Model *model, const Sample *sample) {
    return expected_points(fade_of(sample) * model_predict(model, sample));
}
