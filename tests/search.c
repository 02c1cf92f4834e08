#include "board/generate.h"
#include "check.h"
#include "engine/skill.h"
#include "search/policy_cache.h"
#include "search/searcher.h"

typedef struct {
    Net *net;
    Searcher *searcher;
    SearchOptions options;
} Bench;

static Bench open_bench(void) {
    const Bench bench = {net_load(NULL, NULL), searcher_create(MEGABYTE, NULL),
                         DEFAULT_SEARCH_OPTIONS};
    REQUIRE(bench.net && bench.searcher);
    return bench;
}

static void close_bench(Bench *bench) {
    searcher_destroy(bench->searcher);
    net_destroy(bench->net);
}

static Report search(Bench *bench, const char *description, Limits limits) {
    Game game = game_of(description);
    searcher_clear(bench->searcher);
    const Report report = searcher_run(
        bench->searcher, &(SearchRequest){&game, bench->net, bench->options, .limits = limits});
    for (int32_t i = 0; i < report.pv.length; i++)
        CHECK(game_play(&game, report.pv.moves[i], NULL));
    if (score_is_mate(report.score) && report.bound == EXACT)
        CHECK(!generate_has_legal(&game.position) &&
              report.pv.length == score_mate_plies(report.score));
    game_destroy(&game);
    return report;
}

TEST(search_is_repeatable_and_keeps_to_its_nodes) {
    Bench bench = open_bench();
    const Report first = search(&bench, "startpos", (Limits){.nodes = 20000}),
                 second = search(&bench, "startpos", (Limits){.nodes = 20000});
    CHECK(first.nodes == 20000 && first.score == second.score &&
          first.pv.length == second.pv.length);
    CHECK(!memcmp(first.pv.moves, second.pv.moves, (size_t)first.pv.length * sizeof(Move)));
    // The limit can strike in any kind of search, and none may make a further move.
    for (uint64_t nodes = 1000; nodes < 4000; nodes += 61)
        CHECK_EQUAL(search(&bench, "startpos", (Limits){.nodes = nodes}).nodes, nodes);
    close_bench(&bench);
}

TEST(search_policy_cache_gives_what_the_net_does) {
    Bench bench = open_bench();
    PolicyCache *cache = memory_allocate_zeroed(sizeof *cache);
    Evaluator evaluator;
    Game game = game_of("startpos");
    Random random = {13};
    REQUIRE(cache && evaluator_init(&evaluator, 0));
    for (int32_t step = 0; step < 2000; step++) {
        MoveList quiets;
        int32_t logits[MAX_MOVES], best = INT32_MIN;
        play_at_random(&game, &random);
        generate_quiets(&game.position, &quiets);
        evaluator_start(&evaluator, bench.net, &game.position);
        evaluator_policy(&evaluator, &game.position, NULL, 0, &quiets, logits);
        for (int32_t i = 0; i < quiets.count; i++) best = max32(best, logits[i]);
        for (int32_t visit = 0; visit < 2; visit++) {
            uint8_t gaps[MAX_MOVES] = {0};
            // A second visit that asked the net again would find no evaluator.
            const bool is_kept = visit && quiets.count <= CACHED_GAPS;
            policy_cache_rate(&(PolicySource){cache, is_kept ? NULL : &evaluator, NULL, 0},
                              &game.position, &quiets, gaps);
            for (int32_t i = 0; i < quiets.count; i++)
                CHECK_EQUAL(gaps[i],
                            min32(best - logits[i], MAX_POLICY_LOGITS * LOGIT_ONE) / GAP_STEP);
        }
    }
    game_destroy(&game);
    evaluator_destroy(&evaluator);
    memory_free_aligned(cache);
    close_bench(&bench);
}

TEST(search_finds_mates_with_any_threads_or_pruning) {
    Bench bench = open_bench();
    for (int32_t threads = 1; threads <= 4; threads++) {
        REQUIRE(searcher_set_threads(bench.searcher, threads, NULL));
        bench.options.pruning = (Pruning)(threads - 1);
        // The shortest mate ends in a quiet move, which pruning may skip at a low depth.
        const Limits limits = {.depth = bench.options.pruning ? 16 : 6};
        CHECK_EQUAL(search(&bench, "4k4/9/9/9/9/9/9/9/R8/1R1K5 w", limits).score, score_mate_in(3));
        CHECK_EQUAL(search(&bench, "4k4/R8/9/9/9/9/9/9/9/1R1K5 b", (Limits){.depth = 6}).score,
                    score_mated_in(2));
    }
    close_bench(&bench);
}

TEST(search_with_many_more_threads_than_cores_gives_legal_lines) {
    Bench bench = open_bench();
    REQUIRE(searcher_set_threads(bench.searcher, 64, NULL));
    CHECK(search(&bench, "startpos moves h2e2", (Limits){.nodes = 50000}).pv.length);
    CHECK_EQUAL(search(&bench, "4k4/9/9/9/9/9/9/9/R8/1R1K5 w", (Limits){.mate = 2}).score,
                score_mate_in(3));
    close_bench(&bench);
}

