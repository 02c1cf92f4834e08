#include "cli/match/journal.h"

#include "base/file.h"
#include "record/reader.h"
#include "record/writer.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    const Journal *journal;
    Standings *standings;
} Replay;

static bool replay_game(void *context, Record *record, Origin origin) {
    const Replay *replay = context;
    int64_t number = 0;
    (void)origin;
    if (text_is(record_tag(record, "MatchKey"), replay->journal->key) &&
        text_to_integer(record_tag(record, "Round"), &number))
        standings_add(replay->standings, number - 1, record);
    return true;
}

// A game that cannot be read counts for nothing, and so is played again if it was ours.
static bool pass_over(void *context, const Error *error) {
    (void)context, (void)error;
    return true;
}

// The size of the file without a last game of this match that lacks its end.
static size_t whole_size(const Journal *journal, Text file) {
    const Path head = path_format("[Game \"Chinese Chess\"]\n[MatchKey \"%s\"]", journal->key);
    size_t last = file.length;
    while (last > 0 &&
           !(file.start[--last] == '[' && (last == 0 || file.start[last - 1] == '\n') &&
             !memcmp(file.start + last, head.text,
                     (size_t)min64((int64_t)(file.length - last), (int64_t)strlen("[Game "))))) {
    }
    const Text tail = text_skip(file, last);
    const bool is_ours =
        tail.length && !memcmp(tail.start, head.text,
                               (size_t)min64((int64_t)tail.length, (int64_t)strlen(head.text)));
    const Text game = text_trim(tail);
    const bool has_end = text_ends_with(game, "\n1-0") || text_ends_with(game, "\n0-1") ||
                         text_ends_with(game, "\n1/2-1/2");
    return is_ours && !has_end ? last : file.length;
}

bool journal_open(Journal *journal, const MatchPlan *plan, Standings *standings, Error *error) {
    *journal = (Journal){.plan = plan};
    snprintf(journal->key, sizeof journal->key, "%016" PRIx64, match_plan_key(plan));
    if (!plan->pgn) return true;
    journal->file = file_open(plan->pgn, "a", error);
    if (!journal->file || path_kind(plan->pgn) != PLAIN_FILE) return journal->file != NULL;
    if (!file_try_lock(journal->file))
        return FAIL(error, "%s: another match is writing to it", plan->pgn);
    Bytes bytes;
    if (!file_map(plan->pgn, &bytes, error)) return false;
    Text text = {(const char *)bytes.start, bytes.size};
    text.length = whole_size(journal, text);
    const bool is_text = !text.length || !memchr(text.start, '\0', text.length),
               ends_line = !text.length || text_ends_with(text, "\n");
    if (is_text)
        games_read_text(
            &(GameReader){NULL, false, replay_game, pass_over, &(Replay){journal, standings}, NULL},
            text, plan->pgn);
    file_unmap(&bytes);
    if (!is_text) return FAIL(error, "%s: not a PGN file, so no game is added to it", plan->pgn);
    return file_cut(journal->file, text.length, plan->pgn, error) &&
           (ends_line || fputs("\n\n", journal->file) >= 0);
}

void journal_close(Journal *journal) {
    if (journal->file) fclose(journal->file);
}

static Path clock_text(const Entrant *entrant) {
    const TimeControl clock = entrant->clock;
    if (!clock.base) return path_format("-");
    return path_format("%.0d%s%.10g+%.10g", clock.period, clock.period ? "/" : "",
                       (double)clock.base / 1000, (double)clock.increment / 1000);
}

bool journal_label(const Journal *journal, int64_t game, Fixture fixture, Record *record,
                   Error *error) {
    const Entrant *red = &journal->plan->entrants[fixture.entrants[RED]],
                  *black = &journal->plan->entrants[fixture.entrants[BLACK]];
    const Path round = path_format("%" PRId64, game + 1), red_clock = clock_text(red),
               black_clock = clock_text(black);
    const Date today = clock_today();
    const bool clocks_differ = strcmp(red_clock.text, black_clock.text) != 0;
    const char *const tags[][2] = {
        {"MatchKey", journal->key},
        {"Event", "Chuhe match"},
        {"Date", today.text},
        {"Round", round.text},
        {"Red", red->name},
        {"Black", black->name},
        {clocks_differ ? "RedTimeControl" : "TimeControl", red_clock.text},
        {clocks_differ ? "BlackTimeControl" : "TimeControl", black_clock.text},
    };
    for (int32_t i = 0; i < COUNT_OF(tags); i++)
        if (!record_set_tag(record, text_of(tags[i][0]), text_of(tags[i][1]), error)) return false;
    return true;
}

bool journal_add(const Journal *journal, const Record *record, Error *error) {
    if (!journal->file) return true;
    Buffer text = {0};
    record_write_pgn(record, (Notation)journal->plan->notation, &text);
    const bool added = file_append(journal->file, &text, journal->plan->pgn, error);
    buffer_destroy(&text);
    return added;
}
