// What a score means for the result, as self-play showed it.
#pragma once

#include "eval/features.h"
#include "eval/score.h"

// A win is as likely as not at `even_odds`, and `spread` more multiplies its odds by e. Each is
// given for a board with no force on it and for a full one, and runs straight between.
typedef struct {
    int16_t even_odds[2], spread[2];
} ChanceModel;

// In thousandths, for the side whose score it is.
typedef struct {
    int32_t win, draw, loss;
} Chances;

double chances_of_win(const ChanceModel *model, double score, int32_t total_force);
Chances chances_of(const ChanceModel *model, Score score, const Position *position);
