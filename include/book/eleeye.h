// ElephantEye's BOOK.DAT.
#pragma once

#include "book/book.h"

// The format has no header, so this fails on any file whose records are not all in order.
bool eleeye_decode(Book *book, Bytes file, Error *error);
uint32_t eleeye_key(const uint32_t *numbers, const Position *position, bool mirrored);
