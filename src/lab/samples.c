#include "lab/samples.h"

#include "base/file.h"
#include "base/memory.h"
#include "board/see.h"
#include "lab/outcomes.h"
#include "search/params.h"

#include <math.h>

enum { HELD_OUT_EVERY = 50 };

typedef struct {
    SampleList *training, *held_out; // which may be the same
    Blend blend;
    double score_per_logit;
    bool out_of_memory;
} Sampling;

typedef struct {
    Samples *samples;
    Outcomes outcomes;
} GameTotals;

Sample sample_of(const Position *position, Move best, double target) {
    Sample sample = {.target = (uint16_t)lround(target * UINT16_MAX),
                     .halfmove_clock = (uint8_t)min32(position->state.halfmove_clock,
                                                      STANDARD_RULES.no_capture_limit),
                     .best = move_make(point_relative(move_from(best), position->side),
                                       point_relative(move_to(best), position->side))};
    for (Side side = RED; side <= BLACK; side++)
        for (int32_t slot = 0; slot < SLOTS; slot++) {
            const Point point = position->points[side][slot];
            sample.points[side ^ position->side][slot] =
                point ? point_relative(point, position->side) : NO_POINT;
        }
    return sample;
}

int32_t sample_force(const Sample *sample, Side side) {
    int32_t force = 0;
    for (int32_t slot = HORSE_SLOT; slot < PAWN_SLOT; slot++)
        force += (sample->points[side][slot] != NO_POINT) * (SLOT_KINDS[slot] == ROOK ? 2 : 1);
    return force;
}

static double points_for(Result result, Side side) {
    return result_half_points(result, side) / 2.0;
}

static void tally_game(void *context, const ScoredGame *game, uint64_t checksum) {
    GameTotals *tally = context;
    outcomes_add_game(&tally->outcomes, game);
    tally->samples->positions += (uint64_t)game->length;
    tally->samples->fingerprint = random_mix(tally->samples->fingerprint + checksum);
}

// The net evaluates quiet positions, where quiescence finds no capture to make. It does not
// try sacrifices, so the net must foresee those. Long runs without a capture are thinned out.
static bool is_trainable(const Position *position, ScoredMove played, Random *random) {
    return !position_in_check(position) &&
           !(position_is_capture(position, played.move) &&
             see_at_least(position, played.move, -DEFAULT_PARAMS.quiescent_loss)) &&
           !score_is_by_rule(played.score) &&
           random_below(random, max32(position->state.halfmove_clock, 1)) < FRESH_PLIES;
}

// The policy is not symmetric by construction, so it must see both mirror images.
static void mirror(Sample *sample) {
    for (Side side = RED; side <= BLACK; side++)
        for (Point *point = sample->points[side]; point < sample->points[side] + SLOTS; point++)
            if (*point) *point = point_mirror(*point);
    sample->best = move_mirror(sample->best);
}

// TD(lambda) returns, for the mover at each ply. A game without a result ends in its last score.
static void find_returns(const ScoredGame *game, double lambda, double score_per_logit,
                         double *returns) {
    const int32_t length = game->length;
    returns[length] = game->result != UNDECIDED
                          ? points_for(game->result, game->start.side ^ (uint32_t)length % 2)
                          : expected_points(-game->moves[length - 1].score / score_per_logit);
    for (int32_t i = length - 1; i >= 0; i--) {
        const double own = expected_points(game->moves[i].score / score_per_logit);
        returns[i] = own + lambda * (1 - returns[i + 1] - own);
    }
}

static void sample_game(void *context, const ScoredGame *game, uint64_t checksum) {
    Sampling *sampling = context;
    if (!game->length) return;
    const Blend blend = game->is_exact ? (Blend){0, 0} : sampling->blend;
    const double result_weight = game->result == UNDECIDED ? 0 : blend.result_weight;
    SampleList *list = checksum % HELD_OUT_EVERY ? sampling->training : sampling->held_out;
    Sample *items = memory_grow(list->items, sizeof *items, &list->capacity,
                                list->count + (size_t)game->length);
    sampling->out_of_memory |= !items;
    if (!items) return;
    list->items = items;

    double returns[MAX_STORED_PLIES + 1];
    find_returns(game, blend.lambda, sampling->score_per_logit, returns);
    Random random = {checksum};
    Position position = game->start;
    for (int32_t i = 0; i < game->length; i++) {
        if (is_trainable(&position, game->moves[i], &random)) {
            const double surprise = points_for(game->result, position.side) - returns[i];
            Sample *sample = &items[list->count++];
            *sample =
                sample_of(&position, game->moves[i].move, returns[i] + result_weight * surprise);
            if (random_below(&random, 2)) mirror(sample);
            // In a table's draw many moves are as good, and the one stored is merely the first.
            if (game->is_exact && game->result == DRAWN) sample->best = NO_MOVE;
        }
        position_make(&position, game->moves[i].move, &(Change){.move = NO_MOVE});
    }
}

static bool visit_files(char *const *paths, int32_t path_count, GameVisitor *visit, void *context,
                        Error *error) {
    for (int32_t i = 0; i < path_count; i++) {
        Bytes file;
        if (!file_map(paths[i], &file, error)) return false;
        const bool read = scored_games_read(file, visit, context, &(size_t){0}, error);
        file_unmap(&file);
        if (!read) return FAIL_IN(error, "%s", paths[i]);
    }
    return true;
}

static void shuffle(SampleList *list, Random random) {
    for (size_t left = list->count; left > 1; left--) {
        Sample *chosen = &list->items[random_next(&random) % left];
        const Sample last = list->items[left - 1];
        list->items[left - 1] = *chosen;
        *chosen = last;
    }
}

bool samples_load(Samples *samples, char *const *paths, int32_t path_count, Blend blend,
                  double score_per_logit, Error *error) {
    *samples = (Samples){.positions = 0};
    GameTotals tally = {.samples = samples};
    if (!visit_files(paths, path_count, tally_game, &tally, error)) return false;
    samples->score_per_logit =
        score_per_logit > 0 ? score_per_logit : outcomes_fit_scale(&tally.outcomes);
    samples->wdl = outcomes_fit_wdl(&tally.outcomes);
    Sampling sampling = {&samples->training, &samples->held_out, blend, samples->score_per_logit,
                         false};
    if (!visit_files(paths, path_count, sample_game, &sampling, error)) return false;
    if (sampling.out_of_memory) return FAIL(error, "not enough memory for the positions");
    shuffle(&samples->training, (Random){samples->fingerprint});
    shuffle(&samples->held_out, (Random){samples->fingerprint});
    return samples->training.count || FAIL(error, "the files hold no position to learn from");
}

bool samples_of_games(SampleList *list, Bytes games, Blend blend, double score_per_logit,
                      Error *error) {
    Sampling sampling = {list, list, blend, score_per_logit, false};
    list->count = 0;
    scored_games_read(games, sample_game, &sampling, &(size_t){0}, NULL);
    shuffle(list, (Random){games.size});
    return !sampling.out_of_memory || FAIL(error, "not enough memory for the positions");
}

void samples_destroy(Samples *samples) {
    free(samples->training.items);
    free(samples->held_out.items);
}
