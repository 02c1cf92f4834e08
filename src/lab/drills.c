#include "lab/drills.h"

#include "eval/evaluator.h"

// A position's chance to be taken is its miss over SURE_MISS. The floor keeps what is known in
// view.
static const double SURE_MISS = 0.4, LEAST_MISS = 0.02;
enum { MOST_DRAWS = 1000 }; // for one drill

typedef struct {
    const DrillPlan *plan;
    int32_t threads;
    Buffer games[MAX_THREADS];
} Work;

static bool draw_drill(const DrillPlan *plan, Random *random, ScoredGame *game) {
    const Position *position = &game->start;
    const double scale = plan->net->scale;
    if (!exact_sample(plan->tables, random, game) || position_in_check(position) ||
        features_input_bucket(position->points) != ENDING_BUCKET ||
        position_is_capture(position, game->moves[0].move))
        return false;
    const double miss = fabs(expected_points(evaluate_position(plan->net, position) / scale) -
                             expected_points(game->moves[0].score / scale));
    return random_fraction(random) * SURE_MISS < fmax(miss, LEAST_MISS);
}

static void draw_share(void *context, int32_t index) {
    Work *work = context;
    const DrillPlan *plan = work->plan;
    const uint64_t count = (uint64_t)plan->count;
    uint64_t left =
        share_start(count, index + 1, work->threads) - share_start(count, index, work->threads);
    Random random = random_stream(plan->seed, (uint64_t)index);
    ScoredGame game;
    for (uint64_t draws = MOST_DRAWS * left; left && draws; draws--) {
        if (!draw_drill(plan, &random, &game)) continue;
        scored_games_add(&work->games[index], &game);
        left--;
    }
}

void drills_add(Buffer *games, const DrillPlan *plan, Pool *pool) {
    Work work = {plan, .threads = pool_size(pool)};
    if (!plan->tables->count) return;
    pool_run(pool, draw_share, &work);
    for (Buffer *share = work.games; share < work.games + work.threads; share++) {
        if (share->length) buffer_add_bytes(games, share->bytes, share->length);
        games->failed |= share->failed;
        buffer_destroy(share);
    }
}
