// The neural net (NNUE) and its file. A net is read-only, so threads and engines may share it.
#pragma once

#include "base/envelope.h"
#include "eval/kernel.h"
#include "eval/patterns.h"
#include "eval/wdl.h"

// An input bucket's rows of weights, each of the net's width: those of the features, then these.
enum {
    ZERO_ROW = NO_FEATURE,
    BIAS_ROW,
    OUTPUT_ROW,                                 // for each bucket, the mover's row and the enemy's
    OUTPUT_BIAS_ROW = OUTPUT_ROW + 2 * BUCKETS, // a column for each bucket
    BUCKET_ROWS,
    NET_ROWS = INPUT_BUCKETS * BUCKET_ROWS,
};

enum { OUTPUT_ONE = 1024 }; // an output weight or bias of 1.0

static inline size_t net_bucket_offset(size_t width, InputBucket input_bucket) {
    return width * BUCKET_ROWS * input_bucket;
}

// In the same array follow the rows of the relations, those of the patterns, and the policy's.
static inline size_t net_pattern_offset(size_t width) {
    return NET_ROWS * width + (size_t)RELATIONS * RELATION_ROW;
}

static inline size_t net_policy_offset(size_t width) {
    return net_pattern_offset(width) + (size_t)PATTERNS * RELATION_ROW;
}

static inline size_t net_weight_count(size_t width) {
    return net_policy_offset(width) + POLICY_WEIGHTS;
}

// What has gone into a net's training, which goes on by this.
typedef struct {
    int64_t positions, cpu_seconds;
} TrainingRecord;

typedef struct {
    int16_t *rows;
    size_t width;
    int32_t scale; // the score of an output of 1.0, which is the logit of the expected result
    WdlModel wdl;
    TrainingRecord trained;
    bool has_patterns; // false if their weights are all zero, so that they need not be found
    uint32_t id;       // from the checksum of its file
    const Kernel *kernel;
    FeatureMap features;
} Net;

// With all weights zero.
Net *net_create(size_t width, Error *error);
void net_destroy(Net *net);

Bytes net_built_in(void);
// The built-in net for a path that is NULL or empty.
Net *net_load(const char *path, Error *error);
bool net_has_magic(Bytes file);
Net *net_decode(Bytes file, Error *error);
void net_encode(const Net *net, Buffer *file);
bool net_save(const Net *net, const char *path, Error *error);
