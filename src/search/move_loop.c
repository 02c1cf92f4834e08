// The move loop of a node: pruning, extensions, reductions and history updates.
#include "board/attacks.h"
#include "board/piece_set.h"
#include "board/see.h"
#include "search/node.h"
#include "search/solver.h"

#include <string.h>

typedef struct {
    Move move;
    bool is_capture, gives_check;
    int32_t history;
    int32_t policy_score; // in parts of LOGIT_ONE; 0 unless the policy ordered the move
    int32_t reduction;    // in parts of ONE_PLY
} Candidate;

typedef struct {
    Move moves[MAX_TRIED_MOVES];
    int32_t count;
} TriedMoves;

static Candidate describe_move(const Node *node, const Picker *picker, Move move) {
    const Params *params = tuned(node->worker);
    const int16_t *log2s = node->worker->log2s;
    const bool is_capture = position_is_capture(node->position, move);
    const int32_t history =
        is_capture ? *history_capture(&node->history, move) : history_quiet(&node->history, move);
    const int32_t log_product = log2s[node->depth] * log2s[node->moves_seen];
    const int32_t policy_score = picker->stage == PICK_QUIETS && node_uses(node, POLICY)
                                     ? params->policy_even - picker->policy_gap
                                     : 0;
    const int32_t score_bonus =
        params->reduce_history * history + params->policy_reduce * policy_score;
    const int32_t reduction =
        params->reduce_base + (params->reduce_growth * log_product - score_bonus) / ONE_PLY;
    return (Candidate){move,    is_capture,   move_gives_check(node->position, move),
                       history, policy_score, reduction};
}

// Nothing is pruned until some move has avoided a loss, so that no false mate is found.
static bool move_is_pruned(const Node *node, const Candidate *candidate, Picker *picker) {
    const Params *params = tuned(node->worker);
    if (node->ply == 0 || score_is_loss(node->best)) return false;
    // Late move pruning (LMP): with good ordering, a late quiet move is rarely the best.
    const int32_t lmp_limit =
        (params->late_moves_base + params->late_moves_growth * node->depth * node->depth) >>
        (5 - node->improving);
    if (node->moves_seen >= lmp_limit && node_uses(node, LMP)) picker->skips_quiets = true;
    // SEE pruning: skip a capture that loses material. A check may lose more, since it may mate.
    const int32_t see_margin =
        candidate->gives_check ? params->check_exchange : params->capture_exchange;
    if (candidate->is_capture || candidate->gives_check)
        return node_uses(node, SEE_PRUNING) &&
               !see_at_least(node->position, candidate->move, -see_margin * node->depth);
    const int32_t depth = max32(0, node->depth - 1 - candidate->reduction / ONE_PLY);
    // Futility pruning: a quiet move will not lift an evaluation this far below alpha.
    const Score futility_value = params->futility_base + params->futility_margin * depth +
                                 (params->futility_history * candidate->history +
                                  params->policy_futility * candidate->policy_score) /
                                     1024;
    return node_uses(node, FUTILITY_PRUNING) && !node->in_check && depth <= FUTILITY_DEPTH &&
           node->frame->eval + futility_value <= node->alpha;
}

static bool may_be_singular(const Node *node, Move move) {
    const TtEntry *entry = &node->entry;
    return move == entry->move && node->depth >= SINGULAR_DEPTH && node->ply > 0 &&
           node->ply < 2 * node->worker->root.depth && entry->bound & LOWER_BOUND &&
           entry->depth >= node->depth - SINGULAR_TT_SLACK && !score_is_decisive(entry->score) &&
           !node->frame->excluded && node_uses(node, SINGULAR_EXTENSION);
}

// Singular extension: extend the TT move if every other falls well short of its score, and reduce
// it if not. Multi-cut: if another move beats beta too, return false with the score in `best`.
static bool singular_search(Node *node, int32_t *extension) {
    const Params *params = tuned(node->worker);
    Frame *frame = node->frame;
    const Score singular_beta = node->entry.score - params->singular_margin * node->depth / 16;
    frame->excluded = node->entry.move;
    const Score others = node_search(node->worker, (Window){singular_beta - 1, singular_beta},
                                     (node->depth - 1) / 2, node->ply, node->cut_node);
    frame->excluded = NO_MOVE;
    if (node->worker->aborted) return false;
    if (others < singular_beta) {
        const bool is_double = !node->is_pv && others < singular_beta - params->double_margin &&
                               frame->double_extensions < MAX_DOUBLE_EXTENSIONS &&
                               node_uses(node, DOUBLE_EXTENSION);
        *extension = 1 + is_double;
    } else if (singular_beta >= node->beta && !node->is_pv && node_uses(node, MULTI_CUT)) {
        node->best = singular_beta;
        return false;
    } else {
        *extension = node->entry.score >= node->beta || node->cut_node ? -2 : 0;
    }
    return true;
}

