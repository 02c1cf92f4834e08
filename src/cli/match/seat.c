#include "cli/match/seat.h"

#include "base/buffer.h"
#include "base/unicode.h"
#include "board/attacks.h"
#include "board/fen.h"

#include <inttypes.h>
#include <string.h>

// How long an engine gets to own up to UCI, to stop, and to overstay a fixed time.
enum { UCI_MILLIS = 1500, STOP_MILLIS = 5000, OVERSTAY_MILLIS = 1000 };

void seat_vacate(Seat *seat) {
    link_close(seat->link);
    seat->link = NULL;
    seat->is_thinking = false;
    seat->awaited = NO_MOVE;
}

// What did not come. The engine is ended, and starts afresh for its next game.
static Forfeit give_up(Seat *seat, Hearing hearing, const char *expected, Error *cause) {
    if (hearing.heard & HEARD_FLOOD)
        error_write(cause, "flooded its output");
    else if (hearing.heard & HEARD_END)
        error_write(cause, "crashed or closed its pipes");
    else
        error_write(cause, "hung, with no answer to %s", expected);
    seat_vacate(seat);
    return ENGINE_FAILURE;
}

static void set_option(Seat *seat, Text name, Text value) {
    const char *before = !value.length ? "" : seat->speaks_ucci ? " " : " value ";
    link_send(seat->link, "setoption %s%.*s%s%.*s", seat->speaks_ucci ? "" : "name ",
              TEXT_WHOLE(name), before, TEXT_WHOLE(value));
}

static void set_known_option(Seat *seat, const char *uci_name, const char *ucci_name,
                             const char *value) {
    set_option(seat, text_of(seat->speaks_ucci ? ucci_name : uci_name), text_of(value));
}

static void configure(Seat *seat, uint32_t offers) {
    const Entrant *entrant = seat->entrant;
    const Rules *rules = &seat->plan->rules;
    char limit[16];
    snprintf(limit, sizeof limit, "%d", rules->no_capture_limit);
    seat->counts_seconds = seat->speaks_ucci && !(offers & OFFERS_MILLIS);
    if (offers & OFFERS_MILLIS) set_known_option(seat, "usemillisec", "usemillisec", "true");
    if (offers & OFFERS_VARIANT) set_known_option(seat, "UCI_Variant", "UCI_Variant", "xiangqi");
    if (offers & OFFERS_BOOK)
        set_known_option(seat, "OwnBook", "usebook", entrant->uses_book ? "true" : "false");
    if (offers & OFFERS_PONDER)
        set_known_option(seat, "Ponder", "ponder", entrant->ponders ? "true" : "false");
    if (offers & OFFERS_RULE)
        set_known_option(seat, "Repetition Rule", "repetitionrule",
                         rules->repetition == ASIAN_RULE ? "AsianRule" : "ComputerRule");
    if (offers & OFFERS_LIMIT && rules->no_capture_limit != STANDARD_RULES.no_capture_limit)
        set_known_option(seat, "Rule60MaxPly", "rule60maxply", limit);
    for (int32_t i = 0; i < entrant->option_count; i++) {
        Text value = text_of(entrant->options[i]);
        const Text name = text_next_field(&value, '=');
        set_option(seat, name, value);
    }
}

static bool greet(Seat *seat, const char *greeting, Error *cause) {
    seat->link = link_open(seat->entrant, seat->transcript, seat->job, cause);
    if (seat->link) link_send(seat->link, "%s", greeting);
    return seat->link || FAIL_IN(cause, "could not start");
}

// An engine of UCCI alone passes over `uci`, or exits at it, as ElephantEye does.
static bool greet_in_any_protocol(Seat *seat, Millis deadline, Error *cause) {
    if (!greet(seat, "uci", cause)) return false;
    const Millis soon = min64(deadline, clock_millis() + UCI_MILLIS);
    if (!(link_await(seat->link, HEARD_IDENTITY, soon).heard & (HEARD_IDENTITY | HEARD_END)))
        link_send(seat->link, "ucci");
    if (!(link_await(seat->link, HEARD_IDENTITY, deadline).heard & HEARD_END)) return true;
    seat_vacate(seat);
    return greet(seat, "ucci", cause);
}

