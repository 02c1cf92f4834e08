#include "board/fen.h"
#include "check.h"
#include "eval/evaluator.h"
#include "lab/drills.h"
#include "lab/inbox.h"
#include "lab/model.h"
#include "lab/rollout.h"

#define TINY "--nodes 10 --threads 1 --batch 256"

// The net's mean losses of results and of moves.
static void measure(const char *name, const SampleList *list, double losses[2],
                    TrainingRecord *seen) {
    Net *net = net_load(scratch_path(name).text, NULL);
    Model *model = net ? model_create(net->width) : NULL;
    REQUIRE(model);
    model_import(model, net);
    losses[0] = model_learn_results(model, list->items, list->count, NULL) / (double)list->count;
    losses[1] = model_learn_moves(model, list->items, list->count, NULL) / (double)list->count;
    *seen = net->trained;
    model_destroy(model);
    net_destroy(net);
}

// The built-in net, as quick to change as one that has seen nothing.
static void save_young_net(void) {
    Net *net = net_load(NULL, NULL);
    REQUIRE(net);
    net->trained = (TrainingRecord){0, 0};
    CHECK(net_save(net, scratch_path("young.net").text, NULL));
    net_destroy(net);
}

// The built-in net with much to learn: it overrates having the move, and has no policy.
static void save_spoilt_net(const char *name, int64_t seen) {
    Net *net = net_load(NULL, NULL);
    REQUIRE(net);
    for (size_t row = OUTPUT_BIAS_ROW; row < NET_ROWS; row += BUCKET_ROWS)
        for (size_t bucket = 0; bucket < BUCKETS; bucket++)
            net->rows[row * net->width + bucket] += OUTPUT_ONE;
    memset(net->rows + net_policy_offset(net->width), 0, POLICY_WEIGHTS * sizeof *net->rows);
    net->trained = (TrainingRecord){seen, 0};
    CHECK(net_save(net, scratch_path(name).text, NULL));
    net_destroy(net);
}

TEST(learn_goes_on_from_the_net_alone_after_a_kill) {
    const char *const learn = "chuhe-lab learn " TINY " --round 2000 --rate 0.002";
    save_spoilt_net("spoilt.net", 0);
    const Run run = shell(
        "chuhe-lab selfplay unseen.bin --positions 3000 --nodes 10 --threads 1 --seed 9; "
        "%s killed --start spoilt.net & while kill -0 $! && ! test -f killed/best.net; do sleep "
        "0.01; done; kill -9 $!; wait; cp killed/best.net kept.net; rm -r killed; "
        "%s resumed --start kept.net --positions 8000",
        learn, learn);
    CHECK_THAT(run.status == 0 && count_in(run.output, "CPU hours: fresh loss") >= 4, "%s",
               run.output);
    SampleList unseen = {.count = 0};
    Buffer games = file_content(scratch_path("unseen.bin").text);
    Net *sound = net_load(NULL, NULL);
    REQUIRE(sound &&
            samples_of_games(&unseen, buffer_bytes(&games), (Blend){0, 0}, sound->scale, NULL));
    double kept[2], resumed[2];
    TrainingRecord kept_seen, resumed_seen;
    measure("kept.net", &unseen, kept, &kept_seen);
    measure("resumed/best.net", &unseen, resumed, &resumed_seen);
    CHECK_THAT(resumed[0] < 0.8 * kept[0] && resumed[1] < kept[1] - 0.05, "%f to %f, %f to %f",
               kept[0], resumed[0], kept[1], resumed[1]);
    CHECK(kept_seen.positions >= 2000 && resumed_seen.positions >= kept_seen.positions + 8000);
    net_destroy(sound);
    buffer_destroy(&games);
    free(unseen.items);
}

// What is left of a spoilt net's fault after it has learnt from sound games.
static double fault_left(int64_t seen) {
    const Position position = fen_start_position();
    save_spoilt_net("faulty.net", seen);
    CHECK_EQUAL(
        shell("rm -rf mended; mkdir mended; cp sound.bin mended; chuhe-lab learn mended " TINY
              " --only-files --round 1000 --rate 0.001 --start faulty.net")
            .status,
        0);
    const char *const names[] = {"mended/best.net", "faulty.net", NULL};
    double logits[3];
    for (int32_t i = 0; i < 3; i++) {
        Net *net = net_load(names[i] ? scratch_path(names[i]).text : NULL, NULL);
        logits[i] = net ? evaluate_position(net, &position) / (double)net->scale : NAN;
        net_destroy(net);
    }
    return (logits[0] - logits[2]) / (logits[1] - logits[2]);
}

