#include "search/budget.h"

enum { MOVES_AHEAD = 26, LONGEST_HORIZON = 40 };

static Budget share_of_clock(Clock clock, const SearchOptions *options) {
    const int64_t moves =
        clock.moves_to_go ? min32(clock.moves_to_go, LONGEST_HORIZON) : MOVES_AHEAD;
    const Millis usable = max64(0, clock.remaining - options->move_overhead);
    // Later moves bring increments, but each also costs its overhead.
    const Millis expected = usable + (moves - 1) * (clock.increment - options->move_overhead / 3);
    Millis soft = max64(usable / 4, expected) / moves * 3 / 4;
    if (options->ponders) soft += soft / 4;
    // The increment comes after the move, so only what is on the clock can be spent.
    const Millis ceiling = moves == 1 ? usable * 9 / 10 : usable * 6 / 10;
    const Millis hard = min64(5 * soft, ceiling);
    return (Budget){min64(soft, hard), hard};
}

Millis budget_soft_limit(Budget budget, Trend trend) {
    const int64_t by_stability = 135 - 7 * min32(trend.stable_iterations, 7);
    const int64_t by_effort = 195 - 13 * trend.effort_percent / 10;
    const int64_t by_score = 100 + clamp32(trend.fall, -15, 60);
    return budget.soft * (by_stability * by_effort * by_score / 1000) / 1000;
}

Budget budget_plan(const Limits *limits, const SearchOptions *options) {
    Budget budget = {NO_DEADLINE, NO_DEADLINE};
    // Clients that think in fixed times send a zero clock along.
    if (limits->has_clock && (limits->clock.remaining > 0 || !limits->move_time))
        budget = share_of_clock(limits->clock, options);
    if (limits->move_time) {
        const Millis margin = min64(options->move_overhead, limits->move_time / 20);
        budget.hard = min64(budget.hard, limits->move_time - margin);
    }
    return budget;
}
