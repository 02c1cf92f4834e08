#include "search/worker.h"

#include "base/memory.h"
#include "rules/insufficient.h"

#include <string.h>

enum { POLL_NODES = 512 };

// In integers, so that every system searches alike: each squaring yields one more bit.
static int16_t fixed_log2(uint64_t number) {
    int32_t logarithm = 63 - __builtin_clzll(number);
    uint64_t fraction = number << (30 - logarithm);
    for (int32_t bit = 0; bit < 5; bit++) {
        fraction = fraction * fraction >> 30;
        logarithm = 2 * logarithm + (int32_t)(fraction >> 31);
        fraction >>= fraction >> 31;
    }
    return (int16_t)logarithm;
}

Worker *worker_create(int32_t index) {
    Worker *worker = memory_allocate_zeroed(sizeof *worker);
    if (!worker || !evaluator_init(&worker->evaluator, MAX_PLY) ||
        !game_reserve(&worker->game, MAX_TAIL_PLIES + MAX_PLY + 1)) {
        worker_destroy(worker);
        return NULL;
    }
    worker->index = index;
    for (uint64_t i = 1; i < MAX_MOVES; i++) worker->log2s[i] = fixed_log2(i);
    return worker;
}

void worker_destroy(Worker *worker) {
    if (!worker) return;
    game_destroy(&worker->game);
    evaluator_destroy(&worker->evaluator);
    memory_free_aligned(worker);
}

void worker_clear(Worker *worker) {
    memset(&worker->histories, 0, sizeof worker->histories);
    memset(&worker->policies, 0, sizeof worker->policies);
    // A quick classification of a move may reuse a cached full one, which can change a search.
    if (worker->options.rules.repetition == CHINESE_RULE)
        memset(&worker->acts, 0, sizeof worker->acts);
}

void worker_prepare(Worker *worker, Team *team) {
    const SearchRequest *request = team->request;
    game_copy_tail(&worker->game, request->game, MAX_PLY + 1); // the room is reserved
    Position *position = &worker->game.position;
    evaluator_start(&worker->evaluator, request->net, position);
    worker->team = team;
    worker->tt = team->tt;
    worker->options = request->options;
    worker->acts.stop = &team->signals->stop;
    // The client is the arbiter: if it lets the game go on, so do we.
    worker->options.rules.occurrences = 3;
    if (judge_counter_expired(position, &worker->options.rules)) position->state.halfmove_clock = 0;
    worker->next_poll = 0;
    worker->may_abort = worker->aborted = false;
    history_age(&worker->histories, tuned(worker)->history_kept);
    for (int32_t ply = -FRAMES_BEFORE_ROOT; ply <= 1; ply++)
        *worker_frame(worker, ply) = (Frame){.eval = SCORE_NONE, .piece_point = NO_PIECE_POINT};
}

bool worker_filter_root_moves(Worker *worker, bool (*passes)(Worker *worker, Move move)) {
    MoveList *moves = &worker->root.moves;
    int32_t kept = 0;
    for (int32_t i = 0; i < moves->count; i++)
        if (passes(worker, moves->moves[i])) moves->moves[kept++] = moves->moves[i];
    if (kept) moves->count = kept;
    return kept;
}

uint64_t team_nodes(const Team *team) {
    uint64_t nodes = 0;
    for (int32_t i = 0; i < team->worker_count; i++) nodes += worker_nodes(team->workers[i]);
    return nodes;
}

Millis team_time_spent(const Team *team) {
    const int32_t rate = team->request->options.nodes_per_milli;
    return rate ? (Millis)team_nodes(team) / rate : clock_millis() - team->started;
}

bool team_is_pondering(const Team *team) {
    return atomic_load(&team->signals->pondering);
}

// Helpers watch the deadline too: where threads outnumber cores, the main one waits long for a
// turn.
static bool limit_reached(const Worker *worker) {
    const Team *team = worker->team;
    const bool is_main = worker->index == 0;
    if (is_main && team->node_limit && team_nodes(team) >= team->node_limit) return true;
    if (team->budget.hard == NO_DEADLINE || team->request->options.nodes_per_milli ||
        team_is_pondering(team))
        return false;
    const Millis clock_start = atomic_load(&team->signals->clock_start);
    // Positive only after a ponderhit. Time spent pondering counts towards the soft limit.
    const Millis pondered = clock_start - team->started;
    return (is_main && pondered >= team->soft_limit) ||
           clock_millis() - clock_start >= team->budget.hard;
}

void worker_report_root_move(const Worker *worker, Move move, int32_t number) {
    const SearchRequest *request = worker->team->request;
    if (worker->index != 0 || !request->on_root_move) return;
    request->on_root_move(request->context, &(RootMove){move, number, worker->root.depth,
                                                        clock_millis() - worker->team->started});
}

void worker_poll(Worker *worker) {
    const Team *team = worker->team;
    const uint64_t nodes = worker_nodes(worker), node_limit = team->node_limit;
    worker->next_poll = nodes + POLL_NODES;
    if (nodes < node_limit && node_limit < worker->next_poll) worker->next_poll = node_limit;
    if (worker->may_abort && (atomic_load(&team->signals->stop) || atomic_load(&team->finished) ||
                              limit_reached(worker)))
        worker->aborted = true;
}

Score worker_score_result(const Worker *worker, Result result, int32_t ply) {
    const Side side = worker->game.position.side;
    const Score contempt = worker->options.contempt;
    if (result == DRAWN) return side == worker->root.side ? -contempt : contempt;
    return result == result_win_for(side) ? SCORE_RULE_WIN - ply : ply - SCORE_RULE_WIN;
}

Score worker_correct_eval(const Worker *worker, const HistoryView *history, Score eval) {
    const Params *params = tuned(worker);
    const int32_t limit = worker->options.rules.no_capture_limit;
    // The halfmove clock, rescaled to the standard limit.
    const int32_t standard = STANDARD_RULES.no_capture_limit,
                  count = history->position->state.halfmove_clock;
    const int32_t idle = limit == standard ? count : limit ? count * standard / limit : 0;
    const Handicap *handicap = &worker->options.handicap;
    if (handicap->noise)
        eval += random_below(&(Random){history->position->state.key + handicap->seed},
                             2 * handicap->noise + 1) -
                handicap->noise;
    const Score faded = eval * (params->fade_plies - idle) / params->fade_plies;
    // Insufficient material is never ahead. The search goes on, and so finds its few short mates.
    const Side side = history->position->side;
    return clamp32(faded + history_correction(history) * params->correction_weight / HISTORY_LIMIT,
                   insufficient_for(history->position, side_other(side)) ? SCORE_DRAW
                                                                         : -SCORE_MAX_EVAL,
                   insufficient_for(history->position, side) ? SCORE_DRAW : SCORE_MAX_EVAL);
}
