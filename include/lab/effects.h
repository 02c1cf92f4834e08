// The effects of several changes, from pairs of games in which each is made at random. Least
// squares tells them apart, so every pair counts for all the changes that it has.
#pragma once

#include "match/elo.h"

enum { MAX_FACTORS = 32 };

// Zeroed but for `factors`, it has no pairs yet.
typedef struct {
    int32_t factors;
    int64_t pairs;
    double products[MAX_FACTORS][MAX_FACTORS], leads[MAX_FACTORS], squares;
} Effects;

// A factor's sign is 1 if only the first player had it, -1 if only the second, and otherwise 0.
void effects_add(Effects *effects, const int8_t *signs, int32_t half_points);
// False if the pairs are too few to tell the factors apart.
bool effects_estimate(const Effects *effects, EloEstimate *estimates);
