#include "eval/patterns.h"

#include "board/piece_set.h"

enum { PATTERN_FAMILIES(FAMILY_STRIDES) };
#define PATTERN(name, a, b, c) (RELATIONS + FAMILY_INDEX(PatternLayout, name, a, b, c))

typedef struct {
    int32_t rooks, horses, cannons, advisors, elephants;
    int32_t army, guards, force;
    int32_t crossed_pawns; // but for those on the last rank
    uint32_t pawn_files;   // of the pawns at home, which stand on every other file
} Material;

// The work on one side's pieces. Every helper is inlined into a caller with a constant side.
typedef struct {
    const Scene *scene;
    const Material *own, *enemy;
    uint16_t *next;
    Side side;
    Point king; // the enemy's
} Finder;

// A piece across the river, as it stands to the enemy's king.
typedef struct {
    int32_t kind, wing, distance;
} Invader;

ALWAYS_INLINE void add(Finder *finder, size_t pattern) {
    *finder->next++ = (uint16_t)pattern;
}

ALWAYS_INLINE int32_t count_pair(const Point *points, int32_t slot) {
    return (points[slot] != NO_POINT) + (points[slot + 1] != NO_POINT);
}

ALWAYS_INLINE int32_t rank_for(Point point, Side side) {
    return point_rank(point_relative(point, side));
}

ALWAYS_INLINE Material material_of(const Point *points, Side side) {
    Material material = {count_pair(points, ROOK_SLOT),     count_pair(points, HORSE_SLOT),
                         count_pair(points, CANNON_SLOT),   count_pair(points, ADVISOR_SLOT),
                         count_pair(points, ELEPHANT_SLOT), .army = 0};
    material.army = 9 * material.rooks + 3 * material.horses + material.cannons;
    material.guards = 3 * material.advisors + material.elephants;
    material.force = 2 * material.rooks + material.horses + material.cannons;
#pragma GCC unroll 5
    for (int32_t slot = PAWN_SLOT; slot < SLOTS; slot++)
        material.pawn_files |= (uint32_t)point_in_half(points[slot], side)
                               << points[slot] % NORTH / 2;
    material.crossed_pawns =
        count_bits(slots_on_ranks(points, side, RANKS / 2, RANKS / 2 - 1) >> PAWN_SLOT);
    return material;
}

// A pawn is passed once no enemy pawn can stop it from crossing the river.
ALWAYS_INLINE int32_t passed_pawns(const Material *side, const Material *blockers) {
    return side->crossed_pawns + count_bits((side->pawn_files & ~blockers->pawn_files) >> 1);
}

ALWAYS_INLINE void add_material(Finder *finder) {
    const Material *own = finder->own, *enemy = finder->enemy;
    const int32_t passed = passed_pawns(own, enemy);
    add(finder, PATTERN(MATERIAL, own->army, min32(passed, 3), enemy->guards));
    add(finder, PATTERN(IMBALANCE, own->army, enemy->army, passed > passed_pawns(enemy, own)));
    add(finder, PATTERN(SCREENS, own->army, own->guards, min32(enemy->force / 2, 2)));
}

ALWAYS_INLINE void add_pair(Finder *finder, Invader first, Invader second) {
    const bool swaps = first.kind == second.kind && first.distance > second.distance;
    add(finder, PATTERN(ATTACK_PAIR, second.kind * (second.kind + 1) / 2 + first.kind,
                        first.wing * second.wing + 1,
                        swaps ? 4 * second.distance + first.distance
                              : 4 * first.distance + second.distance));
}

// Those on the edge files are out of play.
ALWAYS_INLINE int32_t force_at_home(const Point *points, Side side) {
    return slots_force(slots_on_ranks(points, side, 0, RANKS / 2) &
                       slots_where((points_load(points) & 15) - (MARGIN + 1) < FILES - 2));
}

