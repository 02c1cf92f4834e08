#include "eval/net.h"

#include "base/file.h"
#include "base/memory.h"

#include <string.h>

// In 16 bits: features, buckets, width, scale, and the four numbers of the WDL model. From version
// 4: the positions and CPU seconds of its training (8 bytes each), and the number of patterns (4).
// Then in 16 bits the rows of the middle game, of the ending (from version 5), of the relations
// (from version 2) and of the patterns, and in 8 bits the policy (from version 3). A missing ending
// is the middle game again. Whatever else is missing is zero, so a pattern can be added at the end
// without a new version.
static const Format NET_FORMAT = {"ChuheNet", "net", 5};
enum { SHAPE_NUMBERS = 8, SHAPE_SIZE = 2 * SHAPE_NUMBERS, HEAD_SIZE = SHAPE_SIZE + 20 };

typedef struct {
    int16_t shape[SHAPE_NUMBERS];
    TrainingRecord trained;
    size_t patterns;
    size_t point_weights, related_weights, policy_weights; // that the file holds
} Head;

Net *net_create(size_t width, Error *error) {
    Net *net = calloc(1, sizeof *net);
    int16_t *rows = net ? memory_allocate_zeroed(net_weight_count(width) * sizeof *rows) : NULL;
    if (!rows) {
        free(net);
        error_write(error, "out of memory");
        return NULL;
    }
    net->rows = rows;
    net->width = width;
    net->has_patterns = true;
    net->kernel = kernel_usable(0);
    features_map(&net->features);
    return net;
}

void net_destroy(Net *net) {
    if (net) memory_free_aligned(net->rows);
    free(net);
}

void net_encode(const Net *net, Buffer *file) {
    const int32_t head[] = {FEATURES,
                            BUCKETS,
                            (int32_t)net->width,
                            net->scale,
                            net->wdl.even_odds[0],
                            net->wdl.even_odds[1],
                            net->wdl.spread[0],
                            net->wdl.spread[1]};
    envelope_begin(file, &NET_FORMAT);
    for (int32_t i = 0; i < COUNT_OF(head); i++) bytes_add(file, (uint16_t)head[i], 2);
    bytes_add(file, (uint64_t)net->trained.positions, 8);
    bytes_add(file, (uint64_t)net->trained.cpu_seconds, 8);
    bytes_add(file, PATTERNS, 4);
    for (size_t i = 0; i < net_weight_count(net->width); i++)
        bytes_add(file, (uint16_t)net->rows[i], i < net_policy_offset(net->width) ? 2 : 1);
    envelope_finish(file);
}

bool net_save(const Net *net, const char *path, Error *error) {
    Buffer file = {0};
    net_encode(net, &file);
    const bool saved = file_replace(path, &file, error);
    buffer_destroy(&file);
    return saved;
}

bool net_has_magic(Bytes file) {
    return envelope_has_magic(file, &NET_FORMAT);
}

// Leaves `content` at the weights.
static bool read_head(Bytes *content, uint32_t version, Head *head, Error *error) {
    const size_t size = version >= 4 ? HEAD_SIZE : SHAPE_SIZE;
    const int16_t *shape = head->shape;
    if (content->size < size) return FAIL(error, "corrupt: it has no shape");
    content->size -= size;
    for (int32_t i = 0; i < SHAPE_NUMBERS; i++) {
        head->shape[i] = (int16_t)bytes_take(&content->start, 2);
        if (shape[i] <= 0) return FAIL(error, "corrupt: a size or scale is not positive");
    }
    if (version >= 4) {
        head->trained.positions = (int64_t)(bytes_take(&content->start, 8) & INT64_MAX / 2);
        head->trained.cpu_seconds = (int64_t)(bytes_take(&content->start, 8) & INT64_MAX / 2);
        head->patterns = bytes_take(&content->start, 4);
    }
    if (shape[0] != FEATURES || shape[1] != BUCKETS || shape[2] % WIDTH_STEP ||
        shape[2] > MAX_WIDTH)
        return FAIL(
            error,
            "a net of %d features, %d buckets and width %d is not of a shape that this Chuhe runs",
            shape[0], shape[1], shape[2]);
    if (head->patterns > PATTERNS) return FAIL(error, "a net with inputs that this Chuhe lacks");
    head->point_weights = (size_t)shape[2] * (version >= 5 ? NET_ROWS : BUCKET_ROWS);
    head->related_weights = version >= 2 ? (RELATIONS + head->patterns) * RELATION_ROW : 0;
    head->policy_weights = version >= 3 ? POLICY_WEIGHTS : 0;
    return content->size ==
               2 * (head->point_weights + head->related_weights) + head->policy_weights ||
           FAIL(error, "corrupt: its size does not fit its shape");
}

static void read_weights(Net *net, const Head *head, const uint8_t *bytes) {
    const size_t width = net->width;
    int16_t *related = net->rows + NET_ROWS * width, *policy = net->rows + net_policy_offset(width);
    for (size_t i = 0; i < head->point_weights; i++) net->rows[i] = (int16_t)bytes_take(&bytes, 2);
    memcpy(net->rows + head->point_weights, net->rows,
           (NET_ROWS * width - head->point_weights) * sizeof *net->rows);
    for (size_t i = 0; i < head->related_weights; i++) related[i] = (int16_t)bytes_take(&bytes, 2);
    for (size_t i = 0; i < head->policy_weights; i++)
        policy[i] = (int16_t)((bytes[i] ^ 0x80) - 0x80);
    for (InputBucket input_bucket = MAIN_BUCKET; input_bucket < INPUT_BUCKETS; input_bucket++)
        memset(net->rows + net_bucket_offset(width, input_bucket) + ZERO_ROW * width, 0,
               width * sizeof *net->rows);
}

Net *net_decode(Bytes file, Error *error) {
    Bytes content;
    Head head = {.patterns = 0};
    if (!envelope_open(file, &NET_FORMAT, &content, error)) return NULL;
    const uint32_t id = (uint32_t)bytes_checksum(content.start, content.size);
    Net *net = read_head(&content, envelope_version(file), &head, error)
                   ? net_create((size_t)head.shape[2], error)
                   : NULL;
    if (!net) return NULL;
    net->scale = head.shape[3];
    net->wdl = (WdlModel){{head.shape[4], head.shape[5]}, {head.shape[6], head.shape[7]}};
    net->trained = head.trained;
    net->has_patterns = head.patterns > 0;
    net->id = id;
    read_weights(net, &head, content.start);
    return net;
}

Net *net_load(const char *path, Error *error) {
    if (!path || !*path) return net_decode(net_built_in(), error);
    Bytes file;
    if (!file_map(path, &file, error)) return NULL;
    Net *net = net_decode(file, error);
    if (!net) error_prefix(error, "%s", path);
    file_unmap(&file);
    return net;
}