TEST(search_knows_the_perpetual_rules) {
    Bench bench = open_bench();
    // Red is about to be mated, and could last longer by checking on.
    const char *const lost = "4k4/R8/9/9/9/9/9/1r7/2r6/3K5 w moves a8a9 e9e8 a9a8 e8e9 a8a9 e9e8";
    const Report doomed = search(&bench, lost, (Limits){.depth = 8});
    CHECK(report_best_move(&doomed) != move_of("a9a8") && score_is_loss(doomed.score));
    // Black, a rook down, wins by stepping back a third time.
    const Report saved =
        search(&bench, "4k4/R8/9/9/9/9/9/9/9/3K5 w moves a8a9 e9e8 a9a8 e8e9 a8a9 e9e8 a9a8",
               (Limits){.depth = 6});
    CHECK(report_best_move(&saved) == move_of("e8e9") && score_is_by_rule(saved.score) &&
          saved.score > 0);
    // And here draws by doing so.
    const Report drawn =
        search(&bench, "3aka3/9/9/9/9/9/9/9/RR7/3K5 w moves a1a2 e9e8 a2a1 e8e9 a1a2 e9e8 a2a1",
               (Limits){.depth = 6});
    CHECK(report_best_move(&drawn) == move_of("e8e9") && drawn.score == SCORE_DRAW);
    close_bench(&bench);
}

static bool plainly_mates(Position *position, int32_t plies) {
    MoveList legal;
    generate_legal(position, &legal);
    const bool attacks = plies % 2;
    if (!plies) return !legal.count;
    for (int32_t i = 0; i < legal.count; i++) {
        Change change;
        position_make(position, legal.moves[i], &change);
        const bool mates = plainly_mates(position, plies - 1);
        position_unmake(position, &change);
        if (mates == attacks) return attacks;
    }
    return !attacks;
}

TEST(search_mate_solver_agrees_with_brute_force) {
    Bench bench = open_bench();
    Game game = game_of("startpos");
    Random random = {5};
    int32_t mates = 0;
    for (int32_t step = 0; step < 2500; step++) {
        play_at_random(&game, &random);
        Position position = position_of(fen_write(&game.position).text);
        const bool exists = position.state.halfmove_clock < 100 && plainly_mates(&position, 3);
        if (!exists && (step % 50 || position.state.halfmove_clock >= 100)) continue;
        const Report report = search(&bench, fen_write(&position).text, (Limits){.mate = 2});
        CHECK_THAT((report.score >= score_mate_in(3)) == exists, "%s", fen_write(&position).text);
        mates += exists;
    }
    CHECK(mates >= 10);
    game_destroy(&game);
    close_bench(&bench);
}

TEST(search_mate_solver_respects_the_no_capture_limit) {
    Bench bench = open_bench();
    CHECK_EQUAL(
        search(&bench, "4k4/9/9/9/9/9/9/9/R8/1R1K5 w - - 117 90", (Limits){.mate = 3}).score,
        score_mate_in(3));
    CHECK_EQUAL(
        search(&bench, "4k4/9/9/9/9/9/9/9/R8/1R1K5 w - - 119 90", (Limits){.mate = 3}).score,
        SCORE_DRAW);
    close_bench(&bench);
}

TEST(search_tt_keeps_mate_distances) {
    Bench bench = open_bench();
    TranspositionTable tt = {0};
    TtEntry entry;
    Pool *pool = pool_create(3, NULL);
    REQUIRE(pool && tt_resize(&tt, MEGABYTE, pool, NULL));
    tt_store(&tt, 12345, 4, (TtEntry){move_of("h2e2"), score_mate_in(9), -7, 6, EXACT, true});
    CHECK(tt_probe(&tt, 12345, 2, &entry) && entry.score == score_mate_in(7) && entry.eval == -7 &&
          entry.depth == 6 && entry.move == move_of("h2e2"));
    CHECK(!tt_probe(&tt, 54321, 2, &entry));
    tt_clear(&tt);
    CHECK(!tt_probe(&tt, 12345, 2, &entry));
    tt_destroy(&tt);
    pool_destroy(pool);
    close_bench(&bench);
}

TEST(search_level_0_overlooks_what_full_strength_sees) {
    Bench bench = open_bench();
    Game game = game_of("r2aka3/9/9/n8/9/9/9/9/9/R2K5 w"); // the horse is guarded
    int32_t blunders[2] = {0};
    for (uint64_t seed = 0; seed < 60; seed++) {
        SearchRequest request = {&game, bench.net, bench.options, .limits.depth = 5};
        personality_apply((Personality){seed % 2 ? FULL_SKILL : 0, .style = NORMAL_STYLE},
                          random_mix(seed), &request);
        searcher_clear(bench.searcher);
        const Report report = searcher_run(bench.searcher, &request);
        blunders[seed % 2] += report_best_move(&report) == move_of("a0a6");
    }
    CHECK_THAT(blunders[0] > 3 && blunders[0] < 28 && !blunders[1], "%d and %d", blunders[0],
               blunders[1]);
    game_destroy(&game);
    close_bench(&bench);
}
