#include "lab/trainer.h"

#include "base/memory.h"

enum { SCRATCH_WIDTH = 128 };

typedef struct {
    Trainer *trainer;
    const Model *model;
    Batch batch;
    const Step *step; // NULL if the loss is only measured
    Loss losses[MAX_THREADS];
} Work;

bool trainer_open(Trainer *trainer, const Net *start, int32_t width, int32_t threads, uint64_t seed,
                  Error *error) {
    *trainer = (Trainer){.pool = pool_create(threads, error)};
    if (!trainer->pool) return false;
    const size_t kept = start ? start->width : 0, columns = width   ? (size_t)width
                                                            : start ? kept
                                                                    : SCRATCH_WIDTH;
    if (columns % WIDTH_STEP || columns < kept)
        return FAIL(error, "the width must be a multiple of %d, and no less than that of the start",
                    WIDTH_STEP);
    trainer->model = model_create(columns);
    if (trainer->model && start) model_import(trainer->model, start);
    bool made = trainer->model &&
                optimiser_init(&trainer->optimiser, trainer->model, kept, random_stream(seed, 0));
    for (int32_t i = 0; i < threads; i++) {
        trainer->gradients[i] = model_allocate_floats(net_weight_count(columns));
        made &= trainer->gradients[i] != NULL;
    }
    return made || FAIL(error, "out of memory");
}

void trainer_close(Trainer *trainer) {
    for (int32_t i = 0; i < MAX_THREADS; i++) memory_free_aligned(trainer->gradients[i]);
    optimiser_destroy(&trainer->optimiser);
    model_destroy(trainer->model);
    pool_destroy(trainer->pool);
}

static void run_share(void *context, int32_t index) {
    Work *work = context;
    const Batch *batch = &work->batch;
    const int32_t threads = pool_size(work->trainer->pool);
    const size_t first = batch->first + share_start(batch->count, index, threads),
                 end = batch->first + share_start(batch->count, index + 1, threads);
    float *gradient = work->step ? work->trainer->gradients[index] : NULL;
    Loss loss = {model_learn_results(work->model, batch->list + first, end - first, gradient), 0};
    const bool has_moves = !work->step || work->step->scope == WHOLE_NET;
    for (size_t i = first; has_moves && i < end; i++)
        if (i % SAMPLES_PER_MOVE == batch->turn)
            loss.moves +=
                SAMPLES_PER_MOVE * model_learn_moves(work->model, batch->list + i, 1, gradient);
    work->losses[index] = loss;
}

static void step_share(void *context, int32_t index) {
    const Work *work = context;
    Trainer *trainer = work->trainer;
    optimiser_step(&trainer->optimiser, work->step, trainer->gradients, index,
                   pool_size(trainer->pool));
}

static Loss run_batch(Trainer *trainer, const Model *model, Batch batch, const Step *step) {
    Work work = {trainer, model, batch, .step = step};
    Loss loss = {0, 0};
    if (!batch.count) return loss;
    pool_run(trainer->pool, run_share, &work);
    if (step) pool_run(trainer->pool, step_share, &work);
    for (int32_t i = 0; i < pool_size(trainer->pool); i++) {
        loss.results += work.losses[i].results / (double)batch.count;
        loss.moves += work.losses[i].moves / (double)batch.count;
    }
    return loss;
}

Loss trainer_measure(Trainer *trainer, const Model *model, Batch batch) {
    return run_batch(trainer, model, batch, NULL);
}

Loss trainer_learn(Trainer *trainer, Batch batch, Step step) {
    return run_batch(trainer, trainer->model, batch, &step);
}
