#include "search/worker.h"

#include "base/memory.h"
#include "board/generate.h"
#include "eval/hand.h"

#include <string.h>

enum { POLL_NODES = 512 };

Worker *worker_create(int32_t index) {
    Worker *worker = memory_allocate_zeroed(sizeof *worker);
    if (worker) worker->index = index;
    return worker;
}

void worker_destroy(Worker *worker) {
    if (worker) game_destroy(&worker->game);
    memory_free_aligned(worker);
}

void worker_forget(Worker *worker) { memset(&worker->histories, 0, sizeof worker->histories); }

bool worker_prepare(Worker *worker, Team *team) {
    const SearchRequest *request = team->request;
    if (!game_copy_tail(&worker->game, request->game, MAX_PLY + 1)) return false;
    Position *position = &worker->game.position;
    worker->team = team;
    worker->table = team->table;
    worker->rules = request->options.rules;
    // The client is the arbiter: if it lets the game go on, so do we.
    worker->rules.occurrences = 3;
    if (judge_counter_expired(position, &worker->rules)) position->state.quiet_plies = 0;
    atomic_store(&worker->nodes, 0);
    worker->next_poll = 0;
    worker->may_abort = worker->aborted = false;
    if (request->root_moves)
        worker->root.moves = *request->root_moves;
    else
        generate_legal(position, &worker->root.moves);
    for (int32_t ply = 0; ply <= MAX_PLY; ply++) worker->frames[ply].killers[0] = worker->frames[ply].killers[1] = NO_MOVE;
    for (int32_t i = 0; i < PIECE_POINTS; i++) worker->histories.quiet[i] /= 4;
    return true;
}

uint64_t team_nodes(const Team *team) {
    uint64_t nodes = 0;
    for (int32_t i = 0; i < team->worker_count; i++) nodes += worker_nodes(team->workers[i]);
    return nodes;
}

bool team_is_pondering(const Team *team) { return atomic_load(&team->signals->pondering); }

static bool limit_reached(const Team *team) {
    const uint64_t node_limit = team->request->limits.nodes;
    if (node_limit && team_nodes(team) >= node_limit) return true;
    return team->budget.hard != NO_DEADLINE && !team_is_pondering(team) &&
           clock_millis() - atomic_load(&team->signals->clock_start) >= team->budget.hard;
}

void worker_poll(Worker *worker) {
    const Team *team = worker->team;
    const uint64_t nodes = worker_nodes(worker), node_limit = team->request->limits.nodes;
    worker->next_poll = nodes + POLL_NODES;
    if (nodes < node_limit && node_limit < worker->next_poll) worker->next_poll = node_limit;
    if (worker->may_abort && (atomic_load(&team->signals->stop) || atomic_load(&team->finished) ||
                              (worker->index == 0 && limit_reached(team))))
        worker->aborted = true;
}

Score worker_evaluate(Worker *worker) { return hand_evaluate(&worker->game.position); }

static Score score_of_verdict(Verdict verdict, Side side, int32_t ply) {
    if (verdict.result == DRAWN) return SCORE_DRAW;
    return verdict.result == result_win_for(side) ? SCORE_RULE_WIN - ply : ply - SCORE_RULE_WIN;
}

bool worker_at_end(Worker *worker, int32_t ply, Score *score) {
    const Position *position = &worker->game.position;
    worker->selective_depth = max32(worker->selective_depth, ply);
    if (judge_may_repeat(&worker->game)) {
        // A first repeat settles a line only if both sides had their chance to vary in this search.
        const Verdict verdict = judge_repetition(&worker->game, &worker->rules, ply - 1);
        *score = score_of_verdict(verdict, position->side, ply);
        if (verdict.result != UNDECIDED) return true;
    }
    if (judge_lacks_material(position) || judge_counter_expired(position, &worker->rules)) {
        *score = generate_has_legal(position) ? SCORE_DRAW : score_mated_in(ply);
        return true;
    }
    if (ply < MAX_PLY - 1) return false;
    *score = worker_evaluate(worker);
    return true;
}
