#include "record/ubb.h"

#include "base/unicode.h"
#include "record/pgn.h"

#include <stdlib.h>
#include <string.h>

// The main line or a variation. Its nodes are made one after another.
typedef struct {
    Text digits;
    int32_t parent, first_ply, first_node, length;
    bool is_given;
} Branch;

typedef struct {
    Text name, value;
} Field;

// Closing names do not always match, so any of them ends a value.
static bool next_field(Text *rest, Field *field) {
    *rest = text_find(*rest, UBB_OPENING "_");
    if (!rest->length) return false;
    *rest = text_skip(*rest, strlen(UBB_OPENING "_"));
    field->name = text_next_field(rest, ']');
    const Text after = text_find(*rest, "[/DhtmlXQ");
    field->value = (Text){rest->start, rest->length - after.length};
    *rest = after;
    return true;
}

// Reads the numbers of a name such as "move_0_5_1", and returns how many there are.
static int32_t numbers_after(Text name, const char *prefix, int32_t numbers[3]) {
    if (!text_starts_with(name, prefix)) return 0;
    int32_t count = 0;
    for (name = text_skip(name, strlen(prefix)); name.length; count++) {
        int64_t number = 0;
        if (count == 3 || !text_to_integer(text_next_field(&name, '_'), &number) || number < 0)
            return 0;
        numbers[count] = (int32_t)min64(number, INT32_MAX);
    }
    return count;
}

// Two digits: the file, then the row from Black's side. Gives NO_POINT for one off the board.
static bool read_point(Text *digits, Point *point, Error *error) {
    int32_t pair[2];
    for (int32_t i = 0; i < 2; i++) {
        *digits = unicode_skip_blanks(*digits);
        const Character c = unicode_next_folded(digits);
        if (c < '0' || c > '9')
            return FAIL(error, c ? "expected a digit" : "the digits end too soon");
        pair[i] = (int32_t)(c - '0');
    }
    *point = pair[0] < FILES ? point_make(pair[0], RANKS - 1 - pair[1]) : NO_POINT;
    return true;
}

static bool read_start(Text digits, Text moves, Record *record, Error *error) {
    static const char USUAL[] = "0919293949596979891777062646668600102030405060708012720323436383";
    Point points[SIDES * SLOTS], first_mover = NO_POINT;
    if (!text_trim(digits).length) digits = text_of(USUAL);
    read_point(&moves, &first_mover, error);
    for (int32_t i = 0; i < COUNT_OF(points); i++)
        if (!read_point(&digits, &points[i], error)) return FAIL_IN(error, "binit");
    return record_set_start_points(record, points, first_mover, error);
}

static bool read_field(Field field, Branch *branches, Text *start, Record *record, Error *error) {
    static const char *const TAGS[][2] = {
        {"title", "Title"},     {"event", "Event"},      {"date", "Date"},
        {"place", "Site"},      {"round", "Round"},      {"red", "Red"},
        {"redteam", "RedTeam"}, {"black", "Black"},      {"blackteam", "BlackTeam"},
        {"open", "Opening"},    {"remark", "Annotator"},
    };
    const Text value = text_trim(field.value);
    int32_t numbers[3];
    if (text_is(field.name, "binit")) *start = value;
    if (text_is(field.name, "movelist"))
        branches[0] = (Branch){value, .first_ply = 1, .is_given = true};
    if (text_is(field.name, "result")) pgn_read_result(value, &record->result);
    if (numbers_after(field.name, "move_", numbers) == 3) {
        if (numbers[2] > MAX_UBB_VARIATIONS)
            return FAIL(error, "a game is limited to %d variations", MAX_UBB_VARIATIONS);
        if (numbers[0] >= numbers[2] && numbers[2])
            return FAIL(error, "variation %d branches from a later one", numbers[2]);
        branches[numbers[2]] =
            (Branch){value, numbers[0], numbers[2] ? numbers[1] : 1, .is_given = true};
    }
    for (int32_t i = 0; i < COUNT_OF(TAGS); i++)
        if (value.length && text_is(field.name, TAGS[i][0]))
            return record_set_tag(record, text_of(TAGS[i][1]), value, error);
    return true;
}

