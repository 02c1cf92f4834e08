#include "eval/evaluator.h"

#include "base/memory.h"

#include <string.h>

bool evaluator_init(Evaluator *evaluator, int32_t plies) {
    *evaluator = (Evaluator){
        .sums = memory_allocate_aligned((size_t)(plies + 1) * VIEWS * MAX_WIDTH * sizeof(int16_t)),
        .lines = memory_allocate_aligned((size_t)(plies + 1) * sizeof(Lines))};
    return evaluator->sums && evaluator->lines;
}

void evaluator_destroy(Evaluator *evaluator) {
    memory_free_aligned(evaluator->sums);
    memory_free_aligned(evaluator->lines);
}

static void sum_afresh(const Net *net, const Position *position, int16_t *sums) {
    const Feature none = net->features.of[EMPTY][NO_POINT];
    for (size_t view = 0; view < VIEWS; view++)
        memcpy(sums + view * net->width, net->rows + BIAS_ROW * net->width,
               net->width * sizeof *sums);
    for (Side side = RED; side <= BLACK; side++)
        for (int32_t slot = 0; slot < SLOTS; slot++) {
            const Point point = position->points[side][slot];
            if (point)
                net->kernel->update(
                    sums, sums, net->rows, net->width,
                    &(FeatureChange){net->features.of[position->board[point]][point], none, none});
        }
}

static Score score_of_sums(const Net *net, const Position *position, const int16_t *sums,
                           const Lines *lines) {
    const size_t width = net->width;
    const Side side = position->side, enemy = side_other(side);
    const size_t bucket =
        (size_t)features_bucket(force_of(position, side), force_of(position, enemy));
    RelationList relations[SIDES];
    _Alignas(CACHE_LINE) int16_t related[RELATION_ROW];
    relations_find(&(Scene){position->board, position->points, lines, &net->features.sights},
                   relations);
    net->kernel->relate(related, net->rows + NET_ROWS * width, &relations[side], &relations[enemy]);
    const int64_t output =
        net->kernel->output(sums + 2 * width * side, sums + 2 * width * enemy, related,
                            net->rows + (OUTPUT_ROW + 2 * bucket) * width, width) +
        (int64_t)net->rows[OUTPUT_BIAS_ROW * width + bucket] * ACTIVE_ONE;
    return (Score)clamp64(output * net->scale / ((int64_t)ACTIVE_ONE * OUTPUT_ONE),
                          -SCORE_MAX_EVAL / 2, SCORE_MAX_EVAL / 2);
}

void evaluator_start(Evaluator *evaluator, const Net *net, const Position *position) {
    evaluator->net = net;
    evaluator->current = 0;
    sum_afresh(net, position, evaluator->sums);
    lines_fill(evaluator->lines, position->points);
}

Score evaluator_evaluate(Evaluator *evaluator, const Position *position, const Change *changes,
                         int32_t ply) {
    const Net *net = evaluator->net;
    const size_t stride = VIEWS * net->width;
    for (; evaluator->current < ply; evaluator->current++) {
        // A pass moves no piece, and so no feature.
        const Change *change = &changes[evaluator->current];
        const Point from = move_from(change->move), to = move_to(change->move);
        const FeatureChange features = {net->features.of[change->piece][to],
                                        net->features.of[change->piece][from],
                                        net->features.of[change->captured][to]};
        int16_t *before = evaluator->sums + (size_t)evaluator->current * stride;
        net->kernel->update(before + stride, before, net->rows, net->width, &features);
        Lines *lines = &evaluator->lines[evaluator->current + 1];
        *lines = lines[-1];
        lines_toggle(lines, from);
        lines_toggle(lines, change->captured ? NO_POINT : to);
    }
    return score_of_sums(net, position, evaluator->sums + (size_t)ply * stride,
                         &evaluator->lines[ply]);
}

Score evaluate_position(const Net *net, const Position *position) {
    int16_t sums[VIEWS * MAX_WIDTH];
    Lines lines;
    sum_afresh(net, position, sums);
    lines_fill(&lines, position->points);
    return score_of_sums(net, position, sums, &lines);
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
