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

// NULL when memory is short.
float *model_allocate_floats(size_t count);
Model *model_create(size_t width);
void model_destroy(Model *model);

// The logit of the result that the model expects.
float model_predict(const Model *model, const Sample *sample);

// Returns the summed loss of the samples, and adds its gradient to `gradient` unless that is NULL.
double model_learn(const Model *model, const Sample *samples, size_t count, float *gradient);

// Takes over a net's weights. It may be narrower, and the other columns then stay as they are.
void model_import(Model *model, const Net *net);

typedef struct {
    double mean, worst; // of the difference in score between the net and the model
} RoundingError;

// Rounds the weights, and scales the scores so that a horse or cannon is worth what it should be.
Net *model_export(const Model *model, const Samples *samples, RoundingError *rounding,
                  Error *error);
