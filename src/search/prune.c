// Whole-node pruning: the cutoffs that come before the move loop.
#include "search/node.h"

// Reverse futility pruning (RFP): far above beta, the few plies left will not bring the score down.
// Scores swing more with more force on the board, and matter less in a game that is nearly decided.
static bool reverse_futility_prunes(Node *node) {
    const Params *params = tuned(node->worker);
    const Frame *frame = node->frame;
    const int32_t force = total_force(node->position);
    const int32_t percent =
        100 + params->standing_force * (force - RFP_USUAL_FORCE) -
        params->standing_lead * (min32(abs(node->beta), RFP_MAX_LEAD) - RFP_USUAL_LEAD) / 100;
    const bool opponent_worsening = frame->eval > -frame[-1].eval && frame[-1].eval != SCORE_NONE;
    const Score margin =
        (params->standing_margin * percent / 100 + params->standing_growth * (node->depth - 1)) *
            node->depth -
        params->standing_improving * node->improving -
        params->standing_worsening * opponent_worsening;
    node->best = node->beta + (node->estimate - node->beta) * params->standing_trust / 64;
    return node->depth <= RFP_DEPTH && node->estimate - max32(margin, RFP_MIN_MARGIN) >= node->beta;
}

// Null move pruning: if passing still beats beta, so will a real move. Not without a rook, horse or
// cannon, where zugzwang is common.
static bool null_move_prunes(Node *node) {
    Worker *worker = node->worker;
    const Params *params = tuned(worker);
    const int32_t majors = position_count_majors(node->position, node->position->side);
    if (node->depth < NULL_MOVE_DEPTH ||
        node->estimate < node->beta + params->pass_margin * !node->improving ||
        node->frame->eval < node->beta || node->history.previous[0] == NO_PIECE_POINT || !majors ||
        worker->verifying)
        return false;
    const int32_t depth =
        node->depth - (params->pass_reduction + params->pass_per_depth * node->depth) / ONE_PLY -
        min32((node->estimate - node->beta) / params->pass_surplus, NULL_SURPLUS_PLIES);
    worker_make_null_move(worker, node->ply);
    const Score score =
        -node_search(worker, null_window(node->beta - 1), depth, node->ply + 1, !node->cut_node);
    worker_unmake_null_move(worker);
    node->best = score_is_decisive(score) ? node->beta : score;
    if (score < node->beta || node->depth < NULL_VERIFY_DEPTH) return score >= node->beta;
    // Verification search: at a deep node, real moves must confirm the cutoff.
    worker->verifying = true;
    const Score confirmed =
        node_search(worker, (Window){node->alpha, node->beta}, depth, node->ply, false);
    worker->verifying = false;
    return confirmed >= node->beta;
}

// ProbCut: a capture that beats beta by a margin in a shallow search would beat it in a full one.
static bool probcut_prunes(Node *node) {
    Worker *worker = node->worker;
    const Score probcut_beta = node->beta + tuned(worker)->probcut_margin;
    const int32_t depth = node->depth - PROBCUT_REDUCTION;
    if (node->depth < PROBCUT_DEPTH ||
        (node->entry.bound && node->entry.depth > depth && node->entry.score < probcut_beta))
        return false;
    Picker picker;
    picker_init_captures(&picker, &node->history, node->entry.move,
                         probcut_beta - node->frame->eval);
    for (Move move; !worker->aborted && (move = picker_next(&picker));) {
        worker_make_move(worker, move, node->ply);
        Score score = -node_quiesce(worker, null_window(probcut_beta - 1), node->ply + 1);
        if (score >= probcut_beta)
            score = -node_search(worker, null_window(probcut_beta - 1), depth, node->ply + 1,
                                 !node->cut_node);
        worker_unmake_move(worker);
        if (worker->aborted) return false;
        if (score < probcut_beta) continue;
        node_store(worker, node->ply,
                   (TtEntry){move, score, node->raw_eval, depth + 1, LOWER_BOUND, node->was_pv});
        node->best = score;
        return true;
    }
    return false;
}

bool node_prune(Node *node) {
    Frame *frame = node->frame;
    frame[1].killers[0] = frame[1].killers[1] = NO_MOVE;
    frame[2].cutoffs = 0;
    frame->double_extensions = frame[-1].double_extensions;
    if (node->is_pv || node->in_check || frame->excluded || score_is_decisive(node->beta))
        return false;
    if (node_uses(node, RFP) && reverse_futility_prunes(node)) return true;
    if (node_uses(node, NULL_MOVE) && null_move_prunes(node)) return true;
    return node_uses(node, PROBCUT) && probcut_prunes(node);
}
