// How long to think, as a pure function of the clock.
#pragma once

#include "search/types.h"

#define NO_DEADLINE INT64_MAX

typedef struct {
    Millis soft; // no new iteration starts past this, give or take how settled the search is
    Millis hard; // the search is cut off here
} Budget;

// How the last iterations went.
typedef struct {
    int32_t stable_iterations; // for which the best move has stayed
    int32_t effort_percent;    // of all nodes, spent under that move
    Score fall;                // of the score
} Trend;

Budget budget_plan(const Limits *limits, const SearchOptions *options);

// The soft limit, shortened when the choice is plain and stretched when it is in doubt.
Millis budget_soft_limit(Budget budget, Trend trend);
