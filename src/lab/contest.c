#include "lab/contest.h"

#include "base/jobs.h"
#include "base/progress.h"
#include "rules/adjudication.h"

#include <inttypes.h>

enum { CLOCK_TT_MEGABYTES = 16 };

static const AdjudicationRule ADJUDICATION = {
    .win_score = 900, .win_plies = 4, .draw_score = 20, .draw_plies = 12, .draw_from = 50};

typedef struct {
    Player players[2];
    Game game;
} PairWorker;

typedef struct {
    const ContestPlan *plan;
    Pentanomial *pairs;
    int64_t next;
    Progress progress;
} Contest;

static bool open_worker(void *context, void *state, Error *error) {
    const ContestPlan *plan = ((Contest *)context)->plan;
    PairWorker *worker = state;
    for (int32_t i = 0; i < 2; i++) {
        Player *player = &worker->players[i];
        if (!player_open(player, plan->nets[i], plan->nodes, error) ||
            (plan->control_count &&
             !searcher_resize_tt(player->searcher, megabytes(CLOCK_TT_MEGABYTES), error)))
            return false;
        player->request.options.nodes_per_milli = plan->nodes_per_milli;
        if (plan->cuts_iterations) player->overshoot = 1;
    }
    return true;
}

static void close_worker(void *state) {
    PairWorker *worker = state;
    player_close(&worker->players[0]);
    player_close(&worker->players[1]);
    game_destroy(&worker->game);
}

static bool claim_pair(void *context, void *job) {
    Contest *contest = context;
    const ContestPlan *plan = contest->plan;
    GamePair *pair = job;
    if (contest->next >= plan->pairs) return false;
    *pair = (GamePair){contest->next, random_stream((uint64_t)plan->seed, (uint64_t)contest->next),
                       .params = {DEFAULT_PARAMS, DEFAULT_PARAMS}};
    if (plan->before_pair) plan->before_pair(plan->context, pair);
    contest->next++;
    return true;
}

static bool play_game(Game *game, Player *const players[SIDES], TimeControl control, Result *result,
                      Error *error) {
    Adjudicator adjudicator = {0};
    GameClock clocks[SIDES] = {game_clock_start(control), game_clock_start(control)};
    for (*result = UNDECIDED; *result == UNDECIDED;) {
        const Side side = game->position.side;
        Player *player = players[side];
        Report report;
        if (!control.base) {
            report = player_search(player, game, player->nodes);
        } else if (!player_search_timed(player, game, &clocks[side], &report)) {
            *result = result_win_for(side_other(side));
            break;
        }
        if (!game_play(game, report_best_move(&report), error)) return false;
        *result = judge_game(game, &player->request.options.rules).result;
        if (*result == UNDECIDED)
            *result = adjudicator_update(&adjudicator, &ADJUDICATION, game, &report.score);
    }
    return true;
}

static bool play_pair(void *context, void *state, void *job, Error *error) {
    PairWorker *worker = state;
    GamePair *pair = job;
    const ContestPlan *plan = ((Contest *)context)->plan;
    for (int32_t i = 0; i < 2; i++) worker->players[i].request.options.params = pair->params[i];
    if (!start_choose(&worker->game, EVEN_START, plan->openings,
                      &worker->players[random_below(&pair->random, 2)], &pair->random, error))
        return false;
    const Position start = worker->game.position;
    const TimeControl control = plan->controls[pair->number % max32(1, plan->control_count)];
    for (Side side = RED; side <= BLACK; side++) {
        Player *const players[SIDES] = {&worker->players[side], &worker->players[side_other(side)]};
        Result result = UNDECIDED;
        searcher_clear(players[RED]->searcher);
        searcher_clear(players[BLACK]->searcher);
        game_start(&worker->game, &start);
        if (!play_game(&worker->game, players, control, &result, error)) return false;
        pair->half_points += result_half_points(result, side);
    }
    return true;
}

static bool count_pair(void *context, void *job, Error *error) {
    Contest *contest = context;
    const ContestPlan *plan = contest->plan;
    const GamePair *pair = job;
    contest->pairs->counts[pair->half_points]++;
    progress_show(&contest->progress,
                  (double)pairs_total(contest->pairs) / (double)(plan->pairs - plan->first_pair),
                  "%" PRId64 " pairs, Elo %+.0f", pair->number + 1,
                  elo_estimate(contest->pairs).elo);
    return !plan->after_pair || plan->after_pair(plan->context, pair, error);
}

bool contest_run(const ContestPlan *plan, Pentanomial *pairs, Error *error) {
    static const JobType PAIRS = {sizeof(PairWorker),   sizeof(GamePair), open_worker,
                                  close_worker,         claim_pair,       play_pair,
                                  .hand_in = count_pair};
    Contest contest = {plan, pairs, plan->first_pair, progress_start()};
    *pairs = (Pentanomial){{0}};
    const bool done = jobs_run(&PAIRS, &contest, plan->threads, error);
    progress_hide(&contest.progress);
    return done;
}
