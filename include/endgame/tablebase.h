// Distance-to-mate tables, and their files. They know nothing of the no-capture limit or
// repetition.
#pragma once

#include "base/seal.h"
#include "endgame/layout.h"

#define TABLEBASE_ENDING ".cht"

// Zero for a draw, and otherwise one more than the plies to mate or stalemate. An odd number of
// plies is a win for the side to move.
typedef uint16_t Fate;
enum { FATE_DRAW = 0, FATE_ILLEGAL = UINT16_MAX };

static inline int32_t fate_plies(Fate fate) {
    return fate - 1;
}
static inline bool fate_is_win(Fate fate) {
    return fate && fate % 2 == 0;
}
static inline Fate fate_before(Fate after) {
    return after ? (Fate)(after + 1) : FATE_DRAW;
}
// Higher is better for the side to move.
static inline int32_t fate_merit(Fate fate) {
    return !fate ? 0 : fate_is_win(fate) ? UINT16_MAX - fate : fate - UINT16_MAX;
}

typedef struct {
    Layout layout;
    Bytes mapping;
    const uint8_t *offsets;
    Bytes blocks;
} Tablebase;

// A zeroed set is empty. Once loaded it is only read, so threads may share it.
typedef struct {
    Tablebase **tables;
    size_t count, capacity;
} Tablebases;

// Each checks the whole file. The bytes must outlive the table.
bool tablebase_decode(Tablebase *table, Bytes file, Error *error);
bool tablebases_add(Tablebases *set, const char *path, Error *error);
// Adds the tables under a folder. It names each bad one to `complain` and goes on, or with NULL
// fails.
bool tablebases_add_folder(Tablebases *set, const char *folder,
                           void (*complain)(void *context, const Error *error), void *context,
                           Error *error);
void tablebases_close(Tablebases *set);

void tablebase_encode(const Layout *layout, const Fate *fates, Buffer *file);
// Of an illegal position, any fate.
Fate tablebase_fate(const Tablebase *table, uint64_t number);

const Tablebase *tablebases_find(const Tablebases *set, const Material *material);
// False without a table for it. With no attackers at all it is a draw, and needs none.
bool tablebases_probe(const Tablebases *set, const Position *position, Fate *fate);
// The fate that a legal move keeps for its maker.
bool tablebases_probe_move(const Tablebases *set, Position *position, Move move, Fate *fate);
// NO_MOVE if there is no move, or a table is missing.
Move tablebases_best_move(const Tablebases *set, Position *position, Fate *fate);
