// The page, the table of players, puzzles and pictures. tests/page/browser.js drives the page
// itself.
#include "analysis/page.h"
#include "analysis/players.h"
#include "check.h"

#define CHEAP "--nodes 300 --hash 1"

static Run shell_with(const char *fixture, const char *command) {
    return shell("cp '%s' . && %s", path_absolute(fixture).text, command);
}

TEST(review_page_keeps_text_as_text_and_has_what_the_json_has) {
    CHECK_EQUAL(shell_with("tests/page/games.pgn", "chuhe analyze games.pgn --depth 6 --hash 1 "
                                                   "--format html > text.html")
                    .status,
                0);
    Buffer page = file_content(scratch_path("text.html").text);
    const char *text = buffer_string(&page);
    CHECK_EQUAL(count_in(text, "</script>"), 2 + 3);
    CHECK(!strstr(text, "<img") && !strstr(text, "{{style") && !strstr(text, "src=\"http"));
    CHECK_HAS(text, "\"comment\":\"A cannon for a \\u003c/script> pawn.\"");
    CHECK_HAS(text, "\"best\":\"a5i5 车１平９\"");
    CHECK_HAS(text, "\"answers\":\"a5i5\",\"refutation\":[\"i5b5 ");
    CHECK_HAS(text, "\"move\":\"a8a9 车九进一 +\"");
    CHECK_HAS(text, "Red checks on every move.");
    CHECK_EQUAL(count_in(text, "\"grade\":3"),
                count_in(shell("chuhe analyze games.pgn --depth 6 --hash 1 --format json").output,
                         "\"mark\":\"blunder\""));
    buffer_destroy(&page);
}

TEST(review_page_of_a_long_game_is_small) {
    enum { PLIES = 150, LIMIT = 150000 };
    Game game = game_of("startpos");
    Random random = {17};
    Buffer moves = {0};
    while (game.length < PLIES) play_at_random(&game, &random);
    for (int32_t i = 0; i < PLIES; i++)
        buffer_printf(&moves, "%s ", iccs_write(game.changes[i].move, 0).text);
    scratch_text("long.txt", buffer_string(&moves));
    CHECK_EQUAL(shell("chuhe analyze long.txt " CHEAP " --format html > long.html").status, 0);
    Buffer page = file_content(scratch_path("long.html").text);
    CHECK_THAT(page.length < LIMIT, "%zu bytes", page.length);
    CHECK_EQUAL(count_in(buffer_string(&page), "\"move\":"), PLIES);
    buffer_destroy(&page);
    buffer_destroy(&moves);
    game_destroy(&game);
}

// The run is killed once its first game is written, and must then give what one run gives.
static void check_resumes(const char *command, const char *fixture) {
    CHECK_EQUAL(shell_with(fixture, "rm -f cut cut.resume pipe; mkfifo pipe").status, 0);
    const Run run = shell("chuhe %s - --out cut < pipe & run=$!; exec 3> pipe; sed '$d' %s >&3;"
                          "while [ ! -s cut ]; do sleep 0.05; done; kill -9 $run; wait $run;"
                          "for again in 1 2; do chuhe %s - --out cut --jobs 2 < %s || exit; done;"
                          "chuhe %s - < %s | cmp - cut",
                          command, path_name(fixture), command, path_name(fixture), command,
                          path_name(fixture));
    CHECK_THAT(run.status == 0, "%s: %s", command, run.output);
}

TEST(review_pages_players_and_puzzles_resume) {
    check_resumes("analyze " CHEAP " --format html", "tests/page/games.pgn");
    check_resumes("analyze " CHEAP " --players", "tests/page/games.pgn");
    CHECK_HAS(shell("chuhe analyze - " CHEAP " --out cut < games.pgn").output, "other flags");
    check_resumes("puzzles --nodes 20000 --hash 1 --min-moves 2", "tests/fixtures/puzzles.fen");
}

TEST(review_page_of_too_many_games_is_refused_at_once) {
    const Run run = shell("yes 'startpos moves h2e2' | head -%d > crowd.txt;"
                          "chuhe analyze crowd.txt --format html --out crowd.html",
                          MAX_PAGE_GAMES + 1);
    CHECK(run.status == 1 && strstr(run.output, "--shard"));
    CHECK_EQUAL(path_kind(scratch_path("crowd.html").text), NO_FILE);
    CHECK_TEXT(shell("chuhe analyze crowd.txt " CHEAP
                     " --format html --shard 1/2500 | grep -c 'class=\"entry\"'")
                   .output,
               "3\n");
}

TEST(review_tallies_accuracy_by_phase_and_player) {
    PlyReview plies[] = {
        {RED, .played = 1},
        {BLACK, .played = 1, .expected_loss = 200, .grade = BLUNDER},
        {RED, .played = 1, .expected_loss = 100, .grade = MISTAKE, .phase = ENDING},
        {BLACK, .phase = ENDING},
    };
    Review review = {.plies = plies};
    Buffer table = {0}, text = {0};
    REQUIRE(record_reset(&review.record, NULL));
    record_set_tag(&review.record, text_of("Red"), text_of("?"), NULL);
    record_set_tag(&review.record, text_of("Black"), text_of("乙"), NULL);
    players_add_game(&table, &review);
    record_set_tag(&review.record, text_of("Red"), text_of("甲"), NULL);
    review.record.result = RED_WINS;
    players_add_game(&table, &review);
    players_write_text(&table, ENGLISH, &text);
    CHECK_TEXT(buffer_string(&text),
               " Games   Won Drawn  Lost  Accuracy  Opening  Middle game  Ending    ?!     ?    ??"
               "  Player\n"
               "     2     0     0     1       25%      25%            -       -     0     0     2"
               "  乙\n"
               "     1     1     0     0       75%     100%            -     50%     0     1     0"
               "  甲\n");
    buffer_destroy(&table);
    buffer_destroy(&text);
    record_destroy(&review.record);
}

