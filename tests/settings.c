// The options that users bring from Pikafish.
#include "protocol/options.h"
#include "talk.h"

#include <math.h>

#define SET(name, value) "setoption name " name " value " value "|"
#define NO_BOOK SET("OwnBook", "false") SET("Seed", "1")
#define SHUFFLE "position startpos moves h0g2 h9g7 g2h0 g7h9 h0g2 h9g7 g2h0"
#define LAST_QUIET_PLY "position fen 3aka3/9/9/9/9/9/P8/9/9/3K5 w - - 119 90"

// The number after the last `word` in a session's output.
static int64_t last_number(const char *lines, const char *word) {
    const Run run = converse(lines);
    const char *last = NULL;
    for (const char *found = run.output; (found = strstr(found, word)); found++) last = found;
    REQUIRE(last);
    return strtoll(last + strlen(word), NULL, 10);
}

TEST(settings_mate_threat_depth_bounds_the_threats) {
#define MATE_IN_FOUR                                                                               \
    SET("Repetition Rule", "ChineseRule")                                                          \
    "position fen 2bak3r/4aP3/4b4/2r1C4/4P4/2B6/4R2R1/B8/1p7/c3K4 w moves h3i3 i9h9 i3h3 "         \
    "h9i9|judge explain"
    CHECK_HAS(converse(SET("Mate Threat Depth", "4") MATE_IN_FOUR).output, "h9i9: 杀");
    CHECK(!strstr(converse(SET("Mate Threat Depth", "3") MATE_IN_FOUR).output, "h9i9: 杀"));
}

TEST(settings_draw_rule_gives_draws_to_one_side) {
    static const struct {
        const char *rule, *repetition, *limit;
        int32_t score; // of Black's repeating move
    } CASES[] = {
        {"None", "1/2-1/2", "1/2-1/2", 0},
        {"DrawAsRedWin", "1-0", "1-0", -5999},
        {"DrawAsBlackWin", "0-1", "0-1", 5999},
        {"DrawRepAsRedWin", "1-0", "1/2-1/2", -5999},
        {"DrawRepAsBlackWin", "0-1", "1/2-1/2", 5999},
    };
    for (int32_t i = 0; i < COUNT_OF(CASES); i++) {
        const Run run =
            converse(path_format(NO_BOOK SET("Draw Rule", "%s") SHUFFLE
                                 " g7h9|judge|" LAST_QUIET_PLY " moves a3a4|judge|" SHUFFLE
                                 "|go depth 1 searchmoves g7h9",
                                 CASES[i].rule)
                         .text);
        CHECK_HAS(run.output, path_format("verdict %s repetition\nverdict %s no-capture-limit\n",
                                          CASES[i].repetition, CASES[i].limit)
                                  .text);
        CHECK_HAS(run.output, path_format("score cp %d ", CASES[i].score).text);
    }
    CHECK_EQUAL(
        last_number(SET("Draw Rule", "DrawAsBlackWin") LAST_QUIET_PLY "|go depth 2", " cp "),
        -5999);
}

TEST(settings_draw_rule_decides_draw_offers_and_is_unlisted_in_ucci) {
#define OFFER "position fen 3aka3/9/9/9/9/9/r8/9/9/5K3 w|go draw depth 2"
    CHECK_HAS(converse("ucci|" OFFER).output, " draw\n");
    const Run run = converse("ucci|setoption drawrule DrawAsBlackWin|" OFFER);
    CHECK(!strstr(run.output, "draw") && !strstr(run.output, "Draw"));
    CHECK_HAS(converse("uci").output, "option name Draw Rule type combo default None var None");
}

TEST(settings_sixty_move_rule_turns_the_limit_off_and_back) {
    const Run run = converse(SET("Sixty Move Rule", "false") SET("Rule60MaxPly", "100")
                                 LAST_QUIET_PLY "|judge|" SET("Sixty Move Rule", "true") "judge");
    CHECK_TEXT(run.output, "verdict * ongoing\nverdict 1/2-1/2 no-capture-limit\n");
}

