#include "search/history.h"

#include "search/params.h"

#include <string.h>

void history_age(Histories *tables, int32_t sixty_fourths_kept) {
    for (Side side = RED; side <= BLACK; side++)
        for (int32_t from = 0; from < POINTS; from++)
            for (int32_t to = 0; to < POINTS; to++) {
                int16_t *entry = &tables->quiet[side][from][to];
                *entry = (int16_t)(*entry * sixty_fourths_kept / 64);
            }
}

// A history that is left out stays at zero.
static void update_entry(const HistoryView *view, SearchStep step, int16_t *entry, int32_t bonus) {
    if (!IS_TUNING_BUILD || !(view->omitted_steps >> step & 1)) history_gravity(entry, bonus);
}

void history_update_continuations(const HistoryView *view, int32_t piece_point, int32_t bonus) {
    for (int32_t i = 0; i < COUNT_OF(view->previous); i++)
        if (view->previous[i] != NO_PIECE_POINT)
            update_entry(view, CONTINUATIONS,
                         &view->tables->continuation[view->previous[i]][piece_point],
                         i < 2 ? bonus : bonus / 2);
}

void history_update(const HistoryView *view, Move move, int32_t bonus) {
    if (position_is_capture(view->position, move)) {
        update_entry(view, CAPTURE_HISTORY, history_capture(view, move), bonus);
        return;
    }
    update_entry(view, BUTTERFLY_HISTORY, history_butterfly(view, view->position->side, move),
                 bonus);
    history_update_continuations(view, move_piece_point(view->position, move), bonus);
}

void history_update_previous(const HistoryView *view, Move move, int32_t bonus) {
    update_entry(view, BUTTERFLY_HISTORY,
                 history_butterfly(view, side_other(view->position->side), move), bonus);
    if (view->previous[1] != NO_PIECE_POINT)
        update_entry(view, CONTINUATIONS,
                     &view->tables->continuation[view->previous[1]][view->previous[0]], bonus);
}

// A run of up to eight slots as one number.
ALWAYS_INLINE uint64_t slots_bits(const Position *position, Side side, int32_t first, int32_t end) {
    const int32_t from = min32(first, SLOTS - 8);
    uint64_t bits = 0;
    memcpy(&bits, &position->points[side][from], sizeof bits);
    return bits >> 8 * (first - from) & UINT64_MAX >> (64 - 8 * (end - first));
}

// Corrections are keyed by pawns and defenders, by each side's majors, and by the last one and two
// moves.
void history_find_corrections(HistoryView *view) {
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
        (uint64_t)view->previous[0],
        (uint64_t)view->previous[0] << 16 | (uint64_t)view->previous[1],
    };
    for (int32_t i = 0; i < CORRECTION_KINDS; i++) {
        const uint64_t index = keys[i] * RANDOM_STRIDE >> (64 - CORRECTION_BITS);
        view->corrections[i] = &view->tables->correction[i][index][position->side];
        __builtin_prefetch(view->corrections[i]);
    }
}

void history_update_correction(const HistoryView *view, Score error, int32_t weight) {
    const int32_t bonus = clamp32(error * weight / 4, -HISTORY_LIMIT / 4, HISTORY_LIMIT / 4);
    for (int32_t i = 0; i < CORRECTION_KINDS; i++) history_gravity(view->corrections[i], bonus);
}
