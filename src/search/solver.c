#include "search/solver.h"

// In `go mate`.
static const struct {
    AttackerMoves moves;
    uint64_t eighths; // of a turn's nodes
} STAGES[SOLVER_STAGES] = {{CHECKS_ONLY, 5}, {ONE_QUIET_MOVE, 2}, {ANY_MOVES, 1}, {ANY_MOVES, 1}};

enum { MAX_PROOF_MEGABYTES = 1024, MAX_CHECK_MEGABYTES = 16, MIN_CHECK_PLIES = 31 };

static bool begin_for_mate_limit(Solver *solver, size_t hash_size) {
    const Team *team = solver->mate.worker->team;
    solver->plies = 2 * team->request->limits.mate - 1;
    solver->mate.table = &team->proofs->for_mate_limit;
    if (proof_table_begin(solver->mate.table,
                          (size_t)min64((int64_t)hash_size, MAX_PROOF_MEGABYTES * MEGABYTE)))
        return true;
    if (team->request->on_error)
        team->request->on_error(team->request->error_context,
                                &(Error){"not enough memory for the mate solver, so only the usual "
                                         "search runs: lower Hash"});
    return false;
}

// The table is kept after a proof, so that a mate that has begun with a sacrifice is played out
// however little time is left. Not once a position has repeated, since a third time ends the game.
static bool begin_for_checks(Solver *solver, size_t hash_size) {
    const Worker *worker = solver->mate.worker;
    ProofTables *proofs = worker->team->proofs;
    const int32_t limit = worker->options.rules.no_capture_limit;
    // Staying short of the no-capture limit keeps the halfmove clock out of the table's keys.
    const int32_t room = limit ? limit - worker->game.position.state.halfmove_clock - 2 : MAX_PLY;
    const bool keeps = proofs->holds_mate && !game_has_repeated(&worker->game);
    solver->plies = clamp32(room, MIN_CHECK_PLIES, MAX_CHECK_PLIES) | 1;
    solver->mate.table = &proofs->for_checks;
    proofs->holds_mate = false;
    return keeps ||
           proof_table_begin(solver->mate.table,
                             (size_t)min64((int64_t)hash_size / 4, MAX_CHECK_MEGABYTES * MEGABYTE));
}

// The solver begins as if some nodes had been searched already, but fewer in a very short search.
static uint64_t head_start_of(const Team *team) {
    const uint64_t node_limit = team->node_limit;
    const Millis time = min64(min64(team->budget.soft, team->budget.hard), HEAD_START);
    const uint64_t nodes = (uint64_t)min64(time * HEAD_START_PER_MS, HEAD_START);
    return node_limit && node_limit / 8 < nodes ? node_limit / 8 : nodes;
}

bool solver_start(Solver *solver, Worker *worker) {
    const Limits *limits = &worker->team->request->limits;
    const size_t hash_size = (size_t)worker->tt->kilobytes * KILOBYTE;
    const int32_t percent = tuned(worker)->solver_share;
    // Soft node limits belong to self-play and the skill levels, which must stay quick or weak.
    const bool has_share = percent && !limits->soft_nodes && !worker->root.in_tablebase;
    if (!limits->mate && !has_share) return false;
    *solver = (Solver){.mate.worker = worker,
                       .head_start = head_start_of(worker->team),
                       .attack.percent = percent,
                       .defence.percent = percent};
    if (!(limits->mate ? begin_for_mate_limit : begin_for_checks)(solver, hash_size)) return false;
    const int32_t limit = worker->options.rules.no_capture_limit;
    solver->mate.counter_matters =
        limit && worker->game.position.state.halfmove_clock + solver->plies + 1 > limit;
    return true;
}

// The solver's next share of nodes: a mate is likely if pn is far below dn.
static int32_t percent_after(const Worker *worker, Proof proof) {
    const int64_t least = tuned(worker)->solver_share;
    if (!proof.pn) return MAX_SOLVER_SHARE;
    return (int32_t)max64(least, min64(least * proof.dn / proof.pn, MAX_SOLVER_SHARE));
}

