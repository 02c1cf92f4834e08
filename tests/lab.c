#include "base/envelope.h"
#include "base/memory.h"
#include "board/generate.h"
#include "check.h"
#include "lab/model.h"
#include "lab/vectors.h"

#include <math.h>

enum { WIDTH = 64, SAMPLES = 8 };

typedef LEARNER(Learner);

// Tries every `stride`th weight of a range, in a model with random weights.
static void check_gradient(Learner *learn, size_t first, size_t end, size_t stride) {
    Model *model = model_create(WIDTH);
    float *gradient = model_allocate_floats(net_weight_count(WIDTH));
    const bool is_ending = first / WIDTH / BUCKET_ROWS == ENDING_BUCKET;
    Game game = game_of(is_ending ? "4k4/4a4/4b4/8p/c8/8C/9/4B4/4A4/4K4 w" : "startpos");
    Random random = {6};
    Sample samples[SAMPLES];
    REQUIRE(model && gradient);
    for (size_t i = 0; i < net_weight_count(WIDTH); i++)
        model->rows[i] =
            (float)(0.3 * random_fraction(&random) -
                    (i / WIDTH % BUCKET_ROWS < OUTPUT_ROW && i / WIDTH < NET_ROWS ? 0.135 : 0.15));
    for (int32_t i = 0; i < 20 * SAMPLES; i++) {
        MoveList quiets = {{NO_MOVE}, 0};
        play_at_random(&game, &random);
        generate_quiets(&game.position, &quiets);
        samples[i / 20] =
            sample_of(&game.position, quiets.moves[quiets.count / 2], random_fraction(&random));
    }
    learn(model, samples, SAMPLES, gradient);
    int32_t telling = 0, wrong = 0;
    for (size_t i = first; i < end; i += stride) {
        const float kept = model->rows[i], step = 2e-3F;
        model->rows[i] = kept + step;
        const double above = learn(model, samples, SAMPLES, NULL);
        model->rows[i] = kept - step;
        const double slope = (above - learn(model, samples, SAMPLES, NULL)) / (2 * step);
        model->rows[i] = kept;
        telling += fabs(slope) > 2e-3;
        wrong += fabs(slope - gradient[i]) > 5e-4 + 0.02 * fabs(slope);
    }
    // A few straddle a clip.
    CHECK_THAT(telling > 20 && wrong <= telling / 20, "%d of %d are wrong from %zu on", wrong,
               telling, first);
    game_destroy(&game);
    memory_free_aligned(gradient);
    model_destroy(model);
}

TEST(lab_gradients_match_finite_differences) {
    const size_t outputs = (size_t)FEATURES * WIDTH,
                 ending = net_bucket_offset(WIDTH, ENDING_BUCKET),
                 relations = (size_t)NET_ROWS * WIDTH, context = net_policy_offset(WIDTH),
                 aims = context + offsetof(ContextLayout, aims) * CONTEXT_WIDTH,
                 traits = context + FIRST_TRAIT_WEIGHT,
                 trait_outputs = traits + offsetof(TraitLayout, outputs) * TRAIT_WIDTH;
    check_gradient(model_learn_results, 0, outputs, 37);
    check_gradient(model_learn_results, outputs, ending, 3);
    check_gradient(model_learn_results, ending, ending + outputs, 37);
    check_gradient(model_learn_results, ending + outputs, relations, 1);
    check_gradient(model_learn_results, relations, context, 37);
    check_gradient(model_learn_moves, context, aims, 97);
    check_gradient(model_learn_moves, aims, traits, 97);
    check_gradient(model_learn_moves, traits, trait_outputs, 97);
    check_gradient(model_learn_moves, trait_outputs, net_weight_count(WIDTH), 1);
}

static double number_after(const char *text, const char *label) {
    const char *found = strstr(text, label);
    return found ? strtod(found + strlen(label), NULL) : NAN;
}

TEST(lab_selfplay_trains_a_net_that_the_engine_loads) {
    CHECK_EQUAL(
        shell("chuhe-lab selfplay cycle.bin --positions 20000 --nodes 10 --threads 1").status, 0);
    const Run run = shell("chuhe-lab train cycle.bin --scratch --width 32 --epochs 2 --batch 256 "
                          "--rate 0.003 --decay 0.1 --threads 2 --out cycle.net");
    const char *last = strstr(run.output, "epoch 2") ? strstr(run.output, "epoch 2") : "";
    CHECK_THAT(number_after(last, "held out ") < 0.8 * number_after(run.output, "held-out loss "),
               "%s", run.output);
    CHECK(number_after(last, "of moves ") < number_after(run.output, "of moves ") - 0.1);
    CHECK(number_after(run.output, "moves a score by ") < 1);
    CHECK(fabs(number_after(run.output, "the loss of moves by ")) < 0.05);
    const Run idle = shell("chuhe-lab train cycle.bin --start cycle.net --epochs 3 --rate 0 --out "
                           "idle.net | grep -o 'of moves [0-9.]*' | uniq -c");
    CHECK_THAT(strtod(idle.output, NULL) == 4, "%s", idle.output);
    const Run loaded = shell("printf 'eval\\nsetoption name EvalFile value cycle.net\\neval\\n' | "
                             "chuhe | sort -u | grep -c ' 0 '");
    CHECK_TEXT(loaded.output, "2\n");
    CHECK_HAS(
        shell("chuhe-lab train cycle.bin --start cycle.net --width 64 --epochs 1 --out wider.net")
            .output,
        "wider.net: width 64");
}

