#pragma once

#include "board/position.h"

#include <stdatomic.h>

enum { MAX_PERFT_DEPTH = 11 }; // deeper counts overflow 64 bits

typedef void PerftListener(void *context, Move move, uint64_t leaves);

// Counts the lines of legal moves of a length, and tells the count under each first move. Once
// `stop` is set it returns the sum of those that it finished.
uint64_t perft_divide(const Position *position, int32_t depth, const atomic_bool *stop,
                      PerftListener *listener, void *context);
