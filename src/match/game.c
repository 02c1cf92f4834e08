#include "match/game.h"

#include "rules/adjudication.h"

#include <stdlib.h>

static const char *const FORFEITS[] = {[TIME_FORFEIT] = "time-forfeit",
                                       [ILLEGAL_MOVE] = "illegal-move",
                                       [ENGINE_FAILURE] = "engine-failure"};

typedef struct {
    MatchPlayer *const *players;
    const MatchPlan *plan;
    Game *game;
    Record *record;
    GameClock clocks[SIDES];
    Adjudicator adjudicator;
    const char *termination;
    Error reason;
} MatchGame;

bool termination_is_forfeit(Text termination) {
    for (Forfeit each = TIME_FORFEIT; each <= ENGINE_FAILURE; each++)
        if (text_is(termination, FORFEITS[each])) return true;
    return false;
}

static void end(MatchGame *match, Result result, const char *termination) {
    match->record->result = result;
    match->termination = termination;
    error_write(&match->reason, "%s by %s",
                result == DRAWN      ? "drawn"
                : result == RED_WINS ? "Red wins"
                                     : "Black wins",
                termination);
}

static void forfeit(MatchGame *match, Side side, Forfeit kind, const Error *cause) {
    end(match, result_win_for(side_other(side)), FORFEITS[kind]);
    error_write(&match->reason, "%s %s", match->players[side]->engine->name, cause->text);
}

static void adjudicate(MatchGame *match, SearchInfo info) {
    enum { MATE_SCORE = 1000000 };
    const Adjudication *rule = &match->plan->adjudication;
    const int32_t score = !info.is_mate ? info.score : info.score > 0 ? MATE_SCORE : -MATE_SCORE;
    const Result result = adjudicator_update(
        &match->adjudicator,
        &(AdjudicationRule){rule->resign_score, 2 * rule->moves, rule->draw_score, 2 * rule->moves,
                            2 * rule->draw_from},
        match->game, info.has_score ? &score : NULL);
    if (result)
        end(match, result, "adjudication");
    else if (match->game->length >= 2 * rule->max_moves)
        end(match, DRAWN, "move-limit");
}

// As "+0.25/12 0.150s", with the score from the mover's side.
static bool comment_on(Record *record, const Reply *reply, Error *error) {
    const SearchInfo info = reply->info;
    Buffer comment = {0};
    if (info.is_mate)
        buffer_printf(&comment, "%cM%d/%d ", info.score > 0 ? '+' : '-', abs(info.score),
                      info.depth);
    else if (info.has_score)
        buffer_printf(&comment, "%+.2f/%d ", info.score / 100.0, info.depth);
    buffer_printf(&comment, "%.3fs", (double)reply->micros / 1e6);
    return record_take_comment(record, record->cursor, &comment, error);
}

static bool play_move(MatchGame *match, Error *error) {
    const Side side = match->game->position.side;
    Reply reply;
    Error cause;
    const Forfeit kind =
        player_get_move(match->players[side], match->game, match->clocks, &reply, &cause);
    if (kind)
        forfeit(match, side, kind, &cause);
    else if (reply.resigns)
        end(match, result_win_for(side_other(side)), "resignation");
    if (match->termination) return true;
    if (!game_play(match->game, reply.move, error) ||
        !record_add_move(match->record, reply.move, error) ||
        !comment_on(match->record, &reply, error))
        return false;
    game_clock_charge(&match->clocks[side], reply.micros);
    const Verdict verdict = judge_game(match->game, &match->plan->rules);
    if (verdict.result)
        end(match, verdict.result, reason_text(verdict.reason));
    else
        adjudicate(match, reply.info);
    if (!match->termination)
        player_ponder(match->players[side], match->game, reply.ponder, match->clocks);
    return true;
}

bool match_game_play(MatchPlayer *const players[SIDES], Game *game, Record *record, Error *error) {
    MatchGame match = {players, players[RED]->plan, game, .record = record};
    const Verdict verdict = judge_game(game, &match.plan->rules);
    if (verdict.result) end(&match, verdict.result, reason_text(verdict.reason));
    for (Side side = RED; side <= BLACK && !match.termination; side++) {
        Error cause;
        match.clocks[side] = game_clock_start(players[side]->engine->clock);
        if (player_new_game(players[side], &cause)) forfeit(&match, side, ENGINE_FAILURE, &cause);
    }
    bool good = true;
    while (good && !match.termination) good = play_move(&match, error);
    player_end_game(players[RED]);
    player_end_game(players[BLACK]);
    return good &&
           record_set_tag(record, text_of("Termination"), text_of(match.termination), error) &&
           record_set_tag(record, text_of("Reason"), text_of(match.reason.text), error);
}
