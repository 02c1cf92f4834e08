// Pairs of games between two nets or two sets of parameters, at a number of nodes or at a clock.
#pragma once

#include "lab/starts.h"
#include "match/elo.h"

enum { MAX_CONTROLS = 8 };

typedef struct {
    int64_t number;
    Random random;
    Params params[2];
    int32_t half_points; // the first player's, 0 to 4
} GamePair;

typedef struct {
    const Net *nets[2];
    const Openings *openings;
    int64_t nodes, seed, first_pair;
    int32_t pairs, threads;
    TimeControl controls[MAX_CONTROLS]; // the pairs take them in turn; with none, `nodes` counts
    int32_t control_count;
    bool cuts_iterations;    // at `nodes`, so that a wider search gets no more of them
    int32_t nodes_per_milli; // if not 0, clocks run on nodes
    // For tuning: to set a pair's parameters, and to learn from its result. Never called at once.
    void (*before_pair)(void *context, GamePair *pair);
    bool (*after_pair)(void *context, const GamePair *pair, Error *error);
    void *context;
} ContestPlan;

bool contest_run(const ContestPlan *plan, Pentanomial *pairs, Error *error);