static Forfeit start(Seat *seat, Error *cause) {
    const Protocol protocol = (Protocol)seat->entrant->protocol;
    const Millis deadline = clock_millis() + seat->plan->patience;
    if (!(protocol == ANY_PROTOCOL
              ? greet_in_any_protocol(seat, deadline, cause)
              : greet(seat, protocol == UCCI_PROTOCOL ? "ucci" : "uci", cause)))
        return ENGINE_FAILURE;
    link_await(seat->link, HEARD_UCIOK | HEARD_UCCIOK, deadline);
    // A slow starter that knows both protocols answers both greetings, and the last one counts.
    link_send(seat->link, "isready");
    const Hearing hearing = link_await(seat->link, HEARD_READY, deadline);
    if (!(hearing.heard & HEARD_READY) || !(hearing.heard & (HEARD_UCIOK | HEARD_UCCIOK)))
        return give_up(seat, hearing, "its handshake", cause);
    seat->speaks_ucci = hearing.heard & HEARD_UCCIOK;
    link_forget(seat->link);
    configure(seat, hearing.heard);
    return NO_FORFEIT;
}

static void voice_doubts(const Seat *seat, const Hearing *hearing) {
    const Entrant *entrant = seat->entrant;
    Buffer doubts = {0};
    for (int32_t i = 0; i < entrant->option_count; i++)
        if (!(hearing->offered_options >> i & 1))
            buffer_printf(&doubts, "warning: %s offers no option '%.*s'\n", entrant->name,
                          TEXT_QUOTE(entrant_option_name(entrant, i)));
    if (seat->counts_seconds && (entrant->move_time % 1000 || entrant->clock.increment % 1000))
        buffer_printf(&doubts, "warning: %s is told its time in whole seconds\n", entrant->name);
    if (hearing->complaint[0]) {
        buffer_printf(&doubts, "warning: %s says: ", entrant->name);
        unicode_add_printable(&doubts, text_of(hearing->complaint), false);
        buffer_add_char(&doubts, '\n');
    }
    if (doubts.length) seat->on_doubt(seat->context, entrant, buffer_string(&doubts));
    buffer_destroy(&doubts);
}

Forfeit seat_begin_game(Seat *seat, Error *cause) {
    const bool is_fresh = !seat->link;
    if (is_fresh && start(seat, cause)) return ENGINE_FAILURE;
    if (!is_fresh) link_forget(seat->link);
    link_send(seat->link, seat->speaks_ucci ? "setoption newgame" : "ucinewgame");
    link_send(seat->link, "isready");
    const Hearing hearing =
        link_await(seat->link, HEARD_READY, clock_millis() + seat->plan->patience);
    if (is_fresh) voice_doubts(seat, &hearing);
    return hearing.heard & HEARD_READY ? NO_FORFEIT : give_up(seat, hearing, "isready", cause);
}

// UCCI wants the position after the last capture, and the moves since.
static void send_position(Seat *seat, const Game *game) {
    Position start = game->position;
    int32_t first = game->length;
    while (first > 0 && !(seat->speaks_ucci && game->changes[first - 1].captured))
        position_unmake(&start, &game->changes[--first]);
    Buffer line = {0};
    buffer_printf(&line, "position fen %s%s", fen_write(&start).text,
                  first < game->length ? " moves" : "");
    for (int32_t i = first; i < game->length; i++)
        buffer_printf(&line, " %s",
                      iccs_write(game->changes[i].move, seat->entrant->first_rank).text);
    link_send(seat->link, "%s", buffer_string(&line));
    buffer_destroy(&line);
}

static void add_ucci_clock(Buffer *line, const Seat *seat, const GameClock *clock,
                           const char *whose) {
    const int64_t unit = seat->counts_seconds ? 1000 : 1;
    buffer_printf(line, " %stime %" PRId64, whose, clock->micros_left / 1000 / unit);
    if (clock->moves_to_go)
        buffer_printf(line, " %smovestogo %d", whose, clock->moves_to_go);
    else
        buffer_printf(line, " %sincrement %" PRId64, whose, clock->control.increment / unit);
}

static void add_clocks(Buffer *line, const Seat *seat, const GameClock clocks[SIDES], Side side) {
    if (seat->speaks_ucci) {
        add_ucci_clock(line, seat, &clocks[side], "");
        if (clocks[side_other(side)].control.base)
            add_ucci_clock(line, seat, &clocks[side_other(side)], "opp");
        return;
    }
    for (Side each = RED; each <= BLACK; each++) {
        const GameClock *clock = &clocks[clocks[each].control.base ? each : side];
        const char letter = each == RED ? 'w' : 'b';
        buffer_printf(line, " %ctime %" PRId64 " %cinc %" PRId64, letter,
                      max64(1, clock->micros_left / 1000), letter, clock->control.increment);
    }
    if (clocks[side].moves_to_go) buffer_printf(line, " movestogo %d", clocks[side].moves_to_go);
}

