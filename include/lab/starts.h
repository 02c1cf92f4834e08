// The positions that the lab's games start from.
#pragma once

#include "lab/player.h"
#include "record/openings.h"

typedef enum {
    EVEN_START,   // an opening that favours neither side much
    VARIED_START, // any phase of the game, and often unbalanced
} StartKind;

// Sets the game up afresh. The player's search checks the start, and `openings` may be empty.
bool start_choose(Game *game, StartKind kind, const Openings *openings, Player *player,
                  Random *random, Error *error);
