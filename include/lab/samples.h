// Turns self-play games into positions with the results that the net should expect of them.
#pragma once

#include "eval/wdl.h"
#include "lab/games.h"

// Turned so that the side to move is Red.
typedef struct {
    Point points[SIDES][SLOTS];
    uint16_t target;        // the expected result, from 0 for a loss to UINT16_MAX for a win
    uint8_t halfmove_clock; // the no-capture count, by which the search fades an evaluation
    Move best;              // or NO_MOVE
} Sample;

typedef struct {
    Sample *items;
    size_t count, capacity;
} SampleList;

typedef struct {
    SampleList training, held_out; // shuffled; a game gives to one of them only
    double score_per_logit;
    WdlModel wdl;
    uint64_t positions, fingerprint;
} Samples;

// A target blends the position's score with the later ones of its game, and with the result.
typedef struct {
    double lambda; // the weight of each ply's score against that of the ply before
    double result_weight;
} Blend;

// A `score_per_logit` of 0 is fitted to the games' results.
bool samples_load(Samples *samples, char *const *paths, int32_t path_count, Blend blend,
                  double score_per_logit, Error *error);
void samples_destroy(Samples *samples);

// Replaces the list with the shuffled samples of undamaged games.
bool samples_of_games(SampleList *list, Bytes games, Blend blend, double score_per_logit,
                      Error *error);

Sample sample_of(const Position *position, Move best, double target);
int32_t sample_force(const Sample *sample, Side side);