TEST(settings_uci_elo_takes_the_place_of_the_skill_level) {
#define NODES_AT(settings) last_number(NO_BOOK settings "go depth 12", " nodes ")
#define LIMITED SET("UCI_LimitStrength", "true")
    const int64_t level_7 = NODES_AT(SET("Skill Level", "7"));
    CHECK_EQUAL(NODES_AT(LIMITED SET("UCI_Elo", "2268") SET("Skill Level", "1")), level_7);
    CHECK_EQUAL(NODES_AT(SET("UCI_Elo", "3000") SET("Skill Level", "7")), level_7);
    CHECK(NODES_AT(LIMITED) < level_7);
}

TEST(settings_uci_elo_rises_smoothly) {
    uint64_t last = 0;
    for (int32_t elo = MIN_UCI_ELO; elo <= MAX_UCI_ELO; elo += 10) {
        SearchRequest request = {.game = NULL};
        personality_apply((Personality){.limits_strength = true, .elo = elo}, 0, &request);
        const uint64_t nodes = request.limits.soft_nodes;
        CHECK_THAT(!last || (nodes >= last && nodes * 8 <= last * 9), "a jump at %d", elo);
        last = nodes;
    }
}

TEST(settings_score_type_changes_only_the_scale) {
#define PAWNS_UP                                                                                   \
    NO_BOOK SET("UCI_ShowWDL",                                                                     \
                "true") "position fen rnbakabnr/9/1c5c1/p7p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR "      \
                        "w|go depth 3"
    const int64_t usual = last_number(PAWNS_UP, " cp ");
    CHECK(usual > 0 &&
          last_number(SET("ScoreType", "Raw") PAWNS_UP, " cp ") / SCORE_PER_CP == usual);
    const Run run = converse(SET("ScoreType", "Elo") PAWNS_UP);
    char *rest = strstr(run.output, " cp ");
    REQUIRE(rest);
    const double elo = strtod(rest + strlen(" cp "), &rest),
                 win = strtod(rest + strlen(" wdl "), &rest), draw = strtod(rest, NULL);
    CHECK_THAT(fabs(1000 / (1 + pow(10, -elo / 400)) - win - draw / 2) < 2, "%s", run.output);
}

static void add_line(void *context, const char *line) {
    buffer_printf(context, "%s\n", line);
}

TEST(settings_lu_output_leaves_out_bounds) {
    Buffer said = {0};
    Client client = client_create(add_line, &said, engine_create((EngineListener){0}, NULL));
    for (int32_t pass = 0; pass < 2; pass++) {
        for (Bound bound = UPPER_BOUND; bound <= EXACT; bound++)
            client_report(&client, &(Report){.bound = bound});
        options_set(&client, text_of("name LU_Output value false"));
    }
    CHECK_EQUAL(count_in(buffer_string(&said), "info"), 4);
    CHECK_EQUAL(count_in(buffer_string(&said), "bound"), 2);
    client_destroy(&client);
    buffer_destroy(&said);
}

TEST(settings_nodestime_counts_nodes_for_time) {
#define BY_NODES NO_BOOK SET("Move Overhead", "0") SET("nodestime", "2")
    CHECK_EQUAL(last_number(BY_NODES "go movetime 700", " nodes "), 1400);
    // The game's first clock sets the budget, whatever later ones say.
#define SHORT_CLOCK BY_NODES "go wtime 1000 btime 1000|"
    CHECK(last_number(SHORT_CLOCK "go wtime 100000 btime 1000", " nodes ") < 1000);
    CHECK(last_number(SHORT_CLOCK "ucinewgame|go wtime 100000 btime 1000", " nodes ") > 2000);
    // Spent nodes are gone, and the increment brings more.
#define TO_GO(moves) "go wtime 1000 movestogo " #moves "|"
    CHECK(last_number(BY_NODES TO_GO(4) TO_GO(3) TO_GO(2) TO_GO(1), " nodes ") < 1200);
    CHECK(last_number(BY_NODES "go wtime 1000 winc 99000|go wtime 1000", " nodes ") > 2000);
    // A period's last move is followed by new time, whatever the next period is.
    CHECK(last_number(BY_NODES TO_GO(1) TO_GO(1), " nodes ") > 1200);
    CHECK(last_number(BY_NODES TO_GO(1) "go wtime 100000", " nodes ") > 2000);
}

TEST(settings_numa_policy_is_taken_in_silence) {
    const Run run = converse("uci|" SET("NumaPolicy", "0-7:8-15"));
    CHECK(!strstr(run.output, "Numa") && !strstr(run.output, "error"));
}
