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

bool rollout_open(Rollout *rollout, const SelfplayOptions *options, const Net *net, Error *error) {
    *rollout = (Rollout){.options = options};
    return player_open(&rollout->player, net, options->nodes, error);
}

void rollout_close(Rollout *rollout) {
    player_close(&rollout->player);
    game_destroy(&rollout->game);
}

bool rollout_play(Rollout *rollout, Random random, ScoredGame *record, Error *error) {
    const SelfplayOptions *options = rollout->options;
    Game *game = &rollout->game;
    if (!start_choose(game, VARIED_START, options->openings, &rollout->player, &random, error))
        return false;
    const bool is_played_out = !random_below(&random, FINISHED_EVERY);
    Adjudicator adjudicator = {0};
    Result result = UNDECIDED;
    scored_game_begin(record, &game->position);
    while (record->length < (is_played_out ? MAX_STORED_PLIES : CUT_PLIES)) {
        // The judge has the rules that the search knows, its no-capture limit among them.
        result = judge_game(game, &rollout->player.request.options.rules).result;
        if (result != UNDECIDED) break;
        ScoredMove *next = &record->moves[record->length++];
        if (exact_score(options->tables, &game->position, next, &result)) break;
        const Report report = player_search(&rollout->player, game, options->nodes);
        *next = (ScoredMove){report_best_move(&report), (int16_t)report.score};
        if (!game_play(game, next->move, error)) return false;
        if (!is_played_out &&
            adjudicator_update(&adjudicator, &CUT_OFF, game, &report.score) != UNDECIDED)
            break;
    }
    // Results of only those games that end early would make scores seem surer than they are.
    if (is_played_out) record->result = result;
    return true;
}
