// Adam with weight decay, over weights that are sums of parts. Besides a part of its own, a row has
// parts that it shares with rows like it, so that a rare point or ending learns from common ones.
// Decay draws the parts to zero, and so the weights to those that training began with.
#pragma once

#include "lab/model.h"

enum { SHARED_PARTS = 3 };

typedef struct {
    Model *model;
    float *base;  // the weights at the start
    float *state; // for every part: its value, and the means of its gradient and of that squared
    float *slopes;
    size_t part_rows;
    uint16_t shares[NET_ROWS][SHARED_PARTS];
} Optimiser;

typedef struct {
    float *const *gradients; // to be summed, and left zero
    int32_t gradient_count;
    int64_t number; // from 1
    float rate, decay;
} Step;

// Columns from `first_fresh` on get small random weights.
bool optimiser_init(Optimiser *optimiser, Model *model, size_t first_fresh, Random random);
void optimiser_destroy(Optimiser *optimiser);

// Threads may share a step out by columns.
void optimiser_step(Optimiser *optimiser, const Step *step, size_t first_column, size_t end_column);

// All that a checkpoint must keep. After changing it, compose the model's weights again.
static inline size_t optimiser_state_size(const Optimiser *optimiser) {
    return 3 * optimiser->part_rows * optimiser->model->width * sizeof(float);
}
void optimiser_compose(Optimiser *optimiser, size_t first_column, size_t end_column);
