// The mate solver's share of every search, and the lines of wins by rule.
#include "board/generate.h"
#include "check.h"
#include "search/searcher.h"

// Red mates by 25 checks, the first of which gives up a rook.
#define LONG_MATE "2c1ka3/2NRa3C/b1r1bcP1n/4p4/8C/7R1/3pP4/4BA3/1n1K1p3/4r1N2 w"
#define BEFORE_LONG_MATE "2c1ka3/2NRa3C/b1r1bcP1n/4p4/8C/7R1/3pP4/4BA3/1n1K2p2/4r1N2 b"
// Only Black's checks put off a mate in 6.
#define RULE_WIN "3k5/9/9/2P6/3r5/9/9/9/4R4/4K4 w"

enum { LONG_MATE_PLIES = 49, ENOUGH_NODES = 40000 };

typedef struct {
    Game game;
    Net *net;
    Searcher *searcher;
    SearchRequest request;
} Fixture;

static void open_fixture(Fixture *fixture, const char *description) {
    *fixture = (Fixture){game_of(description), net_load(NULL, NULL),
                         .searcher = searcher_create(megabytes(4), NULL)};
    REQUIRE(fixture->net && fixture->searcher);
    fixture->request =
        (SearchRequest){&fixture->game, fixture->net, .options = DEFAULT_SEARCH_OPTIONS};
}

static void close_fixture(Fixture *fixture) {
    searcher_destroy(fixture->searcher);
    net_destroy(fixture->net);
    game_destroy(&fixture->game);
}

static Report search(Fixture *fixture, Limits limits) {
    fixture->request.limits = limits;
    return searcher_run(fixture->searcher, &fixture->request);
}

static Report search_afresh(Fixture *fixture, Limits limits) {
    searcher_clear(fixture->searcher);
    return search(fixture, limits);
}

// Whether the line is legal, and the game goes on until its last move mates.
static bool ends_in_mate(Fixture *fixture, const Line *line) {
    Game *game = &fixture->game;
    int32_t played = 0;
    while (played < line->length && !judge_game(game, &fixture->request.options.rules).result &&
           game_play(game, line->moves[played], NULL))
        played++;
    const bool mates = played == line->length && !generate_has_legal(&game->position);
    while (played--) game_undo(game);
    return mates;
}

TEST(solver_finds_a_long_mate_in_a_plain_search) {
    Fixture fixture;
    open_fixture(&fixture, LONG_MATE);
    const Report first = search_afresh(&fixture, (Limits){.nodes = ENOUGH_NODES}),
                 second = search_afresh(&fixture, (Limits){.nodes = ENOUGH_NODES});
    CHECK(first.score == score_mate_in(LONG_MATE_PLIES) && ends_in_mate(&fixture, &first.pv));
    CHECK(first.nodes == ENOUGH_NODES && first.depth == second.depth &&
          !memcmp(first.pv.moves, second.pv.moves, LONG_MATE_PLIES * sizeof(Move)));
    fixture.request.options.multi_pv = 3;
    CHECK_EQUAL(search_afresh(&fixture, (Limits){.nodes = ENOUGH_NODES}).score, first.score);
    close_fixture(&fixture);
}

TEST(solver_spends_no_clock_on_the_shortest_mate_by_checks) {
    Fixture fixture;
    open_fixture(&fixture, LONG_MATE);
    fixture.request.options.nodes_per_milli = 1000;
    const Report report = search(&fixture, (Limits){.has_clock = true, .clock.remaining = 60000});
    CHECK_THAT(report.score == score_mate_in(LONG_MATE_PLIES) && report.nodes < 300000,
               "%" PRIu64 " nodes", report.nodes);
    close_fixture(&fixture);
}

TEST(solver_takes_no_share_of_a_search_with_a_soft_node_limit) {
    Fixture fixture;
    open_fixture(&fixture, LONG_MATE);
    CHECK(search_afresh(&fixture, (Limits){.depth = 2, .soft_nodes = ENOUGH_NODES}).nodes <
          search_afresh(&fixture, (Limits){.depth = 2}).nodes);
    close_fixture(&fixture);
}

TEST(solver_sees_the_mate_that_a_move_allows) {
    Fixture fixture;
    open_fixture(&fixture, BEFORE_LONG_MATE);
    fixture.request.root_moves = &(MoveList){{move_of("g1f1")}, 1};
    const Report report = search_afresh(&fixture, (Limits){.nodes = 2 * ENOUGH_NODES});
    CHECK(report.score == score_mated_in(LONG_MATE_PLIES + 1) &&
          ends_in_mate(&fixture, &report.pv));
    close_fixture(&fixture);
}

