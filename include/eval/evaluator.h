// NNUE evaluation along a line of play. Each ply has its accumulators and its attack map, which are
// updated lazily from the board's change records when an evaluation is asked for.
#pragma once

#include "eval/net.h"

typedef struct {
    Lines lines;
    uint64_t key; // of the position that `attackers` is for
    uint8_t attackers[CELLS];
} AttackMap;

typedef struct {
    const Net *net;
    int16_t *accumulators;
    InputBucket *input_buckets; // whose rows each ply's accumulators sum
    AttackMap *attack_maps;
    int32_t current; // the plies up to this one have valid accumulators
} Evaluator;

// With room for `plies` moves, under any net.
bool evaluator_init(Evaluator *evaluator, int32_t plies);
void evaluator_destroy(Evaluator *evaluator);

// Makes this position ply 0.
void evaluator_start(Evaluator *evaluator, const Net *net, const Position *position);

// Call whenever a move is made from `ply`.
static inline void evaluator_invalidate(Evaluator *evaluator, int32_t ply) {
    evaluator->current = min32(evaluator->current, ply);
}

// `changes` are the `ply` moves, null moves included, that lead from the start to the position.
Score evaluator_evaluate(Evaluator *evaluator, const Position *position, const Change *changes,
                         int32_t ply);

// The policy's logit for each of the position's quiet moves, in parts of LOGIT_ONE.
void evaluator_policy(Evaluator *evaluator, const Position *position, const Change *changes,
                      int32_t ply, const MoveList *quiets, int32_t *logits);

// The same score by a full refresh.
Score evaluate_position(const Net *net, const Position *position);
// What its owner would lose if the piece on the point vanished.
Score evaluate_piece(const Net *net, const Position *position, Point point);
