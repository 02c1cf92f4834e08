// Positions and moves as text: FEN and ICCS.
#pragma once

#include "base/text.h"
#include "board/position.h"

#define START_FEN "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1"

typedef struct {
    char text[128];
} Fen;

typedef struct {
    char text[8];
} Iccs;

// Takes two, four or six fields, `w` or `r` for Red, and H and E as well as N and B.
bool fen_read(Position *position, Text fen, Error *error);
Fen fen_write(const Position *position);
Position fen_start_position(void);

// Upper case is Red. EMPTY for a letter that is no piece.
Piece piece_from_letter(char letter);
char piece_letter(Piece piece);

// `first_rank` is the number of Red's back rank: 0, or 1 for some clients. Reading checks the form
// alone, and gives NO_MOVE if that is wrong.
Move iccs_read(Text word, int32_t first_rank);
Iccs iccs_write(Move move, int32_t first_rank);
