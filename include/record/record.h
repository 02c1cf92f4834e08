// A game as a file holds it: tags, and a tree of moves with comments.
#pragma once

#include "base/buffer.h"
#include "rules/judge.h"

enum {
    MAX_RECORD_MOVES = 1000000, // variations included
    MAX_NESTING = 1000,
    MAX_TAGS = 200,
    MAX_RECORD_TEXT = 16 << 20,
    START_NODE = 0, // holds no move; as a link, it means none
};

// Part of the record's text.
typedef struct {
    uint32_t start, length;
} Excerpt;

typedef struct {
    Change change;
    int32_t parent, next, alternative, last_reply;
    int32_t toward; // scratch, for walking down to a node
    int32_t ply, nesting;
    Excerpt preface, comment; // before and after the move
    uint8_t glyph;            // PGN's numeric annotation, or zero
} RecordNode;

typedef struct {
    Excerpt name, value;
} Tag;

// A zeroed record must be reset before use.
typedef struct {
    Position start;
    Result result;
    Tag tags[MAX_TAGS]; // without FEN, Result and Format, which are written afresh
    int32_t tag_count;
    Buffer text;
    RecordNode *nodes;
    size_t capacity;
    int32_t node_count;
    int32_t cursor;    // moves are added after this node
    Position position; // at the cursor
} Record;

// Leaves the usual starting position, and nothing else.
bool record_reset(Record *record, Error *error);
void record_destroy(Record *record);

// Before the first move.
void record_set_start(Record *record, const Position *start);
// From the 32 points of XQF and DhtmlXQ. The side to move owns the piece on `first_mover`. Without
// one it is the side in check, or else `stated`.
bool record_set_start_points(Record *record, const Point points[SIDES * SLOTS], Point first_mover,
                             Side stated, Error *error);
void record_start_points(const Record *record, Point points[SIDES * SLOTS]);

// Replaces a tag of that name. Control characters in any text become spaces.
bool record_set_tag(Record *record, Text name, Text value, Error *error);
Text record_tag(const Record *record, const char *name);
// Adds to a comment or preface.
bool record_add_remark(Record *record, Excerpt *remark, Text text, Error *error);
// Adds to the comment of a node, and leaves the buffer empty.
bool record_take_comment(Record *record, int32_t node, Buffer *comment, Error *error);

// Adds a legal move as the last reply at the cursor, and moves the cursor on to it.
bool record_add_move(Record *record, Move move, Error *error);
void record_seek(Record *record, int32_t node);

// Between the main line and a Game.
bool record_to_game(const Record *record, Game *game, Error *error);
bool record_from_game(Record *record, const Game *game, Error *error);

static inline Text record_text(const Record *record, Excerpt excerpt) {
    return (Text){buffer_string(&record->text) + excerpt.start, excerpt.length};
}
