// A search at a number of nodes or at a clock, inside the caller's thread.
#pragma once

#include "match/time_control.h"
#include "search/searcher.h"

typedef struct {
    Searcher *searcher;
    SearchRequest request; // but for its game and limits
    int64_t nodes;         // the soft limit: no iteration starts past it
    int32_t overshoot;     // an iteration is cut off at so many times those nodes
} Player;

bool player_open(Player *player, const Net *net, int64_t nodes, Error *error);
void player_close(Player *player);

Report player_search(Player *player, const Game *game, int64_t nodes);
// Charges the clock, which runs on nodes if the player's options say so. False if its flag falls.
bool player_search_timed(Player *player, const Game *game, GameClock *clock, Report *report);
