// Playing below full strength, or with a character.
#pragma once

#include "search/types.h"

enum { FULL_SKILL = 20 };

typedef enum { NO_RANDOMNESS, SMALL_RANDOMNESS, MEDIUM_RANDOMNESS, LARGE_RANDOMNESS } Randomness;
typedef enum { SOLID_STYLE, NORMAL_STYLE, RISKY_STYLE } Style;

typedef struct {
    int32_t skill;
    Randomness randomness;
    Style style;
} Manner;

#define BEST_MANNER ((Manner){FULL_SKILL, NO_RANDOMNESS, NORMAL_STYLE})

static inline bool manner_is_best(Manner manner) {
    return manner.skill == FULL_SKILL && !manner.randomness && manner.style == NORMAL_STYLE;
}

// The seed decides which mistakes are made.
void manner_apply(Manner manner, uint64_t seed, SearchRequest *request);