// The enemy's force across the river, which counts double against a king with no guards.
static int32_t king_danger(const Position *position) {
    const Side side = position->side, enemy = side_other(side);
    const int32_t invaders = slots_force(
                      slots_on_ranks(position->points[enemy], enemy, RANKS / 2, RANKS / 2)),
                  guards = position_count(position, side, ADVISOR) +
                           position_count(position, side, ELEPHANT);
    return force_of(position, enemy) < DANGER_FORCE ? 0
                                                    : min32(invaders * (8 - guards), MAX_DANGER);
}

// The part of LMR that all the node's moves share. It is less where the only defence may be a late
// move, and where the evaluation has needed much correction.
static int32_t node_reduction(const Node *node) {
    const Params *params = tuned(node->worker);
    const bool tt_move_captures =
        node->entry.move && position_is_capture(node->position, node->entry.move);
    const int32_t correction = node->in_check ? 0 : abs(history_correction(&node->history));
    return params->reduce_cut * node->cut_node + params->reduce_worsening * !node->improving +
           params->reduce_evasion * node->in_check +
           params->reduce_table_capture * tt_move_captures - params->reduce_pv * node->was_pv -
           params->reduce_danger * (king_danger(node->position) - USUAL_DANGER) -
           params->reduce_correction * (min32(correction, MAX_CORRECTION) - USUAL_CORRECTION) /
               HISTORY_LIMIT;
}

// Late move reductions (LMR): a move ordered late is rarely best, so it is searched less deep.
static int32_t late_move_reduction(const Node *node, const Candidate *candidate) {
    const Params *params = tuned(node->worker);
    if (node->depth < LMR_DEPTH || node->moves_seen <= 1 + (node->ply == 0) ||
        !node_uses(node, LMR))
        return 0;
    return (candidate->reduction + node->reduction +
            params->reduce_refuted * (node->frame[1].cutoffs > LMR_CUTOFFS) -
            params->reduce_check * candidate->gives_check -
            params->reduce_capture * candidate->is_capture) /
           ONE_PLY;
}

// A reduced move has beaten alpha. Its re-search is deeper if it did so by much, and shallower if
// it hardly beat the best so far; a quiet move's continuation history follows the result.
static Score research_reduced(const Node *node, const Candidate *candidate, Score score,
                              int32_t reduced, int32_t *depth) {
    const Params *params = tuned(node->worker);
    *depth +=
        (score > node->best + params->deeper_margin + 2 * *depth) - (score < node->best + *depth);
    if (reduced >= *depth) return score;
    score = -node_search(node->worker, null_window(node->alpha), *depth, node->ply + 1,
                         !node->cut_node);
    const int32_t bonus = min32(params->research_bonus * *depth, MAX_RESEARCH_BONUS);
    if (!candidate->is_capture && !node->worker->aborted)
        history_update_continuations(&node->history, node->frame->piece_point,
                                     score > node->alpha ? bonus : -bonus);
    return score;
}

// PVS: a later move must beat alpha in a null window, reduced and then at full depth, before it is
// searched with the full window.
static Score search_child(const Node *node, const Candidate *candidate, int32_t extension) {
    Worker *worker = node->worker;
    const Window window = null_window(node->alpha);
    const int32_t ply = node->ply + 1;
    int32_t depth = node->depth - 1 + extension;
    const int32_t reduced = max32(1, depth - late_move_reduction(node, candidate));
    Score score = node->alpha + 1;
    node->frame->double_extensions = node->frame[-1].double_extensions + (extension > 1);
    worker_make_move(worker, candidate->move, node->ply);
    if (reduced < depth) {
        node->frame->reduction = depth - reduced;
        score = -node_search(worker, window, reduced, ply, true);
        node->frame->reduction = 0;
        if (score > node->alpha) score = research_reduced(node, candidate, score, reduced, &depth);
    } else if (!node->is_pv || node->moves_seen > 1) {
        score = -node_search(worker, window, depth, ply, !node->cut_node);
    }
    if (node->is_pv && score > node->alpha)
        score = -node_search(worker, (Window){-node->beta, -node->alpha}, depth, ply, false);
    worker_unmake_move(worker);
    return score;
}