// Most of Black's moves are mated, but not all.
TEST(solver_cut_off_search_claims_no_loss) {
    Fixture fixture;
    open_fixture(&fixture, "2baka3/3R4c/nR3rn2/p3CN2p/2b1r4/2c1C4/P1P1P3P/2N6/4A4/4KAB2 b");
    fixture.request.first_move = move_of("f7f6"); // mated in 3
    for (uint64_t nodes = 200; nodes < 8000; nodes += nodes / 8)
        CHECK_THAT(!score_is_loss(search_afresh(&fixture, (Limits){.nodes = nodes}).score),
                   "%" PRIu64 " nodes", nodes);
    close_fixture(&fixture);
}

// Against random defences, with too few nodes to prove anything anew.
TEST(solver_plays_out_a_mate_that_it_has_proved) {
    Fixture fixture;
    Random random = {3};
    open_fixture(&fixture, LONG_MATE);
    for (int32_t round = 0; round < 4; round++) {
        Report report = search_afresh(&fixture, (Limits){.nodes = ENOUGH_NODES});
        while (game_play(&fixture.game, report_best_move(&report), NULL) &&
               generate_has_legal(&fixture.game.position)) {
            MoveList replies;
            generate_legal(&fixture.game.position, &replies);
            const Move reply =
                round ? replies.moves[random_below(&random, replies.count)] : report.pv.moves[1];
            const Score before = report.score;
            game_play(&fixture.game, reply, NULL);
            report = search(&fixture, (Limits){.nodes = 10});
            if (!CHECK_THAT(score_is_mate(before) && report.score > before, "%d after %d in %s",
                            report.score, before, fen_write(&fixture.game.position).text))
                break;
        }
        while (fixture.game.length) game_undo(&fixture.game);
    }
    close_fixture(&fixture);
}

// Proofs of these come back to their own positions by longer ways.
TEST(solver_traces_mates_among_transpositions) {
    static const char *const MATES[] = {
        "1C1k5/4P4/3N4R/5n2C/9/9/5N3/3ABAp2/1r1p1p3/4K3c w",
        "3ak1r2/4aP3/4b4/7N1/2b6/5C1R1/4p1p2/1cn6/1C1r5/c3K4 w",
    };
    for (int32_t i = 0; i < COUNT_OF(MATES); i++) {
        Fixture fixture;
        open_fixture(&fixture, MATES[i]);
        const Report report = search(&fixture, (Limits){.mate = 50, .nodes = ENOUGH_NODES});
        CHECK_THAT(score_is_mate(report.score) && ends_in_mate(&fixture, &report.pv), "%s",
                   MATES[i]);
        close_fixture(&fixture);
    }
}

// The search sees a longer mate first in many of these.
TEST(solver_stops_at_no_mate_that_is_longer_than_the_limit) {
    enum { MOVES = 6, SAMPLES = 25 };
    Tablebases set = {0};
    Fixture fixture;
    Material material;
    Random random = {5};
    REQUIRE(shell("chuhe tablebase generate KRvKAB --dir limit").status == 0 &&
            tablebases_add_folder(&set, scratch_path("limit").text, NULL, NULL, NULL) &&
            material_read(&material, text_of("KRvKAB"), NULL));
    const Layout *layout = &tablebases_find(&set, &material)->layout;
    open_fixture(&fixture, RULE_WIN);
    for (int32_t samples = 0; samples < SAMPLES;) {
        Position position;
        Dtm dtm;
        if (!layout_position(layout, random_next(&random) % layout->size, &position) ||
            !tablebases_probe(&set, &position, &dtm) || dtm_plies(dtm) != 2 * MOVES - 1)
            continue;
        game_start(&fixture.game, &position);
        CHECK_THAT(search_afresh(&fixture, (Limits){.mate = MOVES}).score ==
                       score_mate_in(2 * MOVES - 1),
                   "%s", fen_write(&position).text);
        samples++;
    }
    close_fixture(&fixture);
    tablebases_close(&set);
}

