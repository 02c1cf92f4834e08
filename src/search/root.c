#include "search/root.h"

#include "board/attacks.h"
#include "board/generate.h"
#include "search/node.h"
#include "search/rule_win.h"
#include "search/solver.h"
#include "search/tbprobe.h"

#include <string.h>

enum { BOUND_REPORT_MILLIS = 3000 }; // a shorter search does not report its fail highs

// A forbidden repetition or run is never played, even where it would outlast a mate.
static bool is_allowed(Worker *worker, Move move) {
    return !judge_forbids(&worker->game, &worker->options.rules, move, &(Move){NO_MOVE},
                          &worker->acts);
}

void root_prepare(Worker *worker) {
    const SearchRequest *request = worker->team->request;
    Root *root = &worker->root;
    const MoveList *given = worker->index ? &worker->team->root_moves : request->root_moves;
    if (given)
        root->moves = *given;
    else
        generate_legal(&worker->game.position, &root->moves);
    if (worker->index == 0 &&
        (judge_limits_runs(&worker->options.rules) || game_has_repeated(&worker->game)))
        worker_filter_root_moves(worker, is_allowed); // a third occurrence needs a second
    tbprobe_root(worker);
    if (move_list_has(&root->moves, request->first_move))
        move_list_bring(&root->moves, request->first_move, 0);
    root->side = worker->game.position.side;
    memset(root->move_nodes, 0, sizeof root->move_nodes);
    root->proofs.count = 0;
    worker->lines[0] = (Report){.score = SCORE_DRAW};
}

// A move that fails high has no PV yet, so the TT supplies one.
static void extend_pv_from_tt(const Worker *worker, Report *line) {
    Position position = worker->game.position;
    TtEntry entry;
    for (int32_t ply = 0; ply < max32(line->pv.length, line->depth / 2 + 1); ply++) {
        if (ply == line->pv.length) {
            if (!tt_probe(worker->tt, position.state.key, 0, &entry) ||
                !move_is_legal(&position, entry.move))
                return;
            line->pv.moves[line->pv.length++] = entry.move;
        }
        position_make(&position, line->pv.moves[ply], &(Change){.move = NO_MOVE});
    }
}

void root_report(const Worker *worker, Report *line) {
    const Team *team = worker->team;
    if (worker->index != 0) return;
    line->nodes = team_nodes(team);
    line->elapsed = clock_millis() - team->started;
    if (line->bound != EXACT) extend_pv_from_tt(worker, line);
    tbprobe_extend_pv(worker, line);
    if (!team->request->listener) return;
    line->hashfull = tt_hashfull(team->tt);
    team->request->listener(team->request->context, line);
}

static int32_t line_count(const Worker *worker) {
    return worker->index ? 1
                         : min32(worker->team->request->options.multi_pv, worker->root.moves.count);
}

// Whether the best line of an unfinished iteration replaces the last one. A loss does not, since an
// unsearched move may avoid it. Nor does the same win by rule, which there was no time to extend.
static bool survives_abort(const Report *line, const Report *last) {
    return !score_is_loss(line->score) &&
           !(score_is_by_rule(line->score) && score_is_by_rule(last->score) &&
             report_best_move(line) == report_best_move(last));
}

