// The mate solver's table. It keeps whole keys, since one mistaken hit would prove a false mate.
#pragma once

#include "base/common.h"

enum { UNPROVABLE = (1 << 24) - 1 };

// How many more positions must be settled to prove the mate, and to refute it. With `to_prove`
// zero, it is a mate in `plies`; otherwise the numbers are for a mate within `plies`.
typedef struct {
    int32_t to_prove, to_refute;
    int32_t plies;
} Proof;

typedef struct ProofEntry ProofEntry;

typedef struct {
    ProofEntry *entries;
    uint64_t buckets;
} ProofTable;

bool proofs_init(ProofTable *table, size_t size);
void proofs_destroy(ProofTable *table);

// What is known of a mate within `plies`.
bool proofs_probe(const ProofTable *table, uint64_t key, int32_t plies, Proof *proof);
void proofs_store(ProofTable *table, uint64_t key, Proof proof, uint64_t work);
void proofs_prefetch(const ProofTable *table, uint64_t key);
