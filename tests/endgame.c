#include "check.h"
#include "endgame/tablebase.h"

static uint64_t number_of(const Layout *layout, const Position *position, Side attacker) {
    Index index;
    index_init(&index, layout, position, attacker);
    return index.number;
}

TEST(endgame_numbers_and_positions_correspond) {
    Layout *layout = malloc(sizeof *layout);
    Material material;
    Random random = {8};
    REQUIRE(layout && material_read(&material, text_of("KAABvKPPPHA"), NULL));
    CHECK_TEXT(material_name(&material).text, "KNPPPAvKAAB");
    layout_init(layout, &material);
    int32_t legal = 0;
    for (int32_t i = 0; i < 3000; i++) {
        const uint64_t number = random_next(&random) % layout->size;
        Position position;
        if (!layout_position(layout, number, &position)) continue;
        const Position swapped = position_colour_swapped(&position);
        CHECK(number_of(layout, &position, RED) == number &&
              number_of(layout, &swapped, BLACK) == number);
        legal++;
    }
    CHECK(legal > 1000);
    free(layout);
}

static Run ask_with_tables(const char *fen) {
    return shell(
        "printf 'setoption name EgtbPaths value tables\\nposition fen %s\\ngo depth 1\\n' | chuhe",
        fen);
}

TEST(endgame_tables_verify_and_guide_the_search) {
    CHECK_EQUAL(shell("chuhe tablebase generate KNvKA KCAvK KPvKB --dir tables --threads 2").status,
                0);
    const Run verified = shell("chuhe tablebase verify --dir tables");
    CHECK_THAT(verified.status == 0 && count_in(verified.output, "is right") == 5, "%s",
               verified.output);
    // A horse beats a lone advisor, but a pawn on the last rank beats nothing.
    const char *const won = "4k4/4a4/9/9/9/9/9/4N4/9/3K5 w";
    const Run probed = shell("chuhe tablebase probe %s --dir tables", won);
    const int32_t plies = (int32_t)strtol(probed.output + strlen("Red to move: win in "), NULL, 10);
    CHECK(plies > 10 && plies % 2);
    CHECK_HAS(ask_with_tables(won).output, path_format("score mate %d ", (plies + 1) / 2).text);
    CHECK_HAS(ask_with_tables("3k5/9/4n4/9/9/9/9/9/4A4/4K4 b").output,
              path_format("score mate %d ", (plies + 1) / 2).text);
    CHECK_HAS(ask_with_tables(path_format("%s - - %d 90", won, 120 - plies).text).output,
              "score mate");
    CHECK_HAS(ask_with_tables(path_format("%s - - %d 90", won, 121 - plies).text).output,
              "score cp 49");
    CHECK_HAS(ask_with_tables("P3k4/9/9/9/9/9/9/9/9/3K5 w").output, "score cp 0 ");
    const char *const remember = "setoption ExperienceDepth 1\\nsetoption ExperienceFile won.exp";
    shell("printf '%s\\nposition fen %s\\ngo depth 2\\n' | chuhe", remember, won);
    CHECK_HAS(shell("printf '%s\\nsetoption EgtbPaths tables\\nposition fen %s\\ngo depth 1\\n' | "
                    "chuhe",
                    remember, won)
                  .output,
              "score mate");
    CHECK_TEXT(shell("chuhe tablebase generate KNvKA --dir tables").output, "");

    CHECK_EQUAL(shell("head -c 200 tables/KNvKA.cht > cut && mv cut tables/KNvKA.cht").status, 0);
    const Run without = ask_with_tables(won);
    CHECK(count_in(without.output, "KNvKA.cht: truncated") == 1 &&
          strstr(without.output, "bestmove"));
}

static Run ask_in_drawn_ending(const char *draw_rule, const char *fen) {
    return shell("chuhe tablebase generate KPvKA --dir drawn > /dev/null && printf 'setoption name "
                 "EgtbPaths value drawn\\nsetoption name Draw Rule value %s\\nposition fen %s\\n"
                 "go depth 3\\n' | chuhe",
                 draw_rule, fen);
}

