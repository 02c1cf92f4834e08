#include "search/node.h"

#include "board/generate.h"
#include "search/tbprobe.h"

bool node_is_terminal(Worker *worker, int32_t ply, Score *score) {
    const Position *position = &worker->game.position;
    worker->selective_depth = max32(worker->selective_depth, ply);
    const Rules *rules = &worker->options.rules;
    if (judge_limits_runs(rules) && judge_overran(&worker->game, rules, &worker->acts)) {
        *score = worker_score_result(worker, result_win_for(position->side), ply);
        return true;
    }
    if (judge_may_repeat(&worker->game)) {
        worker->next_poll = 0; // a verdict may take as long as thousands of nodes
        // A first repetition counts only below the root, where both sides could have deviated.
        const Result result = judge_repetition(&worker->game, rules, ply - 1, &worker->acts);
        *score = worker_score_result(worker, result, ply);
        if (result != UNDECIDED) return true;
    }
    if (judge_lacks_material(position) || judge_counter_expired(position, rules)) {
        *score = generate_has_legal(position)
                     ? worker_score_result(worker, judge_draw(rules, BY_NO_CAPTURE), ply)
                     : score_mated_in(ply);
        return true;
    }
    if (worker->tablebases && tbprobe_score(worker, ply, score)) return true;
    if (ply < MAX_PLY - 1) return false;
    *score = worker_evaluate(worker, ply);
    return true;
}

// Mate distance pruning: no line from here can beat a shorter mate that is already known.
static bool mate_distance_prunes(Node *node) {
    node->alpha = max32(node->alpha, score_mated_in(node->ply));
    node->beta = min32(node->beta, score_mate_in(node->ply + 1));
    return node->alpha >= node->beta;
}

static void evaluate(Node *node) {
    Frame *frame = node->frame;
    node->estimate = frame->eval = SCORE_NONE;
    if (node->in_check) return;
    node_evaluate(node);
    // A node that is pruned stores nothing else, and the next iteration would evaluate it again.
    if (node->entry.eval == SCORE_NONE)
        node_store(node->worker, node->ply,
                   (TtEntry){.eval = node->raw_eval, .was_pv = node->was_pv});
    node->improving = frame[-2].eval == SCORE_NONE || frame->eval > frame[-2].eval;
}

// Hindsight: LMR reduced the last move before its evaluation was known. Give a ply back if the move
// raised the evaluation, and take another if it lowered it by much.
static void hindsight_adjust_depth(Node *node) {
    const Frame *frame = node->frame;
    if (!frame[-1].reduction || frame[-1].eval == SCORE_NONE || node->in_check || frame->excluded)
        return;
    const Score gain = -frame->eval - frame[-1].eval;
    if (gain > 0 && frame[-1].reduction > 1) node->depth++;
    if (gain < -tuned(node->worker)->hindsight_margin && node->depth > 1) node->depth--;
}

// Internal iterative reduction (IIR): a node that the TT has no move for is probably unimportant.
static void internal_iterative_reduction(Node *node) {
    if (!node->entry.move && !node->frame->excluded && node->ply > 0 && node->depth >= IIR_DEPTH &&
        (node->is_pv || node->cut_node) && node_uses(node, IIR))
        node->depth--;
}

// A fail low at a PV or cut node means that the previous quiet move was better than expected.
static void update_fail_low_history(const Node *node) {
    const Params *params = tuned(node->worker);
    const bool fails_low = !node->best_move && node->best < node->beta; // a multi-cut has no move
    if (node->ply < 2 || !fails_low || !(node->cut_node || node->is_pv)) return;
    const Change *last = worker_changes(node->worker, 1);
    if (!last->move || last->captured) return;
    history_update_previous(&node->history, last->move,
                            min32(params->credit_per_depth * node->depth, params->bonus_most));
}

static void store_result(const Node *node) {
    const Bound bound = node->best >= node->beta ? LOWER_BOUND
                        : node->best_move        ? EXACT
                                                 : UPPER_BOUND;
    // The root's score is no bound, since some of its moves may have been excluded.
    node_store(node->worker, node->ply,
               (TtEntry){node->best_move, node->best, node->raw_eval, node->depth,
                         node->ply ? bound : NO_BOUND, node->was_pv});
    const bool is_tactical =
        node->in_check || (node->best_move && position_is_capture(node->position, node->best_move));
    if (node_uses(node, CORRECTION_HISTORY) && !is_tactical && !score_is_decisive(node->best) &&
        bound_decides(bound, node->best, node->frame->eval))
        history_update_correction(&node->history, node->best - node->frame->eval,
                                  tuned(node->worker)->correction_rate * node->depth);
}

Score node_search(Worker *worker, Window window, int32_t depth, int32_t ply, bool cut_node) {
    if (depth <= 0) return node_quiesce(worker, window, ply);
    Node node = node_of(worker, window, ply);
    node.depth = min32(depth, MAX_PLY - 1);
    node.cut_node = cut_node;
    if (ply > 0 && node_is_terminal(worker, ply, &node.best)) return node.best;
    if (ply > 0 && mate_distance_prunes(&node)) return node.alpha;
    worker_view_history(worker, ply, &node.history);
    if (node_probe_tt(&node)) return node.entry.score;
    node.was_pv = node.is_pv || node.entry.was_pv;
    if (ply == 0 && (worker->root.depth > 1 || worker->team->request->first_move))
        node.entry.move = worker->root.moves.moves[worker->root.taken];
    evaluate(&node);
    if (node_uses(&node, HINDSIGHT)) hindsight_adjust_depth(&node);
    if (node_prune(&node)) return node.best;
    internal_iterative_reduction(&node);
    if (!worker->aborted) node_search_moves(&node);
    if (worker->aborted) return SCORE_DRAW;
    if (!node.moves_seen) return node.frame->excluded ? node.alpha : score_mated_in(ply);
    if (ply > 0) node_blend_fail_high(&node, node.depth);
    if (node.frame->excluded) return node.best;
    update_fail_low_history(&node);
    store_result(&node);
    return node.best;
}