TEST(lab_data_joins_resumes_and_names_damage) {
    const char *const play = "chuhe-lab selfplay --nodes 10 --threads 1 --positions";
    CHECK_EQUAL(shell("%s 300 a.bin && %s 300 again.bin && cmp a.bin again.bin && %s 300 b.bin "
                      "--seed 2 && ! cmp -s a.bin b.bin",
                      play, play, play)
                    .status,
                0);
    const double first = number_after(shell("%s 1 a.bin", play).output, "a.bin: "),
                 second = number_after(shell("%s 1 b.bin", play).output, "b.bin: ");
    const Run cut = shell("(cat a.bin b.bin; head -c 45 a.bin) > joined.bin; chuhe-lab train "
                          "joined.bin --scratch --width 32 --epochs 1 --out joined.net");
    CHECK_THAT(cut.status == 0 && strtod(cut.output, NULL) == first + second, "%s", cut.output);
    CHECK(number_after(shell("%s 1500 joined.bin > /dev/null; %s 1 joined.bin", play, play).output,
                       "joined.bin: ") >= 1500);
    const Run damaged = shell("(head -c 45 a.bin; cat b.bin b.bin b.bin b.bin) > damaged.bin; "
                              "chuhe-lab train damaged.bin --out x.net");
    CHECK_HAS(shell("chuhe-lab train a.bin --out a.bin; cmp a.bin again.bin").output,
              "a.bin: it exists, and is not a net");
    CHECK_EQUAL(damaged.status, 1);
    CHECK_HAS(damaged.output, "damaged.bin: damaged at byte 0");
}

// Version 2 lacks the last two groups, and version 1 that of the policy too, which has three floats
// for each weight and for one spare row.
static void cut_to_version(const char *name, uint32_t version) {
    enum {
        VERSION_2 = 9283632,
        POLICY_STATE = sizeof(float) * 3 * (POLICY_WEIGHTS + 128)
    }; // at width 32
    Buffer whole = file_content(scratch_path("kept.checkpoint").text), cut = {0};
    REQUIRE(whole.length > VERSION_2);
    envelope_begin(&cut, &(Format){"ChuheCkp", "checkpoint", version});
    buffer_add_bytes(&cut, whole.bytes + ENVELOPE_BYTES,
                     VERSION_2 - ENVELOPE_BYTES - (version == 1 ? POLICY_STATE : 0));
    envelope_finish(&cut);
    scratch_file(name, cut.bytes, cut.length);
    buffer_destroy(&whole);
    buffer_destroy(&cut);
}

TEST(lab_training_resumes_from_a_checkpoint_of_any_version) {
    const char *const train = "chuhe-lab train few.bin --scratch --width 32 --epochs 2 --out";
    // A folder in the net's place stops training just before its end.
    shell("chuhe-lab selfplay few.bin --positions 300 --nodes 10; %s straight.net; mkdir "
          "resumed.net; %s resumed.net; rmdir resumed.net; cp resumed.net.checkpoint "
          "kept.checkpoint",
          train, train);
    CHECK_HAS(shell("%s resumed.net --seed 2", train).output, "from other data or flags");
    const Run resumed = shell("%s resumed.net && cmp straight.net resumed.net", train);
    CHECK_THAT(resumed.status == 0 && !strstr(resumed.output, "epoch"), "%s", resumed.output);
    Net *whole = net_load(scratch_path("straight.net").text, NULL);
    for (uint32_t version = 1; version <= 2; version++) {
        cut_to_version("old.net.checkpoint", version);
        const Run old = shell("%s old.net", train);
        CHECK_THAT(old.status == 0 && !strstr(old.output, "epoch"), "%s", old.output);
        Net *migrated = net_load(scratch_path("old.net").text, NULL);
        REQUIRE(whole && migrated);
        const size_t policy = net_policy_offset(32);
        const size_t ending = net_bucket_offset(32, ENDING_BUCKET),
                     relations = (size_t)NET_ROWS * 32;
        CHECK(!memcmp(whole->rows, migrated->rows, ending * sizeof *whole->rows));
        CHECK(!memcmp(whole->rows, migrated->rows + ending, ending * sizeof *whole->rows));
        CHECK(!memcmp(whole->rows + relations, migrated->rows + relations,
                      (net_pattern_offset(32) - relations) * sizeof *whole->rows));
        CHECK_EQUAL(!memcmp(whole->rows + policy, migrated->rows + policy, POLICY_WEIGHTS),
                    version == 2);
        net_destroy(migrated);
    }
    net_destroy(whole);
}

TEST(lab_learns_no_move_from_the_draws_of_a_table) {
    Samples samples;
    Path path = scratch_path("exact.bin");
    size_t draws = 0, wrong = 0;
    shell("chuhe-lab endings exact.bin --dir \"$FIXTURES\" --positions 500");
    REQUIRE(samples_load(&samples, (char *[]){path.text}, 1, (Blend){0, 0}, 0, NULL));
    for (size_t i = 0; i < samples.training.count; i++) {
        const Sample *sample = &samples.training.items[i];
        const bool is_draw = sample->target == UINT16_MAX / 2 + 1;
        draws += is_draw;
        wrong += is_draw != (sample->best == NO_MOVE);
    }
    CHECK(draws > 0 && draws < samples.training.count);
    CHECK_EQUAL(wrong, 0);
    samples_destroy(&samples);
}

TEST(lab_loop_keeps_a_winner_and_resumes) {
    const char *const loop = "chuhe-lab loop loop --positions 300 --nodes 10 --epochs 1 --pairs 1 "
                             "--match-nodes 10 --generations";
    CHECK_HAS(shell("%s 1", loop).output, "generation 1: Elo");
    const Run resumed = shell("%s 2 && test -s loop/best.net", loop);
    CHECK(resumed.status == 0 && !strstr(resumed.output, "generation 1:") &&
          strstr(resumed.output, "generation 2:"));
}
