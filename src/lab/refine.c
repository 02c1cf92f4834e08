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
    size_t batch, steps;
    double rate;
    const Rates *rates;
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

// Every other epoch goes backwards, so that all samples count about the same as the rate falls.
static Batch batch_of_step(const Pass *pass, size_t step) {
    const size_t size = (size_t)min64((int64_t)pass->batch, (int64_t)pass->list.count),
                 batches = pass->list.count / size, epoch = step / batches, place = step % batches;
    return (Batch){pass->list.items, (epoch % 2 ? batches - 1 - place : place) * size, size,
                   .turn = epoch % SAMPLES_PER_MOVE};
}

static void run_pass(Trainer *trainer, const Pass *pass) {
    Progress progress = progress_start();
    for (int32_t i = 0; i < WEIGHT_GROUPS; i++) {
        trainer->optimiser.groups[i].rate_factor = pass->rates->factors[i].rate;
        trainer->optimiser.groups[i].shared_factor = pass->rates->factors[i].shared;
    }
    for (size_t i = 0; i < pass->steps; i++) {
        const double done = (double)i / (double)pass->steps,
                     rate = pass->rate *
                            fmin(trainer_warmth((int64_t)i + 1), (1 - done) / pass->rates->falling);
        trainer_learn(trainer, batch_of_step(pass, i), (Step){(int64_t)i + 1, .rate = (float)rate});
        progress_show(&progress, done, "step %zu of %zu", i + 1, pass->steps);
    }
    progress_hide(&progress);
}

static void report(Trainer *trainer, const SampleList *held_out, const char *when, FILE *log) {
    const Loss loss = trainer_measure(trainer, trainer->model,
                                      (Batch){held_out->items, .count = held_out->count});
    fprintf(log, "%s: held-out loss %.6f, of moves %.4f\n", when, loss.results, loss.moves);
    fflush(log);
}

static bool run_passes(Trainer *trainer, const TrainingPlan *plan, double trust,
                       const Samples *samples, FILE *log, Error *error) {
    const SampleList *all = &samples->training;
    const size_t batch = (size_t)plan->batch, small = (batch - 1) / RETURN_BATCHES + 1,
                 count = (size_t)min64((int64_t)(small * RETURN_STEPS), (int64_t)all->count);
    const SampleList anchors = {malloc(count * sizeof(Sample)), count, count};
    if (!anchors.items) return FAIL(error, "out of memory");
    memcpy(anchors.items, all->items, count * sizeof(Sample));
    temper(trainer, &anchors, 0);
    temper(trainer, all, trust);
    report(trainer, &samples->held_out, "at the start", log);
    const size_t steps = (size_t)(plan->epochs * max64(1, (int64_t)(all->count / batch)));
    run_pass(trainer, &(Pass){*all, batch, steps, plan->rate, &GAME_RATES});
    report(trainer, &samples->held_out, "after the games", log);
    optimiser_forget_moments(&trainer->optimiser);
    run_pass(trainer,
             &(Pass){anchors, small, RETURN_STEPS, RETURN_RATE * plan->rate, &RETURN_RATES});
    report(trainer, &samples->held_out, "without their bias", log);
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

bool refine_run(const TrainingPlan *plan, double trust, FILE *log, Error *error) {
    Samples samples = {.positions = 0};
    Trainer trainer = {0};
    Net *start = net_load(plan->start, error);
    const bool done =
        start && train_check_output(plan->output, error) &&
        samples_load(&samples, plan->data_paths, plan->data_count, plan->blend, start->scale,
                     error) &&
        trainer_open(&trainer, start, 0, plan->threads, (uint64_t)plan->seed, error) &&
        run_passes(&trainer, plan, trust, &samples, log, error) &&
        save_net(trainer.model, start, plan->output, error);
    trainer_close(&trainer);
    samples_destroy(&samples);
    net_destroy(start);
    return done;
}
