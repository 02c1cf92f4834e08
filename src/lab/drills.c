#include "lab/drills.h"

#include "eval/evaluator.h"

// A position's chance to be taken is its miss over SURE_MISS. The floor keeps what is known in
// view.
static const double SURE_MISS = 0.4, LEAST_MISS = 0.02;
enum { MOST_DRAWS = 1000 }; // for one drill

typedef struct {
    const DrillPlan *plan;
    Tablebase **endings; // the tables of the ending's bucket
    size_t ending_count;
    int32_t threads;
    Buffer games[MAX_THREADS];
} Work;

static bool is_in_ending_bucket(const Tablebase *table) {
    Position storage;
    const Position *position = &storage;
    for (uint64_t number = 0; number < table->layout.size; number++)
        if (layout_position(&table->layout, number, &storage))
            return features_input_bucket(position->points) == ENDING_BUCKET;
    return false;
}

static bool draw_drill(const Work *work, Random *random, ScoredGame *game) {
    const DrillPlan *plan = work->plan;
    const Tablebase *table = exact_choose_table(work->endings, work->ending_count, random);
    const Position *position = &game->start;
    const double scale = plan->net->scale;
    if (!exact_sample(plan->tables, table, random, game) || position_in_check(position) ||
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
        if (!draw_drill(work, &random, &game)) continue;
        scored_games_add(&work->games[index], &game);
        left--;
    }
}

void drills_add(Buffer *games, const DrillPlan *plan, Pool *pool) {
    const Tablebases *tables = plan->tables;
    if (!tables->count) return;
    Work work = {plan, calloc(tables->count, sizeof(Tablebase *)), .threads = pool_size(pool)};
    games->failed |= !work.endings;
    for (size_t i = 0; work.endings && i < tables->count; i++)
        if (is_in_ending_bucket(tables->tables[i]))
            work.endings[work.ending_count++] = tables->tables[i];
    if (work.ending_count) pool_run(pool, draw_share, &work);
    free(work.endings);
    for (Buffer *share = work.games; share < work.games + work.threads; share++) {
        if (share->length) buffer_add_bytes(games, share->bytes, share->length);
        games->failed |= share->failed;
        buffer_destroy(share);
    }
}
