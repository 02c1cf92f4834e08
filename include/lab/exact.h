// Training data from endgame tables: exact values, in positions that self-play seldom reaches.
#pragma once

#include "endgame/tablebase.h"
#include "lab/games.h"

// Fails if the folder holds none.
bool exact_load_tables(Tablebases *tables, const char *folder, Error *error);

// The best move and the result by the tables. False if they do not hold the position, or it has no
// move.
bool exact_score(const Tablebases *tables, Position *position, ScoredMove *best, Result *result);

// One of at least one. Larger tables are chosen more often, but far less than by their size.
const Tablebase *exact_choose_table(Tablebase *const *tables, size_t count, Random *random);

// A random position of one of the tables, as a game of one ply. False if the one chosen is of no
// use.
bool exact_sample(const Tablebases *tables, const Tablebase *table, Random *random,
                  ScoredGame *game);
