#include "lab/outcomes.h"

#include <math.h>

enum { MIDDLE_BIN = SCORE_BINS / 2, LEAST = 20, MOST = 2000 };

void outcomes_add_game(Outcomes *outcomes, const ScoredGame *game) {
    if (game->is_exact || game->result == UNDECIDED) return;
    Position position = game->start;
    for (int32_t i = 0; i < game->length; i++) {
        const long bin = MIDDLE_BIN + lround((double)game->moves[i].score / SCORE_BIN);
        if (position.state.halfmove_clock <= FRESH_PLIES && bin >= 0 && bin < SCORE_BINS) {
            outcomes->counts[total_force(&position)][bin]
                            [result_half_points(game->result, position.side)]++;
            outcomes->total++;
        }
        position_make(&position, game->moves[i].move, &(Change){.move = NO_MOVE});
    }
}

static void visit_game(void *outcomes, const ScoredGame *game, uint64_t checksum) {
    (void)checksum;
    outcomes_add_game(outcomes, game);
}

void outcomes_add_games(Outcomes *outcomes, Bytes games) {
    scored_games_read(games, visit_game, outcomes, &(size_t){0}, NULL);
}

void outcomes_halve(Outcomes *outcomes) {
    for (int32_t force = 0; force < FORCE_BINS; force++)
        for (int32_t bin = 0; bin < SCORE_BINS; bin++)
            for (int32_t result = 0; result < 3; result++)
                outcomes->counts[force][bin][result] /= 2;
    outcomes->total /= 2;
}

typedef double Likelihood(const WdlModel *model, double score, int32_t force,
                          const uint32_t counts[3]);

static double likelihood_of_points(const WdlModel *model, double score, int32_t force,
                                   const uint32_t counts[3]) {
    (void)force;
    const double logit = score / model->spread[0];
    return -(counts[2] + counts[1] / 2.0) * log1p(exp(-logit)) -
           (counts[0] + counts[1] / 2.0) * log1p(exp(logit));
}

static double likelihood_of_results(const WdlModel *model, double score, int32_t force,
                                    const uint32_t counts[3]) {
    const double win = wdl_win_rate(model, score, force), loss = wdl_win_rate(model, -score, force);
    return counts[0] * log(loss) + counts[1] * log(fmax(1 - win - loss, 1e-9)) +
           counts[2] * log(win);
}

static double total_likelihood(const Outcomes *outcomes, const WdlModel *model,
                               Likelihood *likelihood) {
    double total = 0;
    for (int32_t force = 0; force < FORCE_BINS; force++)
        for (int32_t bin = 0; bin < SCORE_BINS; bin++)
            total += likelihood(model, (bin - MIDDLE_BIN) * SCORE_BIN, force,
                                outcomes->counts[force][bin]);
    return total;
}

// Maximum likelihood by coordinate ascent, in steps that halve when none helps.
static WdlModel fit(const Outcomes *outcomes, Likelihood *likelihood) {
    WdlModel model = {{200, 200}, {200, 200}};
    int16_t *const numbers[] = {&model.spread[0], &model.spread[1], &model.even_odds[0],
                                &model.even_odds[1]};
    double best = total_likelihood(outcomes, &model, likelihood);
    for (int32_t step = 64; step;) {
        const double before = best;
        for (int32_t i = 0; i < 2 * COUNT_OF(numbers); i++) {
            const int16_t kept = *numbers[i / 2];
            *numbers[i / 2] = (int16_t)clamp32(kept + (i % 2 ? step : -step), LEAST, MOST);
            const double tried = total_likelihood(outcomes, &model, likelihood);
            if (tried > best)
                best = tried;
            else
                *numbers[i / 2] = kept;
        }
        if (best <= before) step /= 2;
    }
    return model;
}

double outcomes_fit_scale(const Outcomes *outcomes) {
    return fit(outcomes, likelihood_of_points).spread[0];
}

WdlModel outcomes_fit_wdl(const Outcomes *outcomes) {
    return fit(outcomes, likelihood_of_results);
}
