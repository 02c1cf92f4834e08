// Where pieces may stand, and how two points lie to each other.
#pragma once

#include "board/types.h"

// A cell's zones: the flag of the side whose half it is in, and that side's palace bit.
extern const uint8_t ZONES[CELLS];
// Indexed by CELLS + target - horse: the step to the leg, or 0 if that is no horse's move.
extern const int8_t HORSE_LEGS[2 * CELLS];

static const int32_t ORTHOGONALS[4] = {NORTH, -EAST, EAST, -NORTH};
static const int32_t DIAGONALS[4] = {NORTH - EAST, NORTH + EAST, -NORTH - EAST, -NORTH + EAST};
static const int32_t HORSE_JUMPS[8] = {
    2 * NORTH - EAST,  2 * NORTH + EAST,  NORTH - 2 * EAST,  NORTH + 2 * EAST,
    -NORTH - 2 * EAST, -NORTH + 2 * EAST, -2 * NORTH - EAST, -2 * NORTH + EAST,
};

static inline bool point_on_board(Point point) {
    return ZONES[point] != 0;
}
static inline bool point_in_half(Point point, Side side) {
    return ZONES[point] & side_flag(side);
}
static inline bool point_in_palace(Point point, Side side) {
    return ZONES[point] & (1 << side);
}

// NO_POINT shares no line with a point of the board, and is a horse's move from none. Loops over
// piece lists therefore need no test for captured pieces.
static inline bool points_aligned(Point a, Point b) {
    return (a ^ b) < NORTH || !((a ^ b) & 15);
}
static inline int32_t horse_leg_step(Point horse, Point target) {
    return HORSE_LEGS[CELLS + target - horse];
}

// The step from one point towards another on its line.
static inline int32_t line_step(Point from, Point to) {
    const int32_t step = (from ^ to) < NORTH ? EAST : NORTH;
    return to > from ? step : -step;
}

// Whether `point` lies strictly between two aligned points.
static inline bool point_between(Point point, Point a, Point b) {
    const bool in_range = a < b ? a < point && point < b : b < point && point < a;
    return in_range && ((a ^ b) < NORTH || !((a ^ point) & 15));
}

// Whether the piece can ever come to stand on the point.
bool piece_can_stand(Piece piece, Point point);