TEST(learn_moves_a_net_less_the_more_it_has_seen) {
    CHECK_EQUAL(shell("chuhe-lab selfplay sound.bin --positions 20000 --nodes 1").status, 0);
    const double young = fault_left(0), old = fault_left(800000);
    CHECK_THAT(young < 0.4 && old > 0.8 && old < 0.99, "%f and %f", young, old);
}

TEST(learn_changes_the_policy_by_more_than_rounding_undoes) {
    save_young_net();
    CHECK_EQUAL(shell("mkdir gentle; chuhe-lab selfplay gentle/a.bin --positions 20000 --nodes 1 "
                      "--threads 1 && chuhe-lab learn gentle --only-files --start young.net "
                      "--batch 64 --threads 1")
                    .status,
                0);
    Net *before = net_load(NULL, NULL),
        *after = net_load(scratch_path("gentle/best.net").text, NULL);
    REQUIRE(before && after);
    int32_t changed = 0;
    for (size_t i = net_policy_offset(before->width); i < net_weight_count(before->width); i++)
        changed += before->rows[i] != after->rows[i];
    CHECK_THAT(changed > 200, "%d weights changed", changed);
    net_destroy(before);
    net_destroy(after);
}

// One position, whose score is a win in a tenth of the games, one logit in a fifth and a draw in
// the others. The players' scale is far above the one that the learner will fit.
TEST(learn_settles_at_the_mean_of_its_targets) {
    enum { SCALE = 600 };
    static const int16_t SCORES[10] = {10 * SCALE, SCALE, SCALE};
    const Position position = fen_start_position();
    const Path folder = scratch_path("mean");
    GameBatch batch = {.positions = 0};
    ScoredGame game;
    scored_game_begin(&game, &position);
    game.length = 1;
    for (int32_t i = 0; i < 45000; i++) {
        game.moves[0] = (ScoredMove){iccs_read(text_of("h2e2"), 0), SCORES[i % 10]};
        game_batch_add(&batch, &game);
    }
    CHECK(folder_make(folder.text, NULL) &&
          file_replace(path_format("%s/games.bin", folder.text).text, &batch.bytes, NULL));
    buffer_destroy(&batch.bytes);
    Net *net = net_load(NULL, NULL);
    REQUIRE(net);
    net->trained = (TrainingRecord){0, 0};
    net->scale = SCALE;
    CHECK(net_save(net, scratch_path("young.net").text, NULL));
    net_destroy(net);
    CHECK_EQUAL(shell("chuhe-lab learn '%s' --only-files --threads 1 --batch 200 --round 1500 "
                      "--rate 0.0005 --start young.net",
                      folder.text)
                    .status,
                0);
    net = net_load(path_format("%s/best.net", folder.text).text, NULL);
    REQUIRE(net);
    const double value = expected_points(evaluate_position(net, &position) / (double)net->scale);
    CHECK_THAT(fabs(value - 0.596) < 0.015, "%f", value);
    net_destroy(net);
}

static void check_only_endings_differ(const Net *a, const Net *b, size_t weights) {
    const size_t width = a->width;
    size_t changes[2] = {0};
    for (size_t i = 0; i < weights; i++)
        changes[i / width / BUCKET_ROWS == ENDING_BUCKET] += a->rows[i] != b->rows[i];
    CHECK_THAT(changes[0] == 0 && changes[1] > width, "%zu and %zu", changes[0], changes[1]);
}

TEST(learn_from_endings_alone_leaves_the_middle_game_as_it_was) {
    save_young_net();
    CHECK_EQUAL(
        shell("mkdir exact; chuhe-lab endings exact/a.bin --dir \"$FIXTURES\" --positions 4000 && "
              "chuhe-lab learn exact " TINY
              " --only-files --round 2000 --start young.net --tables \"$FIXTURES\"")
            .status,
        0);
    Net *before = net_load(NULL, NULL),
        *after = net_load(scratch_path("exact/best.net").text, NULL);
    REQUIRE(before && after);
    check_only_endings_differ(before, after, net_policy_offset(before->width));
    CHECK_EQUAL(after->scale, before->scale);
    net_destroy(before);
    net_destroy(after);
}

