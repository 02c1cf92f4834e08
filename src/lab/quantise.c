// Between the trainer's floating point and the engine's integers.
#include "board/see.h"
#include "eval/evaluator.h"
#include "lab/model.h"

#include <math.h>
#include <string.h>

enum { PROBES = 20000, MIDDLE_GAME_FORCE = 4 };

// The whole number that stands for a weight of 1.0.
static float unit_of(size_t weight, size_t width) {
    if (weight >= net_policy_offset(width)) return POLICY_ONE;
    return weight < NET_ROWS * width && weight / width % BUCKET_ROWS >= OUTPUT_ROW ? OUTPUT_ONE
                                                                                   : HIDDEN_ONE;
}

void model_import(Model *model, const Net *net) {
    const size_t width = net->width, of_points = NET_ROWS * width;
    for (size_t i = 0; i < net_weight_count(width); i++) {
        const size_t place = i < of_points ? i / width * model->width + i % width
                                           : i - of_points + NET_ROWS * model->width;
        model->rows[place] = (float)net->rows[i] / unit_of(i, width);
    }
}

static size_t probe_count(const SampleList *list, size_t most) {
    return list->count < most ? list->count : most;
}

// A piece is measured by what its loss costs in a level middle game.
double model_fit_scale(const Model *model, const SampleList *list, size_t probes,
                       double otherwise) {
    double total = 0, count = 0;
    for (size_t i = 0; i < probe_count(list, probes); i++) {
        const Sample *sample = &list->items[i];
        const float logit = model_predict(model, sample);
        if (fabsf(logit) > 0.5F || sample_force(sample, RED) < MIDDLE_GAME_FORCE ||
            features_input_bucket(sample->points) == ENDING_BUCKET)
            continue;
        for (int32_t slot = HORSE_SLOT; slot < PAWN_SLOT; slot++) {
            if (!sample->points[RED][slot] || SLOT_KINDS[slot] == ROOK) continue;
            Sample without = *sample;
            without.points[RED][slot] = NO_POINT;
            total += logit - model_predict(model, &without);
            count++;
        }
    }
    if (count == 0) return otherwise;
    return fmax(1, see_value(piece_make(RED, HORSE), NO_POINT) / fmax(total / count, 0.2));
}

static bool measure_rounding(const Model *model, const Net *net, const SampleList *list,
                             RoundingError *rounding) {
    Model *rounded = model_create(model->width);
    if (!rounded) return false;
    model_import(rounded, net);
    const size_t count = probe_count(list, PROBES);
    *rounding = (RoundingError){.moves = (model_learn_moves(rounded, list->items, count, NULL) -
                                          model_learn_moves(model, list->items, count, NULL)) /
                                         (double)count};
    model_destroy(rounded);
    for (size_t i = 0; i < count; i++) {
        PackedPosition packed = {.ply = 0};
        Position position;
        Error impossible; // the sample comes from a legal game
        memcpy(packed.points, list->items[i].points, sizeof packed.points);
        position_unpack(&position, &packed, &impossible);
        const double difference = fabs(evaluate_position(net, &position) -
                                       (double)model_predict(model, &list->items[i]) * net->scale);
        rounding->mean += difference / (double)count;
        rounding->worst = fmax(rounding->worst, difference);
    }
    return true;
}

Net *model_quantise(const Model *model, Error *error) {
    Net *net = net_create(model->width, error);
    if (!net) return NULL;
    for (size_t i = 0; i < net_weight_count(model->width); i++) {
        const int64_t most = i < net_policy_offset(model->width) ? INT16_MAX : INT8_MAX;
        net->rows[i] =
            (int16_t)clamp64(llroundf(model->rows[i] * unit_of(i, model->width)), -most, most);
    }
    return net;
}

Net *model_export(const Model *model, const Samples *samples, RoundingError *rounding,
                  Error *error) {
    Net *net = model_quantise(model, error);
    if (!net) return NULL;
    net->scale = (int32_t)lround(
        model_fit_scale(model, &samples->training, PROBES, samples->score_per_logit));
    net->wdl = samples->wdl;
    if (measure_rounding(model, net, &samples->training, rounding)) return net;
    net_destroy(net);
    error_write(error, "out of memory");
    return NULL;
}
