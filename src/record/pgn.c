#include "record/pgn.h"

#include "base/path.h"
#include "base/unicode.h"
#include "board/fen.h"
#include "record/notation.h"
#include "record/pattern.h"

#include <string.h>

static bool is_name_char(char c) {
    return (char_lower(c) >= 'a' && char_lower(c) <= 'z') || char_is_digit(c) || c == '_';
}

static bool accept(Text *rest, const char *characters) {
    Text after = *rest;
    const Character c = unicode_next_folded(&after);
    for (Text set = text_of(characters); set.length;)
        if (unicode_next(&set) == c) {
            *rest = after;
            return true;
        }
    return false;
}

// Up to a blank or a bracket; at least one character.
static Text first_word(Text text) {
    Text rest = text;
    unicode_next(&rest);
    for (Text after = rest; rest.length && !accept(&after, " {}();,，"); after = rest)
        unicode_next(&rest);
    return (Text){text.start, text.length - rest.length};
}

// One that is cut short still shows what it is by a whole first rank and a piece. The slashes of a
// comment do not count.
static bool is_board(Text word) {
    int32_t slashes = 0, first_rank = 0;
    bool has_piece = false;
    for (size_t i = 0; i < word.length && word.start[i] != '{' && word.start[i] != ';'; i++) {
        const char c = word.start[i];
        if (c == '.' || c == ':') return false;
        slashes += c == '/';
        has_piece |= piece_kind(piece_from_letter(c)) != NO_KIND;
        if (!slashes)
            first_rank += char_is_digit(c) ? c - '0' : piece_from_letter(c) ? 1 : FILES + 1;
    }
    return slashes >= 4 || (slashes && has_piece && first_rank == FILES);
}

static bool skip_position_words(Text *line) {
    const size_t length = line->length;
    text_accept_word(line, "position");
    if (!text_accept_word(line, "fen")) text_accept_word(line, "fen:");
    const bool announced = line->length < length;
    Text rest = *line;
    const Text word = text_next_word(&rest);
    return text_is(word, "startpos") || is_board(word) ||
           (announced && memchr(word.start, '/', word.length));
}

static bool starts_tag(Text line) {
    return accept(&line, "[") && (line = unicode_skip_blanks(line)).length &&
           is_name_char(line.start[0]);
}

// Digits, with the dots after them. Returns the number, or zero if there is none.
static int32_t accept_move_number(Text *rest, int32_t *dots) {
    Text after = *rest;
    int32_t number = 0;
    for (Character c;
         (c = unicode_peek_folded(after)) >= '0' && c <= '9' && number < MAX_RECORD_MOVES;
         unicode_next(&after))
        number = 10 * number + (int32_t)(c - '0');
    for (*dots = 0; accept(&after, ".、。:");) ++*dots;
    if (!number || (!*dots && unicode_peek_folded(after) > ' ')) return 0;
    *rest = after;
    return number;
}

bool pgn_is_first_move(Text line) {
    int32_t dots = 0;
    line = unicode_skip_blanks(line);
    return accept_move_number(&line, &dots) == 1 && dots == 1;
}

// Not so "炮二平五布局", the name of an opening.
static bool starts_with_whole_move(Text text) {
    const size_t length = notation_measure(text);
    const Text after = text_skip(text, length);
    return length >= 4 && (length == first_word(text).length || unicode_peek_folded(after) < 0x80 ||
                           notation_measure(after));
}

LineKind pgn_line_kind(Text line) {
    int32_t dots = 0;
    line = unicode_skip_blanks(line);
    if (starts_tag(line)) return TAG_LINE;
    if (accept(&line, "#%;")) return OTHER_LINE;
    Text rest = line;
    if (skip_position_words(&rest)) return POSITION_LINE;
    rest = line;
    if (accept(&rest, "{") || notation_measure(line) ||
        (accept_move_number(&rest, &dots) == 1 && dots))
        return MOVES_LINE;
    // A line whose first move is mistyped still shows what it is by its others.
    for (; (rest = unicode_skip_blanks(rest)).length;
         rest = text_skip(rest, first_word(rest).length))
        if (starts_with_whole_move(rest)) return MOVES_LINE;
    return OTHER_LINE;
}

