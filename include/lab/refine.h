// Teaches a net the tactics of many quick games, without the bias of their weak play.
#pragma once

#include "lab/train.h"

#define DEFAULT_REFINING                                                                           \
    ((TrainingPlan){                                                                               \
        .epochs = 2, .batch = 16384, .threads = 1, .rate = 0.0005, .blend = {0.5, 0}, .seed = 1})
#define DEFAULT_TRUST 1.0

// It has no decay. `trust` is how far a target lies from the start's value
// towards that of the games, whose surprise is capped.
bool refine_run(const TrainingPlan *plan, double trust, FILE *log, Error *error);