// In the second round, a drill's step could move other weights by the momentum of the first.
TEST(learn_drills_teach_the_endings_and_nothing_else) {
    Net *nets[2];
    save_young_net();
    CHECK_EQUAL(shell("chuhe-lab selfplay two.bin --positions 600 --nodes 10 --threads 1").status,
                0);
    for (int32_t drills = 0; drills < 2; drills++) {
        CHECK_EQUAL(
            shell("n=%d; mkdir drills$n; cp two.bin drills$n; chuhe-lab learn drills$n " TINY
                  " --only-files --round 300 --rate 0.001 --start young.net --drills ${n}0 "
                  "--ending-rate 0.002 --tables \"$FIXTURES\"",
                  drills)
                .status,
            0);
        nets[drills] =
            net_load(scratch_path(drills ? "drills1/best.net" : "drills0/best.net").text, NULL);
    }
    REQUIRE(nets[0] && nets[1]);
    check_only_endings_differ(nets[0], nets[1], net_weight_count(nets[0]->width));
    net_destroy(nets[0]);
    net_destroy(nets[1]);
}

TEST(learn_keeps_the_last_good_net) {
    const char *const learn = "chuhe-lab learn good " TINY " --positions";
    CHECK_EQUAL(shell("%s 300 && cp good/best.net good.net", learn).status, 0);
    const Run diverged = shell("%s 3000 --rate 0.1 --batch 32", learn);
    CHECK_THAT(diverged.status == 1 && strstr(diverged.output, "diverged"), "%s", diverged.output);
    const Run full = shell("trap '' XFSZ; ulimit -f 100; %s 300", learn);
    CHECK_THAT(full.status == 1 && strstr(full.output, "best.net: File too large"), "%s",
               full.output);
    CHECK_EQUAL(shell("cmp good/best.net good.net").status, 0);
}

static int64_t take_all(FILE *log) {
    const Path folder = scratch_path("inbox");
    Inbox inbox;
    GameBatch batch = {.positions = 0};
    CHECK(inbox_open(&inbox, folder.text, log, NULL) && inbox_take(&inbox, &batch, 1, NULL) &&
          inbox_take(&inbox, &batch, INT64_MAX, NULL) && inbox_save(&inbox, NULL));
    inbox_close(&inbox);
    buffer_destroy(&batch.bytes);
    return batch.positions;
}

static int64_t play_file(const char *name, int32_t seed) {
    const Run run =
        shell("chuhe-lab selfplay %s --positions 200 --nodes 10 --threads 1 --seed %d | "
              "cut -d ' ' -f 2",
              name, seed);
    return strtol(run.output, NULL, 10);
}

TEST(learn_takes_each_game_of_its_folder_once) {
    const int64_t first = play_file("in1.bin", 1), second = play_file("in2.bin", 2),
                  third = play_file("in3.bin", 3);
    FILE *log = file_open(scratch_path("inbox.log").text, "w", NULL);
    REQUIRE(log && first >= 200);
    shell(
        "mkdir inbox; (cat in1.bin; head -c 45 in2.bin) > inbox/growing; seq 99 > inbox/notes.txt");
    CHECK_EQUAL(take_all(log), first);
    shell("tail -c +46 in2.bin >> inbox/growing; mv inbox/growing inbox/renamed");
    CHECK_EQUAL(take_all(log), second);
    shell("(cat in3.bin; seq 99; cat in1.bin) > inbox/damaged.bin; seq 9 99 > inbox/foreign.bin");
    CHECK_EQUAL(take_all(log), third);
    CHECK_EQUAL(take_all(log), 0);
    fclose(log);
    const Run named = shell("cat inbox.log");
    CHECK_THAT(count_in(named.output, "\n") == 2 &&
                   strstr(named.output, "damaged.bin: damaged at") &&
                   strstr(named.output, "foreign.bin: damaged at byte 0"),
               "%s", named.output);
    const Run learnt = shell("rm inbox/learnt.txt; chuhe-lab learn inbox --only-files --start "
                             "\"$FIXTURES/v1.net\" | tail -n 1");
    CHECK_EQUAL(strtol(learnt.output, NULL, 10), first + second + third);
}

static double target_of(const ScoredGame *game, Blend blend) {
    GameBatch batch = {.positions = 0};
    SampleList list = {0};
    double target = NAN;
    game_batch_add(&batch, game);
    CHECK(samples_of_games(&list, buffer_bytes(&batch.bytes), blend, 100, NULL));
    for (size_t i = 0; i < list.count; i++)
        if (!list.items[i].halfmove_clock) target = (double)list.items[i].target / UINT16_MAX;
    free(list.items);
    buffer_destroy(&batch.bytes);
    return target;
}

TEST(learn_targets_are_lambda_returns) {
    ScoredGame game;
    const Position start = position_of("startpos");
    scored_game_begin(&game, &start);
    game.moves[game.length++] = (ScoredMove){move_of("h2e2"), 0};
    game.moves[game.length++] = (ScoredMove){move_of("h9g7"), -110}; // Red expects 0.75
    CHECK(fabs(target_of(&game, (Blend){0.6, 0.5}) - 0.65) < 1e-3);
    game.result = BLACK_WINS;
    CHECK(fabs(target_of(&game, (Blend){0.6, 0}) - 0.38) < 1e-3);
    CHECK(fabs(target_of(&game, (Blend){0.6, 0.5}) - 0.19) < 1e-3);
}