TEST(solver_shows_how_a_win_by_rule_is_won) {
    Fixture fixture;
    open_fixture(&fixture, RULE_WIN);
    const Report won = search_afresh(&fixture, (Limits){.nodes = ENOUGH_NODES});
    CHECK(score_is_by_rule(won.score) && won.score > 0 && ends_in_mate(&fixture, &won.pv) &&
          won.pv.length % 2);
    game_play(&fixture.game, move_of("e1e9"), NULL);
    const Report lost = search_afresh(&fixture, (Limits){.nodes = ENOUGH_NODES});
    CHECK(score_is_by_rule(lost.score) && lost.score < 0 && ends_in_mate(&fixture, &lost.pv) &&
          lost.pv.length % 2 == 0);
    close_fixture(&fixture);
}

TEST(solver_win_by_rule_is_told_in_words) {
    const char *const words = "Black may not check for ever. When the checks stop, Red mates: e";
    CHECK_HAS(shell("chuhe analyze '" RULE_WIN "' --nodes 40000 --notation iccs").output, words);
    CHECK_HAS(shell("echo hint | chuhe play '" RULE_WIN "' --notation iccs").output, words);
    CHECK(!strstr(shell("chuhe analyze '" LONG_MATE "' --nodes 40000").output, "for ever"));
}

TEST(solver_gives_a_win_by_rule_within_the_mate_limit) {
    Fixture fixture;
    open_fixture(&fixture, RULE_WIN);
    const Report report = search_afresh(&fixture, (Limits){.mate = 6});
    CHECK(report.score == SCORE_RULE_WIN - 11 && report.pv.length == 11 &&
          report_best_move(&report) == move_of("e1e9") && ends_in_mate(&fixture, &report.pv));
    fixture.request.options.rules.repetition = NO_JUDGEMENT;
    CHECK(!score_is_decisive(search_afresh(&fixture, (Limits){.mate = 6}).score));
    close_fixture(&fixture);
}

static bool has_move_that_wins_by_rule(const Tablebases *set, Position *position) {
    MoveList legal;
    generate_legal(position, &legal);
    Dtm dtm;
    for (int32_t i = 0; i < legal.count; i++)
        if (tablebases_probe_move(set, position, legal.moves[i], &dtm) && dtm_is_win(dtm) &&
            dtm_is_by_rule(dtm))
            return true;
    return false;
}

// Samples the mates in a table where some other move wins by rule, and the wins by rule.
TEST(solver_ranks_a_true_mate_above_a_win_by_rule) {
    enum { MOVES = 4, SAMPLES = 15, NODES = 10000 };
    Tablebases set = {0};
    Fixture fixture;
    Random random = {7};
    int32_t mates = 0, rule_wins = 0, found = 0;
    REQUIRE(shell("chuhe tablebase generate KRvKN --dir armed").status == 0 &&
            tablebases_add_folder(&set, scratch_path("armed").text, NULL, NULL, NULL));
    Material material;
    REQUIRE(material_read(&material, text_of("KRvKN"), NULL));
    const Layout *layout = &tablebases_find(&set, &material)->layout;
    open_fixture(&fixture, RULE_WIN);
    for (int32_t trial = 0; trial < 1000000 && (mates < SAMPLES || rule_wins < SAMPLES); trial++) {
        Position position;
        Dtm dtm;
        if (!layout_position(layout, random_next(&random) % layout->size, &position) ||
            !tablebases_probe(&set, &position, &dtm) || !dtm_is_win(dtm))
            continue;
        game_start(&fixture.game, &position);
        fixture.request.tablebases = NULL;
        if (dtm_is_by_rule(dtm) && rule_wins < SAMPLES) {
            // At least one search must see to the end, however little the net helps it.
            const Report report =
                search_afresh(&fixture, (Limits){.nodes = found ? NODES : 30 * NODES});
            found += score_is_by_rule(report.score);
            CHECK_THAT(!score_is_mate(report.score), "%s", fen_write(&position).text);
            rule_wins++;
        } else if (dtm_plies(dtm) < 2 * MOVES && mates < SAMPLES &&
                   has_move_that_wins_by_rule(&set, &position)) {
            CHECK_THAT(search_afresh(&fixture, (Limits){.mate = MOVES}).score >=
                           score_mate_in(2 * MOVES - 1),
                       "%s", fen_write(&position).text);
            fixture.request.tablebases = &set;
            CHECK_EQUAL(search_afresh(&fixture, (Limits){.depth = 6}).score,
                        score_mate_in(dtm_plies(dtm)));
            mates++;
        }
    }
    CHECK(mates == SAMPLES && rule_wins == SAMPLES && found);
    close_fixture(&fixture);
    tablebases_close(&set);
}