TEST(review_phases_follow_the_move_number_and_the_pieces) {
    const Run run = shell(
        "chuhe analyze 'rnbakabnr/9/1c5c1/9/9/4P4/9/1C5C1/9/RNBAKABNR w - - 0 12 moves a0a1 a9a8 "
        "a1a0' 'rn1k1c3/9/9/9/9/9/9/9/9/RN2K1C2 w moves a0a9 f9f8' " CHEAP
        " --format html | grep -o '\"phases\":[^]]*'");
    CHECK_TEXT(run.output, "\"phases\":[0,2,3\n\"phases\":[0,0,1\n");
}

static Run puzzles(const char *game, const char *flags) {
    return shell("chuhe puzzles '%s' --nodes 20000 --hash 1 --notation iccs %s", game, flags);
}

// A mate; a win, from a game of the Chinese Chess Practical Dataset (CC BY 4.0), less a pawn so
// that the other moves clearly draw; and a position in which anything wins.
TEST(puzzles_are_mates_and_wins_by_one_move_alone) {
    const Run run = shell_with("tests/fixtures/puzzles.fen",
                               "chuhe puzzles puzzles.fen --nodes 20000 --hash 1 "
                               "--min-moves 2 | tee found.pgn | chuhe convert - --to moves");
    CHECK_EQUAL(count_in(run.output, "\n"), 2);
    CHECK_HAS(run.output, " moves f4f9 h9f9 f3f9\n");
    CHECK_HAS(run.output, " moves b6c8 e9f9 c8a9\n");
    CHECK_HAS(shell("cat found.pgn").output, "[Title \"Red mates in 2\"]");
    CHECK_HAS(shell("cat found.pgn").output, "[Title \"Red wins\"]");
    CHECK(!strstr(shell("chuhe puzzles puzzles.fen --nodes 20000 --min-moves 4").output, "mates"));
    CHECK_TEXT(puzzles("startpos moves h2e2", "--min-moves 1").output, "");
}

TEST(puzzles_leave_out_a_recapture_and_come_once_from_a_combination) {
    const char *const position = "2bak2r1/4a4/4b4/4C4/9/5R3/5R3/9/r8/3A1K3 w";
    CHECK_EQUAL(
        count_in(
            puzzles(path_format("%s moves f4f9 h9f9 f3f9", position).text, "--min-moves 1").output,
            "[Title"),
        1);
    const char *const trade = "2bakr3/4a4/4b4/4C4/9/9/5R3/9/r8/3A1K3 w";
    CHECK_HAS(puzzles(trade, "--min-moves 1").output, "F3-F9");
    CHECK_TEXT(puzzles(trade, "--min-moves 2").output, ""); // no sacrifice
    CHECK(!strstr(
        puzzles("2bakR1r1/4a4/4b4/4C4/9/9/5R3/9/r8/3A1K3 b moves h9f9", "--min-moves 1").output,
        "F3-F9"));
}

TEST(svg_draws_the_last_position_either_way_up) {
    const Run upright = shell("echo 'h2e2 h9g7 e2e6' | chuhe convert - --to svg"),
              flipped = shell("echo h2e2 | chuhe convert - --to svg --flip --notation iccs");
    CHECK_EQUAL(count_in(upright.output, "\"#red-"), 16);
    CHECK_EQUAL(count_in(upright.output, "\"#black-"), 15);
    CHECK_HAS(upright.output, "\"#red-c\" x=\"400\" y=\"300\"");
    CHECK_HAS(upright.output, "<text x=\"800\" y=\"980\">一</text>");
    CHECK_HAS(flipped.output, "\"#red-c\" x=\"700\" y=\"200\"");
    CHECK_HAS(flipped.output, "<text x=\"800\" y=\"980\">a</text>");
    CHECK_HAS(shell_with("tests/page/games.pgn", "chuhe convert games.pgn --to svg").output,
              "an SVG file holds one game");
    CHECK_TEXT(shell("chuhe convert games.pgn --to svg --out pictures && ls pictures").output,
               "0001-games.svg\n0002-games.svg\n0003-games.svg\n");
}

TEST(play_gives_odds_in_each_new_game) {
    static const char *const ODDS[][2] = {
        {"horse", "/R1BAKABNR w"}, {"让双马", "/R1BAKAB1R w"}, {"讓車", "/1NBAKABNR w"}};
    for (int32_t i = 0; i < COUNT_OF(ODDS); i++) {
        const Run run =
            shell("printf 'list\\nh2e2\\nnew\\nlist\\n' | chuhe play --side both --handicap %s",
                  ODDS[i][0]);
        CHECK_EQUAL(count_in(run.output, ODDS[i][1]), 2);
    }
    CHECK_HAS(shell("echo quit | chuhe play --handicap rook --movetime 10").output, "Red plays");
    CHECK_EQUAL(shell("chuhe play --handicap rook startpos").status, 2);
}

TEST(play_writes_a_review_and_overwrites_nothing) {
    const Run run =
        shell("mkdir reviewed; cd reviewed; echo mine > review.html; printf '%%s\\n' review "
              "h2e2 resign 'review review.html' 复盘 | chuhe play --side both "
              "--movetime 2; ls; cat review.html; tail -4 review-2.html");
    CHECK(strstr(run.output, "no move has been played") &&
          strstr(run.output, "review.html exists"));
    CHECK_HAS(run.output, "review-2.html\nreview.html\nmine\n");
    CHECK(strstr(run.output, "\"move\":\"h2e2 炮二平五\"") && !strstr(run.output, ".resume"));
    CHECK_HAS(run.output, "\"result\":\"1-0\"");
}