// Aspiration windows: search around the last score, and widen until the score falls inside. Each
// better move goes to `line` at once, so that an aborted search keeps what it finished.
static void aspiration_search(Worker *worker, Report *line) {
    Root *root = &worker->root;
    const bool aspires = worker_uses(worker, ASPIRATION) && root->depth >= ASPIRATION_DEPTH &&
                         !score_is_decisive(line->score);
    Score window = tuned(worker)->aspiration_window + abs(line->score) / ASPIRATION_DIVISOR;
    int32_t depth = root->depth;
    Score alpha = aspires ? line->score - window : -SCORE_INFINITE,
          beta = aspires ? line->score + window : SCORE_INFINITE;
    for (;; window += window / 2) {
        root->best = (Report){.depth = root->depth, .rank = root->taken + 1};
        const Score score = node_search(worker, (Window){alpha, beta}, depth, 0, false);
        rule_win_extend_pv(worker, &root->best);
        if (root->best.pv.length && (!worker->aborted || survives_abort(&root->best, line))) {
            *line = root->best;
            line->selective_depth = worker->selective_depth;
            move_list_bring(&root->moves, line->pv.moves[0], root->taken);
        }
        if (worker->aborted || (score > alpha && score < beta)) return;
        if (score <= alpha) {
            beta = (alpha + beta + 1) / 2 + 1;
            alpha = max32(score - window, -SCORE_INFINITE);
            depth = root->depth;
        } else {
            // A move that fails high is usually best, so the re-search is shallower.
            beta = min32(score + window, SCORE_INFINITE);
            if (!score_is_decisive(score) && worker->options.pruning)
                depth = max32(depth - 1, root->depth - 3);
        }
        if (root->best.pv.length && line_count(worker) == 1 &&
            clock_millis() - worker->team->started > BOUND_REPORT_MILLIS)
            root_report(worker, line);
    }
}

static void sort_lines(Worker *worker, int32_t count) {
    Report *lines = worker->lines;
    for (int32_t i = 1; i < count; i++)
        for (int32_t j = i; j > 0 && lines[j].score > lines[j - 1].score; j--) {
            const Report better = lines[j];
            lines[j] = lines[j - 1];
            lines[j - 1] = better;
        }
    for (int32_t i = 0; i < count; i++) {
        lines[i].rank = i + 1;
        move_list_bring(&worker->root.moves, lines[i].pv.moves[0], i);
    }
}

// An aborted MultiPV iteration is dropped whole, since old and new lines could share a move.
static void search_iteration(Worker *worker) {
    const int32_t count = line_count(worker);
    Report *lines = count == 1 ? worker->lines : worker->draft_lines;
    worker->selective_depth = 0;
    for (worker->root.taken = 0; worker->root.taken < count && !worker->aborted;
         worker->root.taken++)
        aspiration_search(worker, &lines[worker->root.taken]);
    if (count == 1 || worker->aborted) return;
    for (int32_t i = 0; i < count; i++) worker->lines[i] = lines[i];
    sort_lines(worker, count);
}

static void update_trend(Trend *trend, Worker *worker, Move last_move, Score last_score) {
    const Report *best = &worker->lines[0];
    const Move move = report_best_move(best);
    const Solver *solver = worker->root.solver;
    const uint64_t searched = worker_nodes(worker) - (solver ? solver_nodes(solver) : 0);
    trend->stability = move == last_move ? trend->stability + 1 : 0;
    trend->node_percent = (int32_t)(100 * *worker_move_nodes(worker, move) / searched);
    trend->fall = trend->fall / 2 + (best->depth > 1 ? last_score - best->score : 0);
    trend->same_scores = best->score == last_score ? trend->same_scores + 1 : 0;
}

static bool mate_limit_met(const Worker *worker) {
    const Report *best = &worker->lines[0];
    return best->score > 0 && score_is_mate(best->score) && best->bound == EXACT &&
           score_mate_moves(best->score) <= worker->team->request->limits.mate;
}

static void report_lines(Worker *worker) {
    for (int32_t i = 0; i < line_count(worker); i++) root_report(worker, &worker->lines[i]);
}

// Puts a line of the solver's in place of that move's own line, or else of the last one.
static void adopt_line(Worker *worker, const Line *pv, Score score) {
    const int32_t count = line_count(worker);
    Report *line = worker->lines;
    while (line < worker->lines + count - 1 && report_best_move(line) != pv->moves[0]) line++;
    const int32_t depth =
        max32(worker->team->request->limits.mate ? pv->length : 0, worker->lines[0].depth);
    *line = (Report){*pv, score, EXACT, depth,
                     .selective_depth = max32(pv->length, worker->selective_depth)};
    sort_lines(worker, count);
    report_lines(worker);
}

