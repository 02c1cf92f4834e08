#include "search/node.h"

#include "board/attacks.h"
#include "search/picker.h"

enum { FUTILITY_DEPTH = 3, FUTILITY_MARGIN = 130, DEEPENING_DEPTH = 5 };

typedef struct {
    Worker *worker;
    const Position *position;
    Frame *frame;
    Score alpha, beta, eval, best;
    int32_t depth, ply, moves_seen;
    bool is_pv, in_check;
    Move best_move;
    TableEntry entry;
} Node;

static bool table_settles(const Node *node) {
    const int32_t limit = node->worker->rules.no_capture_limit;
    const bool near_limit = limit && node->position->state.quiet_plies + 10 >= limit;
    return !node->is_pv && !near_limit && node->entry.depth >= node->depth &&
           bound_settles(node->entry.bound, node->entry.score, node->beta);
}

// If passing is good enough, moving will be. With pawns alone that is not so: zugzwang decides.
static bool passing_holds(const Node *node) {
    Game *game = &node->worker->game;
    if (node->is_pv || node->in_check || node->depth < 2 || node->eval < node->beta || score_is_decisive(node->beta) ||
        !game->changes[game->length - 1].move || !position_count_strong(node->position, node->position->side))
        return false;
    position_pass(&game->position, &game->changes[game->length++]);
    const Score score = -node_search(node->worker, -node->beta, 1 - node->beta, node->depth - 3 - node->depth / 6, node->ply + 1);
    position_unpass(&game->position, &game->changes[--game->length]);
    return score >= node->beta;
}

static bool is_futile(const Node *node) {
    return !node->is_pv && !node->in_check && node->depth <= FUTILITY_DEPTH && !score_is_loss(node->best) &&
           node->eval + FUTILITY_MARGIN * node->depth <= node->alpha;
}

static Score search_child(const Node *node, Move move, bool is_calm) {
    Worker *worker = node->worker;
    worker_play(worker, move);
    const int32_t depth = node->depth - 1 + position_in_check(node->position), ply = node->ply + 1;
    const bool is_late = is_calm && !node->in_check && node->depth >= 3 && node->moves_seen > 3;
    const int32_t reduction = is_late ? 1 + (node->moves_seen > 10 && !node->is_pv) : 0;
    Score score = node->alpha + 1;
    if (reduction) score = -node_search(worker, -node->alpha - 1, -node->alpha, depth - reduction, ply);
    if (score > node->alpha && (node->moves_seen > 1 || !node->is_pv))
        score = -node_search(worker, -node->alpha - 1, -node->alpha, depth, ply);
    if (node->is_pv && score > node->alpha) score = -node_search(worker, -node->beta, -node->alpha, depth, ply);
    worker_undo(worker);
    return score;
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

static void search_moves(Node *node) {
    Worker *worker = node->worker;
    Picker picker;
    picker_init(&picker, node->position, &worker->histories, node->entry.move, node->frame->killers);
    for (Move move; node->alpha < node->beta && (move = picker_next(&picker));) {
        if (node->ply == 0 && move_list_find(&worker->root.moves, move) < worker->root.taken) continue;
        node->moves_seen++;
        const bool is_calm = !position_is_capture(node->position, move) && !move_gives_check(node->position, move);
        if (is_calm && is_futile(node)) continue;
        const Score score = search_child(node, move, is_calm);
        if (worker->aborted) return;
        node->best = max32(node->best, score);
        if (score > node->alpha) raise_alpha(node, move, score);
    }
}

static void remember_cutoff(const Node *node) {
    if (position_is_capture(node->position, node->best_move)) return;
    int32_t *history = history_of(&node->worker->histories, node->position, node->best_move);
    *history = min32(*history + node->depth * node->depth, 1 << 22);
    if (node->frame->killers[0] == node->best_move) return;
    node->frame->killers[1] = node->frame->killers[0];
    node->frame->killers[0] = node->best_move;
}

static void store(const Node *node) {
    Bound bound = node->best >= node->beta ? LOWER_BOUND : node->best_move ? EXACT : UPPER_BOUND;
    if (score_is_by_rule(node->best) || node->ply == 0) bound = NO_BOUND;
    table_store(node->worker->table, node->position->state.key, node->ply,
                (TableEntry){node->best_move, node->best, node->eval, node->depth, bound, node->is_pv});
}

Score node_search(Worker *worker, Score alpha, Score beta, int32_t depth, int32_t ply) {
    if (depth <= 0) return node_quiesce(worker, alpha, beta, ply);
    const Position *position = &worker->game.position;
    Node node = {worker, position, &worker->frames[ply], alpha, beta, .best = -SCORE_INFINITE, .depth = depth,
                 .ply = ply, .is_pv = beta - alpha > 1, .in_check = position_in_check(position)};
    node.frame->pv.length = 0;
    if (ply > 0) {
        Score score;
        if (worker_at_end(worker, ply, &score)) return score;
        if (score_mated_in(ply) >= beta) return beta;
        if (score_mate_in(ply + 1) <= alpha) return alpha;
    }
    table_probe(worker->table, position->state.key, ply, &node.entry);
    if (table_settles(&node)) return node.entry.score;
    if (ply == 0 && worker->root.depth > 1) node.entry.move = worker->root.moves.moves[worker->root.taken];
    node.eval = node.in_check ? SCORE_NONE : node.entry.eval != SCORE_NONE ? node.entry.eval : worker_evaluate(worker);
    if (passing_holds(&node)) return beta;
    if (node.is_pv && !node.entry.move && depth >= DEEPENING_DEPTH) {
        node_search(worker, alpha, beta, depth - 2, ply);
        if (node.frame->pv.length) node.entry.move = node.frame->pv.moves[0];
    }
    if (worker->aborted) return SCORE_DRAW;
    search_moves(&node);
    if (worker->aborted) return SCORE_DRAW;
    if (!node.moves_seen) return score_mated_in(ply);
    if (node.best >= beta) remember_cutoff(&node);
    store(&node);
    return node.best;
}