// A mate that the solver has proved overrides the search, and a move must pass the solver before it
// becomes the best.
static Score search_root_move(const Node *node, const Candidate *candidate, int32_t extension) {
    Worker *worker = node->worker;
    Root *root = &worker->root;
    const Move move = candidate->move;
    const Line *proof = root_proofs_find(&root->proofs, move);
    worker_report_root_move(worker, move, root->taken + node->moves_seen);
    if (proof && mate_line_score(proof) <= min32(node->alpha, SCORE_DRAW))
        return mate_line_score(proof);
    const uint64_t nodes_before = worker_nodes(worker);
    const Score score = search_child(node, candidate, extension);
    if (worker->aborted) return score;
    *worker_move_nodes(worker, move) += worker_nodes(worker) - nodes_before;
    if (root->solver && score > node->alpha && !score_is_mate(score))
        solver_defend(root->solver, move);
    proof = root_proofs_override(&root->proofs, move, score);
    if (!proof) return score;
    Line *rest = &node->frame[1].pv;
    rest->length = proof->length - 1;
    memcpy(rest->moves, &proof->moves[1], (size_t)rest->length * sizeof(Move));
    return mate_line_score(proof);
}

static void raise_alpha(Node *node, Move move, Score score) {
    node->alpha = score;
    node->best_move = move;
    if (node->is_pv) line_join(&node->frame->pv, move, &node->frame[1].pv);
    if (node->ply > 0) return;
    Report *best = &node->worker->root.best;
    best->pv = node->frame->pv;
    best->score = score;
    best->bound = score >= node->beta ? LOWER_BOUND : EXACT;
}

// The move that cut off gains history, and those tried before it lose some.
static void update_cutoff_histories(const Node *node, const TriedMoves *tried) {
    const Params *params = tuned(node->worker);
    const Move best = node->best_move;
    const bool is_quiet = !position_is_capture(node->position, best);
    const int32_t penalty =
        min32(params->penalty_per_depth * node->depth - PENALTY_OFFSET, params->penalty_most);
    history_update(&node->history, best,
                   min32(params->bonus_per_depth * node->depth - BONUS_OFFSET, params->bonus_most));
    for (int32_t i = 0; i < tried->count; i++)
        if (is_quiet || position_is_capture(node->position, tried->moves[i]))
            history_update(&node->history, tried->moves[i], -penalty);
}

// A quiet move that cut off becomes a killer and the counter move.
static void record_cutoff(const Node *node, const TriedMoves *tried) {
    const Move best = node->best_move;
    node->frame->cutoffs++;
    update_cutoff_histories(node, tried);
    if (!node_uses(node, KILLER_MOVES) || position_is_capture(node->position, best)) return;
    Move *killers = node->frame->killers;
    if (killers[0] != best) killers[1] = killers[0];
    killers[0] = node->history.tables->counter[node->history.previous[0]] = best;
}

static bool is_excluded(const Node *node, Move move) {
    const Root *root = &node->worker->root;
    return node->ply ? move == node->frame->excluded
                     : move_list_find(&root->moves, move) < root->taken;
}

void node_search_moves(Node *node) {
    Worker *worker = node->worker;
    TriedMoves tried;
    Picker picker;
    tried.count = 0;
    picker_init(&picker, &node->history, node->entry.move, node->frame->killers,
                (PolicySource){&worker->policies, &worker->evaluator,
                               worker_changes(worker, node->ply), node->ply},
                node_uses(node, POLICY) ? tuned(worker)->policy_order : 0);
    node->best = -SCORE_INFINITE;
    if (node->depth >= LMR_DEPTH) node->reduction = node_reduction(node);
    for (Move move; node->alpha < node->beta && (move = picker_next(&picker));) {
        if (is_excluded(node, move)) continue;
        node->moves_seen++;
        const Candidate candidate = describe_move(node, &picker, move);
        if (move_is_pruned(node, &candidate, &picker) ||
            (node->ply && worker_overlooks(worker, move)))
            continue;
        // Check extension: only with pruning off, since otherwise it loses strength.
        int32_t extension = candidate.gives_check && worker->options.pruning == NO_PRUNING &&
                            node->ply < 2 * worker->root.depth;
        if (may_be_singular(node, move) && !singular_search(node, &extension)) return;
        const Score score = node->ply ? search_child(node, &candidate, extension)
                                      : search_root_move(node, &candidate, extension);
        if (worker->aborted) return;
        node->best = max32(node->best, score);
        if (score > node->alpha)
            raise_alpha(node, move, score);
        else if (tried.count < MAX_TRIED_MOVES)
            tried.moves[tried.count++] = move;
    }
    if (node->best >= node->beta) record_cutoff(node, &tried);
    if (node->moves_seen && node->best == -SCORE_INFINITE)
        node->best = node->frame->eval; // all were overlooked
}