ALWAYS_INLINE void add_invaders(Finder *finder) {
    const Side side = finder->side, enemy = side_other(side);
    const Point *points = finder->scene->points[side];
    uint32_t slots = slots_on_ranks(points, side, RANKS / 2, RANKS / 2);
    Invader deep[SLOTS]; // past the river's bank
    int32_t deep_count = 0, force = 0;
    for (; slots; slots &= slots - 1) {
        const Point point = points[__builtin_ctz(slots)];
        const int32_t kind = SLOT_KINDS[__builtin_ctz(slots)], wing = point_file(point) - FILES / 2,
                      ranks = rank_for(finder->king, side) - rank_for(point, side),
                      files = min32(abs(point_file(point) - point_file(finder->king)), 4);
        add(finder, PATTERN(TROPISM, kind - HORSE, 5 * (ranks + 2) + files, finder->enemy->guards));
        force += kind == PAWN ? files <= 2 && ranks <= 3 : 1 + (kind == ROOK);
        if (rank_for(point, side) == RANKS / 2) continue;
        deep[deep_count] =
            (Invader){kind - HORSE, (wing > 0) - (wing < 0), min32((files + abs(ranks)) / 2, 3)};
        for (int32_t i = 0; i < deep_count; i++) add_pair(finder, deep[i], deep[deep_count]);
        deep_count++;
    }
    add(finder, PATTERN(SIEGE, finder->enemy->advisors + finder->enemy->elephants, min32(force, 8),
                        min32(force_at_home(finder->scene->points[enemy], enemy), 5)));
}

ALWAYS_INLINE int32_t king_post(const Finder *finder) {
    return 2 * rank_for(finder->king, side_other(finder->side)) +
           (point_file(finder->king) != FILES / 2);
}

ALWAYS_INLINE Piece on_centre_file(const Finder *finder, int32_t enemy_rank) {
    return finder->scene
        ->board[point_relative(point_make(FILES / 2, enemy_rank), side_other(finder->side))];
}

ALWAYS_INLINE bool has_centre_elephant(const Finder *finder) {
    return on_centre_file(finder, 2) == piece_make(side_other(finder->side), ELEPHANT);
}

ALWAYS_INLINE void add_shelter(Finder *finder) {
    // The sum of 1, 3 and 5 for the advisors' ranks tells how they stand.
    static const uint8_t STANCES[] = {0, 1, 2, 3, 4, 5, 6, [8] = 6, [10] = 6};
    const Side enemy = side_other(finder->side);
    const Material *own = finder->own;
    const Point *advisors = finder->scene->points[enemy] + ADVISOR_SLOT;
    const int32_t stance = STANCES[(advisors[0] ? 2 * rank_for(advisors[0], enemy) + 1 : 0) +
                                   (advisors[1] ? 2 * rank_for(advisors[1], enemy) + 1 : 0)],
                  elephants = finder->enemy->elephants;
    add(finder, PATTERN(SHELTER, 7 * king_post(finder) + stance,
                        4 * (own->rooks > 0) + 2 * (own->horses > 0) + (own->cannons > 0),
                        elephants + (elephants == 2 && has_centre_elephant(finder))));
}

// 0 if the king cannot step there, 1 if it would be taken, and 2 if it is free. A piece that bore
// along the step would be giving check, so only the line across it is looked along.
ALWAYS_INLINE int32_t flight_state(const Finder *finder, int32_t step, Axis across) {
    const Scene *scene = finder->scene;
    const Side side = finder->side;
    const Point point = point_step(finder->king, step);
    if (!point_in_palace(point, side_other(side)) ||
        scene->board[point] & side_flag(side_other(side)))
        return 0;
    const Sight *sight = lines_look(scene->lines, scene->sights, point, across);
    const Piece *line = scene->board + lines_origin(point, across);
    bool is_attacked = scene_attackers(scene, point, side);
#pragma GCC unroll 2
    for (int32_t way = 0; way < WAYS; way++) {
        const Piece nearest = line[sight->cells[way][0]];
        is_attacked |= (nearest == piece_make(side, ROOK)) + (nearest == piece_make(side, KING)) +
                       (line[sight->cells[way][1]] == piece_make(side, CANNON));
    }
    return 2 - is_attacked;
}

