// A clock that runs on nodes (nodestime), so that a timed game is the same on any machine.
#pragma once

#include "search/types.h"

typedef struct {
    int32_t nodes_per_milli; // 0 leaves the real clock in charge
    bool is_running;         // since the period's first search with a clock
    int64_t nodes;           // left to spend
    int32_t moves_to_go;     // at the last search
} NodeClock;

// Makes the request count nodes for time, and gives it what is left on this clock.
void node_clock_apply(NodeClock *clock, SearchRequest *request);
// Spends a move's nodes, and adds the increment. `limits` are the client's.
void node_clock_charge(NodeClock *clock, const Limits *limits, uint64_t nodes);
