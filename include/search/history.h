// What a thread has learnt: which moves tend to be good, and where the evaluation tends to err.
#pragma once

#include "search/types.h"

enum {
    HISTORY_LIMIT = 16384,
    NO_PIECE_POINT = PIECE_POINTS, // stands for a pass, or a move before the root
    CORRECTION_BITS = 13,
    CORRECTION_KINDS = 4,
};

typedef struct {
    int16_t quiet[SIDES][POINTS][POINTS];
    int16_t capture[PIECE_POINTS][KINDS];
    int16_t continuation[PIECE_POINTS + 1][PIECE_POINTS]; // by an earlier move, then this one
    Move counter[PIECE_POINTS + 1];
    int16_t correction[CORRECTION_KINDS][1 << CORRECTION_BITS][SIDES];
} Histories;

// The histories as they apply at one node.
typedef struct {
    Histories *tables;
    const Position *position;
    int32_t earlier[2]; // the piece and target of the last move, and of the one before it
    int16_t *corrections[CORRECTION_KINDS];
} HistoryView;

// Also asks the cache for the corrections, which are wanted next.
void history_view(HistoryView *view, Histories *tables, const Position *position, int32_t last,
                  int32_t before_last);

static inline int32_t move_piece_point(const Position *position, Move move) {
    return piece_point_index(position->board[move_from(move)], move_to(move));
}

static inline int16_t *history_by_points(const HistoryView *view, Side mover, Move move) {
    return &view->tables->quiet[mover][point_index(move_from(move))][point_index(move_to(move))];
}

static inline int16_t *history_by_victim(const HistoryView *view, Move move) {
    const Kind victim = piece_kind(view->position->board[move_to(move)]);
    return &view->tables->capture[move_piece_point(view->position, move)][victim];
}

static inline int32_t history_of_quiet(const HistoryView *view, Move move) {
    const int32_t index = move_piece_point(view->position, move);
    return *history_by_points(view, view->position->side, move) +
           view->tables->continuation[view->earlier[0]][index] +
           view->tables->continuation[view->earlier[1]][index];
}

// Moves an entry towards a limit, the slower the nearer it is.
static inline void history_nudge(int16_t *entry, int32_t bonus) {
    *entry = (int16_t)(*entry + bonus - *entry * abs(bonus) / HISTORY_LIMIT);
}

// Between searches: what a quiet move was worth says less once the position has moved on.
void history_fade(Histories *tables, int32_t sixty_fourths_kept);

// A negative bonus is a penalty.
void history_reward(const HistoryView *view, Move move, int32_t bonus);

// For the quiet move that led to the node.
void history_reward_last(const HistoryView *view, Move move, int32_t bonus);

// How far searches have found the evaluation wrong in positions that resemble this one.
static inline int32_t history_correction(const HistoryView *view) {
    int32_t sum = 0;
    for (int32_t i = 0; i < CORRECTION_KINDS; i++) sum += *view->corrections[i];
    return sum;
}

void history_learn_error(const HistoryView *view, Score error, int32_t weight);
