#include "lab/train.h"

#include "base/file.h"
#include "base/progress.h"
#include "lab/trainer.h"

#include <inttypes.h>
#include <string.h>

// The plan's fingerprint (8), the epochs done (8), then the optimiser's state in the machine's
// floats. Each version has added a group of weights. One that is missing starts afresh, but the
// ending starts as the middle game.
static const Format CHECKPOINT_FORMAT = {"ChuheCkp", "checkpoint", 4};

typedef struct {
    const TrainingPlan *plan;
    FILE *log;
    Samples samples;
    Trainer trainer;
    uint64_t fingerprint;
    Path checkpoint;
} Run;

static Loss held_out_loss(Run *run) {
    const SampleList *list = &run->samples.held_out;
    return trainer_measure(&run->trainer, run->trainer.model,
                           (Batch){list->items, .count = list->count});
}

// The learning rate schedule: a short warm-up, then linear decay to zero.
static double rate_at(double done) {
    return fmin(done * 50, 1) * (1 - done);
}

// Weight decay weakens as the data grows, so that the starting net counts for less.
static double decay_for(const TrainingPlan *plan, size_t positions) {
    return plan->decay * fmin(1e7 / (double)positions, 4);
}

// Each epoch cuts the shuffled samples at other places, takes the batches in another order, and
// learns from other moves.
static double run_epoch(Run *run, int32_t epoch, int32_t first_epoch, Progress *progress) {
    const TrainingPlan *plan = run->plan;
    const SampleList *all = &run->samples.training;
    const size_t size = (size_t)min64(plan->batch, (int64_t)all->count),
                 batches = all->count / size;
    Random random = random_stream((uint64_t)plan->seed, (uint64_t)epoch + 1);
    const size_t offset = random_next(&random) % (all->count % size + 1),
                 first = random_next(&random) % batches;
    const size_t large_prime = 2147483647;
    double loss = 0;
    for (size_t i = 0; i < batches; i++) {
        const double epochs_done = epoch + ((double)i + 0.5) / (double)batches;
        const Step step = {(int64_t)((size_t)epoch * batches + i + 1),
                           (float)(plan->rate * rate_at(epochs_done / plan->epochs)),
                           .decay = (float)decay_for(plan, all->count)};
        const Batch batch = {all->items, offset + (first + i * large_prime) % batches * size, size,
                             .turn = (size_t)epoch % SAMPLES_PER_MOVE};
        loss += trainer_learn(&run->trainer, batch, step).results;
        progress_show(progress, (epochs_done - first_epoch) / (plan->epochs - first_epoch),
                      "epoch %d, loss %.6f", epoch + 1, loss / (double)(i + 1));
    }
    progress_hide(progress);
    return loss / (double)batches;
}

static bool save_checkpoint(const Run *run, int32_t epochs_done, Error *error) {
    Buffer file = {0};
    envelope_begin(&file, &CHECKPOINT_FORMAT);
    bytes_add(&file, run->fingerprint, 8);
    bytes_add(&file, (uint64_t)epochs_done, 8);
    buffer_add_bytes(&file, run->trainer.optimiser.state, run->trainer.optimiser.state_size);
    envelope_finish(&file);
    const bool saved = file_replace(run->checkpoint.text, &file, error);
    buffer_destroy(&file);
    return saved;
}

static bool restore(Run *run, Bytes file, int32_t *epochs_done, Error *error) {
    Optimiser *optimiser = &run->trainer.optimiser;
    Bytes content;
    if (!envelope_open(file, &CHECKPOINT_FORMAT, &content, error)) return false;
    const uint32_t version = envelope_version(file);
    const WeightGroup *groups = optimiser->groups;
    const bool is_old = version < CHECKPOINT_FORMAT.version;
    const size_t size =
        is_old ? (size_t)(groups[RELATION_GROUP + version].state - optimiser->state) * sizeof(float)
               : optimiser->state_size;
    if (content.size != 16 + size || bytes_take(&content.start, 8) != run->fingerprint)
        return FAIL(error, "it is from other data or flags: remove it to start afresh");
    *epochs_done = (int32_t)clamp64((int64_t)bytes_take(&content.start, 8), 0, run->plan->epochs);
    memcpy(optimiser->state, content.start, size);
    if (is_old)
        memcpy(groups[ENDING_GROUP].state, groups[POINT_GROUP].state,
               (size_t)(groups[RELATION_GROUP].state - groups[POINT_GROUP].state) * sizeof(float));
    optimiser_compose(optimiser);
    return true;
}

