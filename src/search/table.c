#include "search/table.h"

#include <string.h>

enum {
    CHECK_BITS = 21,
    CHECK_MASK = (1 << CHECK_BITS) - 1,
    AGES = 32,
    // An entry from its low end: move, score and evaluation of 16 bits each, then these.
    DEPTH_SHIFT = 48,
    BOUND_SHIFT = 56,
    PV_SHIFT = 58,
    AGE_SHIFT = 59,
};

_Static_assert(KILOBYTE / sizeof(Bucket) == 32, "table_bucket relies on this");

static uint64_t load(const _Atomic uint64_t *word) {
    return atomic_load_explicit(word, memory_order_relaxed);
}

// The depth is kept plus one, so that an entry in use is never zero.
static int32_t packed_depth(uint64_t packed) {
    return (int32_t)(packed >> DEPTH_SHIFT & 0xff) - 1;
}

static int32_t packed_staleness(const Table *table, uint64_t packed) {
    return (int32_t)((table->age - (packed >> AGE_SHIFT)) % AGES);
}

static uint64_t check_of(uint64_t key, uint64_t packed) {
    return (key ^ packed * RANDOM_STRIDE >> (64 - CHECK_BITS)) & CHECK_MASK;
}

static bool holds(uint64_t checks, int32_t index, uint64_t key, uint64_t packed) {
    return (checks >> index * CHECK_BITS & CHECK_MASK) == check_of(key, packed) && packed;
}

static Score shifted(Score score, int32_t plies) {
    if (score == SCORE_NONE || !score_is_decisive(score)) return score;
    return score > 0 ? score + plies : score - plies;
}

bool table_probe(const Table *table, uint64_t key, int32_t ply, TableEntry *entry) {
    const Bucket *bucket = table_bucket(table, key);
    const uint64_t checks = load(&bucket->checks);
    for (int32_t i = 0; i < BUCKET_ENTRIES; i++) {
        const uint64_t packed = load(&bucket->entries[i]);
        if (!holds(checks, i, key, packed)) continue;
        *entry = (TableEntry){
            .move = (Move)packed,
            .score = shifted((int16_t)(packed >> 16), -ply),
            .eval = (int16_t)(packed >> 32),
            .depth = packed_depth(packed),
            .bound = (Bound)(packed >> BOUND_SHIFT & 3),
            .was_pv = packed >> PV_SHIFT & 1,
        };
        return true;
    }
    *entry = (TableEntry){.score = SCORE_NONE, .eval = SCORE_NONE, .depth = -1};
    return false;
}

void table_store(Table *table, uint64_t key, int32_t ply, TableEntry entry) {
    Bucket *bucket = table_bucket(table, key);
    const uint64_t checks = load(&bucket->checks);
    int32_t index = 0, least_worth = INT32_MAX;
    for (int32_t i = 0; i < BUCKET_ENTRIES; i++) {
        const uint64_t old = load(&bucket->entries[i]);
        const int32_t staleness = packed_staleness(table, old);
        if (holds(checks, i, key, old)) {
            const bool much_shallower = entry.depth + 4 + 2 * entry.was_pv <= packed_depth(old);
            if (much_shallower && entry.bound != EXACT && !staleness) return;
            if (!entry.move) entry.move = (Move)old;
            index = i;
            break;
        }
        const int32_t worth = old ? packed_depth(old) - 4 * staleness : INT32_MIN;
        if (worth < least_worth) {
            least_worth = worth;
            index = i;
        }
    }
    const uint64_t packed = entry.move | (uint64_t)(uint16_t)shifted(entry.score, ply) << 16 |
                            (uint64_t)(uint16_t)entry.eval << 32 |
                            (uint64_t)(entry.depth + 1) << DEPTH_SHIFT |
                            (uint64_t)entry.bound << BOUND_SHIFT |
                            (uint64_t)entry.was_pv << PV_SHIFT | (uint64_t)table->age << AGE_SHIFT;
    const uint64_t others = checks & ~((uint64_t)CHECK_MASK << index * CHECK_BITS);
    atomic_store_explicit(&bucket->entries[index], packed, memory_order_relaxed);
    atomic_store_explicit(&bucket->checks, others | check_of(key, packed) << index * CHECK_BITS,
                          memory_order_relaxed);
}

int32_t table_permille(const Table *table) {
    int32_t used = 0;
    for (int32_t i = 0; i < 1000; i++) {
        const uint64_t packed =
            load(&table->buckets[i / BUCKET_ENTRIES].entries[i % BUCKET_ENTRIES]);
        used += packed && !packed_staleness(table, packed);
    }
    return used;
}

void table_begin_search(Table *table) {
    table->age = (table->age + 1) % AGES;
}

typedef struct {
    Table *table;
    int32_t parts;
} Clearing;

static void clear_part(void *context, int32_t part) {
    const Clearing *clearing = context;
    const uint64_t first = share_start(clearing->table->kilobytes, part, clearing->parts);
    const uint64_t end = share_start(clearing->table->kilobytes, part + 1, clearing->parts);
    memset((char *)clearing->table->buckets + first * KILOBYTE, 0, (end - first) * KILOBYTE);
}

void table_clear(Table *table, Pool *pool) {
    pool_run(pool, clear_part, &(Clearing){table, pool_size(pool)});
    table->age = 0;
}

bool table_resize(Table *table, size_t size, Pool *pool, Error *error) {
    if (size / KILOBYTE == table->kilobytes) return true;
    // A system that overcommits would grant more than it has, and end the process later.
    const size_t installed = memory_usable();
    if (size >= installed)
        return FAIL(error, "cannot allocate %zu MB for the hash table: there are %zu MB",
                    size / MEGABYTE, installed / MEGABYTE);
    Bucket *buckets = memory_allocate_aligned(size);
    if (!buckets) return FAIL(error, "cannot allocate %zu MB for the hash table", size / MEGABYTE);
    table_destroy(table);
    *table = (Table){buckets, size / KILOBYTE, 0};
    table_clear(table, pool);
    return true;
}

void table_destroy(Table *table) {
    memory_free_aligned(table->buckets);
    *table = (Table){0};
}
