// Teaches a net the tactics of many quick games, without the bias of their weak play.
#pragma once

#include "lab/train.h"

#define DEFAULT_REFINING                                                                           \
    ((TrainingPlan){.batch = 4096, .threads = 1, .rate = 0.0005, .blend = {0.4, 0}, .seed = 1})
#define DEFAULT_TRUST 1.0

// It takes one epoch, with no decay. `trust` is how far a target lies from the start's value
// towards that of the games, whose surprise is capped.
bool refine_run(const TrainingPlan *plan, double trust, FILE *log, Error *error);
