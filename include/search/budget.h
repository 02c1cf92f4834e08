// How long to think, as a pure function of the clock.
#pragma once

#include "search/types.h"

#define NO_DEADLINE INT64_MAX

typedef struct {
    Millis soft; // no new iteration starts past this, give or take how settled the search is
    Millis hard; // the search is cut off here
} Budget;

Budget budget_plan(const Limits *limits, const SearchOptions *options);
