// The recursive search. Its scores mean nothing once the worker has aborted.
#pragma once

#include "search/worker.h"

typedef struct {
    Score alpha, beta;
} Window;

// The child's null window, which asks only whether a move scores more than `bound`.
static inline Window null_window(Score bound) {
    return (Window){-bound - 1, -bound};
}

// Fail-soft principal variation search (PVS). At ply 0 it searches the root's moves that no better
// line has taken, and leaves the best in the root.
Score node_search(Worker *worker, Window window, int32_t depth, int32_t ply, bool cut_node);

// Quiescence search: captures and evasions only, until the position is quiet enough to evaluate.
Score node_quiesce(Worker *worker, Window window, int32_t ply);

// The rest is shared by the steps of node_search.

enum { ONE_PLY = 1024 };

typedef struct {
    Worker *worker;
    const Position *position;
    Frame *frame;
    HistoryView history;
    TtEntry entry;
    Score alpha, beta, best;
    Score raw_eval;
    Score estimate; // the static evaluation, or the TT's score where its bound improves on that
    int32_t depth, ply, moves_seen;
    int32_t reduction; // the part of LMR that its moves share, in parts of ONE_PLY
    bool is_pv, was_pv, cut_node, in_check;
    bool improving; // the evaluation has risen since this side's last move
    Move best_move;
} Node;

// Whether the game or the search ends at a node below the root, and with what score.
bool node_is_terminal(Worker *worker, int32_t ply, Score *score);
// Whole-node pruning. Sets `best` if it prunes.
bool node_prune(Node *node);
// The move loop: sets `best` and `best_move`, and updates the histories.
void node_search_moves(Node *node);

static inline Node node_of(Worker *worker, Window window, int32_t ply) {
    assert(-SCORE_INFINITE <= window.alpha && window.alpha < window.beta &&
           window.beta <= SCORE_INFINITE);
    const Position *position = &worker->game.position;
    Frame *frame = worker_frame(worker, ply);
    frame->pv.length = 0;
    return (Node){worker,
                  position,
                  frame,
                  .alpha = window.alpha,
                  .beta = window.beta,
                  .raw_eval = SCORE_NONE,
                  .ply = ply,
                  .is_pv = window.beta - window.alpha > 1,
                  .in_check = position_in_check(position)};
}

// TT cutoff: outside the PV, an entry that is deep enough and has the right bound is the result.
// Not near the no-capture limit, since the entry may come from another halfmove clock.
ALWAYS_INLINE bool node_probe_tt(Node *node) {
    const TtEntry *entry = &node->entry;
    const int32_t limit = node->worker->options.rules.no_capture_limit;
    tt_probe(node->worker->tt, node->position->state.key, node->ply, &node->entry);
    return !node->is_pv && !node->frame->excluded && entry->depth >= node->depth &&
           bound_decides(entry->bound, entry->score, node->beta) &&
           (!limit || node->position->state.halfmove_clock + TT_HALFMOVE_MARGIN < limit);
}

// The static evaluation of a node that is not in check, after its TT probe.
static inline void node_evaluate(Node *node) {
    const TtEntry *entry = &node->entry;
    node->raw_eval =
        entry->eval != SCORE_NONE ? entry->eval : worker_evaluate(node->worker, node->ply);
    node->estimate = node->frame->eval =
        worker_correct_eval(node->worker, &node->history, node->raw_eval);
    if (bound_decides(entry->bound, entry->score, node->estimate) &&
        !score_is_decisive(entry->score))
        node->estimate = entry->score;
}

static inline bool node_uses(const Node *node, SearchStep step) {
    return worker_uses(node->worker, step);
}

// A fail-high score tends to overshoot, more so at low depth: average it with beta, `weight` to 1.
static inline void node_blend_fail_high(Node *node, int32_t weight) {
    if (node_uses(node, FAIL_HIGH_BLENDING) && node->best > node->beta &&
        !score_is_decisive(node->best) && !score_is_decisive(node->beta))
        node->best = (node->best * weight + node->beta) / (weight + 1);
}

// A win or loss by perpetual check or chase depends on the path, so it is stored without a bound.
static inline void node_store(Worker *worker, int32_t ply, TtEntry entry) {
    assert(abs(entry.score) < SCORE_INFINITE);
    if (score_is_by_rule(entry.score)) entry.bound = NO_BOUND;
    tt_store(worker->tt, worker->game.position.state.key, ply, entry);
}