TEST(learn_games_are_seldom_played_out) {
    enum { GAMES = 120, CUT_PLIES = 44 };
    Net *net = net_load(NULL, NULL);
    const SelfplayOptions options = {20, &(Openings){0}, &(Tablebases){0}};
    Rollout rollout;
    ScoredGame game;
    int32_t finished = 0, cut = 0;
    REQUIRE(net && rollout_open(&rollout, &options, net, NULL));
    for (uint64_t i = 0; i < GAMES; i++) {
        REQUIRE(rollout_play(&rollout, random_stream(5, i), &game, NULL));
        CHECK(game.result != UNDECIDED || game.length <= CUT_PLIES);
        finished += game.result != UNDECIDED;
        cut += game.length == CUT_PLIES;
    }
    CHECK_THAT(finished > 0 && finished < GAMES / 8 && cut > GAMES / 8 && cut < GAMES * 3 / 4,
               "%d games were played out, and %d cut for their length", finished, cut);
    rollout_close(&rollout);
    net_destroy(net);
}

// Whether the game came into the tables by a move.
static bool check_ends_in_tables(const ScoredGame *game, const Tablebases *tables) {
    Position position = game->start;
    for (int32_t i = 0; i < game->length; i++) {
        ScoredMove exact;
        Result result = UNDECIDED;
        if (exact_score(tables, &position, &exact, &result)) {
            CHECK_EQUAL(i, game->length - 1);
            CHECK_EQUAL(game->moves[i].score, exact.score);
            return i > 0;
        }
        position_make(&position, game->moves[i].move, &(Change){.move = NO_MOVE});
    }
    return false;
}

// A capture leaves the fixture's ending. With a blank net, training cannot change the games.
TEST(learn_games_end_where_they_enter_the_tables) {
    Net *net = net_create(WIDTH_STEP, NULL);
    Openings openings = {0};
    Tablebases tables = {0};
    const SelfplayOptions options = {200, &openings, &tables};
    const Path start = scratch_text("pawns.fen", "3k5/9/9/4p4/4P4/9/9/9/9/5K3 b\n");
    Rollout rollout;
    ScoredGame game;
    int32_t entered = 0;
    REQUIRE(net && openings_load(&openings, start.text, NULL, NULL, NULL) &&
            tablebases_add_folder(&tables, "tests/fixtures", NULL, NULL, NULL) &&
            rollout_open(&rollout, &options, net, NULL));
    net->scale = 150;
    for (uint64_t i = 0; i < 60; i++) {
        REQUIRE(rollout_play(&rollout, random_stream(5, i), &game, NULL));
        entered += check_ends_in_tables(&game, &tables);
    }
    CHECK_THAT(entered >= 3, "%d games entered the tables", entered);
    rollout_close(&rollout);
    tablebases_close(&tables);
    openings_destroy(&openings);
    net_destroy(net);
}

typedef struct {
    int32_t exact, drawn;
} Census;

static void count_game(void *context, const ScoredGame *game, uint64_t checksum) {
    Census *census = context;
    (void)checksum;
    census->exact += game->is_exact;
    census->drawn += game->result == DRAWN;
}

// A blank net is right about the draws alone, which are a tenth of this table or more.
TEST(learn_drills_are_mostly_what_the_net_misjudges) {
    Net *blank = net_create(WIDTH_STEP, NULL);
    Pool *pool = pool_create(3, NULL);
    Tablebases tables = {0};
    Buffer games = {0};
    Census census = {.exact = 0};
    REQUIRE(blank && pool);
    blank->scale = 150;
    drills_add(&games, &(DrillPlan){&tables, blank, 2000, 1}, pool);
    REQUIRE(!games.length && tablebases_add_folder(&tables, "tests/fixtures", NULL, NULL, NULL));
    drills_add(&games, &(DrillPlan){&tables, blank, 2000, 1}, pool);
    CHECK(scored_games_read(buffer_bytes(&games), count_game, &census, &(size_t){0}, NULL));
    CHECK_EQUAL(census.exact, 2000);
    CHECK_THAT(census.drawn > 0 && census.drawn < 80, "%d draws", census.drawn);
    buffer_destroy(&games);
    tablebases_close(&tables);
    pool_destroy(pool);
    net_destroy(blank);
}
