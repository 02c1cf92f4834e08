// The bias of weak play lies in what many positions share, and tactics lie in what is rare. A high
// rate learns both, and a low one only the first. So passes over the games at a high rate are
// followed by one back to the start's own values at a low rate.
#include "lab/refine.h"

#include "base/progress.h"
#include "lab/trainer.h"

#include <string.h>

enum {
    RETURN_STEPS = 800,
    RETURN_BATCHES = 16, // so many of its batches make one of the games
};

static const double RETURN_RATE = 0.008; // of the rate for the games
// The largest surprises are combinations that no net of this shape sees, and would drown the rest.
static const double MOST_SURPRISE = 0.1 * UINT16_MAX;

typedef struct {
    double falling; // the share of the steps in which the rate falls to zero
    struct {
        float rate, shared;
    } factors[WEIGHT_GROUPS];
} Rates;

// What inputs share is known well already, so from games it would take on mostly noise and bias.
static const Rates GAME_RATES = {0.7,
                                 {[POINT_GROUP] = {2, 0},
                                  [RELATION_GROUP] = {1, 0.15F},
                                  [PATTERN_GROUP] = {0.6F, 0.15F},
                                  [POLICY_GROUP] = {4, 0},
                                  [ENDING_GROUP] = {0.3F, 1}}};
static const Rates RETURN_RATES = {0.3,
                                   {[POINT_GROUP] = {1, 1},
                                    [RELATION_GROUP] = {1, 1},
                                    [PATTERN_GROUP] = {2, 1},
                                    [ENDING_GROUP] = {1, 1}}};

typedef struct {
    SampleList list;
    size_t batch, batches; // in an epoch
    double rate;
    const Rates *rates;
    Scope scope;
} Pass;

typedef struct {
    const Model *model;
    const SampleList *list;
    double trust;
    int32_t threads;
} Tempering;

static void temper_share(void *context, int32_t index) {
    const Tempering *work = context;
    const size_t end = share_start(work->list->count, index + 1, work->threads);
    for (size_t i = share_start(work->list->count, index, work->threads); i < end; i++) {
        Sample *sample = &work->list->items[i];
        const double own = UINT16_MAX * model_expect(work->model, sample);
        const double surprise = MOST_SURPRISE * tanh((sample->target - own) / MOST_SURPRISE);
        sample->target = (uint16_t)lround(own + work->trust * surprise);
    }
}

static void temper(const Trainer *trainer, const SampleList *list, double trust) {
    pool_run(trainer->pool, temper_share,
             &(Tempering){trainer->model, list, trust, pool_size(trainer->pool)});
}

static Pass pass_over(SampleList list, size_t batch, double rate, const Rates *rates, Scope scope) {
    const size_t size = (size_t)min64((int64_t)batch, (int64_t)list.count);
    return (Pass){list, size, list.count / size, rate, rates, scope};
}

// Every other epoch goes backwards, so that all samples count about the same as the rate falls.
static Batch batch_of_step(const Pass *pass, size_t step) {
    const size_t epoch = step / pass->batches, place = step % pass->batches;
    return (Batch){pass->list.items, (epoch % 2 ? pass->batches - 1 - place : place) * pass->batch,
                   pass->batch, .turn = epoch % SAMPLES_PER_MOVE};
}

static void run_pass(Trainer *trainer, const Pass *pass, size_t steps) {
    Progress progress = progress_start();
    for (int32_t i = 0; i < WEIGHT_GROUPS; i++) {
        trainer->optimiser.groups[i].rate_factor = pass->rates->factors[i].rate;
        trainer->optimiser.groups[i].shared_factor = pass->rates->factors[i].shared;
    }
    for (size_t i = 0; i < steps; i++) {
        const double done = (double)i / (double)steps,
                     rate = pass->rate *
                            fmin(trainer_warmth((int64_t)i + 1), (1 - done) / pass->rates->falling);
        trainer_learn(trainer, batch_of_step(pass, i),
                      (Step){(int64_t)i + 1, .rate = (float)rate, .scope = pass->scope});
        progress_show(&progress, done, "step %zu of %zu", i + 1, steps);
    }
    progress_hide(&progress);
}

