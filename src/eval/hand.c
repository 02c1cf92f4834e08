#include "eval/hand.h"

#include "board/attacks.h"

enum { FULL_FORCE = 16, TEMPO = 12 };

// One side's pieces, as they are scored against the enemy king.
typedef struct {
    const Piece *board;
    Side side;
    Point enemy_king;
    int32_t force, enemy_force; // up to FULL_FORCE: the phase of the game
    int32_t pressure;           // builds up as attackers come near
} Army;

static int32_t force_of(const Position *position, Side side) {
    return 2 * (position_count_strong(position, side) + position_count(position, side, ROOK));
}

static int32_t advance_of(const Army *army, Point point) { return point_rank(point_relative(point, army->side)); }

static int32_t off_centre(Point point) { return abs(point_file(point) - 4); }

static int32_t king_distance(const Army *army, Point point) {
    return abs(point_file(point) - point_file(army->enemy_king)) +
           abs(point_rank(point) - point_rank(army->enemy_king));
}

static int32_t free_steps(const Piece *board, Point from, int32_t step) {
    int32_t steps = 0;
    for (int32_t point = from + step; !board[point]; point += step) steps++;
    return steps;
}

static Score score_rook(Army *army, Point point) {
    const Piece *board = army->board;
    const int32_t across = free_steps(board, point, EAST) + free_steps(board, point, -EAST);
    const int32_t along = free_steps(board, point, NORTH) + free_steps(board, point, -NORTH);
    const int32_t advance = advance_of(army, point);
    if (advance >= 5) army->pressure += off_centre(point) <= 1 ? 3 : 2;
    return 880 + 5 * across + 4 * along + 6 * min32(advance, 4) + (off_centre(point) == 1 ? 12 : 0) -
           (off_centre(point) == 4 ? 16 : 0);
}

static Score score_horse(Army *army, Point point) {
    static const int8_t MOBILITY[9] = {-50, -26, -10, 0, 9, 16, 22, 26, 30};
    const Piece own = side_flag(army->side);
    int32_t moves = 0;
    for (int32_t i = 0; i < 4; i++) {
        const int32_t step = ORTHOGONALS[i], aside = step % NORTH ? NORTH : EAST;
        if (army->board[point + step]) continue;
        moves += !(army->board[point + 2 * step - aside] & own) + !(army->board[point + 2 * step + aside] & own);
    }
    const int32_t advance = advance_of(army, point), distance = king_distance(army, point);
    if (advance >= 5) army->pressure += distance <= 4 ? 3 : 1;
    const bool smothers_king = advance == 1 && off_centre(point) == 0;
    return 395 - 2 * army->enemy_force + MOBILITY[moves] + 9 * min32(advance, 6) + (distance <= 4 ? 20 : 0) -
           (off_centre(point) == 4 ? 14 : 0) - (smothers_king ? 40 : 0);
}

static Score score_cannon(Army *army, Point point) {
    Score score = 395 + 2 * army->enemy_force + (off_centre(point) == 0 ? 12 : 0);
    score += 2 * (free_steps(army->board, point, EAST) + free_steps(army->board, point, -EAST));
    if (!points_aligned(point, army->enemy_king)) return score;
    const int32_t screens = attacks_count_screens(army->board, point, army->enemy_king);
    const bool on_file = point_file(point) == point_file(army->enemy_king);
    if (screens == 0 && king_distance(army, point) > 2) {
        army->pressure += 3;
        score += (on_file ? 10 : 5) * army->force;
    } else if (screens == 2) {
        army->pressure += 2;
        score += army->force;
    }
    return score;
}

static Score score_pawn(Army *army, Point point) {
    const int32_t advance = advance_of(army, point), ending = FULL_FORCE - army->enemy_force;
    if (advance < 5) return 36 + 3 * ending + (off_centre(point) == 0 ? 36 : 0) + (advance == 4 && off_centre(point) == 2 ? 22 : 0);
    if (advance == 9) return 50;
    const int32_t distance = king_distance(army, point);
    if (distance <= 3) army->pressure += 2;
    return 95 + 3 * ending + 15 * max32(0, 7 - max32(distance, 2));
}

static Score score_defence(const Army *army, const Point *points) {
    Score score = -(3 * advance_of(army, points[KING_SLOT]) + off_centre(points[KING_SLOT])) * (army->enemy_force + 2);
    for (int32_t slot = ADVISOR_SLOT; slot < HORSE_SLOT; slot++)
        if (points[slot]) score += 90 + 4 * army->enemy_force + (off_centre(points[slot]) == 0 ? 14 : 0);
    return score;
}

static Score score_side(const Position *position, Side side) {
    const Side enemy = side_other(side);
    const Point *points = position->points[side];
    Army army = {position->board, side, position_king(position, enemy), force_of(position, side), force_of(position, enemy), 0};
    Score score = score_defence(&army, points);
    for (int32_t i = 0; i < 2; i++) {
        if (points[ROOK_SLOT + i]) score += score_rook(&army, points[ROOK_SLOT + i]);
        if (points[HORSE_SLOT + i]) score += score_horse(&army, points[HORSE_SLOT + i]);
        if (points[CANNON_SLOT + i]) score += score_cannon(&army, points[CANNON_SLOT + i]);
    }
    for (int32_t slot = PAWN_SLOT; slot < SLOTS; slot++)
        if (points[slot]) score += score_pawn(&army, points[slot]);
    const int32_t gaps = 6 - 2 * position_count(position, enemy, ADVISOR) - position_count(position, enemy, ELEPHANT);
    return score + army.pressure * army.pressure * (4 + gaps) / 4;
}

// Sixteenths of a lead that count: few attackers do not break a whole defence.
static int32_t winning_chances(const Position *position, Side leader) {
    const Side enemy = side_other(leader);
    const int32_t attack = 2 * force_of(position, leader) + 2 * position_count(position, leader, PAWN);
    const int32_t defence = force_of(position, enemy) + position_count(position, enemy, ADVISOR) +
                            position_count(position, enemy, ELEPHANT);
    if (!attack) return 0;
    return attack > 10 ? 16 : clamp32(2 + 3 * (attack - defence), 3, 16);
}

Score hand_evaluate(const Position *position) {
    const Side side = position->side;
    const Score lead = score_side(position, side) - score_side(position, side_other(side)) + TEMPO;
    return lead * winning_chances(position, lead > 0 ? side : side_other(side)) / 16;
}