ALWAYS_INLINE void add_flights(Finder *finder) {
    const int32_t out = side_forward(side_other(finder->side)),
                  left = flight_state(finder, -EAST, ALONG_FILE),
                  right = flight_state(finder, EAST, ALONG_FILE), freer = max32(left, right),
                  along = 3 * flight_state(finder, out, ALONG_RANK) +
                          flight_state(finder, -out, ALONG_RANK);
    add(finder,
        PATTERN(FLIGHTS, king_post(finder),
                6 * along + freer * (freer + 1) / 2 + min32(left, right), finder->own->force >= 4));
}

ALWAYS_INLINE void add_cannon_aim(Finder *finder, Point cannon) {
    const Side enemy = side_other(finder->side);
    const Piece heart = on_centre_file(finder, 1);
    const int32_t blocker = heart == piece_make(enemy, ADVISOR)
                                ? 1
                                : 2 * (piece_is_of(heart, enemy) && piece_kind(heart) != KING);
    add(finder, PATTERN(CANNON_AIM,
                        2 * min32(abs(point_file(cannon) - point_file(finder->king)), 4) +
                            (point_rank(cannon) == point_rank(finder->king)),
                        4 * blocker + 2 * has_centre_elephant(finder) + (finder->own->rooks > 0),
                        finder->enemy->guards));
}

ALWAYS_INLINE bool is_undefended(const Finder *finder, Point point) {
    return !scene_attackers(finder->scene, point, finder->side);
}

ALWAYS_INLINE bool is_safe_target(const Finder *finder, int64_t cell) {
    return !((finder->scene->board[cell] & side_flag(finder->side)) |
             (scene_attackers(finder->scene, (size_t)cell, side_other(finder->side)) &
              (BY_WEAK | BY_HORSE)));
}

ALWAYS_INLINE void add_horse(Finder *finder, Point horse) {
    int32_t moves = 0;
#pragma GCC unroll 4
    for (int32_t i = 0; i < 4; i++) {
        const int64_t step = ORTHOGONALS[i], aside = step % NORTH ? NORTH : EAST;
        moves += !finder->scene->board[horse + step] *
                 (is_safe_target(finder, horse + 2 * step - aside) +
                  is_safe_target(finder, horse + 2 * step + aside));
    }
    add(finder, PATTERN(HORSE_MOBILITY, is_undefended(finder, horse),
                        half_point(horse, finder->side), min32(moves, 6)));
}

ALWAYS_INLINE void add_slider(Finder *finder, Point point, Kind kind) {
    const Scene *scene = finder->scene;
    const size_t along_file = sight_moves(
                     lines_look(scene->lines, scene->sights, point, ALONG_FILE), ALONG_FILE),
                 along_rank = sight_moves(
                     lines_look(scene->lines, scene->sights, point, ALONG_RANK), ALONG_RANK);
    add(finder, PATTERN(SLIDER_POST, 2 * (kind == CANNON) + is_undefended(finder, point),
                        half_point(point, finder->side), 2 * (along_file > 2) + (along_rank > 2)));
    if (kind == CANNON) add_cannon_aim(finder, point);
}

ALWAYS_INLINE void add_side(const Scene *scene, const Material materials[SIDES], Side side,
                            RelationList *list) {
    Finder finder = {scene,
                     &materials[side],
                     &materials[side_other(side)],
                     list->items + list->count,
                     side,
                     scene->points[side_other(side)][KING_SLOT]};
    add_material(&finder);
    add_invaders(&finder);
    add_shelter(&finder);
    add_flights(&finder);
#pragma GCC unroll 6
    for (int32_t slot = HORSE_SLOT; slot < PAWN_SLOT; slot++) {
        const Point point = scene->points[side][slot];
        if (point && SLOT_KINDS[slot] == HORSE) add_horse(&finder, point);
        if (point && SLOT_KINDS[slot] != HORSE) add_slider(&finder, point, SLOT_KINDS[slot]);
    }
    list->count = (int32_t)(finder.next - list->items);
}

void patterns_find(const Scene *restrict scene, RelationList found[restrict SIDES]) {
    const Material materials[SIDES] = {material_of(scene->points[RED], RED),
                                       material_of(scene->points[BLACK], BLACK)};
    add_side(scene, materials, RED, &found[RED]);
    add_side(scene, materials, BLACK, &found[BLACK]);
}
