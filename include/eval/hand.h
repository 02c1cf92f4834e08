// A small hand-written evaluation.
#pragma once

#include "board/position.h"
#include "eval/score.h"

Score hand_evaluate(const Position *position);
