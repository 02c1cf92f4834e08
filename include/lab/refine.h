// Teaches a net the tactics of many quick games, without the bias of their weak play.
#pragma once

#include "lab/train.h"

typedef struct {
    TrainingPlan training; // its decay is not used
    double trust;          // how far a target lies from the start's value towards that of the games
    double stretch;        // the net's change, as a multiple of what it has learnt
    bool keeps_policy;
} RefiningPlan;

#define DEFAULT_REFINING                                                                           \
    ((RefiningPlan){                                                                               \
        {.epochs = 2, .batch = 16384, .threads = 1, .rate = 0.0005, .blend = {0.5, 0}, .seed = 1}, \
        .trust = 1,                                                                                \
        .stretch = 1})

bool refine_run(const RefiningPlan *plan, FILE *log, Error *error);
