// The statistics of a match, from pairs of games that share an opening.
#pragma once

#include "base/common.h"

enum { PAIR_SCORES = 5 };

// How many pairs gave one player 0, 1/2, 1, 3/2 and 2 points.
typedef struct {
    int64_t counts[PAIR_SCORES];
} Pentanomial;

// Logistic Elo with its 95% interval.
typedef struct {
    double elo, low, high;
} EloEstimate;

// A sequential probability ratio test of whether the Elo is `elo0` or `elo1`.
typedef struct {
    double elo0, elo1;
    double alpha, beta; // the rates of false passes and false failures
} Sprt;

typedef enum { SPRT_CONTINUE, SPRT_FAILED, SPRT_PASSED } SprtVerdict;

typedef struct {
    double llr, lower, upper;
    SprtVerdict verdict;
} SprtState;

int64_t pairs_total(const Pentanomial *pairs);
EloEstimate elo_estimate(const Pentanomial *pairs);
// From a mean score between 0 and 1, and the variance of that mean.
EloEstimate elo_of_mean(double mean, double variance);
SprtState sprt_evaluate(const Sprt *sprt, const Pentanomial *pairs);
