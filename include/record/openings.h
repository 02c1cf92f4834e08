// Lines of play that games can start from.
#pragma once

#include "rules/judge.h"

typedef struct {
    PackedPosition start;
    size_t first_move;
    int32_t length;
} Opening;

// A zeroed set is empty.
typedef struct {
    Opening *lines;
    Move *moves;
    size_t count, move_count, line_capacity, move_capacity;
} Openings;

typedef struct {
    int32_t plies; // that are played of a line, at most
    Rules rules;
} OpeningUse;

// Adds the main line of each game in a file of any kind. One bad game fails the whole; so does one
// that would be over when put to its `use`, which may be NULL.
bool openings_load(Openings *openings, const char *path, const char *encoding,
                   const OpeningUse *use, Error *error);
void openings_destroy(Openings *openings);

// Starts a game with at most `plies` of a line.
bool openings_play(const Openings *openings, size_t index, int32_t plies, Game *game, Error *error);

// Plays seeded moves that give nothing away, while there are any.
bool openings_wander(Game *game, int32_t plies, Random *random, Error *error);
