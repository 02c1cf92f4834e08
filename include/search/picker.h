// Hands out the legal moves of a node, the likeliest first, and generates only as far as needed.
#pragma once

#include "search/history.h"

typedef enum {
    PICK_TABLE_MOVE,
    PICK_GENERATE,
    PICK_GOOD_CAPTURES,
    PICK_KILLERS,
    PICK_QUIETS,
    PICK_BAD_CAPTURES,
    PICK_EVASIONS,
} PickStage;

typedef struct {
    const Position *position;
    Histories *histories;
    PickStage stage;
    bool captures_only; // and of those, only the ones that lose nothing
    Move table_move, killers[2];
    int32_t next;
    MoveList list, bad_captures;
    int32_t scores[MAX_MOVES];
} Picker;

// With no killers, a side that is not in check gets its good captures alone.
void picker_init(Picker *picker, const Position *position, Histories *histories, Move table_move,
                 const Move *killers);
Move picker_next(Picker *picker);
