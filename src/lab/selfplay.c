#include "lab/selfplay.h"

#include "base/file.h"
#include "base/interrupt.h"
#include "base/jobs.h"
#include "base/progress.h"

#include <inttypes.h>

typedef struct {
    const SelfplayPlan *plan;
    FILE *file; // the games go here, or
    GameBatch *batch;
    Progress progress;
    int64_t positions, positions_before, games, finished, draws;
    uint64_t next_stream;
} Run;

typedef struct {
    Random random;
    ScoredGame game;
} GameJob;

static void count_game(void *context, const ScoredGame *game, uint64_t checksum) {
    Run *run = context;
    (void)checksum;
    run->positions += game->length;
    run->games++;
    run->finished += game->result != UNDECIDED;
    run->draws += game->result == DRAWN;
}

static bool resume(Run *run, Error *error) {
    const char *path = run->plan->path;
    if (!file_try_lock(run->file)) return FAIL(error, "%s: another run is writing to it", path);
    Bytes earlier;
    size_t whole = 0;
    if (!file_map(path, &earlier, error)) return false;
    const bool readable =
        scored_games_read(earlier, count_game, run, &whole, error) || FAIL_IN(error, "%s", path);
    file_unmap(&earlier);
    run->positions_before = run->positions;
    run->next_stream = (uint64_t)run->games << 32; // apart from the streams of every earlier run
    return readable && file_cut(run->file, whole, path, error);
}

static bool open_worker(void *context, void *rollout, Error *error) {
    const SelfplayPlan *plan = ((Run *)context)->plan;
    return rollout_open(rollout, &plan->options, plan->net, error);
}

static void close_worker(void *rollout) {
    rollout_close(rollout);
}

static bool claim_game(void *context, void *job) {
    Run *run = context;
    ((GameJob *)job)->random = random_stream((uint64_t)run->plan->seed, run->next_stream++);
    return run->positions < run->plan->positions && !interrupt_requested();
}

static bool play_game(void *context, void *rollout, void *slot, Error *error) {
    GameJob *job = slot;
    (void)context;
    return rollout_play(rollout, job->random, &job->game, error);
}

static bool append_game(const Run *run, const ScoredGame *game, Error *error) {
    Buffer bytes = {0};
    scored_games_add(&bytes, game);
    const bool appended = file_append(run->file, &bytes, run->plan->path, error);
    buffer_destroy(&bytes);
    return appended;
}

static bool save_game(void *context, void *job, Error *error) {
    Run *run = context;
    const ScoredGame *game = &((GameJob *)job)->game;
    count_game(run, game, 0);
    progress_show(&run->progress,
                  (double)(run->positions - run->positions_before) /
                      (double)(run->plan->positions - run->positions_before),
                  "%" PRId64 " positions", run->positions);
    if (!run->batch) return append_game(run, game, error);
    game_batch_add(run->batch, game);
    return !run->batch->bytes.failed || FAIL(error, "out of memory");
}

static const JobType GAMES = {sizeof(Rollout), sizeof(GameJob), open_worker,         close_worker,
                              claim_game,      play_game,       .hand_in = save_game};

bool selfplay_run(const SelfplayPlan *plan, FILE *log, Error *error) {
    Run run = {plan, file_open(plan->path, "a", error), .progress = progress_start()};
    if (!run.file) return false;
    const bool done = resume(&run, error) && jobs_run(&GAMES, &run, plan->threads, error);
    fclose(run.file);
    progress_hide(&run.progress);
    if (done)
        fprintf(log,
                "%s: %" PRId64 " positions in %" PRId64 " games, %" PRId64 "%% drawn; %" PRId64
                " positions a second\n",
                plan->path, run.positions, run.games, 100 * run.draws / max64(1, run.finished),
                (run.positions - run.positions_before) * 1000 /
                    max64(1, clock_millis() - run.progress.started));
    return done;
}

bool selfplay_fill(const SelfplayPlan *plan, GameBatch *batch, Error *error) {
    Run run = {plan, .batch = batch, .progress = progress_start()};
    run.positions = run.positions_before = batch->positions;
    const bool done = jobs_run(&GAMES, &run, plan->threads, error);
    progress_hide(&run.progress);
    return done;
}
