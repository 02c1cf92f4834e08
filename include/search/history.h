// A thread's history heuristics (butterfly, capture, continuation, counter move), which order
// moves, and its correction histories, which adjust the static evaluation.
#pragma once

#include "base/memory.h"
#include "search/types.h"

enum {
    HISTORY_LIMIT = 16384,
    NO_PIECE_POINT = PIECE_POINTS, // a null move, or a move before the root
    CORRECTION_BITS = 13,
    CORRECTION_KINDS = 5,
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
    int32_t previous[3];    // the piece and target of the moves one, two and four plies ago
    uint32_t omitted_steps; // as in Params
    int16_t *corrections[CORRECTION_KINDS];
} HistoryView;

// Sets the view's corrections, and prefetches them.
void history_find_corrections(HistoryView *view);

static inline int32_t move_piece_point(const Position *position, Move move) {
    return piece_point_index(position->board[move_from(move)], move_to(move));
}

static inline int16_t *history_butterfly(const HistoryView *view, Side mover, Move move) {
    return &view->tables->quiet[mover][point_index(move_from(move))][point_index(move_to(move))];
}

static inline int16_t *history_capture(const HistoryView *view, Move move) {
    const Kind victim = piece_kind(view->position->board[move_to(move)]);
    return &view->tables->capture[move_piece_point(view->position, move)][victim];
}

static inline int32_t history_quiet(const HistoryView *view, Move move) {
    const int32_t index = move_piece_point(view->position, move);
    return *history_butterfly(view, view->position->side, move) +
           view->tables->continuation[view->previous[0]][index] +
           view->tables->continuation[view->previous[1]][index] +
           view->tables->continuation[view->previous[2]][index] / 2;
}

// The continuation rows are seldom in the cache. Most quiet moves are by horses, rooks and cannons.
static inline void history_prefetch(const HistoryView *view) {
    enum { PER_LINE = CACHE_LINE / sizeof(int16_t) };
    const int32_t first =
        piece_point_index(piece_make(view->position->side, HORSE), point_make(0, 0));
    for (int32_t i = 0; i < (PAWN - HORSE) * POINTS + PER_LINE; i += PER_LINE)
        for (int32_t back = 0; back < COUNT_OF(view->previous); back++)
            __builtin_prefetch(&view->tables->continuation[view->previous[back]][first + i]);
}

// History gravity: an update shrinks as the entry nears the limit, so it never passes it.
static inline void history_gravity(int16_t *entry, int32_t bonus) {
    *entry = (int16_t)(*entry + bonus - *entry * abs(bonus) / HISTORY_LIMIT);
}

// Scales the butterfly history down between searches, since the position has moved on.
void history_age(Histories *tables, int32_t sixty_fourths_kept);

// A negative bonus is a penalty.
void history_update(const HistoryView *view, Move move, int32_t bonus);

void history_update_continuations(const HistoryView *view, int32_t piece_point, int32_t bonus);

// For the quiet move that led to the node.
void history_update_previous(const HistoryView *view, Move move, int32_t bonus);

// Correction history: how far search results differed from the evaluation in similar positions.
static inline int32_t history_correction(const HistoryView *view) {
    int32_t sum = 0;
    for (int32_t i = 0; i < CORRECTION_KINDS; i++) sum += *view->corrections[i];
    return sum;
}

void history_update_correction(const HistoryView *view, Score error, int32_t weight);