static void report(Trainer *trainer, const SampleList *held_out, const char *when, FILE *log) {
    const Loss loss = trainer_measure(trainer, trainer->model,
                                      (Batch){held_out->items, .count = held_out->count});
    fprintf(log, "%s: held-out loss %.6f, of moves %.4f\n", when, loss.results, loss.moves);
    fflush(log);
}

// A target is a search over the start's own values, so it shows only a part of what they miss. That
// does not hold for the policy, nor for the small endings, which the tables have taught.
static void stretch(Optimiser *optimiser, double factor) {
    const int32_t groups[] = {POINT_GROUP, RELATION_GROUP, PATTERN_GROUP};
    for (int32_t i = 0; i < COUNT_OF(groups); i++)
        optimiser_scale_parts(&optimiser->groups[groups[i]], (float)factor);
    optimiser_compose(optimiser);
}

static bool run_passes(Trainer *trainer, const RefiningPlan *refining, const Samples *samples,
                       FILE *log, Error *error) {
    const TrainingPlan *plan = &refining->training;
    const SampleList *all = &samples->training;
    const size_t batch = (size_t)plan->batch, small = (batch - 1) / RETURN_BATCHES + 1,
                 count = (size_t)min64((int64_t)(small * RETURN_STEPS), (int64_t)all->count);
    const SampleList anchors = {malloc(count * sizeof(Sample)), count, count};
    if (!anchors.items) return FAIL(error, "out of memory");
    memcpy(anchors.items, all->items, count * sizeof(Sample));
    temper(trainer, &anchors, 0);
    temper(trainer, all, refining->trust);
    report(trainer, &samples->held_out, "at the start", log);
    // A net without a policy has been given a random one.
    if (refining->keeps_policy) optimiser_scale_parts(&trainer->optimiser.groups[POLICY_GROUP], 0);
    const Pass games = pass_over(*all, batch, plan->rate, &GAME_RATES,
                                 refining->keeps_policy ? EVALUATION_ONLY : WHOLE_NET),
               back = pass_over(anchors, small, RETURN_RATE * plan->rate, &RETURN_RATES,
                                EVALUATION_ONLY);
    run_pass(trainer, &games, (size_t)plan->epochs * games.batches);
    report(trainer, &samples->held_out, "after the games", log);
    optimiser_forget_moments(&trainer->optimiser);
    run_pass(trainer, &back, RETURN_STEPS);
    report(trainer, &samples->held_out, "without their bias", log);
    stretch(&trainer->optimiser, refining->stretch);
    free(anchors.items);
    return true;
}

// The scale, the WDL model and the record of training are those of better games, and stay.
static bool save_net(const Model *model, const Net *start, const char *path, Error *error) {
    Net *net = model_quantise(model, error);
    if (!net) return false;
    net->scale = start->scale;
    net->wdl = start->wdl;
    net->trained = start->trained;
    const bool saved = net_save(net, path, error);
    net_destroy(net);
    return saved;
}

bool refine_run(const RefiningPlan *refining, FILE *log, Error *error) {
    const TrainingPlan *plan = &refining->training;
    Samples samples = {.positions = 0};
    Trainer trainer = {0};
    Net *start = net_load(plan->start, error);
    const bool done =
        start && train_check_output(plan->output, error) &&
        samples_load(&samples, plan->data_paths, plan->data_count, plan->blend, start->scale,
                     error) &&
        trainer_open(&trainer, start, 0, plan->threads, (uint64_t)plan->seed, error) &&
        run_passes(&trainer, refining, &samples, log, error) &&
        save_net(trainer.model, start, plan->output, error);
    trainer_close(&trainer);
    samples_destroy(&samples);
    net_destroy(start);
    return done;
}
