#include "lab/rollout.h"

#include "lab/exact.h"
#include "rules/adjudication.h"

enum {
    FINISHED_EVERY = 24, // these games show how a win is converted, and what a score is worth
    CUT_PLIES = 44,      // longer games would spend most of their time in endings
};

// The other games stop with no result once they have little more to teach.
static const AdjudicationRule CUT_OFF = {
    .win_score = 550, .win_plies = 4, .draw_score = 20, .draw_plies = 12, .draw_from = 20};

typedef struct {
    Rollout *rollout;
    Random *random;
    bool is_finished; // by the judge or the tables
    ScoredGame record;
    bool was_retried[MAX_STORED_PLIES];
    Adjudicator adjudicator;
    Position fork; // after one of the mistakes, each as likely
    int32_t mistakes;
} Playout;

bool rollout_open(Rollout *rollout, const SelfplayOptions *options, const Net *net, Error *error) {
    *rollout = (Rollout){.options = options};
    return player_open(&rollout->player, net, options->nodes, error);
}

void rollout_close(Rollout *rollout) {
    player_close(&rollout->player);
    game_destroy(&rollout->game);
    buffer_destroy(&rollout->games.bytes);
}

// Whether the last move was clearly worse than its own search said, and may still be taken back.
static bool shows_mistake(const Playout *playout, Score score) {
    const Rollout *rollout = playout->rollout;
    const int32_t last = playout->record.length - 1;
    const double scale = rollout->player.request.net->scale;
    return last >= 0 && !playout->was_retried[last] &&
           expected_points(score / scale) -
                   expected_points(-playout->record.moves[last].score / scale) >
               rollout->options->mistake;
}

// The position after the mistake is kept as a game of one ply. Without it the net would never see
// the tactics that it misses.
static void take_back(Playout *playout, ScoredMove refutation) {
    Game *game = &playout->rollout->game;
    ScoredGame branch;
    scored_game_begin(&branch, &game->position);
    branch.moves[branch.length++] = refutation;
    game_batch_add(&playout->rollout->games, &branch);
    if (abs(refutation.score) < VARIED_LEAD &&
        random_below(playout->random, ++playout->mistakes) == 0)
        playout->fork = game->position;
    game_undo(game);
    playout->was_retried[--playout->record.length] = true;
}

static bool ends_in_tables(Playout *playout) {
    Rollout *rollout = playout->rollout;
    ScoredGame *record = &playout->record;
    Result result = UNDECIDED;
    if (!exact_score(rollout->options->tables, &rollout->game.position,
                     &record->moves[record->length], &result))
        return false;
    record->length++;
    if (playout->is_finished) record->result = result;
    return true;
}

static bool is_cut_off(Playout *playout, Score score) {
    const Game *game = &playout->rollout->game;
    return !playout->is_finished &&
           (adjudicator_update(&playout->adjudicator, &CUT_OFF, game, &score) != UNDECIDED ||
            game->length >= CUT_PLIES);
}

// The judge has the rules that the search knows, its no-capture limit among them.
static bool play_game(Playout *playout, Error *error) {
    Rollout *rollout = playout->rollout;
    const SelfplayOptions *options = rollout->options;
    Game *game = &rollout->game;
    ScoredGame *record = &playout->record;
    scored_game_begin(record, &game->position);
    for (int64_t nodes = options->nodes; record->length < MAX_STORED_PLIES;) {
        const Result result = judge_game(game, &rollout->player.request.options.rules).result;
        // Results of only those games that end early would make scores seem surer than they are.
        if (playout->is_finished) record->result = result;
        if (result != UNDECIDED || ends_in_tables(playout)) break;
        const Report report = player_search(&rollout->player, game, nodes);
        const ScoredMove best = {report_best_move(&report), (int16_t)report.score};
        const bool retries = shows_mistake(playout, report.score);
        nodes = options->nodes * (retries ? options->deep_factor : 1);
        if (retries) {
            take_back(playout, best);
            continue;
        }
        record->moves[record->length++] = best;
        if (!game_play(game, best.move, error)) return false;
        if (is_cut_off(playout, report.score)) break;
    }
    game_batch_add(&rollout->games, record);
    return true;
}

bool rollout_play(Rollout *rollout, Random random, Error *error) {
    const SelfplayOptions *options = rollout->options;
    game_batch_clear(&rollout->games);
    if (!start_choose(&rollout->game, VARIED_START, options->openings, &rollout->player, &random,
                      error))
        return false;
    for (bool forks = true; forks;) {
        Playout playout = {rollout, &random, .is_finished = !random_below(&random, FINISHED_EVERY)};
        if (!play_game(&playout, error)) return false;
        forks = playout.mistakes && random_fraction(&random) < options->fork_share;
        if (forks) start_without_history(&rollout->game, playout.fork);
    }
    return !rollout->games.bytes.failed || FAIL(error, "out of memory");
}
