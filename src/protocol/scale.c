#include "protocol/scale.h"

#include <math.h>

// The Elo gap with the same expected result. It stays below the scores of certain wins.
static int32_t elo_of(Score score, const WdlModel *model, const Position *position) {
    const int32_t force = total_force(position);
    const double lead = wdl_win_rate(model, score, force) - wdl_win_rate(model, -score, force);
    const double most = score_to_cp(SCORE_MAX_EVAL);
    return (int32_t)lround(fmax(-most, fmin(most, 400 * (log10(1 + lead) - log10(1 - lead)))));
}

int32_t scale_score(ScoreScale scale, Score score, const WdlModel *model,
                    const Position *position) {
    if (scale == RAW_SCALE) return score;
    return scale == ELO_SCALE && !score_is_decisive(score) ? elo_of(score, model, position)
                                                           : score_to_cp(score);
}
