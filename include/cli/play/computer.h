// The engine as the terminal's opponent and adviser. Calls wait for their answers, but it goes on
// thinking between them.
#pragma once

#include "base/progress.h"
#include "engine/engine.h"
#include "record/notation.h"

typedef struct {
    Engine *engine;
    Millis move_time;
    Notation notation;
    Position position;     // that it is thinking about
    Move awaited;          // the reply that it ponders on
    pthread_mutex_t mutex; // guards the rest
    pthread_cond_t answered;
    bool is_busy, is_watched;
    Progress progress;
    Report report;
    Answer answer;
} Computer;

typedef struct {
    Move move, reply;
    Report report;
} Thought;

bool computer_open(Computer *computer, Error *error);
void computer_close(Computer *computer);

// Stops pondering. Call before the game changes in any way but by the next move.
void computer_rest(Computer *computer);

// At its level; or, for advice, at full strength.
Thought computer_think(Computer *computer, const Game *game, bool is_advice);
// Thinks on while the player chooses. The game is left as it was.
void computer_ponder(Computer *computer, Game *game, Move expected);
