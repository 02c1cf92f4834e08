// The net's piece-square features. A position has four views (perspectives): from each side, as it
// is and mirrored. All share one table of weights, so the evaluation is exactly symmetric.
#pragma once

#include "board/piece_set.h"
#include "eval/lines.h"

enum {
    FEATURES = 692, // the points that each kind can stand on, for the viewer and for its enemy
    NO_FEATURE = FEATURES,
    VIEWS = 4, // twice the viewer's side, plus one if mirrored
    FORCE_CLASSES = 4,
    BUCKETS = FORCE_CLASSES * FORCE_CLASSES,
    FULL_FORCE = 8,
    ENDING_ATTACKERS = 2, // the most in the ending's bucket, of both sides together;
    ENDING_GUARDS = 4,    // with no guards, one attacker more
};

// Input buckets: endings as small as those of the tables have weights of their own, so their many
// exceptions cost the rest nothing.
typedef enum { MAIN_BUCKET, ENDING_BUCKET, INPUT_BUCKETS } InputBucket;

typedef struct {
    uint16_t in_view[VIEWS];
} Feature;

typedef struct {
    Feature of[PIECE_CODES][CELLS]; // NO_FEATURE for no piece, and where a piece cannot stand
    Sights sights;                  // for the relations
} FeatureMap;

void features_map(FeatureMap *map);

// A side's horses and cannons, and its rooks twice.
static inline int32_t force_of(const Position *position, Side side) {
    return position_count_majors(position, side) + position_count(position, side, ROOK);
}

static inline int32_t total_force(const Position *position) {
    return force_of(position, RED) + force_of(position, BLACK);
}

static inline InputBucket features_input_bucket(const Point points[SIDES][SLOTS]) {
    const PieceSet pieces =
        pieces_where(points_load(points[RED]) != NO_POINT, points_load(points[BLACK]) != NO_POINT);
    const bool is_bare = pieces_at_most(pieces, GUARD_SLOTS, 0);
    return pieces_at_most(pieces, ATTACKER_SLOTS, ENDING_ATTACKERS + is_bare) &&
                   pieces_at_most(pieces, GUARD_SLOTS, ENDING_GUARDS)
               ? ENDING_BUCKET
               : MAIN_BUCKET;
}

// Output buckets: each pairing of the two sides' material has output weights of its own.
static inline int32_t features_bucket(int32_t own_force, int32_t enemy_force) {
    return min32(own_force / 2, FORCE_CLASSES - 1) * FORCE_CLASSES +
           min32(enemy_force / 2, FORCE_CLASSES - 1);
}
