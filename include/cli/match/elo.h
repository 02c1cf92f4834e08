// The statistics of a match, from pairs of games that share an opening.
#pragma once

#include "base/common.h"

enum { PAIR_SCORES = 5 };

// How many pairs gave one player 0, 1/2, 1, 3/2 and 2 points.
typedef struct {
    int64_t counts[PAIR_SCORES];
} Pairs;

// Logistic Elo with its 95% interval.
typedef struct {
    double elo, low, high;
} Rating;

// A sequential test of whether the Elo is `elo0` or `elo1`.
typedef struct {
    double elo0, elo1;
    double alpha, beta; // the rates of wrongly passing, and of wrongly failing
} Sprt;

typedef enum { SPRT_GOES_ON, SPRT_FAILED, SPRT_PASSED } SprtVerdict;

typedef struct {
    double llr, lower, upper;
    SprtVerdict verdict;
} SprtState;

int64_t pairs_total(const Pairs *pairs);
Rating elo_rate(const Pairs *pairs);
SprtState sprt_weigh(const Sprt *sprt, const Pairs *pairs);
