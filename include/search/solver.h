// The mate solver's part in a search: when it runs, on what, and for how many nodes. It runs on the
// main thread and counts nodes alone, so a search that is limited by them can be repeated.
#pragma once

#include "search/mate.h"

// For `go mate` these searches take turns. Any other search has only the first.
typedef enum { CHECKS_STAGE, QUIET_STAGE, FULL_STAGE, RULE_STAGE, SOLVER_STAGES } SolverStage;

// The nodes that one side's mates have had, and the share that they have earned.
typedef struct {
    uint64_t spent;
    int32_t percent; // of the main search's nodes
} SolverAccount;

struct Solver {
    MateSolver mate;
    int32_t plies;       // the longest mate that is sought
    uint64_t head_start; // nodes that count as searched from the start
    SolverAccount attack, defence;
    bool finished[SOLVER_STAGES];
    bool checks_look_likely; // for `go mate`: in the first stage, pn is below dn
    Line rule_win; // for `go mate`: a mate that only perpetual check could put off; may be empty
};

// For the main thread. False if the search does without the solver.
bool solver_start(Solver *solver, Worker *worker);

// After an iteration that took `nodes`: seeks a mate that is quicker than the best line, and adds
// it to the root's proofs.
bool solver_attack(Solver *solver, uint64_t nodes, Line *line);
// For a root move that is about to become the best: seeks a mate by checks in answer to it.
void solver_defend(Solver *solver, Move move);
// After the search: whether a few nodes show that the move allows no mate by checks.
bool solver_clears(Solver *solver, Move move);

// Whether `go mate` is known to have no true mate, and has nothing more to try.
static inline bool solver_has_refuted(const Solver *solver) {
    return solver->finished[FULL_STAGE] &&
           (solver->finished[RULE_STAGE] || !solver->mate.met_perpetual);
}

static inline uint64_t solver_nodes(const Solver *solver) {
    return solver->attack.spent + solver->defence.spent;
}
