#include "lab/learn.h"

#include "base/file.h"
#include "base/interrupt.h"
#include "lab/drills.h"
#include "lab/inbox.h"
#include "lab/outcomes.h"
#include "lab/selfplay.h"
#include "lab/trainer.h"

#include <inttypes.h>
#include <time.h>

enum {
    PROBES = 4096,       // of a round's samples, held out until the loss has been measured
    DRILL_BATCH = 1024,  // exact targets have no noise to average out
    LEAD_SHARE = 40,     // the trainer's lead reaches back over this part of what has been seen,
    MOST_LEAD = 1000000, // up to so many positions
    LEAST_OUTCOMES = 100000, // positions of finished games, before the WDL model is fitted
    MOST_OUTCOMES = 4000000,
};

// The loss of a sound net hardly moves in one round.
static const double DIVERGED_LOSS = 1.5;
static const double SCALE_PACE = 0.1;
// What games teach the evaluation is mostly noise, so the net keeps only this share of it. A high
// rate and a small share let rare inputs learn, while the noise of common ones averages out.
static const float KEPT_OF_GAMES = 0.125F;
// The policy's rate is as near to its best as these multiples of the evaluation's allow. Its
// weights are rounded to bytes, which would undo all that a low rate teaches.
static const double BEST_POLICY_RATE = 0.0004, LEAST_POLICY_FACTOR = 2, MOST_POLICY_FACTOR = 10;

typedef struct {
    const LearningPlan *plan;
    FILE *log;
    Net *net; // the last one exported, which the players use
    Trainer trainer;
    Model average; // its rows are the optimiser's base
    Inbox inbox;
    GameBatch games;
    Buffer drills;
    SampleList samples, drill_samples;
    Outcomes outcomes;
    double scale;
    int32_t first_scale;
    int64_t steps, drill_steps, positions; // of this run
    int64_t seconds_before;
} Learner;

static Path net_path(const LearningPlan *plan) {
    return path_format("%s/best.net", plan->folder);
}

// Each round has streams of its own, so a restart plays no game again.
static bool gather_games(Learner *learner, Error *error) {
    const LearningPlan *plan = learner->plan;
    const int64_t wanted = min64(plan->round, plan->positions - learner->positions);
    const SelfplayPlan selfplay = {
        .net = learner->net,
        .options = plan->options,
        .positions = wanted,
        .seed =
            (int64_t)random_stream((uint64_t)plan->seed, (uint64_t)learner->net->trained.positions)
                .state,
        .threads = plan->threads};
    game_batch_clear(&learner->games);
    if (!inbox_take(&learner->inbox, &learner->games, wanted, error) ||
        (!plan->only_files && !selfplay_fill(&selfplay, &learner->games, error)))
        return false;
    const DrillPlan drills = {plan->options.tables, learner->net,
                              llround(plan->drill_share * (double)learner->games.positions),
                              ~(uint64_t)selfplay.seed};
    buffer_clear(&learner->drills);
    drills_add(&learner->drills, &drills, learner->trainer.pool);
    return !(learner->games.bytes.failed || learner->drills.failed) || FAIL(error, "out of memory");
}

// Scores become expected results by the net's own scale. A curve fitted to this run's results would
// shift every target after a restart, so only the WDL model is fitted to them.
static bool make_samples(Learner *learner, Error *error) {
    const Bytes games = buffer_bytes(&learner->games.bytes);
    Outcomes *outcomes = &learner->outcomes;
    if (outcomes->total > MOST_OUTCOMES) outcomes_halve(outcomes);
    outcomes_add_games(outcomes, games);
    const Blend blend = learner->plan->blend;
    // Files that lie ready were not played by the later nets. Their scale would feed on itself.
    const int32_t players_scale =
        learner->plan->only_files ? learner->first_scale : learner->net->scale;
    return samples_of_games(&learner->samples, games, blend, players_scale, error) &&
           samples_of_games(&learner->drill_samples, buffer_bytes(&learner->drills), blend,
                            learner->net->scale, error);
}

// Drills have steps of their own, since they would thin out the batches of all the other weights.
static void train(Learner *learner, Batch all, bool are_drills) {
    const LearningPlan *plan = learner->plan;
    const int32_t batches =
        (int32_t)max64(1, (int64_t)all.count / (are_drills ? DRILL_BATCH : plan->batch));
    for (int32_t i = 0; i < batches; i++) {
        const size_t start = share_start(all.count, i, batches),
                     end = share_start(all.count, i + 1, batches);
        const int64_t number = are_drills ? ++learner->drill_steps : ++learner->steps;
        const double rate = plan->rate * trainer_warmth(number);
        trainer_learn(&learner->trainer, (Batch){all.list, all.first + start, .count = end - start},
                      (Step){number, (float)rate, .scope = are_drills ? ENDINGS_ONLY : WHOLE_NET});
    }
}

// The trainer's weights run ahead of the net, which follows them ever more slowly. Their lead is
// all that a restart loses.
static void settle(Learner *learner) {
    const int64_t reach = clamp64(learner->net->trained.positions / LEAD_SHARE,
                                  learner->games.positions, MOST_LEAD + learner->games.positions);
    optimiser_settle(&learner->trainer.optimiser, (float)learner->games.positions / (float)reach);
}

