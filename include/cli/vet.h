#pragma once

#include "book/book.h"

// Takes the weight from each move that a search of `nodes` finds clearly worse than the best. Looks
// at what book moves lead to from the usual start, and counts the moves that it refutes.
bool book_vet(Book *book, int64_t nodes, int32_t threads, int64_t *refuted, Error *error);
