#include "board/see.h"

#include "board/piece_set.h"

typedef struct {
    const Position *position;
    Point target;
    Cross cross;
    PieceSet gone; // the pieces that have captured
} Exchange;

// The pieces but for rooks and cannons that are one of their steps from the target, blocked or not.
static uint32_t leapers_near(const Exchange *exchange, Side side) {
    enum { E = EAST, N = NORTH, D = N - E, U = N + E, X = UINT8_MAX };
    static const PointVector STEPS[] = {
        {E, D, D, 2 * D, 2 * D, D - E, D - E, X, X, X, X, E, E, E, E, E},
        {N, U, U, 2 * U, 2 * U, U + E, U + E, X, X, X, X, N, N, N, N, N},
        {X, X, X, X, X, D + N, D + N, X, X, X, X, X, X, X, X, X},
        {X, X, X, X, X, U + N, U + N, X, X, X, X, X, X, X, X, X},
    };
    const Point target = exchange->target;
    const PointVector delta = points_load(exchange->position->points[side]) - target,
                      sign = (PointVector)((SlotMask)delta < 0), span = (delta ^ sign) - sign;
    const uint32_t near = slots_where((span == STEPS[0]) | (span == STEPS[1]) | (span == STEPS[2]) |
                                      (span == STEPS[3]));
    // A pawn never steps back, and steps aside only across the river.
    const Cross *cross = &exchange->cross;
    const PieceSet past = cross->file & (side == RED ? ~cross->lower : cross->lower);
    const uint32_t barred =
        (pieces_slots(past, side) & PAWN_SLOTS) |
        (point_in_half(target, side) ? pieces_slots(cross->rank, side) & PAWN_SLOTS
                                     : ELEPHANT_SLOTS) |
        (point_in_palace(target, side) ? 0 : KING_SLOTS | ADVISOR_SLOTS);
    return near & ~barred;
}

static bool is_clear(const Exchange *exchange, int32_t point) {
    const Piece piece = exchange->position->board[point];
    return !piece ||
           exchange->gone & pieces_of(piece_side(piece), 1U << exchange->position->slots[point]);
}

// They are found afresh at each turn, since cannons and horses gain and lose attacks as other
// pieces leave.
ALWAYS_INLINE uint32_t attackers_of(const Exchange *exchange, Side side) {
    const Position *position = exchange->position;
    const Cross *cross = &exchange->cross;
    const Point target = exchange->target;
    const uint32_t left = pieces_slots(~exchange->gone, side);
    uint32_t attackers = leapers_near(exchange, side) & left;
    for (uint32_t rest = attackers & (ELEPHANT_SLOTS | HORSE_SLOTS); rest; rest &= rest - 1) {
        const int32_t slot = __builtin_ctz(rest);
        const Point from = position->points[side][slot];
        const int32_t leg =
            slot < HORSE_SLOT ? (from + target) / 2 : from + horse_leg_step(from, target);
        attackers ^= (uint32_t)!is_clear(exchange, leg) << slot;
    }
    const uint32_t aligned = pieces_slots(cross->file | cross->rank, side) & left;
    for (uint32_t rest = aligned & (ROOK_SLOTS | CANNON_SLOTS); rest; rest &= rest - 1) {
        const int32_t slot = __builtin_ctz(rest);
        const PieceSet screens = cross_screens(cross, position, side, slot) & ~exchange->gone;
        attackers |= (uint32_t)pieces_number(screens, slot >= CANNON_SLOT) << slot;
    }
    return attackers;
}

static int32_t least_valuable(uint32_t attackers) {
    static const SlotSet CHEAPEST_FIRST[] = {PAWN_SLOTS, GUARD_SLOTS | HORSE_SLOTS, CANNON_SLOTS,
                                             ROOK_SLOTS};
    for (int32_t i = 0; i < COUNT_OF(CHEAPEST_FIRST); i++)
        attackers = attackers & CHEAPEST_FIRST[i] ? attackers & CHEAPEST_FIRST[i] : attackers;
    return __builtin_ctz(attackers);
}

bool see_at_least(const Position *position, Move move, int32_t threshold) {
    const Point from = move_from(move), target = move_to(move);
    // How far the side that captured last is above its threshold, if the exchange ends here.
    int32_t balance = see_value(position->board[target], target) - threshold;
    int32_t at_stake = see_value(position->board[from], target);
    if (balance < 0) return false;
    if (balance >= at_stake) return true;

    Side last = position->side;
    Exchange exchange = {position, target, cross_at(position, target),
                         pieces_of(last, 1U << position->slots[from])};
    for (bool by_king = false; balance < at_stake || by_king;) {
        const uint32_t attackers = attackers_of(&exchange, side_other(last));
        if (!attackers) break;
        last = side_other(last);
        if (by_king) break; // which may not capture on a defended point
        const int32_t slot = least_valuable(attackers);
        exchange.gone |= pieces_of(last, 1U << slot);
        by_king = slot == KING_SLOT;
        balance = at_stake - balance - 1;
        at_stake = see_value(piece_make(last, SLOT_KINDS[slot]), target);
    }
    return last == position->side;
}
