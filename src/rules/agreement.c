#include "rules/agreement.h"

#include <stdlib.h>

Result agreement_hear(Agreement *agreement, const AgreementRule *rule, const Game *game,
                      const int32_t *score) {
    agreement->level_plies =
        score && abs(*score) <= rule->level_score ? agreement->level_plies + 1 : 0;
    for (Side side = RED; side <= BLACK; side++) {
        const bool wins = score && rule->winning_score >= 0 &&
                          (side == game->position.side ? -*score : *score) > rule->winning_score;
        agreement->winning_plies[side] = wins ? agreement->winning_plies[side] + 1 : 0;
    }
    if (agreement->level_plies >= rule->level_plies && game->length >= rule->level_from)
        return DRAWN;
    for (Side side = RED; side <= BLACK; side++)
        if (agreement->winning_plies[side] >= rule->winning_plies) return result_win_for(side);
    return UNDECIDED;
}
