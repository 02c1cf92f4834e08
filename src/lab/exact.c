#include "lab/exact.h"

#include "board/generate.h"

#include <math.h>

// A win scores the more the nearer its mate, so that a search without tables finds its way there.
enum { FARTHEST_WIN = 450, NEAREST_WIN = 1500, HALVING_PLIES = 24, MOST_SETTLING_PLIES = 12 };

static Score score_of(Dtm dtm) {
    const double nearness = dtm_is_mate(dtm) ? exp2(-(double)dtm_plies(dtm) / HALVING_PLIES) : 0;
    const Score win = FARTHEST_WIN + (Score)((NEAREST_WIN - FARTHEST_WIN) * nearness);
    return !dtm ? SCORE_DRAW : dtm_is_win(dtm) ? win : -win;
}

// In most random positions something hangs. A few plies that keep the result make them more
// natural.
static void play_to_quiet(const Tablebases *tables, Position *position, Random *random) {
    for (int32_t plies = random_below(random, MOST_SETTLING_PLIES); plies > 0; plies--) {
        MoveList legal;
        Dtm best, dtm;
        Move move = tablebases_best_move(tables, position, &best);
        if (!move || dtm_plies(best) == 1) return;
        generate_legal(position, &legal);
        for (int32_t attempt = 0; !best && attempt < legal.count; attempt++) {
            const Move other = legal.moves[random_below(random, legal.count)];
            if (tablebases_probe_move(tables, position, other, &dtm) && !dtm) move = other;
        }
        position_make(position, move, &(Change){.move = NO_MOVE});
    }
}

const Tablebase *exact_choose_table(Tablebase *const *tables, size_t count, Random *random) {
    const Tablebase *chosen = NULL;
    double total = 0;
    for (size_t i = 0; i < count; i++) {
        const double weight = sqrt(sqrt((double)tables[i]->layout.size));
        total += weight;
        if (!chosen || random_fraction(random) * total < weight) chosen = tables[i];
    }
    return chosen;
}

bool exact_load_tables(Tablebases *tables, const char *folder, Error *error) {
    return tablebases_add_folder(tables, folder, NULL, NULL, error) &&
           (tables->count || FAIL(error, "%s: no table is in it", folder));
}

bool exact_score(const Tablebases *tables, Position *position, ScoredMove *best, Result *result) {
    Dtm dtm;
    if (!tablebases_probe(tables, position, &dtm)) return false;
    const Move move = tablebases_best_move(tables, position, &dtm);
    if (!move) return false;
    *best = (ScoredMove){move, (int16_t)score_of(dtm)};
    *result = !dtm ? DRAWN
                   : result_win_for(dtm_is_win(dtm) ? position->side : side_other(position->side));
    return true;
}

bool exact_sample(const Tablebases *tables, const Tablebase *table, Random *random,
                  ScoredGame *game) {
    if (!layout_position(&table->layout, random_next(random) % table->layout.size, &game->start))
        return false;
    play_to_quiet(tables, &game->start, random);
    game->is_exact = true;
    game->length = 1;
    return exact_score(tables, &game->start, game->moves, &game->result) &&
           !judge_lacks_material(&game->start);
}
