// A book as text. Each line is a ply's number and the moves from that ply on, as MOVE:WEIGHT; the
// plies before it are those of the lines above. The last line is "end".
#pragma once

#include "book/book.h"

#define BOOK_LINES_HEAD "# Chuhe book 1"

bool book_read_lines(Book *book, Text text, Error *error);
// Writes what book moves lead to from the usual start. `credit` becomes a comment, unless NULL.
void book_write_lines(const Book *book, const char *credit, Buffer *text);
