#include "record/record.h"

#include "base/memory.h"
#include "base/unicode.h"
#include "board/fen.h"
#include "rules/illegal.h"

#include <stdlib.h>
#include <string.h>

static bool add_node(Record *record, RecordNode node, Error *error) {
    RecordNode *nodes = memory_grow(record->nodes, sizeof *nodes, &record->capacity,
                                    (size_t)record->node_count + 1);
    if (!nodes) return FAIL(error, "out of memory");
    record->nodes = nodes;
    nodes[record->node_count++] = node;
    return true;
}

bool record_reset(Record *record, Error *error) {
    record->start = record->position = fen_start_position();
    record->result = UNDECIDED;
    record->tag_count = record->node_count = 0;
    record->cursor = START_NODE;
    buffer_clear(&record->text);
    return add_node(record, (RecordNode){.ply = 0}, error);
}

void record_destroy(Record *record) {
    buffer_destroy(&record->text);
    free(record->nodes);
}

void record_set_start(Record *record, const Position *start) {
    record->start = record->position = *start;
}

static const char PIECE_ORDER[] = "RNBAKABNRCCPPPPPrnbakabnrccppppp";

bool record_set_start_points(Record *record, const Point points[SIDES * SLOTS], Point first_mover,
                             Side stated, Error *error) {
    Position start;
    position_clear(&start);
    for (int32_t i = 0; i < SIDES * SLOTS; i++)
        if (points[i] && !position_put(&start, piece_from_letter(PIECE_ORDER[i]), points[i], error))
            return FAIL_IN(error, "bad position");
    const Side side = !first_mover                                   ? stated
                      : piece_is_of(start.board[first_mover], BLACK) ? BLACK
                                                                     : RED;
    if (!position_finish(&start, side, error) &&
        (first_mover || !position_finish(&start, side_other(side), error)))
        return FAIL_IN(error, "bad position");
    record_set_start(record, &start);
    return true;
}

void record_start_points(const Record *record, Point points[SIDES * SLOTS]) {
    memset(points, NO_POINT, sizeof *points * SIDES * SLOTS);
    for (int32_t i = 0; i < POINTS; i++) {
        const Point point = point_make(i / RANKS, i % RANKS);
        const Piece piece = record->start.board[point];
        if (!piece) continue;
        int32_t place = 0;
        while (points[place] || PIECE_ORDER[place] != piece_letter(piece)) place++;
        points[place] = point;
    }
}

// Lengthens an excerpt, which first moves to the end of the text unless it is there.
static bool extend(Record *record, Excerpt *excerpt, Text text, bool keeps_lines, Error *error) {
    Buffer *all = &record->text;
    if (all->length + text.length > MAX_RECORD_TEXT)
        return FAIL(error, "a game's text is limited to %d MB", MAX_RECORD_TEXT / MEGABYTE);
    if (excerpt->start + excerpt->length != all->length) {
        char *room = buffer_extend(all, excerpt->length);
        if (room) memcpy(room, all->bytes + excerpt->start, excerpt->length);
        if (room) excerpt->start = (uint32_t)(room - all->bytes);
    }
    if (excerpt->length) buffer_add_char(all, ' ');
    unicode_add_printable(all, text, keeps_lines);
    if (all->failed) return FAIL(error, "out of memory");
    excerpt->length = (uint32_t)all->length - excerpt->start;
    return true;
}

static int32_t find_tag(const Record *record, Text name) {
    int32_t index = 0;
    while (index < record->tag_count &&
           !text_equal(record_text(record, record->tags[index].name), name))
        index++;
    return index;
}

bool record_set_tag(Record *record, Text name, Text value, Error *error) {
    const int32_t index = find_tag(record, name);
    if (index == MAX_TAGS) return FAIL(error, "a game is limited to %d tags", MAX_TAGS);
    Tag tag = {{0, 0}, {0, 0}};
    if (!extend(record, &tag.name, name, false, error) ||
        !extend(record, &tag.value, value, false, error))
        return false;
    record->tags[index] = tag;
    record->tag_count = max32(record->tag_count, index + 1);
    return true;
}

Text record_tag(const Record *record, const char *name) {
    const int32_t index = find_tag(record, text_of(name));
    return index < record->tag_count ? record_text(record, record->tags[index].value)
                                     : (Text){NULL, 0};
}

bool record_add_remark(Record *record, Excerpt *remark, Text text, Error *error) {
    return !text_trim(text).length || extend(record, remark, text_trim(text), true, error);
}

bool record_take_comment(Record *record, int32_t node, Buffer *comment, Error *error) {
    const bool added =
        record_add_remark(record, &record->nodes[node].comment, buffer_text(comment), error);
    buffer_destroy(comment);
    return added;
}

bool record_add_move(Record *record, Move move, Error *error) {
    const RecordNode parent = record->nodes[record->cursor];
    const int32_t index = record->node_count;
    const char *fault = move ? move_illegal_reason(&record->position, move) : "it is off the board";
    RecordNode node = {.parent = record->cursor,
                       .ply = parent.ply + 1,
                       .nesting = parent.nesting + (parent.next != START_NODE)};
    if (fault)
        return FAIL(error, "'%s' is illegal: %s", move ? iccs_write(move, 0).text : "?", fault);
    if (index > MAX_RECORD_MOVES)
        return FAIL(error, "a game is limited to %d moves with its variations", MAX_RECORD_MOVES);
    if (node.ply > MAX_GAME_PLIES)
        return FAIL(error, "a line is limited to %d plies", MAX_GAME_PLIES);
    if (node.nesting > MAX_NESTING)
        return FAIL(error, "variations nest at most %d deep", MAX_NESTING);
    if (!add_node(record, node, error)) return false;
    RecordNode *nodes = record->nodes;
    *(parent.next ? &nodes[parent.last_reply].alternative : &nodes[node.parent].next) = index;
    nodes[node.parent].last_reply = record->cursor = index;
    position_make(&record->position, move, &nodes[index].change);
    return true;
}

void record_seek(Record *record, int32_t node) {
    RecordNode *nodes = record->nodes;
    for (int32_t ancestor = node; ancestor != record->cursor;) {
        if (nodes[ancestor].ply > nodes[record->cursor].ply) {
            nodes[nodes[ancestor].parent].toward = ancestor;
            ancestor = nodes[ancestor].parent;
        } else {
            position_unmake(&record->position, &nodes[record->cursor].change);
            record->cursor = nodes[record->cursor].parent;
        }
    }
    while (record->cursor != node) {
        RecordNode *next = &nodes[record->cursor = nodes[record->cursor].toward];
        position_make(&record->position, next->change.move, &next->change);
    }
}

bool record_to_game(const Record *record, Game *game, Error *error) {
    game_start(game, &record->start);
    for (int32_t node = record->nodes[START_NODE].next; node; node = record->nodes[node].next)
        if (!game_play(game, record->nodes[node].change.move, error)) return false;
    return true;
}

bool record_from_game(Record *record, const Game *game, Error *error) {
    const Position start = game_first_position(game);
    if (!record_reset(record, error)) return false;
    record_set_start(record, &start);
    for (int32_t i = 0; i < game->length; i++)
        if (!record_add_move(record, game->changes[i].move, error)) return false;
    return true;
}
