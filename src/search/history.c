#include "search/history.h"

#include <string.h>

void history_reward(const HistoryView *view, Move move, int32_t bonus) {
    if (position_is_capture(view->position, move)) {
        history_nudge(history_by_victim(view, move), bonus);
        return;
    }
    const int32_t index = move_piece_point(view->position, move);
    history_nudge(history_by_points(view, move), bonus);
    for (int32_t i = 0; i < COUNT_OF(view->earlier); i++)
        if (view->earlier[i] != NO_PIECE_POINT) history_nudge(&view->tables->continuation[view->earlier[i]][index], bonus);
}

// A run of slots as one number.
ALWAYS_INLINE uint64_t slots_bits(const Position *position, Side side, int32_t first, int32_t end) {
    uint64_t bits = 0;
    memcpy(&bits, &position->points[side][first], (size_t)(end - first));
    return bits;
}

// Positions resemble each other by their pawns and defence, by one side's strong pieces, or by the
// last two moves.
ALWAYS_INLINE void find_corrections(const HistoryView *view, int16_t *entries[CORRECTION_KINDS]) {
    const Position *position = view->position;
    uint64_t structure = 0;
    for (Side side = RED; side <= BLACK; side++) {
        structure = (structure + slots_bits(position, side, KING_SLOT, HORSE_SLOT)) * RANDOM_STRIDE;
        structure = (structure + slots_bits(position, side, PAWN_SLOT, SLOTS)) * RANDOM_STRIDE;
    }
    const uint64_t keys[CORRECTION_KINDS] = {
        structure,
        slots_bits(position, RED, HORSE_SLOT, PAWN_SLOT),
        slots_bits(position, BLACK, HORSE_SLOT, PAWN_SLOT),
        (uint64_t)view->earlier[0] << 16 | (uint64_t)view->earlier[1],
    };
    for (int32_t i = 0; i < CORRECTION_KINDS; i++)
        entries[i] = &view->tables->correction[i][keys[i] * RANDOM_STRIDE >> (64 - CORRECTION_BITS)][position->side];
}

int32_t history_correction(const HistoryView *view) {
    int16_t *entries[CORRECTION_KINDS];
    find_corrections(view, entries);
    int32_t sum = 0;
    for (int32_t i = 0; i < CORRECTION_KINDS; i++) sum += *entries[i];
    return sum;
}

void history_learn_error(const HistoryView *view, Score error, int32_t depth) {
    int16_t *entries[CORRECTION_KINDS];
    find_corrections(view, entries);
    const int32_t bonus = clamp32(2 * error * depth, -HISTORY_LIMIT / 4, HISTORY_LIMIT / 4);
    for (int32_t i = 0; i < CORRECTION_KINDS; i++) history_nudge(entries[i], bonus);
}
