// Trains a net on self-play games.
#pragma once

#include "lab/samples.h"

#include <stdio.h>

typedef struct {
    char *const *data_paths;
    int32_t data_count;
    const char *output; // its checkpoint lies beside it until it is done
    const char *start;  // the net to go on from; NULL for the built-in one
    bool from_scratch;
    int32_t width; // 0 for that of the start
    int32_t epochs, batch, threads;
    double rate, decay;
    Blend blend;
    int64_t seed;
} TrainingPlan;

#define DEFAULT_TRAINING                                                                           \
    ((TrainingPlan){.epochs = 3,                                                                   \
                    .batch = 8192,                                                                 \
                    .threads = 1,                                                                  \
                    .rate = 0.001,                                                                 \
                    .decay = 2.5,                                                                  \
                    .blend = {0.7, 0.1},                                                           \
                    .seed = 1})

// A net is the only kind of file that a new one may replace.
bool train_check_output(const char *path, Error *error);

// Goes on from a checkpoint that the same plan and data have left. Reports to `log`.
bool train_run(const TrainingPlan *plan, FILE *log, Error *error);
