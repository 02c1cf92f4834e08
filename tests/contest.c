// The games that `compare`, `spsa` and `ablate` play.
#include "lab/contest.h"

#include "check.h"
#include "lab/effects.h"

#include <math.h>

TEST(contest_clock_of_nodes_is_charged_by_the_search) {
    Net *net = net_load(NULL, NULL);
    Game game = game_of("startpos");
    GameClock clock = game_clock_start((TimeControl){1000, 100, 0});
    Player player;
    Report report;
    REQUIRE(net && player_open(&player, net, 1000, NULL));
    player.request.options.nodes_per_milli = 10;
    test_clock_drive(1000000); // real time flies, and must not matter
    CHECK(player_search_timed(&player, &game, &clock, &report));
    test_clock_release();
    CHECK(report.nodes > 500 && report.nodes < 6000);
    CHECK_EQUAL(clock.micros_left, 1100000 - 100 * report.nodes);
    clock.micros_left = 100;
    CHECK(!player_search_timed(&player, &game, &clock, &report));
    player_close(&player);
    game_destroy(&game);
    net_destroy(net);
}

// At the plan's nodes, the built-in net would win both games against one that knows nothing.
TEST(contest_is_lost_by_a_fallen_flag) {
    Net *strong = net_load(NULL, NULL), *blank = net_create(WIDTH_STEP, NULL);
    ContestPlan plan = {{strong, blank}, &(Openings){.count = 0}, .nodes = 300, .pairs = 1,
                        .threads = 1,    .nodes_per_milli = 1};
    Pentanomial pairs;
    REQUIRE(strong && blank);
    CHECK(contest_run(&plan, &pairs, NULL) && pairs.counts[4] == 1);
    plan.controls[plan.control_count++].base = 1;
    CHECK(contest_run(&plan, &pairs, NULL) && pairs.counts[2] == 1);
    net_destroy(strong);
    net_destroy(blank);
}

// The first factor gains a quarter of a pair's points, or 191 Elo. The second gains nothing, though
// it mostly comes with the first.
TEST(contest_effects_are_told_apart) {
    Effects effects = {.factors = 2};
    EloEstimate worths[2];
    Random random = {4};
    for (int32_t pair = 0; pair < 4000; pair++) {
        const int8_t first = (int8_t)(random_below(&random, 3) - 1),
                     signs[] = {first, (int8_t)(random_below(&random, 4) ? first : -first)};
        if (pair < 3) CHECK(!effects_estimate(&effects, worths));
        effects_add(&effects, signs, 1 + first + random_below(&random, 3));
    }
    REQUIRE(effects_estimate(&effects, worths));
    CHECK(worths[0].low < 191 && 191 < worths[0].high && worths[1].low < 0 && 0 < worths[1].high);
    // A pair's noise is 0.204 of its points, and the second factor alone varies in 2,000 of them.
    CHECK(fabs(worths[1].high - worths[1].elo - 1.96 * 695 * 0.204 / sqrt(2000)) < 0.5);
}
