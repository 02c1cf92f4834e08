// Grades one side's conduct over the plies between repetitions of a position.
#pragma once

#include "rules/threat.h"

typedef enum { BLAMELESS, PERPETUAL_CHASE, PERPETUAL_CHECK } Grade;

typedef struct {
    const Position *position; // stands at both ends
    const Change *changes;
    int32_t length;
    int32_t laps; // how often the changes are played: 2 foresees the verdict on a first repeat
    RepetitionRule rule;
} Span;

Grade span_grade(const Span *span, Side side);
