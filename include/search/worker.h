// One thread's part of a search, and the steps that every kind of node shares.
#pragma once

#include "eval/evaluator.h"
#include "search/budget.h"
#include "search/picker.h"
#include "search/proof_table.h"
#include "search/root_proofs.h"
#include "search/transposition.h"

typedef struct Worker Worker;
typedef struct Solver Solver;

// What the workers of one search have in common.
typedef struct {
    const SearchRequest *request;
    TranspositionTable *tt;
    ProofTables *proofs;
    Signals *signals;
    Budget budget;
    uint64_t node_limit; // 0 for none
    MoveList root_moves; // as the main thread has listed them, since judging them is slow
    Millis soft_limit;   // as the trend now has it; only the main thread uses it
    Millis started;
    Worker *const *workers;
    int32_t worker_count;
    atomic_bool finished; // the main thread is done, so the helpers stop
} Team;

// One ply of the search stack: what a node leaves for its parent and children.
typedef struct {
    Score eval;          // SCORE_NONE in check
    int32_t piece_point; // of the move being searched
    int32_t cutoffs;     // beta cutoffs at this ply under the present grandparent
    int32_t double_extensions;
    Move excluded; // during the singular extension's search
    Move killers[KILLERS];
    Line pv;
    int32_t reduction; // of the move that is being searched, in plies
} Frame;

enum { FRAMES_BEFORE_ROOT = 4, FRAMES = FRAMES_BEFORE_ROOT + MAX_PLY + 2 };

typedef struct {
    MoveList moves;
    int32_t taken; // MultiPV: the first moves belong to better lines, and are left out
    int32_t depth;
    Side side;
    int32_t halfmove_clock;
    bool in_tablebase, is_drawn;
    Report best;                        // of this window; empty until a move beats alpha
    uint64_t move_nodes[SLOTS][POINTS]; // nodes spent under each move
    Solver *solver;                     // NULL if the search does without
    RootProofs proofs;
} Root;

struct Worker {
    PolicyCache policies;
    Game game;
    Evaluator evaluator;
    Team *team;
    TranspositionTable *tt;
    const Tablebases *tablebases; // NULL when none is to be probed
    SearchOptions options;
    _Atomic uint64_t nodes; // each thread counts its own
    uint64_t next_poll;
    int32_t index; // 0 is the main thread, which decides when to stop, and reports
    int32_t selective_depth;
    bool may_abort, aborted;
    bool verifying;           // in a null move's verification search
    int16_t log2s[MAX_MOVES]; // in 32nds, for LMR
    Root root;
    Report lines[MAX_MOVES]; // the best first
    Report draft_lines[MAX_MOVES];
    Frame frames[FRAMES];
    Histories histories;
    ActCache acts;
};

Worker *worker_create(int32_t index);
void worker_destroy(Worker *worker);
void worker_clear(Worker *worker);
void worker_prepare(Worker *worker, Team *team);
// Keeps the root's moves that pass a test, unless none does. Returns whether any did.
bool worker_filter_root_moves(Worker *worker, bool (*passes)(Worker *worker, Move move));

uint64_t team_nodes(const Team *team);
// The time that counts against the soft limit.
Millis team_time_spent(const Team *team);
bool team_is_pondering(const Team *team);
// Sets `aborted` if a limit or a signal says so.
void worker_poll(Worker *worker);
// Tells the listener, if this is the main thread.
void worker_report_root_move(const Worker *worker, Move move, int32_t number);

// The changes that led from the root to this ply.
static inline const Change *worker_changes(const Worker *worker, int32_t ply) {
    return &worker->game.changes[worker->game.length - ply];
}

// The raw static evaluation, which depends on the position alone, so the TT may keep it.
static inline Score worker_evaluate(Worker *worker, int32_t ply) {
    const Position *position = &worker->game.position;
    const Score eval =
        evaluator_evaluate(&worker->evaluator, position, worker_changes(worker, ply), ply);
    // The accumulators agree with a full refresh, which is too slow for more than a sample.
    assert(position->state.key % 16 || eval == evaluate_position(worker->evaluator.net, position));
    return eval;
}

// What a result by rule is worth to the side to move.
Score worker_score_result(const Worker *worker, Result result, int32_t ply);

// Scales a raw evaluation by the halfmove clock, adds the correction history, and caps the score
// of a side with insufficient material.
Score worker_correct_eval(const Worker *worker, const HistoryView *history, Score eval);

static inline const Params *tuned(const Worker *worker) {
    return options_params(&worker->options);
}

static inline bool worker_uses(const Worker *worker, SearchStep step) {
    return worker->options.pruning >= STEP_LEVELS[step] && !params_omit(tuned(worker), step);
}

static inline Frame *worker_frame(Worker *worker, int32_t ply) {
    return &worker->frames[FRAMES_BEFORE_ROOT + ply];
}

static inline void worker_view_history(Worker *worker, int32_t ply, HistoryView *view) {
    const Frame *frame = worker_frame(worker, ply);
    *view = (HistoryView){
        &worker->histories, &worker->game.position,
        .previous = {frame[-1].piece_point, frame[-2].piece_point, frame[-4].piece_point},
        .omitted_steps = tuned(worker)->omitted_steps};
    history_find_corrections(view);
}

static inline uint64_t *worker_move_nodes(Worker *worker, Move root_move) {
    return &worker->root.move_nodes[worker->game.position.slots[move_from(root_move)]]
                                   [point_index(move_to(root_move))];
}

// Whether a skill level misses this move: always the same in one position, and never in check.
static inline bool worker_overlooks(const Worker *worker, Move move) {
    const Handicap *handicap = &worker->options.handicap;
    const Position *position = &worker->game.position;
    return handicap->blindness && !position_in_check(position) &&
           (int32_t)(random_mix((position->state.key ^ handicap->seed) + move) % 1024) <
               handicap->blindness;
}

static inline uint64_t worker_nodes(const Worker *worker) {
    return atomic_load_explicit(&worker->nodes, memory_order_relaxed);
}

static inline void worker_count_node(Worker *worker) {
    const uint64_t nodes = worker_nodes(worker) + 1;
    atomic_store_explicit(&worker->nodes, nodes, memory_order_relaxed);
    if (nodes >= worker->next_poll) worker_poll(worker);
}

static inline void worker_make_move(Worker *worker, Move move, int32_t ply) {
    __builtin_prefetch(tt_bucket(worker->tt, position_key_after(&worker->game.position, move)));
    worker_frame(worker, ply)->piece_point = move_piece_point(&worker->game.position, move);
    evaluator_invalidate(&worker->evaluator, ply);
    game_push(&worker->game, move);
    worker_count_node(worker);
}

static inline void worker_unmake_move(Worker *worker) {
    game_undo(&worker->game);
}

static inline void worker_make_null_move(Worker *worker, int32_t ply) {
    worker_frame(worker, ply)->piece_point = NO_PIECE_POINT;
    evaluator_invalidate(&worker->evaluator, ply);
    position_make_null_move(&worker->game.position, &worker->game.changes[worker->game.length++]);
}

static inline void worker_unmake_null_move(Worker *worker) {
    position_unmake_null_move(&worker->game.position, &worker->game.changes[--worker->game.length]);
}
