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
static const Limits MINUTE = {.has_clock = true, .clock.remaining = 60000};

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
    CHECK(search(mate_in_one, MINUTE, &(Jump){0}, false) < JUMP_DEPTH);
    CHECK_EQUAL(search(mate_in_one, (Limits){.move_time = 1000}, &(Jump){0}, false), LAST_DEPTH);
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