static void run_solver(Worker *worker, uint64_t iteration_nodes) {
    Line mate;
    if (solver_attack(worker->root.solver, iteration_nodes, &mate) &&
        mate_line_score(&mate) >= worker->lines[0].score)
        adopt_line(worker, &mate, mate_line_score(&mate));
}

// The solver's win by rule keeps to the moves that `go mate` allows, as the search's may not. A
// true mate of any length outranks it.
static void finish_solver(Worker *worker) {
    const Line *rule_win = &worker->root.solver->rule_win;
    if (rule_win->length && worker->lines[0].score <= SCORE_RULE_WIN)
        adopt_line(worker, rule_win, SCORE_RULE_WIN - rule_win->length);
}

// The search may have been cut off between finding that its best move is mated and finding another.
static void replace_mated_move(Worker *worker) {
    const Report *best = &worker->lines[0];
    if (!root_proofs_override(&worker->root.proofs, report_best_move(best), best->score) ||
        score_is_mate(best->score))
        return;
    worker->may_abort = worker->aborted = false;
    worker->root.depth = 1;
    search_iteration(worker);
    report_lines(worker);
}

// A mate counts as the shortest once the search has gone well past it without finding another, or
// the solver has proved it and refuted every shorter mate by checks.
static bool mate_is_settled(const Root *root, const Report *best, Trend trend) {
    if (best->score < 0 || !score_is_mate(best->score) ||
        trend.same_scores < SETTLED_MATE_ITERATIONS)
        return false;
    return best->depth >= score_mate_plies(best->score) + SETTLED_MATE_ITERATIONS ||
           (root->solver && root->solver->finished[CHECKS_STAGE] &&
            root_proofs_find(&root->proofs, report_best_move(best)));
}

static bool should_stop(const Worker *worker, Trend trend) {
    const Team *team = worker->team;
    const Limits *limits = &team->request->limits;
    const Report *best = &worker->lines[0];
    if (mate_limit_met(worker)) return true;
    if (worker->root.solver && solver_has_refuted(worker->root.solver)) return true;
    if (limits->soft_nodes && team_nodes(team) >= limits->soft_nodes) return true;
    if (team->budget.soft == NO_DEADLINE || team_is_pondering(team)) return false;
    if ((worker->root.moves.count == 1 ||
         (worker->root.in_tablebase && score_is_decisive(best->score))) &&
        best->depth >= FORCED_MOVE_DEPTH)
        return true;
    return mate_is_settled(&worker->root, best, trend) || team_time_spent(team) >= team->soft_limit;
}

void root_search(Worker *worker) {
    const int32_t depth_limit = worker->team->request->limits.depth;
    const int32_t last_depth =
        depth_limit && worker->index == 0 ? min32(depth_limit, MAX_DEPTH) : MAX_DEPTH;
    Trend trend = {0};
    for (worker->root.depth = 1; worker->root.depth <= last_depth; worker->root.depth++) {
        const Move last_move = report_best_move(&worker->lines[0]);
        const Score last_score = worker->lines[0].score;
        const uint64_t last_nodes = worker_nodes(worker);
        search_iteration(worker);
        update_trend(&trend, worker, last_move, last_score);
        if (worker->index == 0)
            worker->team->soft_limit =
                budget_soft_limit(worker->team->budget, trend, tuned(worker));
        report_lines(worker);
        worker->may_abort = true; // from here on there is a move to give
        worker_poll(worker);
        if (worker->root.solver) run_solver(worker, worker_nodes(worker) - last_nodes);
        if (worker->aborted || (worker->index == 0 && should_stop(worker, trend))) break;
    }
    if (worker->root.solver) finish_solver(worker);
    replace_mated_move(worker);
}
