// Reads the text of one game, a line at a time: PGN, a bare list of moves, or a FEN and its moves.
#pragma once

#include "record/record.h"

#define ENCODING_ADVICE                                                                            \
    "if the file is not UTF-8, name its encoding, as in --encoding gbk or --encoding big5"

typedef enum { NOTHING_READ, READING_TAGS, READING_MOVES, RESULT_READ } PgnStage;

// Zero it but for the record, which has been reset.
typedef struct {
    Record *record;
    PgnStage stage;
    bool has_start;
    bool in_comment, after_blank_line;
    Buffer comment; // the open one, or the preface of a variation
    int32_t depth;
    int32_t forks[MAX_NESTING]; // the moves that the open variations replace
} PgnParser;

typedef enum { OTHER_LINE, TAG_LINE, POSITION_LINE, MOVES_LINE } LineKind;

// What a line would begin, if it stood between games. Titles and advertisements begin nothing.
LineKind pgn_line_kind(Text line);
// A line of words that are no part of a game.
bool pgn_is_title(Text line);
// A line that begins with "1.".
bool pgn_is_first_move(Text line);

// Takes as much of the line as belongs to this game. Anything left over belongs after it.
bool pgn_read_line(PgnParser *parser, Text *line, Error *error);
// Refuses a game that has something open.
bool pgn_finish(const PgnParser *parser, Error *error);

// "1-0" and the like, or Chinese words for it.
bool pgn_read_result(Text word, Result *result);