bool pgn_is_title(Text line) {
    Result result;
    line = unicode_skip_blanks(line);

    return line.length && pgn_line_kind(line) == OTHER_LINE &&
           !pgn_read_result(first_word(line), &result) && !accept(&line, "#%;(.…0123456789") &&
           !pattern_resembles_move(first_word(line));
}

// Such as "来源：某某象棋网".
static bool is_labelled_note(Text line) {
    const Text word = first_word(unicode_skip_blanks(line));
    return (text_find(word, ":").length || text_find(word, "：").length) && pgn_is_title(line);
}

bool pgn_read_result(Text word, Result *result) {
    static const char *const WORDS[] = {
        [RED_WINS] = "1:0 红胜 紅勝 红先胜 紅先勝 先胜 先勝 红方胜 紅方勝",
        [BLACK_WINS] = "0:1 黑胜 黑勝 红先负 紅先負 先负 先負 黑方胜 黑方勝",
        [DRAWN] = "½-½ 1/2 0.5-0.5 和 和棋 和局 红先和 紅先和 先和",
    };
    if (text_ends_with(word, "。") || text_ends_with(word, "！")) word.length -= strlen("。");
    for (Result each = RED_WINS; each <= DRAWN; each++)
        for (Text words = text_of(WORDS[each]); words.length;)
            if (text_equal(text_next_word(&words), word)) {
                *result = each;
                return true;
            }
    return result_read(word, result);
}

static bool set_start(PgnParser *parser, Text fen, Error *error) {
    Position start;
    if (!fen_read(&start, text_is(fen, "startpos") ? text_of(START_FEN) : fen, error)) return false;
    record_set_start(parser->record, &start);
    parser->has_start = true;
    return true;
}

static bool apply_tag(PgnParser *parser, Text name, Text value, Error *error) {
    Record *record = parser->record;
    if (text_is(name, "FEN")) return !text_trim(value).length || set_start(parser, value, error);
    if (text_is(name, "Result")) pgn_read_result(text_trim(value), &record->result);
    if (text_is(name, "Result") || text_is(name, "Format") || text_is(name, "SetUp")) return true;
    return record_set_tag(record, text_is(name, "White") ? text_of("Red") : name, value, error);
}

// Files often leave quotes inside a value unescaped, so it ends only at one before the bracket.
// After a plain quote, a Chinese one can end it only at the end of the line.
static bool read_tag_value(Text *rest, Buffer *value) {
    const bool opens_plainly = text_starts_with(*rest, "\"");
    if (!accept(rest, "\"“")) return false;
    while (rest->length) {
        Text after = *rest;
        if (accept(&after, "\"”") && (after = unicode_skip_blanks(after), accept(&after, "]")) &&
            (!opens_plainly || rest->start[0] == '"' || !unicode_skip_blanks(after).length)) {
            *rest = after;
            return true;
        }
        const bool escapes =
            text_starts_with(*rest, "\\\\") ||
            (text_starts_with(*rest, "\\\"") && !text_is(text_trim(*rest), "\\\"]"));
        buffer_add_char(value, rest->start[escapes]);
        *rest = text_skip(*rest, 1U + escapes);
    }
    return false;
}

// A name that comes again begins the next game, which this leaves unread.
static bool read_tag(PgnParser *parser, Text *line, bool *ends_game, Error *error) {
    Text rest = *line;
    accept(&rest, "[");
    Text name = rest = unicode_skip_blanks(rest);
    for (name.length = 0; name.length < rest.length && is_name_char(name.start[name.length]);)
        name.length++;
    const bool is_repeated = record_tag(parser->record, path_of_text(name).text).start != NULL;
    *ends_game = parser->stage >= READING_MOVES || (text_is(name, "FEN") && parser->has_start) ||
                 (is_repeated &&
                  (parser->after_blank_line || text_is(name, "Event") || text_is(name, "Game")));
    if (*ends_game) return true;
    Buffer value = {0};
    rest = unicode_skip_blanks(text_skip(rest, name.length));
    const bool read =
        (read_tag_value(&rest, &value) ||
         FAIL(error, "'%.*s' is not a tag like [Name \"value\"]", TEXT_QUOTE(*line))) &&
        apply_tag(parser, name, buffer_text(&value), error);
    buffer_destroy(&value);
    parser->stage = READING_TAGS;
    *line = rest;
    return read;
}