static void send_go(Seat *seat, const Game *game, const GameClock clocks[SIDES], bool ponders) {
    const Entrant *entrant = seat->entrant;
    Buffer line = {0};
    if (entrant->depth) buffer_printf(&line, " depth %" PRId64, entrant->depth);
    if (entrant->nodes) buffer_printf(&line, " nodes %" PRId64, entrant->nodes);
    if (entrant->clock.base) add_clocks(&line, seat, clocks, game->position.side);
    // UCCI has no fixed time, but a period of one move comes to the same.
    if (entrant->move_time && seat->speaks_ucci && !entrant->clock.base)
        add_ucci_clock(&line, seat,
                       &(GameClock){.micros_left = 1000 * entrant->move_time, .moves_to_go = 1},
                       "");
    else if (entrant->move_time)
        buffer_printf(&line, " movetime %" PRId64, entrant->move_time);
    link_forget(seat->link);
    send_position(seat, game);
    link_send(seat->link, "go%s%s", ponders ? " ponder" : "", buffer_string(&line));
    buffer_destroy(&line);
    seat->is_thinking = true;
}

static Forfeit stop(Seat *seat, Error *cause) {
    seat->awaited = NO_MOVE;
    if (!seat->is_thinking) return NO_FORFEIT;
    seat->is_thinking = false;
    if (link_await(seat->link, HEARD_ANSWER, 0).heard & HEARD_ANSWER)
        return NO_FORFEIT; // UCCI would answer a further stop too
    link_send(seat->link, "stop");
    const Hearing hearing = link_await(seat->link, HEARD_ANSWER,
                                       clock_millis() + min64(STOP_MILLIS, seat->plan->patience));
    if (!(hearing.heard & HEARD_ANSWER)) return give_up(seat, hearing, "stop", cause);
    link_send(seat->link, "isready"); // so that the stop is behind it, whichever came first
    const Hearing ready =
        link_await(seat->link, HEARD_READY, clock_millis() + seat->plan->patience);
    return ready.heard & HEARD_READY ? NO_FORFEIT : give_up(seat, ready, "isready", cause);
}

static Forfeit read_reply(const Seat *seat, Text answer, const Position *position, Reply *reply,
                          Error *cause) {
    const Text word = text_next_word(&answer);
    reply->move = iccs_read(word, seat->entrant->first_rank);
    if (text_accept_word(&answer, "ponder"))
        reply->ponder = iccs_read(text_next_word(&answer), seat->entrant->first_rank);
    reply->resigns = text_is(word, "resign") || text_accept_word(&answer, "resign");
    if (reply->resigns || move_is_legal(position, reply->move)) return NO_FORFEIT;
    if (word.length)
        error_write(cause, "played the illegal move '%.*s'", TEXT_QUOTE(word));
    else
        error_write(cause, "gave no move");
    return ILLEGAL_MOVE;
}

Forfeit seat_ask(Seat *seat, const Game *game, const GameClock clocks[SIDES], Reply *reply,
                 Error *cause) {
    const Entrant *entrant = seat->entrant;
    const bool hits = seat->awaited && seat->awaited == game->changes[game->length - 1].move;
    if (!hits && stop(seat, cause)) return ENGINE_FAILURE;
    const bool is_timed = entrant->clock.base || entrant->move_time;
    const int64_t allowed =
        entrant->clock.base
            ? clocks[game->position.side].micros_left + 1000 * seat->plan->margin
            : 1000 * (entrant->move_time ? entrant->move_time + seat->plan->margin + OVERSTAY_MILLIS
                                         : seat->plan->patience);
    const int64_t started = clock_micros();
    if (hits)
        link_send(seat->link, "ponderhit");
    else
        send_go(seat, game, clocks, false);
    seat->awaited = NO_MOVE;
    const Hearing hearing = link_await(seat->link, HEARD_ANSWER, (started + allowed) / 1000);
    const bool answered = hearing.heard & HEARD_ANSWER;
    *reply = (Reply){.opinion = hearing.opinion, .micros = max64(0, hearing.answered_at - started)};
    seat->is_thinking = !answered;
    if (!answered && (!is_timed || hearing.heard & (HEARD_END | HEARD_FLOOD)))
        return give_up(seat, hearing, "go", cause);
    if (answered && reply->micros <= allowed)
        return read_reply(seat, text_of(hearing.answer), &game->position, reply, cause);
    error_write(cause, "lost on time");
    return TIME_FORFEIT;
}

void seat_ponder(Seat *seat, Game *game, Move expected, const GameClock clocks[SIDES]) {
    Error illegal;
    if (!seat->entrant->ponders || !game_play(game, expected, &illegal)) return;
    if (judge_game(game, &seat->plan->rules).result == UNDECIDED) {
        send_go(seat, game, clocks, true);
        seat->awaited = expected;
    }
    game_undo(game);
}

void seat_end_game(Seat *seat) {
    Error after_the_result;
    stop(seat, &after_the_result);
}
