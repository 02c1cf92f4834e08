// Time management, on a clock that the tests drive.
#include "check.h"
#include "protocol/go.h"
#include "search/budget.h"
#include "search/searcher.h"

enum { JUMP_DEPTH = 9, LAST_DEPTH = 10 };

// The clock stands still but for one jump, at the start or at the end of the iteration JUMP_DEPTH.
typedef struct {
    Millis at_start, at_end;
    Millis pondered; // if not 0, so much passes first, and then the ponderhit comes
    int32_t begun;   // the deepest iteration
    Signals signals;
} Jump;

static void on_root_move(void *context, const RootMove *root_move) {
    Jump *jump = context;
    if (root_move->depth == JUMP_DEPTH && jump->begun < JUMP_DEPTH) {
        test_clock_advance(jump->pondered);
        if (jump->pondered) jump->signals = (Signals){.clock_start = clock_millis()};
        test_clock_advance(jump->at_start);
    }
    jump->begun = root_move->depth;
}

static void on_report(void *context, const Report *report) {
    const Jump *jump = context;
    if (report->depth == JUMP_DEPTH && report->rank == 3 && report->bound == EXACT)
        test_clock_advance(jump->at_end);
}

// Returns the depth of the last finished iteration.
static int32_t search(const char *position, Limits limits, Jump *jump, bool ponders) {
    Game game = game_of(position);
    Net *net = net_load(NULL, NULL);
    Searcher *searcher = searcher_create(MEGABYTE, NULL);
    REQUIRE(net && searcher);
    test_clock_drive(0);
    jump->signals = (Signals){.pondering = ponders, .clock_start = clock_millis()};
    limits.depth = LAST_DEPTH;
    SearchRequest request = {&game,
                             net,
                             DEFAULT_SEARCH_OPTIONS,
                             limits,
                             .signals = &jump->signals,
                             .listener = on_report,
                             .context = jump,
                             .on_root_move = on_root_move};
    request.options.multi_pv = 3; // so that an unfinished iteration is not reported
    const int32_t depth = searcher_run(searcher, &request).depth;
    test_clock_release();
    searcher_destroy(searcher);
    net_destroy(net);
    game_destroy(&game);
    return depth;
}

// A move's soft limit is then under 2 s before its scaling, and its hard limit under 14 s.
static const Limits MINUTE = {.has_clock = true, .clock = {60000, 0, 22}};

TEST(time_soft_limit_starts_no_further_iteration) {
    Jump early = {.at_end = 500}, late = {.at_end = 7500};
    CHECK_EQUAL(search("startpos", MINUTE, &early, false), LAST_DEPTH);
    CHECK_EQUAL(search("startpos", MINUTE, &late, false), JUMP_DEPTH);
    CHECK_EQUAL(late.begun, JUMP_DEPTH);
}

TEST(time_hard_limit_cuts_an_iteration_off) {
    CHECK_EQUAL(search("startpos", MINUTE, &(Jump){.at_start = 7500}, false), JUMP_DEPTH);
    CHECK_EQUAL(search("startpos", MINUTE, &(Jump){.at_start = 15000}, false), JUMP_DEPTH - 1);
}

TEST(time_movetime_is_used_and_kept) {
    const Limits second = {.move_time = 1000};
    CHECK_EQUAL(search("startpos", second, &(Jump){.at_start = 940}, false), LAST_DEPTH);
    CHECK_EQUAL(search("startpos", second, &(Jump){.at_start = 1000}, false), JUMP_DEPTH - 1);
}

TEST(time_limits_wait_while_pondering) {
    CHECK_EQUAL(search("startpos", MINUTE, &(Jump){.at_start = 600000}, true), LAST_DEPTH);
}

TEST(time_spent_pondering_counts_towards_the_soft_limit_alone) {
    const Millis hard = budget_plan(&MINUTE, &DEFAULT_SEARCH_OPTIONS).hard;
    CHECK_EQUAL(search("startpos", MINUTE, &(Jump){.pondered = 7500}, true), JUMP_DEPTH - 1);
    CHECK_EQUAL(search("startpos", MINUTE, &(Jump){.pondered = 400, .at_start = hard - 1}, true),
                JUMP_DEPTH);
}

TEST(time_is_not_spent_on_a_forced_move) {
    const char *const forced = "3k5/9/9/9/9/9/9/9/9/3R1K2p b";
    Jump jump = {0};
    search(forced, MINUTE, &jump, false);
    CHECK(jump.begun < JUMP_DEPTH);
}

TEST(time_is_not_spent_on_a_settled_mate) {
    const char *const mate_in_one = "4k4/R8/9/9/9/9/9/9/9/1R1K5 w";
    const int32_t depth = search(mate_in_one, MINUTE, &(Jump){0}, false);
    CHECK(depth > SETTLED_MATE_ITERATIONS && depth < JUMP_DEPTH);
    CHECK_EQUAL(search(mate_in_one, (Limits){.move_time = 1000}, &(Jump){0}, false), LAST_DEPTH);
}

