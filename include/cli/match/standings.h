// The schedule of a match, and its results so far. Games are numbered from 0: two for the first
// pairing with the colours exchanged, two for the next, and so on round by round.
#pragma once

#include "cli/match/plan.h"
#include "record/record.h"

#include <stdio.h>

enum { MAX_PAIRINGS = MAX_ENTRANTS * (MAX_ENTRANTS - 1) / 2, MAX_ENDINGS = 16 };

typedef struct {
    int32_t entrants[SIDES];
    int64_t round; // which decides the opening
} Fixture;

typedef struct {
    int64_t games[3]; // lost, drawn and won
    int64_t forfeits;
    Pairs pairs;
} Tally;

typedef struct {
    char name[32];
    int64_t count;
} Ending;

typedef struct {
    const MatchPlan *plan;
    uint8_t pairings[MAX_PAIRINGS][2];
    int32_t pairing_count;
    uint8_t *results; // a Result for each game
    int64_t game_count, played;
    Tally tallies[MAX_ENTRANTS];
    Ending endings[MAX_ENDINGS];
    SprtState sprt; // stays once it has a verdict
} Standings;

bool standings_init(Standings *standings, const MatchPlan *plan, Error *error);
void standings_destroy(Standings *standings);

Fixture standings_fixture(const Standings *standings, int64_t game);
// Passes over a game that is not in the schedule, or has been counted.
void standings_add(Standings *standings, int64_t game, const Record *record);

// In a line, for the first engine.
void standings_summarise(const Standings *standings, Buffer *line);
void standings_print(const Standings *standings, FILE *stream);
