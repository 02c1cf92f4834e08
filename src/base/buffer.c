#include "base/buffer.h"

#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void buffer_destroy(Buffer *buffer) {
    free(buffer->bytes);
    *buffer = (Buffer){0};
}

void buffer_truncate(Buffer *buffer, size_t length) {
    if (length >= buffer->length) return;
    buffer->length = length;
    buffer->bytes[length] = '\0';
}

void buffer_clear(Buffer *buffer) {
    buffer_truncate(buffer, 0);
    buffer->failed = false;
}

char *buffer_extend(Buffer *buffer, size_t count) {
    char *bytes = memory_grow(buffer->bytes, 1, &buffer->capacity, buffer->length + count + 1);
    if (!bytes) {
        buffer->failed = true;
        return NULL;
    }
    buffer->bytes = bytes;
    buffer->length += count;
    bytes[buffer->length] = '\0';
    return bytes + buffer->length - count;
}

void buffer_add_bytes(Buffer *buffer, const void *bytes, size_t count) {
    char *room = buffer_extend(buffer, count);
    if (room && count) memcpy(room, bytes, count);
}

void buffer_add_text(Buffer *buffer, Text text) {
    buffer_add_bytes(buffer, text.start, text.length);
}

void buffer_add(Buffer *buffer, const char *string) {
    buffer_add_text(buffer, text_of(string));
}

void buffer_add_char(Buffer *buffer, char c) {
    char *room = buffer_extend(buffer, 1);
    if (room) *room = c;
}

void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    const int length = vsnprintf(NULL, 0, format, arguments);
    char *room = length > 0 ? buffer_extend(buffer, (size_t)length) : NULL;
    if (room) vsnprintf(room, (size_t)length + 1, format, again);
    va_end(again);
}

void buffer_printf(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}