static bool load_checkpoint(Run *run, int32_t *epochs_done, Error *error) {
    const char *path = run->checkpoint.text;
    Bytes file;
    if (path_kind(path) == NO_FILE) return true;
    if (!file_map(path, &file, error)) return false;
    const bool restored = restore(run, file, epochs_done, error);
    file_unmap(&file);
    return restored || FAIL_IN(error, "%s", path);
}

static uint64_t fingerprint_of(const Run *run, const Net *start) {
    const TrainingPlan *plan = run->plan;
    const double settings[] = {(double)run->trainer.model->width,
                               start ? start->id : 0,
                               plan->epochs,
                               plan->batch,
                               plan->rate,
                               plan->decay,
                               plan->blend.lambda,
                               plan->blend.result_weight,
                               (double)plan->seed};
    return run->samples.fingerprint ^ bytes_checksum(settings, sizeof settings);
}

static bool run_epochs(Run *run, Error *error) {
    const Samples *samples = &run->samples;
    const int32_t epochs = run->plan->epochs;
    int32_t first = 0;
    Loss held_out = held_out_loss(run);
    if (!load_checkpoint(run, &first, error)) return false;
    fprintf(run->log,
            "%" PRIu64 " positions, %zu to learn from; %.0f of score to a logit; held-out loss "
            "%.6f, of moves %.4f\n",
            samples->positions, samples->training.count, samples->score_per_logit, held_out.results,
            held_out.moves);
    Progress progress = progress_start();
    for (int32_t epoch = first; epoch < epochs; epoch++) {
        const int64_t started = clock_micros();
        const double loss = run_epoch(run, epoch, first, &progress);
        const double speed =
            (double)samples->training.count * 1e6 / (double)(clock_micros() - started + 1);
        held_out = held_out_loss(run);
        fprintf(
            run->log,
            "epoch %d: loss %.6f, held out %.6f, of moves %.4f, %.0f positions a second, %s left\n",
            epoch + 1, loss, held_out.results, held_out.moves, speed,
            progress_time_left(&progress, (double)(epoch + 1 - first) / (epochs - first)).text);
        fflush(run->log);
        if (!save_checkpoint(run, epoch + 1, error)) return false;
    }
    return true;
}

static bool save_net(const Run *run, const Net *start, Error *error) {
    RoundingError rounding;
    Net *net = model_export(run->trainer.model, &run->samples, &rounding, error);
    if (!net) return false;
    if (start) net->trained = start->trained;
    net->trained.positions += (int64_t)run->samples.positions;
    const bool saved = net_save(net, run->plan->output, error);
    if (saved) {
        path_remove(run->checkpoint.text);
        fprintf(run->log,
                "%s: width %zu, scale %d; rounding moves a score by %.2f cp on average and %.2f at "
                "most, and the loss of moves by %.4f\n",
                run->plan->output, net->width, net->scale, rounding.mean / SCORE_PER_CP,
                rounding.worst / SCORE_PER_CP, rounding.moves);
    }
    net_destroy(net);
    return saved;
}

bool train_check_output(const char *path, Error *error) {
    Bytes file;
    if (path_kind(path) != PLAIN_FILE) return true;
    if (!file_map(path, &file, error)) return false;
    const bool is_replaceable = !file.size || net_has_magic(file);
    file_unmap(&file);
    return is_replaceable || FAIL(error, "%s: it exists, and is not a net", path);
}

bool train_run(const TrainingPlan *plan, FILE *log, Error *error) {
    Run run = {plan, log, .checkpoint = path_format("%s.checkpoint", plan->output)};
    Net *start = plan->from_scratch ? NULL : net_load(plan->start, error);
    bool done =
        (start || plan->from_scratch) && train_check_output(plan->output, error) &&
        samples_load(&run.samples, plan->data_paths, plan->data_count, plan->blend, 0, error) &&
        trainer_open(&run.trainer, start, plan->width, plan->threads, (uint64_t)plan->seed, error);
    if (done) {
        run.fingerprint = fingerprint_of(&run, start);
        done = run_epochs(&run, error) && save_net(&run, start, error);
    }
    trainer_close(&run.trainer);
    samples_destroy(&run.samples);
    net_destroy(start);
    return done;
}
