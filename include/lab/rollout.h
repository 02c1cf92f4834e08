// Self-play games for training, played so that their scores teach the most for their nodes.
#pragma once

#include "lab/games.h"
#include "lab/starts.h"

typedef struct {
    int64_t nodes;
    const Openings *openings;
    const Tablebases *tables;
} SelfplayOptions;

#define DEFAULT_SELFPLAY ((SelfplayOptions){.nodes = 300})

// What one thread needs to play.
typedef struct {
    const SelfplayOptions *options;
    Player player;
    Game game;
} Rollout;

bool rollout_open(Rollout *rollout, const SelfplayOptions *options, const Net *net, Error *error);
void rollout_close(Rollout *rollout);

// Plays a game from a new start.
bool rollout_play(Rollout *rollout, Random random, ScoredGame *record, Error *error);
