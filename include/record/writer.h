// Games as text.
#pragma once

#include "record/notation.h"
#include "record/record.h"

// With tags, comments and variations, and an empty line after it.
void record_write_pgn(const Record *record, Notation notation, Buffer *output);

// One line: the FEN, " moves ", and the main line in ICCS.
void record_write_line(const Record *record, Buffer *output);
