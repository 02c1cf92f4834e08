#include "book/eleeye.h"

#include <stdlib.h>

// Black to move, then a number for each piece on each cell.
enum { RECORD_SIZE = 8, NUMBERS = 1 + SIDES * (KINDS - 1) * CELLS };

// Its cells are ours, with Black's side first.
static Point turned(uint64_t cell) {
    return point_relative((Point)cell, BLACK);
}

static void swap(uint8_t *a, uint8_t *b) {
    const uint8_t kept = *a;
    *a = *b;
    *b = kept;
}

// Every third 32 bits of RC4 under a key of zeros.
static void make_numbers(uint32_t *numbers) {
    uint8_t state[256], i = 0, j = 0;
    for (int32_t k = 0; k < 256; k++) state[k] = (uint8_t)k;
    for (int32_t k = 0; k < 256; k++) {
        j = (uint8_t)(j + state[k]);
        swap(&state[k], &state[j]);
    }
    j = 0;
    for (int32_t k = 0; k < 12 * NUMBERS; k++) {
        j = (uint8_t)(j + state[++i]);
        swap(&state[i], &state[j]);
        numbers[k / 12] = numbers[k / 12] >> 8 | (uint32_t)state[(uint8_t)(state[i] + state[j])]
                                                     << 24;
    }
}

uint32_t eleeye_key(const uint32_t *numbers, const Position *position, bool mirrored) {
    uint32_t key = position->side == BLACK ? numbers[0] : 0;
    for (Side side = RED; side <= BLACK; side++)
        for (int32_t slot = 0; slot < SLOTS; slot++) {
            const Point point = position->points[side][slot];
            if (point)
                key ^= numbers[1 + ((int32_t)side * (KINDS - 1) + SLOT_KINDS[slot] - KING) * CELLS +
                               turned(mirrored ? point_mirror(point) : point)];
        }
    return key;
}

bool eleeye_decode(Book *book, Bytes file, Error *error) {
    enum { CONVINCING_RECORDS = 4 };
    size_t count = 0;
    for (uint64_t last_key = 0; (count + 1) * RECORD_SIZE <= file.size; count++) {
        const uint8_t *next = file.start + count * RECORD_SIZE;
        const uint64_t key = bytes_take(&next, 4);
        const Point from = turned(bytes_take(&next, 1)), to = turned(bytes_take(&next, 1));
        if (key < last_key || !point_on_board(from) || !point_on_board(to)) break;
        if (!book_add_entry(
                book, (BookEntry){key, (uint32_t)bytes_take(&next, 2), 1, move_make(from, to)}))
            return FAIL(error, "out of memory");
        last_key = key;
    }
    const size_t left = file.size - count * RECORD_SIZE;
    if (left && count < CONVINCING_RECORDS)
        return FAIL(error, "not a book of Chuhe's or ElephantEye's");
    if (left)
        return FAIL(error, "an ElephantEye book that is %s at byte %zu",
                    left < RECORD_SIZE ? "truncated" : "corrupt", file.size - left);
    book->eleeye_numbers = calloc(NUMBERS, sizeof(uint32_t));
    if (book->eleeye_numbers) make_numbers(book->eleeye_numbers);
    return book->eleeye_numbers || FAIL(error, "out of memory");
}
