// AdamW with feature factorisation: a row of weights is the sum of a part of its own and parts that
// it shares with similar rows, so that rare features learn from common ones. Weight decay pulls the
// parts to zero, and so the weights to those that training began with.
#pragma once

#include "lab/model.h"

enum { SHARED_PARTS = 3 };
enum { POINT_GROUP, RELATION_GROUP, POLICY_GROUP, PATTERN_GROUP, ENDING_GROUP, WEIGHT_GROUPS };

// Rows of one width among the model's weights.
typedef struct {
    size_t offset, rows, width;
    size_t part_rows;    // each row's own part, then the shared ones, then one that stays zero
    int32_t share_count; // of each row
    float rate_factor;   // its learning rate, as a multiple of the step's
    float shared_factor; // that of its shared parts, as a multiple of the group's; 1 at first
    float kept;          // the share that `optimiser_settle` adds to the base; 1 at first
    uint16_t (*shares)[SHARED_PARTS];
    float *state; // for every part: its value, and Adam's two moments
    float *grads;
} WeightGroup;

typedef struct {
    Model *model;
    float *base;  // the weights at the start, and what has settled since
    float *state; // of all groups: all that a checkpoint must keep
    size_t state_size;
    WeightGroup groups[WEIGHT_GROUPS];
} Optimiser;

// What a step teaches. For ENDINGS_ONLY, all its samples must be in that bucket.
typedef enum { WHOLE_NET, EVALUATION_ONLY, ENDINGS_ONLY } Scope;

typedef struct {
    int64_t number; // from 1
    float rate, decay;
    Scope scope;
} Step;

// Columns from `first_fresh` on get small random weights, and so does a policy that is all zero.
bool optimiser_init(Optimiser *optimiser, Model *model, size_t first_fresh, Random random);
void optimiser_destroy(Optimiser *optimiser);

// Each of `share_count` threads takes its share of a step. Each has a gradient; they are summed,
// and left zero.
void optimiser_step(Optimiser *optimiser, const Step *step, float *const *gradients, int32_t share,
                    int32_t share_count);
// Makes the model's weights from the state, after that was replaced.
void optimiser_compose(Optimiser *optimiser);
// The model's weights follow at the next `optimiser_compose`.
void optimiser_scale_parts(const WeightGroup *group, float factor);
// Takes a share out of every part, and adds to the base what the part's group keeps of it.
void optimiser_settle(Optimiser *optimiser, float share);
// For gradients of another size. The steps are then numbered from 1 again.
void optimiser_forget_moments(Optimiser *optimiser);
