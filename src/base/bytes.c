#include "base/bytes.h"

#include "base/random.h"

uint64_t bytes_checksum(const void *bytes, size_t size) {
    const uint8_t *next = bytes;
    uint64_t sum = size;
    for (; size >= 8; size -= 8) {
        sum = (sum ^ bytes_take(&next, 8)) * RANDOM_STRIDE;
        sum ^= sum >> 29;
    }
    return random_mix(sum ^ bytes_get(next, (int32_t)size));
}
