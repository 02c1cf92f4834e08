// The transposition table. Threads share it without locks: an entry is checked against its key as a
// whole, so a torn one reads as a miss.
#pragma once

#include "base/memory.h"
#include "base/pool.h"
#include "search/types.h"

enum { MAX_TABLE_MEGABYTES = 1 << 20, MIN_TABLE_SIZE = 64 * KILOBYTE, BUCKET_ENTRIES = 3 };

typedef struct {
    Move move; // may be from another position: check it before playing it
    Score score, eval;
    int32_t depth;
    Bound bound;
    bool was_pv;
} TableEntry;

typedef struct {
    _Atomic uint64_t checks; // 21 bits for each entry
    _Atomic uint64_t entries[BUCKET_ENTRIES];
} Bucket;

typedef struct {
    Bucket *buckets;
    uint64_t kilobytes;
    uint32_t age;
} Table;

// Only while no search runs. A failed resize keeps the old table.
bool table_resize(Table *table, size_t size, Pool *pool, Error *error);
void table_clear(Table *table, Pool *pool);
void table_destroy(Table *table);
void table_begin_search(Table *table);

// `ply` turns distances from the root into distances from the position, and back.
bool table_probe(const Table *table, uint64_t key, int32_t ply, TableEntry *entry);
void table_store(Table *table, uint64_t key, int32_t ply, TableEntry entry);
int32_t table_permille(const Table *table);

// The key's top 34 bits, scaled to the 32 buckets of each kilobyte.
static inline Bucket *table_bucket(const Table *table, uint64_t key) {
    return &table->buckets[(key >> 30) * table->kilobytes >> 29];
}

static inline bool bound_settles(Bound bound, Score score, Score threshold) {
    return bound & (score >= threshold ? LOWER_BOUND : UPPER_BOUND);
}
