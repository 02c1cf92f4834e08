#include "eval/wdl.h"

#include "rules/insufficient.h"

#include <math.h>

double wdl_win_rate(const WdlModel *model, double score, int32_t force) {
    const double fullness = (double)force / (SIDES * FULL_FORCE);
    const double even_odds =
        model->even_odds[0] + fullness * (model->even_odds[1] - model->even_odds[0]);
    const double spread = model->spread[0] + fullness * (model->spread[1] - model->spread[0]);
    return 1 / (1 + exp((even_odds - score) / spread));
}

Wdl wdl_of(const WdlModel *model, Score score, const Position *position) {
    if (!score_is_decisive(score) && insufficient_for(position, RED) &&
        insufficient_for(position, BLACK))
        return (Wdl){0, 1000, 0};
    const int32_t force = total_force(position);
    const int32_t win = (int32_t)lround(1000 * wdl_win_rate(model, score, force));
    const int32_t loss =
        min32(1000 - win, (int32_t)lround(1000 * wdl_win_rate(model, -score, force)));
    return (Wdl){win, 1000 - win - loss, loss};
}
