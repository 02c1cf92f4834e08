// A search made for proofs of mate: depth-first proof numbers, which prune nothing. It runs in
// turns, and keeps what it has learnt between them.
#pragma once

#include "search/worker.h"

typedef struct MateSolver MateSolver;

typedef enum { MATE_UNKNOWN, MATE_FOUND, MATE_REFUTED } MateOutcome;

// For the worker's root and the request's limit of moves. NULL if memory is short.
MateSolver *mate_create(Worker *worker);
void mate_destroy(MateSolver *solver);

// Searches about `nodes` more. A mate comes with its whole line.
MateOutcome mate_advance(MateSolver *solver, uint64_t nodes, Line *line);