static bool read_position(PgnParser *parser, Text *line, Error *error) {
    skip_position_words(line);
    Text rest = *line;
    text_next_word(&rest);
    // The fields after the board are each one letter, or a number.
    for (Text after = rest, word; (word = text_next_word(&after)).length; rest = after) {
        int64_t number = 0;
        if (word.length > 1 && !text_to_integer(word, &number)) break;
    }
    const Text fen = text_trim((Text){line->start, line->length - rest.length});
    text_accept_word(&rest, "moves");
    *line = rest;
    parser->stage = READING_MOVES;
    return set_start(parser, fen, error);
}

static bool at_variation_start(const PgnParser *parser) {
    return parser->depth &&
           parser->record->cursor == parser->record->nodes[parser->forks[parser->depth - 1]].parent;
}

static bool keep_comment(PgnParser *parser, bool as_preface, Error *error) {
    RecordNode *node = &parser->record->nodes[parser->record->cursor];
    const bool kept =
        record_add_remark(parser->record, as_preface ? &node->preface : &node->comment,
                          buffer_text(&parser->comment), error);
    buffer_clear(&parser->comment);
    return kept;
}

static bool read_comment(PgnParser *parser, Text *line, Error *error) {
    parser->in_comment = parser->in_comment && !memchr(line->start, '}', line->length);
    const Text text = text_next_field(line, '}');
    buffer_add_text(&parser->comment, text);
    buffer_add_char(&parser->comment, parser->in_comment ? '\n' : ' ');
    if (parser->comment.failed || parser->comment.length > MAX_RECORD_TEXT)
        return FAIL(error, "a comment is too long, or is never closed");
    return parser->in_comment || at_variation_start(parser) || keep_comment(parser, false, error);
}

static bool open_variation(PgnParser *parser, Error *error) {
    Record *record = parser->record;
    if (record->cursor == START_NODE || at_variation_start(parser))
        return FAIL(error, "a variation comes before any move");
    if (parser->depth == MAX_NESTING)
        return FAIL(error, "variations nest at most %d deep", MAX_NESTING);
    parser->forks[parser->depth++] = record->cursor;
    record_seek(record, record->nodes[record->cursor].parent);
    return true;
}

static bool close_variation(PgnParser *parser, Error *error) {
    if (!parser->depth) return FAIL(error, "')' closes no variation");
    record_seek(parser->record, parser->forks[--parser->depth]);
    return keep_comment(parser, false, error);
}

// "1..." before the first move says that Black begins, whatever the FEN says.
static void let_black_begin(Record *record) {
    PackedPosition packed = position_pack(&record->start);
    Position start;
    Error unplayable;
    packed.ply |= 1;
    if (record->node_count == 1 && position_unpack(&start, &packed, &unplayable))
        record_set_start(record, &start);
}

static void read_suffix(Text *line, RecordNode *node) {
    static const char *const MARKS[] = {"", "!", "?", "!!", "??", "!?", "?!"};
    char mark[4] = "";
    for (size_t length = 0;;) {
        const Character c = unicode_peek_folded(*line);
        if (!accept(line, "+#!?")) break;
        if ((c == '!' || c == '?') && length < 2) mark[length++] = (char)c;
    }
    for (int32_t glyph = 1; glyph < COUNT_OF(MARKS); glyph++)
        if (!strcmp(mark, MARKS[glyph])) node->glyph = (uint8_t)glyph;
}

