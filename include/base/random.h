// Seeded random numbers (SplitMix64): the same on every system.
#pragma once

#include "base/common.h"

typedef struct {
    uint64_t state;
} Random;

#define RANDOM_STRIDE UINT64_C(0x9e3779b97f4a7c15)

// A bijection in which each input bit affects every output bit.
static inline uint64_t random_mix(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
}

// One of many independent streams under one seed.
static inline Random random_stream(uint64_t seed, uint64_t stream) {
    return (Random){random_mix(random_mix(seed + RANDOM_STRIDE) + stream)};
}

static inline uint64_t random_next(Random *random) {
    return random_mix(random->state += RANDOM_STRIDE);
}

// In [0, bound).
static inline int32_t random_below(Random *random, int32_t bound) {
    return (int32_t)((random_next(random) >> 32) * (uint64_t)bound >> 32);
}

// In [0, 1).
static inline double random_fraction(Random *random) {
    return (double)(random_next(random) >> 11) * 0x1p-53;
}
