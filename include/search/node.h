// The recursive search. Its scores mean nothing once the worker has aborted.
#pragma once

#include "search/worker.h"

// Principal variation search, which fails soft. At ply 0 it keeps to the root's open moves, and
// leaves the best of them in the root.
Score node_search(Worker *worker, Score alpha, Score beta, int32_t depth, int32_t ply);

// Plays on captures and answers to check, until the position is quiet enough to evaluate.
Score node_quiesce(Worker *worker, Score alpha, Score beta, int32_t ply);
