#include "search/searcher.h"

#include "base/pool.h"
#include "board/generate.h"
#include "search/root.h"
#include "search/solver.h"
#include "search/vote.h"

// Lazy SMP: every worker searches the whole tree, and they share only the transposition table.
struct Searcher {
    TranspositionTable tt;
    ProofTables proofs;
    Pool *pool;
    Worker *workers[MAX_THREADS];
    int32_t count;
};

Searcher *searcher_create(size_t tt_size, Error *error) {
    Searcher *searcher = calloc(1, sizeof *searcher);
    error_write(error, "out of memory");
    if (searcher && searcher_set_threads(searcher, 1, error) &&
        searcher_resize_tt(searcher, tt_size, error))
        return searcher;
    searcher_destroy(searcher);
    return NULL;
}

static void keep_workers(Searcher *searcher, int32_t count) {
    while (searcher->count > count) worker_destroy(searcher->workers[--searcher->count]);
}

static void release_proofs(ProofTables *proofs) {
    proof_table_destroy(&proofs->for_mate_limit);
    proof_table_destroy(&proofs->for_checks);
    proofs->holds_mate = false;
}

void searcher_destroy(Searcher *searcher) {
    if (!searcher) return;
    pool_destroy(searcher->pool);
    keep_workers(searcher, 0);
    tt_destroy(&searcher->tt);
    release_proofs(&searcher->proofs);
    free(searcher);
}

bool searcher_set_threads(Searcher *searcher, int32_t count, Error *error) {
    const int32_t before = searcher->count;
    if (count == before) return true;
    for (; searcher->count < count; searcher->count++) {
        searcher->workers[searcher->count] = worker_create(searcher->count);
        if (!searcher->workers[searcher->count]) break;
    }
    error_write(error,
                count == 1 ? "not enough memory for %d thread" : "not enough memory for %d threads",
                count);
    Pool *pool = searcher->count >= count ? pool_create(count, error) : NULL;
    keep_workers(searcher, pool ? count : before);
    if (!pool) return false;
    pool_destroy(searcher->pool);
    searcher->pool = pool;
    return true;
}

bool searcher_resize_tt(Searcher *searcher, size_t size, Error *error) {
    release_proofs(&searcher->proofs); // their sizes follow the TT's
    return tt_resize(&searcher->tt, size, searcher->pool, error);
}

static void clear_worker(void *context, int32_t index) {
    worker_clear(((Searcher *)context)->workers[index]);
}

void searcher_clear(Searcher *searcher) {
    tt_clear(&searcher->tt);
    searcher->proofs.holds_mate = false;
    pool_run(searcher->pool, clear_worker, searcher);
}

const TranspositionTable *searcher_tt(const Searcher *searcher) {
    return &searcher->tt;
}

// Each helper prepares itself, so that many of them do not hold up the start. One that gets a core
// only after the end must not hold up the answer.
static void search(void *context, int32_t index) {
    Team *team = context;
    Worker *worker = team->workers[index];
    if (index != 0) {
        worker->lines[0].pv.length = 0;
        if (atomic_load(&team->finished)) return;
        worker_prepare(worker, team);
        root_prepare(worker);
    }
    root_search(worker);
    if (index == 0) atomic_store(&team->finished, true);
}

Report searcher_run(Searcher *searcher, const SearchRequest *request) {
    Signals no_signals = {.clock_start = clock_millis()};
    const Budget budget = budget_plan(&request->limits, &request->options);
    Team team = {
        .request = request,
        .tt = &searcher->tt,
        .proofs = &searcher->proofs,
        .signals = request->signals ? request->signals : &no_signals,
        .budget = budget,
        .node_limit = budget_node_limit(budget, &request->limits, &request->options),
        .soft_limit = NO_DEADLINE,
        .started = clock_millis(),
        .workers = searcher->workers,
        .worker_count = searcher->count,
    };
    for (int32_t i = 0; i < searcher->count; i++) atomic_store(&searcher->workers[i]->nodes, 0);
    Worker *first = searcher->workers[0];
    worker_prepare(first, &team);
    root_prepare(first);
    team.root_moves = first->root.moves;
    if (!team.root_moves.count)
        return (Report){.score = generate_has_legal(&request->game->position) ? SCORE_NONE
                                                                              : score_mated_in(0)};
    tt_new_search(&searcher->tt);
    Solver solver;
    if (solver_start(&solver, first)) first->root.solver = &solver;
    pool_run(searcher->pool, search, &team);
    const Report *elected = vote_team_line(&team);
    first->root.solver = NULL;
    Report best = *elected;
    if (elected != first->lines) root_report(first, &best);
    best.nodes = team_nodes(&team); // the solver's last turn comes after the last report
    return best;
}
