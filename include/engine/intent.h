// When to resign, and when to offer or take a draw.
#pragma once

#include "search/types.h"

typedef enum { PLAY_ON, AGREE_DRAW, RESIGN } Intent;

// `score` is for `side`.
bool intent_accepts_draw(const Position *position, Side side, Score score);

// Of the side to move. Unless it `concedes`, it only answers an offer.
Intent intent_of(const Position *position, Score score, bool draw_offered, bool concedes);
