// Teaches a net the tactics of many quick games, without the bias of their weak play.
#pragma once

#include "lab/samples.h"

#include <stdio.h>

typedef struct {
    char *const *data_paths;
    int32_t data_count;
    const char *output;
    const char *start; // the net that played the games; NULL for the built-in one
    int32_t batch, threads;
    double rate;
    double trust; // how far a target lies from the start's value towards that of the games
    Blend blend;
} RefiningPlan;

#define DEFAULT_REFINING                                                                           \
    ((RefiningPlan){.batch = 4096, .threads = 1, .rate = 0.0005, .trust = 0.55, .blend = {0.55, 0}})

bool refine_run(const RefiningPlan *plan, FILE *log, Error *error);
