// The net's policy head: how likely each quiet move is to be the best. The search tries moves in
// that order, and spends less on the unlikely ones.
//
// A move's logit has two terms. The traits of the points that it leaves and reaches go through a
// small hidden layer. The board goes through a wider one, the context, which is weighed by the aims
// of the same two points. Both layers use ReLU.
#pragma once

#include "eval/features.h"
#include "eval/relations.h"

typedef enum { DEPARTURE, ARRIVAL, MOVE_ENDS } MoveEnd;
typedef enum { ANY_PIECE, ATTACKED_PIECE, HANGING_PIECE, PERILS } Peril;

enum {
    TRAIT_WIDTH = 16,
    CONTEXT_WIDTH = 64,
    POLICY_ONE = 32, // a weight of 1.0; a file keeps each in one byte
    LOGIT_ONE = POLICY_ONE * POLICY_ONE,
    OWN_FEATURES = FEATURES / SIDES,
    MOVER_CLASSES = PAWN - ELEPHANT + 1, // the king and its guards are one
    LOOKS = 1 + SIDES * PAWN,            // a wall, or a piece of the mover or of its enemy
    SPOT_TRAITS = AXES * WAYS + 2,
};

// A row's number is its offset in one of these.
typedef struct {
    // The nearest piece in a direction, whether it is at risk, and the piece behind it.
    char rays[MOVE_ENDS][MOVER_CLASSES][COURSES][2 * LOOKS][LOOKS];
    char attackers[MOVE_ENDS][PAWN][ATTACKER_SETS * ATTACKER_SETS];
    char points[MOVE_ENDS][OWN_FEATURES];
    char outputs[PAWN + 1]; // they weigh the hidden layer, by the mover's kind
} TraitLayout;

typedef struct {
    char pieces[PERILS][FEATURES];
    char aims[MOVE_ENDS][OWN_FEATURES];
} ContextLayout;

enum {
    FIRST_TRAIT_WEIGHT = sizeof(ContextLayout) * CONTEXT_WIDTH,
    POLICY_WEIGHTS = FIRST_TRAIT_WEIGHT + sizeof(TraitLayout) * TRAIT_WIDTH,
};

// What a piece adds to the offset of a ray's row, as the nearest piece and as the one behind. It is
// at risk if it is the mover's and attacked, or the enemy's and loose. A wall adds nothing.
typedef struct {
    uint16_t nearest, behind;
} Face;

// The board as the mover sees it.
typedef struct {
    const FeatureMap *features;
    const uint8_t *attackers;
    Side side;
    int32_t context_count;
    Lines lines; // take the moving piece out while its targets are described
    uint16_t context[2 * SIDES * SLOTS + 1]; // rows
    Face faces[CELLS];
} PolicyView;

// For a piece at one end of its move, the offsets of its rows among the policy's weights.
typedef struct {
    size_t traits[SPOT_TRAITS];
    size_t aim;
} Spot;

// The scene's attackers are as `relations_find` leaves them.
void policy_view(PolicyView *restrict view, const FeatureMap *features, const Scene *restrict scene,
                 Side mover);

static inline uint32_t policy_feature(const PolicyView *view, Side side, Piece piece,
                                      size_t point) {
    return view->features->of[piece][point].in_view[2 * (size_t)side];
}

static inline size_t policy_trait(size_t row) {
    return FIRST_TRAIT_WEIGHT + row * TRAIT_WIDTH;
}

static inline size_t policy_output(Kind kind) {
    return policy_trait(offsetof(TraitLayout, outputs) + kind);
}

// `side` is the view's. It is given apart, so that a caller can make it a constant.
ALWAYS_INLINE Spot policy_spot(const PolicyView *view, Side side, MoveEnd end, Kind kind,
                               size_t point) {
    const size_t mover = end * MOVER_CLASSES + (kind > ELEPHANT ? kind - ELEPHANT : 0);
    Spot spot;
    size_t *trait = spot.traits;
#pragma GCC unroll 2
    for (Axis axis = 0; axis < AXES; axis++) {
        const Sight *sight = lines_look(&view->lines, &view->features->sights, point, axis);
        const Face *line = view->faces + lines_origin(point, axis);
#pragma GCC unroll 2
        for (Side way = RED; way <= BLACK; way++)
            *trait++ =
                policy_trait((mover * COURSES + course_of(axis, way, side)) * 2 * LOOKS * LOOKS) +
                line[sight->cells[way][0]].nearest + line[sight->cells[way][1]].behind;
    }
    const uint8_t both = view->attackers[point],
                  swapped = (uint8_t)(both << ATTACKER_BITS | both >> ATTACKER_BITS),
                  attackers = side == RED ? both : swapped;
    const size_t place =
        end * OWN_FEATURES + policy_feature(view, side, piece_make(side, kind), point);
    *trait++ = policy_trait(offsetof(TraitLayout, attackers) +
                            (size_t)(end * PAWN + kind - KING) * ATTACKER_SETS * ATTACKER_SETS +
                            attackers);
    *trait = policy_trait(offsetof(TraitLayout, points) + place);
    spot.aim = (offsetof(ContextLayout, aims) + place) * CONTEXT_WIDTH;
    return spot;
}
