#include "search/proofs.h"

#include "base/memory.h"

struct ProofEntry {
    uint64_t key;
    uint32_t to_prove : 24, plies : 8;
    uint32_t to_refute : 24, worth : 8;
};

enum { BUCKET_SIZE = CACHE_LINE / sizeof(ProofEntry), SETTLED_WORTH = 4 };

bool proofs_init(ProofTable *table, size_t size) {
    *table = (ProofTable){memory_allocate_zeroed(size), size / CACHE_LINE};
    return table->entries != NULL;
}

void proofs_destroy(ProofTable *table) {
    memory_free_aligned(table->entries);
}

static ProofEntry *bucket_of(const ProofTable *table, uint64_t key) {
    return &table->entries[((key >> 32) * table->buckets >> 32) * BUCKET_SIZE];
}

void proofs_prefetch(const ProofTable *table, uint64_t key) {
    __builtin_prefetch(bucket_of(table, key));
}

bool proofs_probe(const ProofTable *table, uint64_t key, int32_t plies, Proof *proof) {
    const ProofEntry *bucket = bucket_of(table, key);
    bool found = false;
    for (const ProofEntry *entry = bucket; entry < bucket + BUCKET_SIZE; entry++) {
        const int32_t stored = (int32_t)entry->plies;
        const bool settles =
            !entry->to_prove ? stored <= plies : !entry->to_refute && stored >= plies;
        if (entry->key != key || (!settles && stored != plies)) continue;
        *proof = (Proof){(int32_t)entry->to_prove, (int32_t)entry->to_refute,
                         entry->to_prove ? plies : stored};
        found = true;
        if (settles) break;
    }
    return found;
}

void proofs_store(ProofTable *table, uint64_t key, Proof proof, uint64_t work) {
    ProofEntry *bucket = bucket_of(table, key), *chosen = bucket;
    for (ProofEntry *entry = bucket; entry < bucket + BUCKET_SIZE; entry++) {
        const bool is_open = entry->to_prove && entry->to_refute;
        if (entry->key == key && (is_open           ? entry->plies == proof.plies
                                  : entry->to_prove ? !proof.to_refute
                                                    : !proof.to_prove)) {
            chosen = entry;
            break;
        }
        if (entry->worth < chosen->worth) chosen = entry;
    }
    const int32_t worth =
        64 - __builtin_clzll(work | 1) + (proof.to_prove && proof.to_refute ? 0 : SETTLED_WORTH);
    *chosen = (ProofEntry){key, (uint32_t)proof.to_prove & UNPROVABLE, (uint8_t)proof.plies,
                           (uint32_t)proof.to_refute & UNPROVABLE, (uint8_t)worth};
}
