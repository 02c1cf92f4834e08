// A model with its optimiser, and the threads that train it a batch at a time.
#pragma once

#include "base/pool.h"
#include "lab/optimiser.h"

// The policy needs fewer samples than the value, so an epoch trains it on one in so many.
enum { SAMPLES_PER_MOVE = 3 };

typedef struct {
    double results, moves;
} Loss;

typedef struct {
    const Sample *list;
    size_t first, count;
    size_t turn; // the moves are those of the samples whose place in the list leaves this remainder
} Batch;

typedef struct {
    Model *model;
    Optimiser optimiser;
    Pool *pool;
    float *gradients[MAX_THREADS];
} Trainer;

// With no `start` the weights are random. A width of 0 is that of the start. Close it even if this
// fails.
bool trainer_open(Trainer *trainer, const Net *start, int32_t width, int32_t threads, uint64_t seed,
                  Error *error);
void trainer_close(Trainer *trainer);

// The share of its rate that a step should take. Adam's moments are not in a net, and must be found
// again first.
static inline double trainer_warmth(int64_t step_number) {
    enum { WARM_UP_STEPS = 32 };
    return fmin(1, (double)step_number / WARM_UP_STEPS);
}

// The mean loss of any model.
Loss trainer_measure(Trainer *trainer, const Model *model, Batch batch);
// One step of the optimiser. Returns the mean loss before it.
Loss trainer_learn(Trainer *trainer, Batch batch, Step step);