// The node of a ply of a line, counted from the start of the game; or -1.
static int32_t node_of(const Branch *branches, int32_t line, int32_t ply) {
    if (ply == 0) return START_NODE;
    if (line > MAX_UBB_VARIATIONS || ply < 0) return -1;
    while (line && ply < branches[line].first_ply) line = branches[line].parent;
    const Branch *branch = &branches[line];
    return ply - branch->first_ply < branch->length ? branch->first_node + ply - branch->first_ply
                                                    : -1;
}

static bool read_branch(Branch *branches, int32_t line, Record *record, Error *error) {
    Branch *branch = &branches[line];
    const int32_t parent = node_of(branches, branch->parent, branch->first_ply - 1);
    if (parent < 0)
        return FAIL(error, "line %d has no ply %d to replace", branch->parent, branch->first_ply);
    record_seek(record, parent);
    branch->first_node = record->node_count;
    for (Text digits = branch->digits; unicode_skip_blanks(digits).length; branch->length++) {
        Point from = NO_POINT, to = NO_POINT;
        if (!read_point(&digits, &from, error) || !read_point(&digits, &to, error) ||
            !record_add_move(record, from && to ? move_make(from, to) : NO_MOVE, error))
            return FAIL_IN(error, "move %d", record->position.ply / 2 + 1);
    }
    return true;
}

// "||" stands for a line break. A comment on a ply that is not there goes to the game as a whole.
static bool read_comment(Field field, const Branch *branches, Record *record, Error *error) {
    int32_t numbers[3];
    const int32_t count = numbers_after(field.name, "comment", numbers);
    if (count != 1 && count != 2) return true;
    const int32_t node =
        max32(START_NODE, node_of(branches, count == 2 ? numbers[0] : 0, numbers[count - 1]));
    Buffer comment = {0};
    for (Text rest = field.value; rest.length;) {
        const bool breaks = text_starts_with(rest, "||");
        buffer_add_char(&comment, (char)(breaks ? '\n' : rest.start[0]));
        rest = text_skip(rest, 1U + breaks);
    }
    const bool kept =
        record_add_remark(record, &record->nodes[node].comment, buffer_text(&comment), error);
    buffer_destroy(&comment);
    return kept;
}

static bool read_game(Text text, Branch *branches, Record *record, Error *error) {
    Text start = {NULL, 0};
    Field field;
    for (Text rest = text; next_field(&rest, &field);) {
        if (!rest.length)
            return FAIL(error, "the field '%.*s' is never closed", TEXT_QUOTE(field.name));
        if (!read_field(field, branches, &start, record, error)) return false;
    }
    if (text_find(text, UBB_OPENING "]").length && !text_find(text, UBB_CLOSING).length)
        return FAIL(error, "the UBB code is cut off before " UBB_CLOSING);
    if (!start.start && !branches[0].is_given)
        return FAIL(error, "the UBB code has neither binit nor movelist");
    if (!read_start(start, branches[0].digits, record, error)) return false;
    for (int32_t line = 0; line <= MAX_UBB_VARIATIONS; line++)
        if (branches[line].is_given && !read_branch(branches, line, record, error))
            return line ? FAIL_IN(error, "variation %d", line) : false;
    for (Text rest = text; next_field(&rest, &field);)
        if (!read_comment(field, branches, record, error)) return false;
    return true;
}

bool ubb_read(Text text, Record *record, Error *error) {
    Branch *branches = calloc(MAX_UBB_VARIATIONS + 1, sizeof *branches);
    const bool read =
        branches ? read_game(text, branches, record, error) : FAIL(error, "out of memory");
    free(branches);
    return read;
}
