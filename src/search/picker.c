#include "search/picker.h"

#include "board/attacks.h"
#include "board/exchange.h"
#include "board/generate.h"

enum { CAPTURE_FIRST = 1 << 24 };

void picker_init(Picker *picker, const Position *position, Histories *histories, Move table_move,
                 const Move *killers) {
    picker->position = position;
    picker->histories = histories;
    picker->stage = PICK_TABLE_MOVE;
    picker->captures_only = !killers && !position_in_check(position);
    picker->table_move = picker->captures_only && !position_is_capture(position, table_move) ? NO_MOVE : table_move;
    picker->killers[0] = killers ? killers[0] : NO_MOVE;
    picker->killers[1] = killers ? killers[1] : NO_MOVE;
    picker->bad_captures.count = 0;
}

static void enter(Picker *picker, PickStage stage) {
    picker->stage = stage;
    picker->next = 0;
}

static void score_moves(Picker *picker) {
    const Position *position = picker->position;
    for (int32_t i = 0; i < picker->list.count; i++) {
        const Move move = picker->list.moves[i];
        const Point from = move_from(move), to = move_to(move);
        picker->scores[i] = position_is_capture(position, move)
                                ? CAPTURE_FIRST + 16 * exchange_value(position->board[to], to) - exchange_value(position->board[from], from)
                                : *history_of(picker->histories, position, move);
    }
}

static Move take_best(Picker *picker) {
    while (picker->next < picker->list.count) {
        const int32_t first = picker->next++;
        int32_t best = first;
        for (int32_t i = first + 1; i < picker->list.count; i++)
            if (picker->scores[i] > picker->scores[best]) best = i;
        const Move move = picker->list.moves[best];
        picker->list.moves[best] = picker->list.moves[first];
        picker->scores[best] = picker->scores[first];
        if (move != picker->table_move) return move;
    }
    return NO_MOVE;
}

Move picker_next(Picker *picker) {
    const Position *position = picker->position;
    Move move = NO_MOVE;
    switch (picker->stage) {
    case PICK_TABLE_MOVE:
        picker->stage = PICK_GENERATE;
        return move_is_legal(position, picker->table_move) ? picker->table_move : picker_next(picker);
    case PICK_GENERATE:
        (position_in_check(position) ? generate_evasions : generate_captures)(position, &picker->list);
        score_moves(picker);
        enter(picker, position_in_check(position) ? PICK_EVASIONS : PICK_GOOD_CAPTURES);
        return picker_next(picker);
    case PICK_GOOD_CAPTURES:
        while ((move = take_best(picker))) {
            if (!move_is_safe(position, move)) continue;
            if (exchange_gains(position, move, 0)) return move;
            picker->bad_captures.moves[picker->bad_captures.count++] = move;
        }
        if (picker->captures_only) return NO_MOVE;
        enter(picker, PICK_KILLERS);
        return picker_next(picker);
    case PICK_KILLERS:
        while (picker->next < 2) {
            move = picker->killers[picker->next++];
            if (move != picker->table_move && !position_is_capture(position, move) && move_is_legal(position, move)) return move;
        }
        generate_quiets(position, &picker->list);
        score_moves(picker);
        enter(picker, PICK_QUIETS);
        return picker_next(picker);
    case PICK_QUIETS:
        while ((move = take_best(picker)))
            if (move != picker->killers[0] && move != picker->killers[1] && move_is_safe(position, move)) return move;
        enter(picker, PICK_BAD_CAPTURES);
        return picker_next(picker);
    case PICK_BAD_CAPTURES:
        return picker->next < picker->bad_captures.count ? picker->bad_captures.moves[picker->next++] : NO_MOVE;
    default: return take_best(picker);
    }
}
