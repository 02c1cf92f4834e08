// The transposition table. Threads share it without locks: an entry is checked against its key as a
// whole, so a torn one reads as a miss.
#pragma once

#include "base/pool.h"
#include "search/types.h"

enum { MAX_TABLE_MEGABYTES = 1 << 20, BUCKET_ENTRIES = 3 };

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
    uint64_t megabytes;
    uint32_t age;
} Table;

// Only while no search runs. A failed resize keeps the old table.
bool table_resize(Table *table, int32_t megabytes, Pool *pool, Error *error);
void table_clear(Table *table, Pool *pool);
void table_destroy(Table *table);
void table_begin_search(Table *table);

// `ply` turns distances from the root into distances from the position, and back.
bool table_probe(const Table *table, uint64_t key, int32_t ply, TableEntry *entry);
void table_store(Table *table, uint64_t key, int32_t ply, TableEntry entry);
int32_t table_permille(const Table *table);

// The key's top 40 bits, scaled to the 2^15 buckets of each megabyte.
static inline Bucket *table_bucket(const Table *table, uint64_t key) {
    return &table->buckets[(key >> 24) * table->megabytes >> 25];
}

static inline bool bound_settles(Bound bound, Score score, Score threshold) {
    return bound & (score >= threshold ? LOWER_BOUND : UPPER_BOUND);
}