TEST(endgame_draw_follows_the_draw_rule) {
    const char *const drawn = "3k5/4a4/9/9/4P4/9/9/9/9/5K3 w";
    CHECK_HAS(ask_in_drawn_ending("None", drawn).output, "score cp 0 ");
    CHECK_HAS(ask_in_drawn_ending("DrawAsRedWin", drawn).output, "score cp 6000");
    CHECK_HAS(ask_in_drawn_ending("DrawAsBlackWin", drawn).output, "score cp -6000");
}

// All drawing moves score alike in the tables, but the opponent may still go wrong.
TEST(endgame_drawn_root_is_searched_without_the_tables) {
    const Run run = ask_in_drawn_ending("None", "3k5/4a4/9/9/4P4/9/9/9/9/5K3 w");
    CHECK_HAS(run.output, "depth 3 seldepth");
    CHECK_EQUAL(count_in(run.output, " seldepth 1 "), 1);
}

TEST(endgame_verify_finds_one_wrong_distance) {
    Tablebases set = {0};
    REQUIRE(tablebases_add(&set, "tests/fixtures/KPvK.cht", NULL) &&
            folder_make(scratch_path("wrong").text, NULL));
    const Tablebase *table = set.tables[0];
    Dtm *dtms = malloc(table->layout.size * sizeof *dtms);
    REQUIRE(dtms);
    Position position;
    uint64_t longest = 0;
    for (uint64_t number = 0; number < table->layout.size; number++) {
        dtms[number] = layout_position(&table->layout, number, &position)
                           ? tablebase_dtm(table, number)
                           : DTM_DRAW;
        if (dtms[number] > dtms[longest]) longest = number;
    }
    dtms[longest] += 2;
    Buffer file = {0};
    tablebase_encode(&table->layout, dtms, &file);
    scratch_file("wrong/KPvK.cht", file.bytes, file.length);
    const Run run = shell("chuhe tablebase verify --dir wrong");
    CHECK_THAT(run.status == 1 && strstr(run.output, "KPvK: wrong at"), "%s", run.output);
    buffer_destroy(&file);
    free(dtms);
    tablebases_close(&set);
}

// A damaged table stops it early. Returns how many tables it meant to make.
static int64_t generate_common_up_to(const char *damaged, const char *only_made) {
    const Run run = shell("mkdir -p common; find common -size 0 -delete; : > common/%s.cht; "
                          "chuhe tablebase generate --common --dir common",
                          damaged);
    CHECK_HAS(run.output, "MB of disk");
    CHECK_HAS(run.output, only_made);
    CHECK(run.status == 1 && count_in(run.output, " positions, ") == 1);
    return strtol(run.output, NULL, 10);
}

TEST(endgame_common_set_says_what_it_needs_and_resumes) {
    const int64_t planned = generate_common_up_to("KRvKA", "/KRvK.cht");
    CHECK(planned > 100);
    CHECK_EQUAL(generate_common_up_to("KRvKAA", "/KRvKA.cht"), planned - 1);
}

TEST(endgame_one_sided_tables_are_written_as_version_1_wrote_them) {
    CHECK_EQUAL(shell("chuhe tablebase generate KPvK --dir again && "
                      "cmp again/KPvK.cht \"$FIXTURES/KPvK.cht\"")
                    .status,
                0);
}

TEST(endgame_refuses_what_it_cannot_make) {
    CHECK_HAS(shell("chuhe tablebase generate KAvKB").output, "needs no table");
    CHECK_HAS(shell("chuhe tablebase generate KRRRvK").output, "too many rooks");
    CHECK_HAS(shell("chuhe tablebase generate KRRNNCCPPPPPvKAABB --dir huge; ls").output,
              "MB of memory");
    CHECK_EQUAL(path_kind(scratch_path("huge").text), NO_FILE);
}
