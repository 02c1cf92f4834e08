#include "lab/starts.h"

#include "board/fen.h"

enum { OPENING_PLIES = 16 };
// The largest score of a start. Games with more of a lead teach little.
enum { EVEN_LEAD = 250, VARIED_LEAD = 400 };

// A stored game keeps no counters.
static void forget_history(Game *game) {
    Position position = game->position;
    position.state.halfmove_clock = position.state.checks[RED] = position.state.checks[BLACK] = 0;
    game_start(game, &position);
}

// Takes pieces off at random, which gives the endings that games seldom reach.
static void remove_pieces(Game *game, Random *random) {
    PackedPosition packed = position_pack(&game->position);
    const int32_t percent = 25 + random_below(random, 55);
    for (Side side = RED; side <= BLACK; side++)
        for (int32_t slot = ADVISOR_SLOT; slot < SLOTS; slot++)
            if (random_below(random, 100) < (slot < HORSE_SLOT ? percent / 2 : percent))
                packed.points[side][slot] = NO_POINT;
    Position thinned;
    Error unplayable;
    if (position_unpack(&thinned, &packed, &unplayable)) game_start(game, &thinned);
}

static bool propose_start(Game *game, StartKind kind, const Openings *openings, Random *random,
                          Error *error) {
    const int32_t roll = kind == VARIED_START ? random_below(random, 100) : 50;
    const bool thins = roll >= 85, from_scratch = !openings->count || roll < 10;
    if (from_scratch) {
        const Position start = fen_start_position();
        game_start(game, &start);
        if (!openings_wander(game, (thins ? 40 : 5) + random_below(random, 8), random, error))
            return false;
    } else {
        const size_t index = random_next(random) % openings->count;
        const double how_far =
            thins ? random_fraction(random) : random_fraction(random) * random_fraction(random);
        const int32_t plies = kind == EVEN_START
                                  ? OPENING_PLIES
                                  : (int32_t)(how_far * (openings->lines[index].length + 1));
        if (!openings_play(openings, index, plies, game, error)) return false;
        if (!openings_wander(game, kind == EVEN_START ? 2 : 1 + random_below(random, 4), random,
                             error))
            return false;
    }
    if (thins) remove_pieces(game, random);
    forget_history(game);
    return true;
}

bool start_choose(Game *game, StartKind kind, const Openings *openings, Player *player,
                  Random *random, Error *error) {
    enum { ATTEMPTS = 1000 };
    searcher_clear(player->searcher);
    for (int32_t attempt = 0; attempt < ATTEMPTS; attempt++) {
        if (!propose_start(game, kind, openings, random, error)) return false;
        if (judge_game(game, &STANDARD_RULES).result == UNDECIDED &&
            abs(player_search(player, game, player->nodes).score) <=
                (kind == EVEN_START ? EVEN_LEAD : VARIED_LEAD))
            return true;
    }
    return FAIL(error, "the openings give no position that is worth playing on from");
}
