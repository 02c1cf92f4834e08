// What a thread has learnt about which quiet moves tend to be good.
#pragma once

#include "search/types.h"

typedef struct {
    int32_t quiet[PIECE_POINTS];
} Histories;

static inline int32_t *history_of(Histories *histories, const Position *position, Move move) {
    return &histories->quiet[piece_point_index(position->board[move_from(move)], move_to(move))];
}