static bool export_net(Learner *learner, Error *error) {
    Net *net = model_quantise(&learner->average, error);
    if (!net) return false;
    learner->scale += SCALE_PACE * (model_fit_scale(&learner->average, &learner->samples, PROBES,
                                                    learner->scale) -
                                    learner->scale);
    net->scale = (int32_t)lround(learner->scale);
    net->wdl = learner->outcomes.total >= LEAST_OUTCOMES ? outcomes_fit_wdl(&learner->outcomes)
                                                         : learner->net->wdl;
    net->trained = (TrainingRecord){learner->net->trained.positions + learner->games.positions,
                                    learner->seconds_before + clock() / CLOCKS_PER_SEC};
    net_destroy(learner->net);
    learner->net = net;
    return net_save(net, net_path(learner->plan).text, error) && inbox_save(&learner->inbox, error);
}

static bool learn_round(Learner *learner, Error *error) {
    if (!make_samples(learner, error)) return false;
    const Batch probes = {learner->samples.items,
                          .count = (size_t)min64(PROBES, (int64_t)learner->samples.count / 8)};
    const Loss fresh = trainer_measure(&learner->trainer, &learner->average, probes);
    learner->positions += learner->games.positions;
    train(learner, (Batch){learner->drill_samples.items, .count = learner->drill_samples.count},
          true);
    train(learner,
          (Batch){probes.list, probes.count, .count = learner->samples.count - probes.count},
          false);
    const Loss after = trainer_measure(&learner->trainer, learner->trainer.model, probes);
    // Written so that a loss that is no number fails it too.
    if (!(after.results <= DIVERGED_LOSS * fresh.results &&
          after.moves <= DIVERGED_LOSS * fresh.moves))
        return FAIL(error, "the weights have diverged, and were not saved: try a lower --rate");
    settle(learner);
    if (!export_net(learner, error)) return false;
    train(learner, probes, false); // they have done their job
    fprintf(learner->log,
            "%" PRId64 " positions, %.3f CPU hours: fresh loss %.6f, of moves %.4f; scale %d\n",
            learner->net->trained.positions, (double)learner->net->trained.cpu_seconds / 3600,
            fresh.results, fresh.moves, learner->net->scale);
    fflush(learner->log);
    return true;
}

static void set_rates(WeightGroup *groups, const LearningPlan *plan) {
    groups[POLICY_GROUP].rate_factor =
        (float)fmin(fmax(BEST_POLICY_RATE / plan->rate, LEAST_POLICY_FACTOR), MOST_POLICY_FACTOR);
    groups[POINT_GROUP].kept = groups[RELATION_GROUP].kept = groups[PATTERN_GROUP].kept =
        KEPT_OF_GAMES;
    // At a high rate, games alone would wash out what the tables have taught.
    if (plan->options.tables->count && plan->rate > 0)
        groups[ENDING_GROUP].rate_factor = (float)(plan->ending_rate / plan->rate);
    else
        groups[ENDING_GROUP].kept = KEPT_OF_GAMES;
}

static bool open_learner(Learner *learner, Error *error) {
    const LearningPlan *plan = learner->plan;
    const Path kept = net_path(plan);
    learner->net = net_load(path_kind(kept.text) == NO_FILE ? plan->start : kept.text, error);
    if (!learner->net || !inbox_open(&learner->inbox, plan->folder, learner->log, error) ||
        !trainer_open(&learner->trainer, learner->net, plan->width, plan->threads,
                      (uint64_t)plan->seed, error))
        return false;
    Optimiser *optimiser = &learner->trainer.optimiser;
    optimiser_settle(optimiser, 1); // the random weights of new columns
    set_rates(optimiser->groups, plan);
    learner->average = *optimiser->model;
    learner->average.rows = optimiser->base;
    learner->scale = learner->first_scale = learner->net->scale;
    learner->seconds_before = learner->net->trained.cpu_seconds;
    return true;
}

static bool run_rounds(Learner *learner, Error *error) {
    while (learner->positions < learner->plan->positions && !interrupt_requested()) {
        if (!gather_games(learner, error)) return false;
        if (!learner->games.positions) return inbox_save(&learner->inbox, error);
        if (!learn_round(learner, error)) return false;
    }
    return true;
}

bool learn_run(const LearningPlan *plan, FILE *log, Error *error) {
    const Path lock_path = path_format("%s/learn.lock", plan->folder);
    FILE *lock = folder_make(plan->folder, error) ? file_open(lock_path.text, "a", error) : NULL;
    if (!lock) return false;
    Learner learner = {.plan = plan, .log = log};
    const bool done =
        (file_try_lock(lock) || FAIL(error, "%s: another run is learning there", plan->folder)) &&
        open_learner(&learner, error) && run_rounds(&learner, error);
    free(learner.samples.items);
    free(learner.drill_samples.items);
    buffer_destroy(&learner.drills);
    buffer_destroy(&learner.games.bytes);
    inbox_close(&learner.inbox);
    trainer_close(&learner.trainer);
    net_destroy(learner.net);
    fclose(lock);
    return done;
}
