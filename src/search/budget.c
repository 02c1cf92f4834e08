#include "search/budget.h"

// The smaller the increment, the more of a long ending the clock itself must last through.
static int64_t move_horizon(Clock clock, const Params *params) {
    if (clock.moves_to_go) return min32(clock.moves_to_go, params->time_period_moves);
    const Millis excess = max64(0, clock.remaining - USUAL_CLOCK_INCREMENTS * clock.increment);
    return params->time_moves +
           (params->time_sudden_moves - params->time_moves) * excess / max64(1, clock.remaining);
}

static Budget budget_from_clock(Clock clock, const SearchOptions *options) {
    const Params *params = options_params(options);
    const int64_t moves = move_horizon(clock, params);
    const Millis usable = max64(0, clock.remaining - options->move_overhead);
    // Later moves bring increments, but each also costs its overhead.
    const Millis expected = usable + (moves - 1) * (clock.increment - options->move_overhead / 3);
    Millis soft = max64(usable / 4, expected) *
                  (clock.moves_to_go ? params->time_period_share : params->time_share) / 100 /
                  moves;
    if (options->ponders) soft += soft * PONDER_BONUS / 100;
    // The increment comes after the move, so only what is on the clock can be spent.
    const Millis ceiling =
        usable * (moves == 1 ? params->time_last_share : params->time_most_share) / 100;
    const Millis hard = min64(soft * params->time_hard_share / 100, ceiling);
    return (Budget){min64(soft, hard), hard};
}

Millis budget_soft_limit(Budget budget, Trend trend, const Params *params) {
    if (budget.soft == NO_DEADLINE) return NO_DEADLINE;
    const int32_t stable = params->time_stable_depths;
    const int64_t by_stability =
        100 + params->time_instability * max32(0, stable - trend.stability) / stable;
    const int64_t by_nodes =
        100 + params->time_by_nodes * (params->time_usual_nodes - trend.node_percent) / 100;
    const int64_t by_score = 100 + clamp32(trend.fall * params->time_by_fall / 100,
                                           -params->time_most_rise, params->time_most_fall);
    return budget.soft * (by_stability * by_nodes * by_score / 1000) / 1000;
}

Budget budget_plan(const Limits *limits, const SearchOptions *options) {
    Budget budget = {NO_DEADLINE, NO_DEADLINE};
    // Some clients send a zero clock along with a fixed move time.
    if (limits->has_clock && (limits->clock.remaining > 0 || !limits->move_time))
        budget = budget_from_clock(limits->clock, options);
    if (limits->move_time) {
        const Millis margin = min64(options->move_overhead, limits->move_time / 20);
        budget.hard = min64(budget.hard, limits->move_time - margin);
    }
    return budget;
}

uint64_t budget_node_limit(Budget budget, const Limits *limits, const SearchOptions *options) {
    if (!options->nodes_per_milli || budget.hard == NO_DEADLINE) return limits->nodes;
    const uint64_t nodes =
        (uint64_t)max64(1, budget_nodes_in(budget.hard, options->nodes_per_milli));
    return limits->nodes && limits->nodes < nodes ? limits->nodes : nodes;
}
