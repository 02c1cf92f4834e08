#include "check.h"
#include "eval/evaluator.h"
#include "lab/trainer.h"

enum { BIAS = 60, DETAIL = 100, COPIES = 12, STRETCH = 2 };

typedef struct {
    const Net *start, *refined;
    GameBatch batch;
    double bias, detail, count;
} Study;

static int32_t detail_sign(const Position *position) {
    return position->state.key >> 20 & 1 ? 1 : -1;
}

// Scores each quiet position with a bias that all share and a detail of its own, or sums how much
// of each the refined net has taken on.
static void study_game(void *context, const ScoredGame *game, uint64_t checksum) {
    Study *study = context;
    Position position = game->start;
    (void)checksum;
    for (int32_t i = 0; i < game->length; i++) {
        const Move move = game->moves[i].move;
        const Score own = evaluate_position(study->start, &position);
        const bool counts = i % 4 == 0 && abs(own) < 200 && !position_in_check(&position) &&
                            !position_is_capture(&position, move);
        if (counts && study->refined) {
            const double change =
                (double)(evaluate_position(study->refined, &position) - own) / STRETCH;
            study->bias += change / BIAS;
            study->detail += change * detail_sign(&position) / DETAIL;
            study->count++;
        } else if (counts) {
            ScoredGame one;
            scored_game_begin(&one, &position);
            one.moves[one.length++] =
                (ScoredMove){move, (int16_t)(own + BIAS + DETAIL * detail_sign(&position))};
            for (int32_t copy = 0; copy < COPIES; copy++) game_batch_add(&study->batch, &one);
        }
        position_make(&position, move, &(Change){.move = NO_MOVE});
    }
}

TEST(refine_learns_the_details_of_games_and_not_their_bias) {
    Net *start = net_load(NULL, NULL);
    REQUIRE(start &&
            !shell("chuhe-lab selfplay quick.bin --positions 20000 --nodes 1 --threads 1").status);
    Buffer games = file_content(scratch_path("quick.bin").text);
    Study study = {.start = start};
    CHECK(scored_games_read(buffer_bytes(&games), study_game, &study, &(size_t){0}, NULL) &&
          file_replace(scratch_path("biased.bin").text, &study.batch.bytes, NULL));
    const Run run = shell("chuhe-lab refine biased.bin --out refined.net --batch 256 --threads 2 "
                          "--foresight 0 --stretch %d",
                          STRETCH);
    CHECK_THAT(run.status == 0, "%s", run.output);
    Net *refined = net_load(scratch_path("refined.net").text, NULL);
    REQUIRE(refined);
    study.refined = refined;
    CHECK(scored_games_read(buffer_bytes(&games), study_game, &study, &(size_t){0}, NULL));
    const double bias = study.bias / study.count, detail = study.detail / study.count;
    // One epoch learns less of the detail than this, and without the cap two learn far more.
    CHECK_THAT(fabs(bias) < 0.1 && detail > 0.35 && detail < 0.55, "%f and %f", bias, detail);
    CHECK(refined->scale == start->scale && refined->trained.positions == start->trained.positions);
    const Run clash = shell("chuhe-lab refine biased.bin --out quick.bin");
    CHECK_THAT(clash.status == 1 && strstr(clash.output, "is not a net"), "%s", clash.output);
    buffer_destroy(&study.batch.bytes);
    buffer_destroy(&games);
    net_destroy(refined);
    net_destroy(start);
}

static bool refine_keeps_policy(const char *start_path, const char *flags) {
    const Run run =
        shell("chuhe-lab refine few.bin --out kept.net --batch 64 --rate 0.01 %s", flags);
    Net *start = net_load(start_path, NULL),
        *refined = net_load(scratch_path("kept.net").text, NULL);
    CHECK_THAT(run.status == 0 && start && refined, "%s", run.output);
    bool kept = false;
    if (start && refined) {
        const size_t policy = net_policy_offset(start->width), size = sizeof *start->rows;
        CHECK(memcmp(refined->rows, start->rows, policy * size) != 0);
        kept = !memcmp(refined->rows + policy, start->rows + policy, POLICY_WEIGHTS * size);
    }
    net_destroy(refined);
    net_destroy(start);
    return kept;
}

TEST(refine_can_keep_the_policy_or_the_lack_of_one) {
    REQUIRE(!shell("chuhe-lab selfplay few.bin --positions 1000 --nodes 1 --threads 1").status);
    CHECK(!refine_keeps_policy(NULL, ""));
    CHECK(refine_keeps_policy(NULL, "--keep-policy"));
    CHECK(
        refine_keeps_policy("tests/fixtures/v1.net", "--keep-policy --start \"$FIXTURES/v1.net\""));
}

TEST(shared_parts_learn_at_their_own_rate) {
    const float shared_factors[] = {0, 0.5F}, rate = 0.01F;
    for (int32_t i = 0; i < COUNT_OF(shared_factors); i++) {
        Trainer trainer;
        REQUIRE(trainer_open(&trainer, NULL, WIDTH_STEP, 1, 1, NULL));
        WeightGroup *relations = &trainer.optimiser.groups[RELATION_GROUP];
        relations->shared_factor = shared_factors[i];
        trainer.gradients[0][relations->offset] = -1;
        optimiser_step(&trainer.optimiser, &(Step){1, .rate = rate}, trainer.gradients, 0, 1);
        // Adam's first step is its rate. The next row has two of this one's three shared parts.
        const float *row = trainer.model->rows + relations->offset;
        CHECK(fabsf(row[0] / rate - (1 + 3 * shared_factors[i])) < 0.01F);
        CHECK(fabsf(row[relations->width] / rate - 2 * shared_factors[i]) < 0.01F);
        trainer_close(&trainer);
    }
}
