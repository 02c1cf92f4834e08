// One thread's part of a search, and the steps that every kind of node shares.
#pragma once

#include "search/budget.h"
#include "search/history.h"
#include "search/table.h"

typedef struct Worker Worker;

// What the workers of one search have in common.
typedef struct {
    const SearchRequest *request;
    Table *table;
    Signals *signals;
    Budget budget;
    Millis started;
    Worker *const *workers;
    int32_t worker_count;
    atomic_bool finished; // the first worker is done, so the others stop
} Team;

// What a node leaves for its parent and children.
typedef struct {
    Line pv;
    Move killers[2];
} Frame;

typedef struct {
    MoveList moves;
    int32_t taken; // the first moves belong to better lines, and are left out
    int32_t depth;
    Report best; // of the pass under way; it is empty until a move beats alpha
} Root;

struct Worker {
    Game game;
    Team *team;
    Table *table;
    Rules rules;
    _Atomic uint64_t nodes;
    uint64_t next_poll;
    int32_t index; // worker 0 watches the limits and reports
    int32_t selective_depth;
    bool may_abort, aborted;
    Root root;
    Report lines[MAX_MOVES]; // the best first
    Report draft_lines[MAX_MOVES];
    Frame frames[MAX_PLY + 1];
    Histories histories;
};

Worker *worker_create(int32_t index);
void worker_destroy(Worker *worker);
void worker_forget(Worker *worker);
bool worker_prepare(Worker *worker, Team *team);

uint64_t team_nodes(const Team *team);
bool team_is_pondering(const Team *team);
// Sets `aborted` if a limit or a signal says so.
void worker_poll(Worker *worker);

Score worker_evaluate(Worker *worker);
// Whether the game or the search ends at this node, which is not the root, and with what score.
bool worker_at_end(Worker *worker, int32_t ply, Score *score);

static inline uint64_t worker_nodes(const Worker *worker) {
    return atomic_load_explicit(&worker->nodes, memory_order_relaxed);
}

static inline void worker_play(Worker *worker, Move move) {
    game_push(&worker->game, move);
    __builtin_prefetch(table_bucket(worker->table, worker->game.position.state.key));
    const uint64_t nodes = worker_nodes(worker) + 1;
    atomic_store_explicit(&worker->nodes, nodes, memory_order_relaxed);
    if (nodes >= worker->next_poll) worker_poll(worker);
}

static inline void worker_undo(Worker *worker) { game_undo(&worker->game); }
