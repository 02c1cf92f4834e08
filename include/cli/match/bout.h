// One game of a match.
#pragma once

#include "cli/match/seat.h"
#include "record/record.h"

// Plays on from the opening in `game`. The record gets the moves with their comments, the result,
// and the tags Termination (a kind of ending) and Reason (a sentence). False only if memory runs
// out.
bool bout_play(Seat *const seats[SIDES], Game *game, Record *record, Error *error);

// Whether a Termination blames an engine.
bool bout_is_forfeit(Text termination);
