// Quiescence search.
#include "board/attacks.h"
#include "board/see.h"
#include "search/node.h"

// Delta pruning: skip a capture whose victim cannot lift the evaluation to alpha, and all after the
// first few. Recaptures and checks are exempt. The node's bound allows for what it might have won.
static bool delta_prunes(Node *node, Move move) {
    const Point to = move_to(move);
    const Game *game = &node->worker->game;
    if (to == move_to(game->changes[game->length - 1].move) || !node_uses(node, DELTA_PRUNING))
        return false;
    const Score futility_value = node->frame->eval + see_value(node->position->board[to], to) +
                                 tuned(node->worker)->delta_margin;
    const bool is_futile = futility_value <= node->alpha;
    if ((!is_futile && node->moves_seen <= QS_CAPTURES) || move_gives_check(node->position, move))
        return false;
    if (is_futile) node->best = max32(node->best, futility_value);
    return true;
}

// Stand pat: out of check a side need not capture, so the evaluation is a lower bound.
static void stand_pat(Node *node) {
    node_evaluate(node);
    node->best = node->estimate;
    node->alpha = max32(node->alpha, node->best);
}

static void search_captures(Node *node) {
    Worker *worker = node->worker;
    Picker picker;
    picker_init_captures(&picker, &node->history, node->entry.move, -tuned(worker)->quiescent_loss);
    for (Move move; node->alpha < node->beta && (move = picker_next(&picker));) {
        if (worker_overlooks(worker, move)) continue;
        node->moves_seen++;
        // Once an evasion avoids mate, late quiet evasions are skipped.
        if (node->in_check
                ? !score_is_loss(node->best) && !position_is_capture(node->position, move) &&
                      node->moves_seen > QS_EVASIONS
                : delta_prunes(node, move))
            continue;
        worker_make_move(worker, move, node->ply);
        const Score score =
            -node_quiesce(worker, (Window){-node->beta, -node->alpha}, node->ply + 1);
        worker_unmake_move(worker);
        if (worker->aborted) return;
        node->best = max32(node->best, score);
        if (score <= node->alpha) continue;
        node->alpha = score;
        node->best_move = move;
        if (node->is_pv) line_join(&node->frame->pv, move, &node->frame[1].pv);
    }
}

Score node_quiesce(Worker *worker, Window window, int32_t ply) {
    Node node = node_of(worker, window, ply);
    if (node_is_terminal(worker, ply, &node.best)) return node.best;
    worker_view_history(worker, ply, &node.history);
    if (node_probe_tt(&node)) return node.entry.score;
    node.best = score_mated_in(ply);
    if (!node.in_check) stand_pat(&node);
    if (node.alpha < node.beta && !worker->aborted) search_captures(&node);
    if (worker->aborted) return SCORE_DRAW;
    node_blend_fail_high(&node, 1);
    const Bound bound = node.best >= node.beta ? LOWER_BOUND : UPPER_BOUND;
    node_store(worker, ply,
               (TtEntry){node.best_move, node.best, node.raw_eval, 0, bound, node.entry.was_pv});
    return node.best;
}
