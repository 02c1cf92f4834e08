// Bytes and lines from a file, a pipe or memory, read as they are needed.
#pragma once

#include "base/buffer.h"

#include <stdio.h>

typedef struct {
    FILE *file; // NULL when `unread` is all there is
    Text unread;
    int failure; // the errno of a read that failed
    bool after_return;
    char window[1 << 14];
} Source;

// The next bytes, at least `count` of them unless the input ends first. They stay unread.
Text source_peek(Source *source, size_t count);

// Both keep at most one byte more than `limit`, and read no further than that.
void source_read_rest(Source *source, Buffer *bytes, size_t limit);
// A line ends in LF, CR or both, of `unit` bytes each. False at the end of the input.
bool source_read_line(Source *source, size_t unit, Buffer *line, size_t limit);
