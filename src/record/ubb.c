#include "record/ubb.h"

#include "base/memory.h"
#include "board/fen.h"
#include "record/formats.h"
#include "record/lead.h"
#include "record/scan.h"
#include "record/tags.h"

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

typedef struct {
    Branch *branches; // by number; there is always the main line's
    size_t capacity;
    int32_t count;
    Text points, fen;
} Ubb;

// Code may follow other text on its line, but not moves, and not inside a tag or a comment.
bool ubb_begins(Text line) {
    const Text code = text_find(line, UBB_OPENING),
               before = {line.start, line.length - code.length};
    return code.length && !tag_name(before).length && !text_find(before, "{").length &&
           !scan_is_at(before, ";") && lead_of(before).kind != LEADS_TO_MOVE;
}

// Closing names do not always match, so any of them ends a value.
static bool next_field(Text *rest, Field *field) {
    *rest = text_find(*rest, UBB_OPENING "_");
    if (!rest->length) return false;
    *rest = text_skip(*rest, strlen(UBB_OPENING "_"));
    field->name = text_next_field(rest, ']');
    const Text after = text_find(*rest, UBB_CLOSING);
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

static bool read_start(const Ubb *ubb, Record *record, Error *error) {
    static const char USUAL[] = "0919293949596979891777062646668600102030405060708012720323436383";
    Point points[SIDES * SLOTS], first_mover = NO_POINT;
    Position stated = {.side = RED};
    const bool has_fen = ubb->fen.length && fen_read(&stated, ubb->fen, error);
    if (ubb->fen.length && !ubb->points.length) {
        if (has_fen) record_set_start(record, &stated);
        return has_fen;
    }
    Text digits = ubb->points.length ? ubb->points : text_of(USUAL),
         moves = ubb->branches[0].digits;
    scan_digit_point(&moves, &first_mover, NULL);
    for (int32_t i = 0; i < COUNT_OF(points); i++)
        if (!scan_digit_point(&digits, &points[i], error)) return FAIL_IN(error, "binit");
    return record_set_start_points(record, points, first_mover, stated.side, error);
}

static bool set_branch(Ubb *ubb, int32_t line, Branch branch, Error *error) {
    if (line > MAX_UBB_VARIATIONS)
        return FAIL(error, "a game is limited to %d variations", MAX_UBB_VARIATIONS);
    if (line && branch.parent >= line)
        return FAIL(error, "variation %d branches from a later one", line);
    Branch *branches =
        memory_grow(ubb->branches, sizeof *branches, &ubb->capacity, (size_t)line + 1);
    if (!branches) return FAIL(error, "out of memory");
    ubb->branches = branches;
    while (ubb->count <= line) branches[ubb->count++] = (Branch){.is_given = false};
    branches[line] = branch;
    return true;
}

static bool read_field(Ubb *ubb, Field field, Record *record, Error *error) {
    Text value = text_trim(field.value);
    int32_t numbers[3];
    if (text_is(field.name, "binit")) ubb->points = value;
    if (text_is(field.name, "fen")) ubb->fen = value;
    if (text_is(field.name, "result")) scan_result(&value, &record->result);
    if (text_is(field.name, "movelist"))
        return set_branch(ubb, 0, (Branch){value, .first_ply = 1, .is_given = true}, error);
    if (numbers_after(field.name, "move_", numbers) == 3) {
        const Branch branch = {value, numbers[0], numbers[2] ? numbers[1] : 1, .is_given = true};
        return set_branch(ubb, numbers[2], branch, error);
    }
    for (int32_t i = 0; i < COUNT_OF(UBB_TAGS); i++)
        if (value.length && text_is(field.name, UBB_TAGS[i][0]))
            return record_set_tag(record, text_of(UBB_TAGS[i][1]), value, error);
    return true;
}

// The node of a ply of a line, counted from the start of the game; or -1.
static int32_t node_of(const Ubb *ubb, int32_t line, int32_t ply) {
    const Branch *branches = ubb->branches;
    if (ply == 0) return START_NODE;
    if (line >= ubb->count || ply < 0) return -1;
    while (line && ply < branches[line].first_ply) line = branches[line].parent;
    const Branch *branch = &branches[line];
    return ply - branch->first_ply < branch->length ? branch->first_node + ply - branch->first_ply
                                                    : -1;
}

static bool read_branch(Ubb *ubb, int32_t line, Record *record, Error *error) {
    Branch *branch = &ubb->branches[line];
    const int32_t parent = node_of(ubb, branch->parent, branch->first_ply - 1);
    if (parent < 0)
        return FAIL(error, "line %d has no ply %d to replace", branch->parent, branch->first_ply);
    record_seek(record, parent);
    branch->first_node = record->node_count;
    for (Text digits = branch->digits; unicode_skip_blanks(digits).length; branch->length++) {
        Move move = NO_MOVE;
        if (!scan_digit_move(&digits, &move, error) || !record_add_move(record, move, error))
            return FAIL_IN(error, "move %d", record->position.ply / 2 + 1);
    }
    return true;
}

// "||" stands for a line break. A comment on a ply that is not there goes to the game as a whole.
static bool read_comment(const Ubb *ubb, Field field, Record *record, Error *error) {
    int32_t numbers[3];
    const int32_t count = numbers_after(field.name, "comment", numbers);
    if (count != 1 && count != 2) return true;
    const int32_t node =
        max32(START_NODE, node_of(ubb, count == 2 ? numbers[0] : 0, numbers[count - 1]));
    Buffer comment = {0};
    for (Text rest = field.value; rest.length;) {
        const bool breaks = text_starts_with(rest, "||");
        buffer_add_char(&comment, (char)(breaks ? '\n' : rest.start[0]));
        rest = text_skip(rest, 1U + breaks);
    }
    return record_take_comment(record, node, &comment, error);
}

static bool read_game(Ubb *ubb, Text text, Record *record, Error *error) {
    Field field;
    if (!set_branch(ubb, 0, (Branch){.is_given = false}, error)) return false;
    for (Text rest = text; next_field(&rest, &field);) {
        if (!rest.length)
            return FAIL(error, "the field '%.*s' is never closed", TEXT_QUOTE(field.name));
        if (!read_field(ubb, field, record, error)) return false;
    }
    if (text_find(text, UBB_OPENING "]").length && !text_find(text, UBB_CLOSING "]").length)
        return FAIL(error, "the UBB code is cut off before %s]", UBB_CLOSING);
    if (!ubb->points.start && !ubb->fen.length && !ubb->branches[0].is_given)
        return FAIL(error, "the UBB code has neither binit nor movelist");
    if (!read_start(ubb, record, error)) return false;
    for (int32_t line = 0; line < ubb->count; line++)
        if (ubb->branches[line].is_given && !read_branch(ubb, line, record, error))
            return line ? FAIL_IN(error, "variation %d", line) : false;
    for (Text rest = text; next_field(&rest, &field);)
        if (!read_comment(ubb, field, record, error)) return false;
    return true;
}

void ubb_read(Reading *reading) {
    Ubb ubb = {.count = 0};
    Buffer code = {0};
    reading_begin_game(reading);
    if (reading_gather(reading, UBB_OPENING "]", UBB_CLOSING "]", &code) &&
        !read_game(&ubb, buffer_text(&code), &reading->record, &reading->error))
        reading_fail(reading, reading->origin.line);
    free(ubb.branches);
    buffer_destroy(&code);
    reading_end_game(reading);
}
