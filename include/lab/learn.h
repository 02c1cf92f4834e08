// Reinforcement learning as one stream: play a round of games, learn from it once, and go on with
// the new weights. All that it needs to resume is in the net that it exports.
#pragma once

#include "lab/rollout.h"
#include "lab/samples.h"

#include <stdio.h>

typedef struct {
    const char *folder;
    const char *start; // the net to begin with if the folder has none; NULL for the built-in one
    SelfplayOptions options;
    Blend blend;
    bool only_files;   // it plays no game itself, and stops when the folder has no more
    int64_t positions; // after which this run stops
    int64_t round;     // positions
    int32_t width, batch, threads;
    double drill_share; // drills for each position of the games
    double rate;        // of the trainer; the net follows it more slowly
    double ending_rate; // with tables, whose targets are exact
    int64_t seed;
} LearningPlan;

#define DEFAULT_LEARNING                                                                           \
    ((LearningPlan){.options = DEFAULT_SELFPLAY,                                                   \
                    .blend = {1, 0},                                                               \
                    .positions = INT64_MAX,                                                        \
                    .round = 100000,                                                               \
                    .batch = 1024,                                                                 \
                    .threads = 1,                                                                  \
                    .drill_share = 0.5,                                                            \
                    .rate = 0.00003,                                                               \
                    .ending_rate = 0.0002,                                                         \
                    .seed = 1})

// Keeps the net as best.net in the folder. An interrupt ends it after what was played is learnt.
bool learn_run(const LearningPlan *plan, FILE *log, Error *error);
