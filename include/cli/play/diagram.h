// The board, drawn for a terminal.
#pragma once

#include "base/buffer.h"
#include "record/notation.h"

typedef struct {
    Notation notation; // decides the coordinates
    bool letters, colours;
    bool flipped; // Black at the bottom
} DiagramStyle;

// The last move's piece is in brackets, and the point that it left in parentheses.
void diagram_draw(const Position *position, Move last, DiagramStyle style, Buffer *output);
