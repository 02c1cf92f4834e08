// The workers of a search, which the tests step by hand.
#include "check.h"
#include "search/node.h"
#include "search/root.h"
#include "search/solver.h"
#include "search/vote.h"

typedef struct {
    Game game;
    Net *net;
    Worker *workers[2];
    TranspositionTable tt;
    ProofTables proofs;
    Signals signals;
    SearchRequest request;
    Team team;
} Fixture;

static void open_fixture(Fixture *fixture, const char *description) {
    *fixture = (Fixture){game_of(description), net_load(NULL, NULL),
                         .workers = {worker_create(0), worker_create(1)}};
    Pool *pool = pool_create(1, NULL);
    REQUIRE(fixture->net && fixture->workers[0] && fixture->workers[1] && pool &&
            tt_resize(&fixture->tt, MEGABYTE, pool, NULL));
    pool_destroy(pool);
    fixture->request =
        (SearchRequest){&fixture->game, fixture->net, .options = DEFAULT_SEARCH_OPTIONS};
    fixture->team = (Team){&fixture->request,
                           &fixture->tt,
                           &fixture->proofs,
                           &fixture->signals,
                           {NO_DEADLINE, NO_DEADLINE},
                           .soft_limit = NO_DEADLINE,
                           .workers = fixture->workers,
                           .worker_count = 2};
    for (int32_t i = 0; i < 2; i++) worker_prepare(fixture->workers[i], &fixture->team);
    root_prepare(fixture->workers[0]);
}

static void close_fixture(Fixture *fixture) {
    for (int32_t i = 0; i < 2; i++) worker_destroy(fixture->workers[i]);
    proof_table_destroy(&fixture->proofs.for_checks);
    tt_destroy(&fixture->tt);
    net_destroy(fixture->net);
    game_destroy(&fixture->game);
}

// Each line is a move, a score and a depth.
static int32_t vote(const int32_t lines[3][3]) {
    Report reports[3];
    for (int32_t i = 0; i < 3; i++)
        reports[i] = (Report){{{(Move)lines[i][0]}, 1}, lines[i][1], .depth = lines[i][2]};
    return (int32_t)(vote_best_line((const Report *[]){reports, reports + 1, reports + 2}, 3) -
                     reports);
}

TEST(workers_vote_on_the_move) {
    enum { WIN = SCORE_MATE - 9 };
    // Two outvote a slightly higher one, and the deeper of them is shown.
    CHECK_EQUAL(vote((const int32_t[][3]){{1, 15, 20}, {2, 10, 19}, {2, 10, 21}}), 2);
    CHECK_EQUAL(vote((const int32_t[][3]){{2, 10, 20}, {1, 200, 20}, {2, 10, 20}}), 1);
    CHECK_EQUAL(vote((const int32_t[][3]){{1, 10, 20}, {1, 10, 20}, {1, 10, 20}}), 0);
    CHECK_EQUAL(vote((const int32_t[][3]){{1, 10, 20}, {2, 900, 5}, {1, 10, 20}}), 0);
    // The quickest win, at any depth; a loss only if no line as deep avoids it.
    CHECK_EQUAL(vote((const int32_t[][3]){{1, WIN, 30}, {1, WIN, 30}, {2, WIN + 2, 9}}), 2);
    CHECK_EQUAL(vote((const int32_t[][3]){{1, -WIN, 30}, {2, -900, 29}, {1, -WIN, 30}}), 1);
    CHECK_EQUAL(vote((const int32_t[][3]){{1, -WIN, 30}, {1, -WIN, 30}, {2, -900, 9}}), 0);
}

// Whether the helper's move, with much the higher score, is played instead of the main thread's.
static bool helper_wins(Fixture *fixture, const char *main_move, const char *helper_move) {
    fixture->workers[0]->lines[0] = (Report){{{move_of(main_move)}, 1}, 0, .depth = 10};
    fixture->workers[1]->lines[0] = (Report){{{move_of(helper_move)}, 1}, 200, .depth = 10};
    return vote_team_line(&fixture->team) == fixture->workers[1]->lines;
}

TEST(workers_have_no_vote_at_a_depth_a_mate_or_several_lines) {
    Fixture fixture;
    open_fixture(&fixture, "startpos");
    CHECK(helper_wins(&fixture, "h2e2", "c3c4"));
    fixture.request.limits = (Limits){.depth = 10};
    CHECK(!helper_wins(&fixture, "h2e2", "c3c4"));
    fixture.request.limits = (Limits){.mate = 3};
    CHECK(!helper_wins(&fixture, "h2e2", "c3c4"));
    fixture.request.limits = (Limits){.nodes = 0};
    fixture.request.options.multi_pv = 2;
    CHECK(!helper_wins(&fixture, "h2e2", "c3c4"));
    close_fixture(&fixture);
}

// Black's pawn move allows a mate by checks, and the rook's check does not.
TEST(workers_elect_no_move_that_allows_a_mate_by_checks) {
    Fixture fixture;
    Solver solver;
    open_fixture(&fixture, "4k4/9/9/p8/8r/9/9/9/1R7/2RK5 b");
    REQUIRE(solver_start(&solver, fixture.workers[0]));
    fixture.workers[0]->root.solver = &solver;
    fixture.workers[0]->aborted = true; // as the clock leaves it
    CHECK(!helper_wins(&fixture, "i5e5", "a6a5"));
    CHECK(helper_wins(&fixture, "i5e5", "i5d5"));
    close_fixture(&fixture);
}

TEST(workers_all_stop_at_the_deadline) {
    Fixture fixture;
    open_fixture(&fixture, "startpos");
    Worker *helper = fixture.workers[1];
    test_clock_drive(0);
    fixture.team.budget = (Budget){100, 500};
    fixture.signals.clock_start = fixture.team.started = clock_millis();
    helper->may_abort = true;
    test_clock_advance(499);
    worker_poll(helper);
    CHECK(!helper->aborted);
    test_clock_advance(1);
    worker_poll(helper);
    CHECK(helper->aborted);
    test_clock_release();
    close_fixture(&fixture);
}

// Red can take a cannon for nothing, which is too little for the higher window.
TEST(workers_quiescence_bound_allows_for_a_pruned_capture) {
    Fixture fixture;
    open_fixture(&fixture, "startpos moves h2e2 h7h1 i0i1 a6a5");
    Worker *worker = fixture.workers[0];
    const Score bound = node_quiesce(worker, (Window){3000, 3001}, 0);
    tt_clear(&fixture.tt);
    const Score score = node_quiesce(worker, (Window){-3000, 3000}, 0);
    CHECK_THAT(score <= bound && bound <= 3000, "%d is bounded by %d", score, bound);
    close_fixture(&fixture);
}
