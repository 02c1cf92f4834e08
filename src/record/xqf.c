#include "record/xqf.h"

#include "base/encoding.h"

#include <string.h>

enum {
    HEADER_SIZE = 1024,
    VERSION_AT = 2,
    POINTS_AT = 16,
    RESULT_AT = 51,
    FIRST_MASKED_VERSION = 11,
    FIRST_ROTATED_VERSION = 12,
    ORIGIN_OFFSET = 24,
    TARGET_OFFSET = 32,
};

typedef struct {
    Bytes file;
    size_t next;
    bool is_masked;
    uint8_t stream[32]; // added to the bytes of the move tree
    uint8_t point_key, origin_key, target_key;
    uint32_t length_key;
    Converter gbk;
    Buffer raw, decoded;
} Xqf;

typedef struct {
    Point from, to;
    bool has_next, has_alternative;
} Entry;

bool xqf_has_signature(Text start) {
    return start.length >= XQF_SIGNATURE_SIZE && !memcmp(start.start, "XQ", 2) &&
           (uint8_t)start.start[VERSION_AT] < ' ';
}

static uint8_t scrambled(uint32_t seed, uint32_t factor) {
    return (uint8_t)((54 * seed * seed + 221) * factor);
}

static void derive_keys(Xqf *xqf) {
    static const char SIEVE[] = "[(C) Copyright Mr. Dong Shiwei.]";
    const uint8_t *header = xqf->file.start;
    xqf->is_masked = header[VERSION_AT] >= FIRST_MASKED_VERSION;
    if (!xqf->is_masked) return;
    xqf->point_key = scrambled(header[13], header[13]);
    xqf->origin_key = scrambled(header[14], xqf->point_key);
    xqf->target_key = scrambled(header[15], xqf->origin_key);
    xqf->length_key = (256U * header[12] + header[13]) % 32000 + 767;
    for (int32_t i = 0; i < COUNT_OF(xqf->stream); i++)
        xqf->stream[i] =
            (uint8_t)((header[8 + i % 4] | (header[12 + i % 4] & header[3])) & SIEVE[i]);
}

static Point point_of(int32_t stored) {
    const uint8_t code = (uint8_t)stored;
    return code < POINTS ? point_make(code / RANKS, code % RANKS) : NO_POINT;
}

// A field of fixed size can end in half a character, which is no reason to lose the game.
static Text decode(Xqf *xqf, Text text) {
    buffer_clear(&xqf->decoded);
    if (!converter_add(&xqf->gbk, text, &xqf->decoded)) buffer_add_char(&xqf->decoded, '?');
    return buffer_text(&xqf->decoded);
}

static bool read_tags(Xqf *xqf, Record *record, Error *error) {
    static const struct {
        const char *name;
        int32_t offset, size;
    } FIELDS[] = {{"Title", 80, 64}, {"Event", 208, 64}, {"Date", 272, 16},
                  {"Site", 288, 16}, {"Red", 304, 16},   {"Black", 320, 16}};
    const uint8_t *header = xqf->file.start;
    record->result = header[RESULT_AT] <= DRAWN ? (Result)header[RESULT_AT] : UNDECIDED;
    for (int32_t i = 0; i < COUNT_OF(FIELDS); i++) {
        const uint8_t *field = header + FIELDS[i].offset;
        const Text value = text_trim(decode(
            xqf, (Text){(const char *)field + 1, (size_t)min32(field[0], FIELDS[i].size - 1)}));
        if (value.length && !record_set_tag(record, text_of(FIELDS[i].name), value, error))
            return false;
    }
    return true;
}

static bool read_start(const Xqf *xqf, Record *record, Point first_mover, Error *error) {
    const uint8_t *header = xqf->file.start;
    const int32_t rotation = header[VERSION_AT] >= FIRST_ROTATED_VERSION ? xqf->point_key + 1 : 0;
    Point points[SIDES * SLOTS];
    for (int32_t i = 0; i < COUNT_OF(points); i++)
        points[(i + rotation) % COUNT_OF(points)] =
            point_of(header[POINTS_AT + i] - xqf->point_key);
    return record_set_start_points(record, points, first_mover, error);
}

// Unmasks the next bytes into `raw`.
static const uint8_t *take(Xqf *xqf, size_t count) {
    buffer_clear(&xqf->raw);
    uint8_t *bytes =
        count <= xqf->file.size - xqf->next ? (uint8_t *)buffer_extend(&xqf->raw, count) : NULL;
    for (size_t i = 0; bytes && i < count; i++, xqf->next++)
        bytes[i] =
            (uint8_t)(xqf->file.start[xqf->next] - xqf->stream[xqf->next % sizeof xqf->stream]);
    return bytes;
}

// Leaves the entry's comment in `raw`.
static bool read_entry(Xqf *xqf, Entry *entry, Error *error) {
    const uint8_t *bytes = take(xqf, 4);
    if (!bytes) return FAIL(error, "the file is cut off");
    const uint8_t flags = bytes[2];
    *entry =
        (Entry){point_of(bytes[0] - ORIGIN_OFFSET - xqf->origin_key),
                point_of(bytes[1] - TARGET_OFFSET - xqf->target_key),
                flags & (xqf->is_masked ? 0x80 : 0xf0), flags & (xqf->is_masked ? 0x40 : 0x0f)};
    buffer_clear(&xqf->raw);
    if (xqf->is_masked && !(flags & 0x20)) return true;
    bytes = take(xqf, 4);
    return (bytes && take(xqf, (uint32_t)bytes_get(bytes, 4) - xqf->length_key)) ||
           FAIL(error, "the file is cut off in a comment");
}

static bool keep_comment(Xqf *xqf, Record *record, Error *error) {
    return record_add_remark(record, &record->nodes[record->cursor].comment,
                             decode(xqf, buffer_text(&xqf->raw)), error);
}

// The tree is stored depth first. Until a move's alternative comes, it is marked by pointing at
// itself.
static bool read_tree(Xqf *xqf, Record *record, Error *error) {
    Entry entry;
    if (!read_entry(xqf, &entry, error) || !keep_comment(xqf, record, error)) return false;
    if (!entry.has_next) return read_start(xqf, record, NO_POINT, error);
    for (;;) {
        if (!read_entry(xqf, &entry, error) ||
            (record->node_count == 1 && !read_start(xqf, record, entry.from, error)))
            return false;
        if (!record_add_move(
                record, entry.from && entry.to ? move_make(entry.from, entry.to) : NO_MOVE, error))
            return FAIL_IN(error, "move %d", record->position.ply / 2 + 1);
        if (!keep_comment(xqf, record, error)) return false;
        int32_t node = record->cursor;
        if (entry.has_alternative) record->nodes[node].alternative = node;
        if (entry.has_next) continue;
        while (node != START_NODE && record->nodes[node].alternative != node)
            node = record->nodes[node].parent;
        if (node == START_NODE) return true;
        record_seek(record, record->nodes[node].parent);
    }
}

bool xqf_read(Bytes file, Record *record, Error *error) {
    Xqf xqf = {.file = file, .next = HEADER_SIZE};
    if (file.size < HEADER_SIZE)
        return FAIL(error, "byte %zu: the file is cut off in its header", file.size);
    if (!converter_open(&xqf.gbk, "GBK", DECODES, error)) return false;
    derive_keys(&xqf);
    const bool read = read_tags(&xqf, record, error) && read_tree(&xqf, record, error);
    converter_close(&xqf.gbk);
    buffer_destroy(&xqf.raw);
    buffer_destroy(&xqf.decoded);
    return read || FAIL_IN(error, "byte %zu", xqf.next);
}