static bool read_move(PgnParser *parser, Text *line, Text word, Error *error) {
    Record *record = parser->record;
    const Move move = notation_read(&record->position, word, error);
    if (!move && !notation_measure(word) && !unicode_is_ascii(word))
        error_write(error, "'%.*s' is not a move; " ENCODING_ADVICE, TEXT_QUOTE(word));
    if (!move || !record_add_move(record, move, error))
        return FAIL_IN(error, "move %d", record->position.ply / 2 + 1);
    *line = text_skip(*line, word.length);
    read_suffix(line, &record->nodes[record->cursor]);
    return keep_comment(parser, true, error);
}

static bool read_token(PgnParser *parser, Text *line, Error *error) {
    Record *record = parser->record;
    const size_t move_length = notation_measure(*line);
    parser->stage = READING_MOVES;
    if (move_length) return read_move(parser, line, (Text){line->start, move_length}, error);
    if (accept(line, "(")) return open_variation(parser, error);
    if (accept(line, ")")) return close_variation(parser, error);
    if (accept(line, ",、|")) return true;
    const Text word = first_word(*line), before = *line;
    Result result;
    int32_t dots = 0;
    int64_t glyph = 0;
    if (pgn_read_result(word, &result)) {
        if (result && !parser->depth) record->result = result;
        if (!parser->depth) parser->stage = RESULT_READ;
    } else if (word.start[0] == '$' && text_to_integer(text_skip(word, 1), &glyph)) {
        record->nodes[record->cursor].glyph = (uint8_t)clamp64(glyph, 0, UINT8_MAX);
    } else if (accept_move_number(line, &dots) || accept(line, ".…")) {
        if (dots > 1 || !char_is_digit((char)unicode_peek_folded(before))) let_black_begin(record);
        return true;
    } else {
        if (accept(&(Text){word.start, word.length}, "!?"))
            read_suffix(line, &record->nodes[record->cursor]);
        return line->length < before.length || read_move(parser, line, word, error);
    }
    *line = text_skip(*line, word.length);
    return true;
}

static bool read_line_comment(PgnParser *parser, Text *line, Error *error) {
    accept(line, ";");
    buffer_add_text(&parser->comment, *line);
    line->length = 0;
    return at_variation_start(parser) || keep_comment(parser, false, error);
}

bool pgn_read_line(PgnParser *parser, Text *line, Error *error) {
    const Record *record = parser->record;
    const bool is_blank = !unicode_skip_blanks(*line).length;
    bool good = true, ends_game = false;
    if (parser->in_comment) {
        good = read_comment(parser, line, error);
    } else if (accept(line, "%#")) {
        line->length = 0;
    } else if (pgn_line_kind(*line) == POSITION_LINE) {
        if (parser->stage >= READING_MOVES || parser->has_start) return true;
        *line = unicode_skip_blanks(*line);
        good = read_position(parser, line, error);
    } else if (!parser->depth && record->position.ply >= record->start.ply + 2 &&
               pgn_is_first_move(*line)) {
        return true;
    } else if (parser->stage == READING_MOVES && is_labelled_note(*line)) {
        good = read_line_comment(parser, line, error);
    }
    while (good && !ends_game && (*line = unicode_skip_blanks(*line)).length) {
        if (line->start[0] == '{') {
            parser->in_comment = true;
            *line = text_skip(*line, 1);
            good = read_comment(parser, line, error);
        } else if (line->start[0] == ';') {
            good = read_line_comment(parser, line, error);
        } else if (starts_tag(*line)) {
            good = read_tag(parser, line, &ends_game, error);
        } else if (text_starts_with(*line, "====") || text_starts_with(*line, "----")) {
            // Under a game, an advertisement stands behind such a rule. Above one, it is ornament.
            ends_game = parser->stage != NOTHING_READ;
            while (!ends_game && accept(line, "=-")) {
            }
        } else {
            ends_game = parser->stage == RESULT_READ;
            good = ends_game || read_token(parser, line, error);
        }
    }
    parser->after_blank_line = is_blank;
    return good;
}

bool pgn_finish(const PgnParser *parser, Error *error) {
    if (parser->in_comment) return FAIL(error, "a comment is never closed");
    return !parser->depth || FAIL(error, "a variation is never closed");
}
