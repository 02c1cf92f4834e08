// Sets of pieces, found by comparing a whole piece list at once. The tests are those of a 0x88
// board, on the numbers of cells, and they take the place of loops that mispredict.
#pragma once

#include "board/mailbox.h"

#include <string.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

typedef uint32_t PieceSet; // Red's SlotSet, and above it Black's
typedef uint8_t PointVector __attribute__((vector_size(SLOTS)));
typedef int8_t SlotMask __attribute__((vector_size(SLOTS)));

enum {
    KING_SLOTS = 1 << KING_SLOT,
    ADVISOR_SLOTS = 3 << ADVISOR_SLOT,
    ELEPHANT_SLOTS = 3 << ELEPHANT_SLOT,
    HORSE_SLOTS = 3 << HORSE_SLOT,
    ROOK_SLOTS = 3 << ROOK_SLOT,
    CANNON_SLOTS = 3 << CANNON_SLOT,
    PAWN_SLOTS = 31 << PAWN_SLOT,
    GUARD_SLOTS = ADVISOR_SLOTS | ELEPHANT_SLOTS,
    ATTACKER_SLOTS = HORSE_SLOTS | ROOK_SLOTS | CANNON_SLOTS | PAWN_SLOTS,
};

static inline PieceSet pieces_of(Side side, uint32_t slots) {
    return slots << SLOTS * side;
}

static inline uint32_t pieces_slots(PieceSet pieces, Side side) {
    return pieces >> SLOTS * side & ALL_SLOTS;
}

static inline PointVector points_load(const Point points[SLOTS]) {
    PointVector vector;
    memcpy(&vector, points, sizeof vector);
    return vector;
}

static inline uint32_t slots_where(SlotMask holds) {
#ifdef __SSE2__
    return (uint32_t)_mm_movemask_epi8((__m128i)holds);
#else
    const uint64_t own_bits = 0x8040201008040201, each_byte = 0x0101010101010101;
    uint64_t halves[2];
    memcpy(halves, &holds, sizeof halves);
    return (uint32_t)((halves[0] & own_bits) * each_byte >> 56 |
                      (halves[1] & own_bits) * each_byte >> 56 << 8);
#endif
}

// The side's pieces on so many of its ranks, from the first that is named.
ALWAYS_INLINE uint32_t slots_on_ranks(const Point *points, Side side, int32_t first,
                                      int32_t ranks) {
    const PointVector relative = points_load(points) ^ point_relative(NO_POINT, side);
    return slots_where(relative - point_make(0, first) < (uint8_t)(ranks * NORTH - MARGIN));
}

// Of the lowest five bits, without the instruction that older processors lack.
ALWAYS_INLINE int32_t count_bits(uint32_t bits) {
    const uint64_t of_four = 0x4332322132212110;
    return (int32_t)((of_four >> 4 * (bits & 15) & 15) + (bits >> 4 & 1));
}

// The horses and cannons among them, and the rooks twice.
ALWAYS_INLINE int32_t slots_force(uint32_t slots) {
    return count_bits(slots >> HORSE_SLOT & 15) + count_bits(slots >> ROOK_SLOT & 15);
}

static inline PieceSet pieces_where(SlotMask red, SlotMask black) {
    return slots_where(red) | pieces_of(BLACK, slots_where(black));
}

// Those on this cell or a lower one, the captured among them.
static inline PieceSet pieces_up_to(const Position *position, Point point) {
    return pieces_where(points_load(position->points[RED]) <= point,
                        points_load(position->points[BLACK]) <= point);
}

// The pieces on the two lines through a point. One that stands on the point is on neither.
typedef struct {
    PieceSet file, rank;
    PieceSet lower; // pieces_up_to the point
} Cross;

ALWAYS_INLINE Cross cross_at(const Position *position, Point point) {
    const PointVector red = points_load(position->points[RED]) ^ point,
                      black = points_load(position->points[BLACK]) ^ point;
    const PieceSet file = pieces_where((red & 0x0f) == 0, (black & 0x0f) == 0),
                   rank = pieces_where((red & 0xf0) == 0, (black & 0xf0) == 0);
    return (Cross){file & ~rank, rank & ~file, pieces_up_to(position, point)};
}

// The pieces strictly between the middle of the cross and a piece on it.
ALWAYS_INLINE PieceSet cross_screens(const Cross *cross, const Position *position, Side side,
                                     int32_t slot) {
    const PieceSet piece = pieces_of(side, 1U << slot),
                   line = cross->file & piece ? cross->file : cross->rank;
    return line & (cross->lower ^ pieces_up_to(position, position->points[side][slot])) & ~piece;
}

ALWAYS_INLINE bool pieces_at_most(PieceSet pieces, uint32_t slots, int32_t count) {
    pieces &= pieces_of(RED, slots) | pieces_of(BLACK, slots);
    for (; count > 0; count--) pieces &= pieces - 1;
    return !pieces;
}

// Whether so many screens remain, none or one.
static inline bool pieces_number(PieceSet pieces, bool count) {
    return !(pieces & (pieces - 1)) & ((pieces != 0) == count);
}
