// The net in floating point, as the trainer sees it. Its rows are those of a Net.
#pragma once

#include "eval/net.h"
#include "lab/samples.h"

typedef struct {
    float *rows;
    size_t width;
    FeatureMap features;
    Piece empty_board[CELLS];
} Model;

// A sample on a board, with its relations. Of the position only the pieces and the side are set.
typedef struct {
    Position position;
    Lines lines;
    uint8_t attackers[CELLS];
    Scene scene;
    RelationList relations[SIDES];
} SampleBoard;

// NULL when memory is short.
float *model_allocate_floats(size_t count);
Model *model_create(size_t width);
void model_destroy(Model *model);

void model_set_up(const Model *model, const Sample *sample, SampleBoard *setting);

// The logit of the result that the model expects.
float model_predict(const Model *model, const Sample *sample);
// That result, faded by the no-capture count: the target that would teach the model nothing.
double model_expect(const Model *model, const Sample *sample);

// Each returns the summed loss of the samples, and adds its gradient to `gradient` unless that is
// NULL. The loss of a result is its squared error plus a share of its Kullback-Leibler divergence,
// and that of a move is its cross-entropy.
double model_learn_results(const Model *model, const Sample *samples, size_t count,
                           float *gradient);
double model_learn_moves(const Model *model, const Sample *samples, size_t count, float *gradient);

// Takes over a net's weights. It may be narrower, and the other columns then stay as they are.
void model_import(Model *model, const Net *net);

typedef struct {
    double mean, worst; // of the difference in score between the net and the model
    double moves;       // what the mean loss of moves rises by
} RoundingError;

// Rounds the weights. The rest of the net is left for the caller to fill in.
Net *model_quantise(const Model *model, Error *error);

// The scale of scores at which a horse or cannon is worth what it should be, by the list's first
// samples. If none is a level middle game, it is `otherwise`.
double model_fit_scale(const Model *model, const SampleList *list, size_t probes, double otherwise);

// Both of those, for samples that were trained on.
Net *model_export(const Model *model, const Samples *samples, RoundingError *rounding,
                  Error *error);
