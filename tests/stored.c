// Files in tests/fixtures that an earlier Chuhe wrote. They must open for ever, and never be
// remade.
#include "check.h"
#include "eval/evaluator.h"

TEST(stored_files_of_version_1_still_open) {
    CHECK_HAS(shell("chuhe book show --book \"$FIXTURES/v1.book\" moves h2e2").output,
              "h9g7        2 100.0%");
    CHECK_HAS(shell("chuhe book show --book \"$FIXTURES/v1-book.txt\" moves h2e2").output,
              "h9g7        2 100.0%");
    CHECK_HAS(shell("chuhe tablebase verify --dir \"$FIXTURES\"").output, "KPvK is right");
    CHECK_HAS(
        shell("cp \"$FIXTURES/v1.games\" .; chuhe-lab selfplay v1.games --positions 1").output,
        "in 1 games");
    const Run recalled =
        shell("cp \"$FIXTURES/v1.exp\" .; printf 'setoption name ExperienceFile value "
              "v1.exp\\nposition startpos moves a0a1 a9a8 i0i2\\ngo depth 10\\n' | chuhe");
    CHECK_HAS(recalled.output, "move from experience");
    CHECK_HAS(
        shell("printf 'setoption name EvalFile value %%s\\neval\\n' \"$FIXTURES/v1.net\" | chuhe")
            .output,
        "Evaluation: 3 for Red");
}

// Too large for a fixture, so it is made from a seed. Its scores change if any input is renumbered.
static void check_seeded_net(uint32_t version) {
    enum { WIDTH = 32, WEIGHTS = 727 * WIDTH + 3505 * 64 };
    const uint16_t head[] = {692, 16, WIDTH, 300, 400, 400, 100, 100};
    const char *const fens[] = {
        "r1bakab1r/9/1cn3n1c/p1p1p1p1p/9/2P6/P3P1P1P/1C2C1N2/9/RNBAKABR1 b",
        "2bak4/4a4/4b1N2/p3C3p/2p2r3/3R2P2/P3c3P/2n1B4/4A4/2BAK4 w",
        "3a1k3/4P4/3a5/9/1N4b2/9/2c3p2/3K5/4r4/2R3C2 b",
        "3k5/9/9/2P6/3r5/9/9/9/4R4/4K4 w",
    };
    Buffer file = {0};
    Random random = {2};
    envelope_begin(&file, &(Format){"ChuheNet", "net", version});
    for (int32_t i = 0; i < COUNT_OF(head); i++) bytes_add(&file, head[i], 2);
    for (int32_t i = 0; i < WEIGHTS; i++)
        bytes_add(&file, (uint16_t)(random_below(&random, 401) - 200), 2);
    for (int32_t i = 0; version == 3 && i < POLICY_WEIGHTS; i++)
        bytes_add(&file, (uint8_t)(-1 - i), 1);
    envelope_finish(&file);
    Net *net = net_decode(buffer_bytes(&file), NULL);
    REQUIRE(net);
    const Score expected[] = {164, -31, 54, -36};
    for (int32_t i = 0; i < COUNT_OF(fens); i++) {
        const Position position = position_of(fens[i]);
        CHECK_EQUAL(evaluate_position(net, &position), expected[i]);
    }
    CHECK_EQUAL(net->rows[net_policy_offset(WIDTH) + 4], version == 3 ? -5 : 0);
    net_destroy(net);
    buffer_destroy(&file);
}

TEST(stored_nets_of_versions_2_and_3_keep_their_meaning) {
    check_seeded_net(2);
    check_seeded_net(3);
}

static Run resume_killed(const char *second_move, const char *flags) {
    return shell("printf 'startpos%s\\nstartpos moves h2e2\\nstartpos moves c3c4\\n' | "
                 "chuhe analyze - --out v1-killed.analysis %s",
                 second_move, flags);
}

// Made with the built-in net of its day, and killed one game past its checkpoint.
TEST(stored_analysis_resumes_under_a_new_net_but_not_under_new_flags) {
    shell("cp \"$FIXTURES\"/v1-killed.* .");
    CHECK_HAS(resume_killed("", "--depth 2").output, "other flags");
    CHECK_HAS(resume_killed("", "--depth 1 --net \"$FIXTURES/v1.net\"").output, "other flags");
    CHECK_HAS(resume_killed(" moves a0a1", "--depth 1").output, "other games");
    CHECK_EQUAL(shell("cmp v1-killed.analysis \"$FIXTURES/v1-killed.analysis\"").status, 0);
    const Run run = resume_killed("", "--depth 1");
    CHECK_THAT(run.status == 0 && strstr(run.output, "another version or net"), "%s", run.output);
    CHECK_TEXT(shell("grep '^-, game' v1-killed.analysis").output,
               "-, game 1\n-, game 2\n-, game 3\n");
    CHECK_EQUAL(shell("(head -c 152 v1-killed.analysis; cat v1-killed.analysis.tail) | cmp - "
                      "\"$FIXTURES/v1-killed.analysis\"")
                    .status,
                0);
    CHECK_TEXT(resume_killed("", "--depth 1").output, "");
}

TEST(stored_analysis_that_had_ended_keeps_a_note_in_place) {
    const Run run = shell("mkdir noted; cd noted; cp \"$FIXTURES\"/v1.analysis* .; echo my note >> "
                          "v1.analysis; echo startpos | "
                          "chuhe analyze - --depth 1 --net \"$FIXTURES/v1.net\" --out v1.analysis; "
                          "tail -1 v1.analysis");
    CHECK(strstr(run.output, "has been changed") && strstr(run.output, "bytes\nmy note\n"));
}

TEST(stored_match_keeps_its_key) {
    const Run run = shell("cp \"$FIXTURES/v1-match.pgn\" .; printf '#!/bin/sh\\nexec chuhe\\n' > "
                          "engine.sh; chmod +x engine.sh; "
                          "echo h2e2 > opening.txt; chuhe match --games 4 --depth 1 --tc 40/60+1 "
                          "--max-moves 2 --resign-score 900 --rule computer --openings opening.txt "
                          "--pgn v1-match.pgn --engine ./engine.sh --option Hash=1 --engine "
                          "./engine.sh --protocol ucci");
    CHECK_THAT(strstr(run.output, "holds 2 games") && strstr(run.output, "4 games: move-limit 4"),
               "%s", run.output);
}
