#include "eval/evaluator.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

bool evaluator_init(Evaluator *evaluator, int32_t plies) {
    *evaluator =
        (Evaluator){.accumulators = memory_allocate_aligned((size_t)(plies + 1) * VIEWS *
                                                            MAX_WIDTH * sizeof(int16_t)),
                    .input_buckets = calloc((size_t)plies + 1, sizeof(InputBucket)),
                    .attack_maps = memory_allocate_zeroed((size_t)(plies + 1) * sizeof(AttackMap))};
    return evaluator->accumulators && evaluator->input_buckets && evaluator->attack_maps;
}

void evaluator_destroy(Evaluator *evaluator) {
    memory_free_aligned(evaluator->accumulators);
    free(evaluator->input_buckets);
    memory_free_aligned(evaluator->attack_maps);
}

static const int16_t *rows_of(const Net *net, InputBucket input_bucket) {
    return net->rows + net_bucket_offset(net->width, input_bucket);
}

static void sum_afresh(const Net *net, const Position *position, InputBucket input_bucket,
                       int16_t *accumulators) {
    const int16_t *rows = rows_of(net, input_bucket);
    const Feature none = net->features.of[EMPTY][NO_POINT];
    for (size_t view = 0; view < VIEWS; view++)
        memcpy(accumulators + view * net->width, rows + BIAS_ROW * net->width,
               net->width * sizeof *accumulators);
    for (Side side = RED; side <= BLACK; side++)
        for (int32_t slot = 0; slot < SLOTS; slot++) {
            const Point point = position->points[side][slot];
            if (point)
                net->kernel->update(
                    accumulators, accumulators, rows, net->width,
                    &(FeatureChange){net->features.of[position->board[point]][point], none, none});
        }
}

static Scene scene_of(const Net *net, const Position *position, AttackMap *map) {
    return (Scene){position->board, position->points, &map->lines, &net->features.sights,
                   map->attackers};
}

static void find_relations(const Net *net, const Position *position, AttackMap *map,
                           RelationList relations[SIDES]) {
    const Scene scene = scene_of(net, position, map);
    relations_find(&scene, relations);
    map->key = position->state.key;
}

static Score score_of_sums(const Net *net, const Position *position, InputBucket input_bucket,
                           const int16_t *accumulators, AttackMap *map) {
    const size_t width = net->width;
    const int16_t *rows = rows_of(net, input_bucket);
    const Side side = position->side, enemy = side_other(side);
    const size_t bucket =
        (size_t)features_bucket(force_of(position, side), force_of(position, enemy));
    RelationList relations[SIDES];
    _Alignas(CACHE_LINE) int16_t related[RELATION_ROW];
    find_relations(net, position, map, relations);
    if (net->has_patterns) {
        const Scene scene = scene_of(net, position, map);
        patterns_find(&scene, relations);
    }
    net->kernel->relate(related, net->rows + NET_ROWS * width, &relations[side], &relations[enemy]);
    const int64_t output =
        net->kernel->output(accumulators + 2 * width * side, accumulators + 2 * width * enemy,
                            related, rows + (OUTPUT_ROW + 2 * bucket) * width, width) +
        (int64_t)rows[OUTPUT_BIAS_ROW * width + bucket] * ACTIVE_ONE;
    return (Score)clamp64(output * net->scale / ((int64_t)ACTIVE_ONE * OUTPUT_ONE),
                          -SCORE_MAX_EVAL / 2, SCORE_MAX_EVAL / 2);
}

void evaluator_start(Evaluator *evaluator, const Net *net, const Position *position) {
    evaluator->net = net;
    evaluator->current = 0;
    evaluator->input_buckets[0] = features_input_bucket(position->points);
    sum_afresh(net, position, evaluator->input_buckets[0], evaluator->accumulators);
    lines_fill(&evaluator->attack_maps->lines, position->points);
}

// A capture that begins the ending forces a refresh.
ALWAYS_INLINE void catch_up(Evaluator *evaluator, const Position *position, const Change *changes,
                            int32_t ply) {
    const Net *net = evaluator->net;
    const size_t stride = VIEWS * net->width;
    for (; evaluator->current < ply; evaluator->current++) {
        // A null move moves no piece, and so no feature.
        const Change *change = &changes[evaluator->current];
        const Point from = move_from(change->move), to = move_to(change->move);
        const FeatureChange features = {net->features.of[change->piece][to],
                                        net->features.of[change->piece][from],
                                        net->features.of[change->captured][to]};
        int16_t *before = evaluator->accumulators + (size_t)evaluator->current * stride;
        const InputBucket input_bucket = evaluator->input_buckets[evaluator->current];
        evaluator->input_buckets[evaluator->current + 1] = input_bucket;
        net->kernel->update(before + stride, before, rows_of(net, input_bucket), net->width,
                            &features);
        AttackMap *map = &evaluator->attack_maps[evaluator->current + 1];
        map->lines = map[-1].lines;
        lines_toggle(&map->lines, from);
        lines_toggle(&map->lines, change->captured ? NO_POINT : to);
    }
    const InputBucket input_bucket = features_input_bucket(position->points);
    if (evaluator->input_buckets[ply] == input_bucket) return;
    evaluator->input_buckets[ply] = input_bucket;
    sum_afresh(net, position, input_bucket, evaluator->accumulators + (size_t)ply * stride);
}

Score evaluator_evaluate(Evaluator *evaluator, const Position *position, const Change *changes,
                         int32_t ply) {
    const Net *net = evaluator->net;
    catch_up(evaluator, position, changes, ply);
    return score_of_sums(net, position, evaluator->input_buckets[ply],
                         evaluator->accumulators + (size_t)ply * VIEWS * net->width,
                         &evaluator->attack_maps[ply]);
}

void evaluator_policy(Evaluator *evaluator, const Position *position, const Change *changes,
                      int32_t ply, const MoveList *quiets, int32_t *logits) {
    const Net *net = evaluator->net;
    AttackMap *map = &evaluator->attack_maps[ply];
    const Scene scene = scene_of(net, position, map);
    RelationList unused[SIDES];
    PolicyView view;
    catch_up(evaluator, position, changes, ply);
    if (map->key != position->state.key) find_relations(net, position, map, unused);
    policy_view(&view, &net->features, &scene, position->side);
    net->kernel->rate(net->rows + net_policy_offset(net->width), &view, position->board, quiets,
                      logits);
}

Score evaluate_position(const Net *net, const Position *position) {
    int16_t accumulators[VIEWS * MAX_WIDTH];
    AttackMap map;
    const InputBucket input_bucket = features_input_bucket(position->points);
    sum_afresh(net, position, input_bucket, accumulators);
    lines_fill(&map.lines, position->points);
    return score_of_sums(net, position, input_bucket, accumulators, &map);
}

Score evaluate_piece(const Net *net, const Position *position, Point point) {
    const Piece piece = position->board[point];
    Position without = *position;
    without.points[piece_side(piece)][position->slots[point]] = NO_POINT;
    without.board[point] = EMPTY;
    without.counts[piece]--;
    const Score difference = evaluate_position(net, position) - evaluate_position(net, &without);
    return piece_side(piece) == position->side ? difference : -difference;
}