static Budget budget_at(Clock clock) {
    return budget_plan(&(Limits){.has_clock = true, .clock = clock}, &DEFAULT_SEARCH_OPTIONS);
}

// Every move takes the whole of its hard limit, and some lag where the clock gains time.
TEST(time_is_never_lost_in_a_simulated_game) {
    static const Clock CONTROLS[] = {{1000, 10, 0}, {5000, 50, 0},       {60000, 0, 0},
                                     {2000, 0, 0},  {100, 1000, 0},      {2000, 0, 40},
                                     {500, 0, 1},   {7200000, 30000, 40}};
    for (int32_t i = 0; i < COUNT_OF(CONTROLS); i++) {
        Clock clock = CONTROLS[i];
        const Millis lag = clock.increment ? 5 : 0;
        for (int32_t move = 0; move < 300; move++) {
            const Budget budget = budget_at(clock);
            CHECK(budget.soft <= budget.hard && (move > 0 || budget.soft > 0));
            clock.remaining -= budget.hard + lag;
            CHECK_THAT(clock.remaining > 0, "control %d, move %d", i, move);
            clock.remaining += clock.increment;
            if (clock.moves_to_go && !--clock.moves_to_go)
                clock = (Clock){clock.remaining + CONTROLS[i].remaining, clock.increment,
                                CONTROLS[i].moves_to_go};
        }
    }
    CHECK_EQUAL(budget_at((Clock){-5, 0, 0}).hard, 0);
}

// Moves take half as much again as their share on average, and a GUI on Windows adds its lag.
TEST(time_at_sudden_death_lasts_a_long_game) {
    for (Millis increment = 0; increment <= 1; increment++) {
        Clock clock = {60000, increment, 0};
        for (int32_t move = 0; move < 200; move++)
            clock.remaining += increment - budget_at(clock).soft * 3 / 2 - 10;
        CHECK_THAT(clock.remaining > 0, "%" PRId64 " ms are left", clock.remaining);
    }
}

TEST(time_of_a_period_is_used_and_spread_over_it) {
    Clock clock = {40000, 0, 40};
    for (; clock.moves_to_go > 0; clock.moves_to_go--) {
        const Millis soft = budget_at(clock).soft;
        CHECK_THAT(soft > 500 && soft < 3000, "%" PRId64 " ms with %d moves to go", soft,
                   clock.moves_to_go);
        clock.remaining -= soft;
    }
    CHECK(clock.remaining < 2000);
}

TEST(time_grows_with_each_sign_of_doubt) {
    const Budget budget = {1000, 5000};
    const Millis sure = budget_soft_limit(budget, (Trend){20, 95, .fall = 0}, &DEFAULT_PARAMS);
    CHECK(sure < budget.soft);
    static const Trend DOUBTS[] = {{0, 95, .fall = 0}, {20, 30, .fall = 0}, {20, 95, .fall = 50}};
    for (int32_t i = 0; i < COUNT_OF(DOUBTS); i++)
        CHECK_THAT(budget_soft_limit(budget, DOUBTS[i], &DEFAULT_PARAMS) > sure * 5 / 4, "%d", i);
}

TEST(time_is_spent_more_freely_with_pondering) {
    SearchOptions options = DEFAULT_SEARCH_OPTIONS;
    options.ponders = true;
    CHECK(budget_plan(&MINUTE, &options).soft > budget_at(MINUTE.clock).soft);
}

TEST(time_move_overhead_is_kept_back) {
    SearchOptions options = DEFAULT_SEARCH_OPTIONS;
    options.move_overhead = 800;
    const Budget budget =
        budget_plan(&(Limits){.has_clock = true, .clock = {1000, 0, 1}}, &options);
    CHECK(budget.hard > 100 && budget.hard <= 200);
}

static void ignore_line(void *context, const char *line) {
    (void)context, (void)line;
}

static bool reads_clock(Client *client, const char *position, const char *go, Clock expected) {
    REQUIRE(engine_set_position(client->engine, text_of(position), 0, NULL));
    const Clock clock = go_read(client, text_of(go)).job.limits.clock;
    return clock.remaining == expected.remaining && clock.increment == expected.increment &&
           clock.moves_to_go == expected.moves_to_go;
}

TEST(time_go_gives_the_movers_clock) {
    const char *const uci = "wtime 100 btime 200 winc 3 binc 4 movestogo 5",
                      *const ucci = "time 60 increment 2 opptime 90 oppincrement 7";
    Client client =
        client_create(ignore_line, NULL, engine_create((EngineListener){.context = NULL}, NULL));
    REQUIRE(client.engine);
    CHECK(reads_clock(&client, "startpos", uci, (Clock){100, 3, 5}));
    CHECK(reads_clock(&client, "startpos moves h2e2", uci, (Clock){200, 4, 5}));
    CHECK(reads_clock(&client, "startpos moves h2e2", ucci, (Clock){60, 2, 0}));
    client.counts_seconds = true;
    CHECK(reads_clock(&client, "startpos", ucci, (Clock){60000, 2000, 0}));
    client_destroy(&client);
}
