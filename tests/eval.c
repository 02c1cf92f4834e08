#include "check.h"
#include "eval/evaluator.h"

static Net *built_in(void) {
    Net *net = net_load(NULL, NULL);
    REQUIRE(net);
    return net;
}

// Random weights overflow everything.
static Net *random_net(void) {
    Net *net = net_create(96, NULL);
    Random random = {4};
    REQUIRE(net);
    net->scale = 50;
    for (size_t i = 0; i < net_weight_count(net->width); i++)
        net->rows[i] =
            (int16_t)(i / net->width % BUCKET_ROWS == ZERO_ROW ? 0 : random_next(&random));
    return net;
}

static void check_incremental(Net *net, const char *start, int32_t plies) {
    enum { PLIES = 300 };
    Game game = game_of(start);
    Random random = {3};
    Evaluator evaluator;
    REQUIRE(evaluator_init(&evaluator, PLIES));
    for (int32_t step = 0; step < 4000; step++) {
        if (game.length > plies)
            for (int32_t back = 1 + random_below(&random, plies); back > 0; back--)
                game_undo(&game);
        if (!game.length)
            evaluator_start(&evaluator, net, &game.position);
        else if (random_below(&random, 4) == 0)
            game_undo(&game);
        evaluator_invalidate(&evaluator, game.length);
        play_at_random(&game, &random);
        if (!game.length || random_below(&random, 3))
            continue; // the sums must catch up over several plies
        const Position mirrored = position_mirrored(&game.position),
                       swapped = position_colour_swapped(&game.position);
        const Score score = evaluate_position(net, &game.position);
        CHECK_EQUAL(evaluator_evaluate(&evaluator, &game.position, game.changes, game.length),
                    score);
        CHECK_EQUAL(evaluate_position(net, &mirrored), score);
        CHECK_EQUAL(evaluate_position(net, &swapped), score);
    }
    evaluator_destroy(&evaluator);
    game_destroy(&game);
    net_destroy(net);
}

TEST(eval_incremental_equals_full_and_is_symmetric) {
    check_incremental(built_in(), "startpos", INT32_MAX);
}

TEST(eval_incremental_equals_full_where_a_capture_begins_the_ending) {
    check_incremental(random_net(), "4k4/4a4/4b4/3r5/4R4/3N5/9/9/4A4/3AK4 w", 3);
}

TEST(eval_every_vector_path_equals_plain_c) {
    Net *nets[] = {built_in(), random_net()};
    Game game = game_of("startpos");
    Random random = {4};
    for (int32_t step = 0; step < 400; step++) {
        Net *net = nets[step % 2];
        play_at_random(&game, &random);
        net->kernel = &PLAIN_KERNEL;
        const Score plain = evaluate_position(net, &game.position);
        for (int32_t i = 0; (net->kernel = kernel_usable(i)); i++)
            CHECK_THAT(evaluate_position(net, &game.position) == plain, "%s differs",
                       net->kernel->name);
    }
    game_destroy(&game);
    net_destroy(nets[0]);
    net_destroy(nets[1]);
}

TEST(eval_a_horse_or_cannon_is_about_100) {
    Net *net = built_in();
    const Position position = position_of("startpos moves h2e2 h9g7 h0g2 i9h9 i0h0 b9c7 c3c4 g6g5");
    const int32_t horse = score_to_cp(evaluate_piece(net, &position, point_make(6, 2))),
                  cannon = score_to_cp(evaluate_piece(net, &position, point_make(1, 7)));
    CHECK_THAT(horse > 70 && horse < 135 && cannon > 70 && cannon < 135, "horse %d, cannon %d",
               horse, cannon);
    const Wdl level = wdl_of(&net->wdl, 0, &position),
              won = wdl_of(&net->wdl, score_mate_in(3), &position);
    CHECK(level.win == level.loss && level.draw > 0 && won.win == 1000);
    const Position lone_cannon = position_of("4k4/9/9/9/9/9/9/9/4C4/3K5 w");
    CHECK_EQUAL(wdl_of(&net->wdl, 0, &lone_cannon).draw, 1000);
    net_destroy(net);
}

TEST(eval_net_files_go_round_and_name_their_faults) {
    Net *net = built_in();
    Buffer file = {0};
    Error error;
    net_encode(net, &file);
    Net *copy = net_load(scratch_file("copy.net", file.bytes, file.length).text, &error);
    CHECK(copy &&
          !memcmp(copy->rows, net->rows, net_weight_count(net->width) * sizeof *net->rows) &&
          file.length < 3000000);
    CHECK(!net_load(scratch_file("cut.net", file.bytes, file.length / 2).text, &error) &&
          strstr(error.text, "cut.net: truncated"));
    file.bytes[1000] ^= 1;
    CHECK(!net_load(scratch_file("bad.net", file.bytes, file.length).text, &error) &&
          strstr(error.text, "bad.net: corrupt"));
    CHECK(!net_load(scratch_text("other.nnue", "another engine's net").text, &error) &&
          strstr(error.text, "not a Chuhe net"));
    CHECK(!net_load(scratch_path("none.net").text, &error) &&
          strstr(error.text, "none.net: No such file"));
    buffer_destroy(&file);
    net_destroy(copy);
    net_destroy(net);
}
