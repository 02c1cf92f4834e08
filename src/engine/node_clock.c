#include "engine/node_clock.h"

#include "search/budget.h"

void node_clock_apply(NodeClock *clock, SearchRequest *request) {
    Limits *limits = &request->limits;
    request->options.nodes_per_milli = clock->nodes_per_milli;
    if (!clock->nodes_per_milli || !limits->has_clock) return;
    // A new period of the time control brings new time.
    if (!clock->is_running || limits->clock.moves_to_go > clock->moves_to_go)
        clock->nodes = budget_nodes_in(limits->clock.remaining, clock->nodes_per_milli);
    clock->is_running = true;
    clock->moves_to_go = limits->clock.moves_to_go;
    limits->clock.remaining = clock->nodes / clock->nodes_per_milli;
}

void node_clock_charge(NodeClock *clock, const Limits *limits, uint64_t nodes) {
    if (!limits->has_clock) return;
    if (limits->clock.moves_to_go == 1) clock->is_running = false; // the period is over
    clock->nodes = min64(max64(0, clock->nodes - (int64_t)nodes) +
                             budget_nodes_in(limits->clock.increment, clock->nodes_per_milli),
                         budget_nodes_in(NO_DEADLINE, clock->nodes_per_milli));
}
