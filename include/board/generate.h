// Move generation, in the stages that a search asks for.
#pragma once

#include "board/position.h"

// Pseudo-legal moves, for a side that is not in check. Test each with move_is_safe.
void generate_captures(const Position *position, MoveList *list);
void generate_quiets(const Position *position, MoveList *list);

// The legal moves of a side that is in check.
void generate_evasions(const Position *position, MoveList *list);

void generate_legal(const Position *position, MoveList *list);
bool generate_has_legal(const Position *position);