static uint64_t credit_of(const Solver *solver, const SolverAccount *account) {
    const uint64_t searched = worker_nodes(solver->mate.worker) - solver_nodes(solver);
    const uint64_t earned = (searched + solver->head_start) * (uint64_t)account->percent / 100;
    return earned > account->spent ? earned - account->spent : 0;
}

static Proof run_task(Solver *solver, SolverAccount *account, MateTask task, Line *line) {
    Worker *worker = solver->mate.worker;
    const uint64_t started = worker_nodes(worker);
    const Proof proof = mate_solve(&solver->mate, task, line);
    account->spent += worker_nodes(worker) - started;
    if (proof.dn) account->percent = percent_after(worker, proof);
    if (proof.pn || task.bars_perpetual) return proof;
    root_proofs_add(&worker->root.proofs, line);
    worker->team->proofs->holds_mate |= !worker->team->request->limits.mate;
    return proof;
}

static bool attack_in_stages(Solver *solver, uint64_t nodes, Line *line) {
    const Worker *worker = solver->mate.worker;
    uint64_t eighths = 0;
    for (SolverStage stage = 0; stage < SOLVER_STAGES && !worker->aborted; stage++) {
        const bool bars = stage == RULE_STAGE;
        eighths += STAGES[stage].eighths; // a finished stage leaves its share to the next
        if (solver->finished[stage] || (bars && !solver->mate.met_perpetual)) continue;
        const bool is_likely = stage == CHECKS_STAGE && solver->checks_look_likely;
        const MateTask task = {
            .plies = solver->plies,
            .moves = STAGES[stage].moves,
            .bars_perpetual = bars,
            .nodes = nodes * eighths / 8 * (is_likely ? LIKELY_FACTOR : 1),
            .shortening_nodes = worker_nodes(worker) + SHORTENING_NODES,
        };
        const Proof proof =
            run_task(solver, &solver->attack, task, bars ? &solver->rule_win : line);
        if (!proof.pn && !bars) return true;
        if (stage == CHECKS_STAGE) solver->checks_look_likely = proof.dn > proof.pn;
        solver->finished[stage] = !proof.pn || !proof.dn;
        eighths = 0;
    }
    return false;
}

static bool attack_by_checks(Solver *solver, Line *line) {
    const Score best = solver->mate.worker->lines[0].score;
    const int32_t plies = best > 0 && score_is_mate(best)
                              ? min32(score_mate_plies(best) - 2, solver->plies)
                              : solver->plies;
    // Even with no nodes to spend, this finds a mate that the table holds.
    const uint64_t nodes = credit_of(solver, &solver->attack);
    if (solver->finished[CHECKS_STAGE] || plies < 1) return false;
    const Proof proof =
        run_task(solver, &solver->attack,
                 (MateTask){NO_MOVE, plies, CHECKS_ONLY, false, nodes, nodes}, line);
    solver->finished[CHECKS_STAGE] = !proof.dn;
    return !proof.pn;
}

bool solver_attack(Solver *solver, uint64_t nodes, Line *line) {
    return solver->mate.worker->team->request->limits.mate
               ? attack_in_stages(solver, SOLVER_NODE_RATIO * nodes + SOLVER_MIN_NODES, line)
               : attack_by_checks(solver, line);
}

void solver_defend(Solver *solver, Move move) {
    const Worker *worker = solver->mate.worker;
    if (!worker->may_abort) return; // the first iteration must be quick
    const Line *known = root_proofs_find(&worker->root.proofs, move);
    // An answer that is known to mate may not be the quickest.
    const int32_t plies = known ? known->length - 3 : solver->plies;
    const uint64_t nodes = credit_of(solver, &solver->defence);
    if (!nodes || plies < 1 || (known && mate_line_score(known) > 0)) return;
    run_task(solver, &solver->defence,
             (MateTask){move, plies, CHECKS_ONLY, false, nodes, nodes / 4}, &(Line){.length = 0});
}

bool solver_clears(Solver *solver, Move move) {
    Worker *worker = solver->mate.worker;
    worker->may_abort = worker->aborted = false;
    const MateTask task = {move, solver->plies, CHECKS_ONLY, .nodes = VOTE_SOLVER_NODES};
    return !run_task(solver, &solver->defence, task, &(Line){.length = 0}).dn;
}
