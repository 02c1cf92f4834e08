#include "base/source.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

Text source_peek(Source *source, size_t count) {
    Text *unread = &source->unread;
    while (source->file && unread->length < count) {
        if (unread->length) memmove(source->window, unread->start, unread->length);
        // Unlike fread, this returns what a pipe holds without waiting for more.
        const ssize_t got = read(fileno(source->file), source->window + unread->length,
                                 (uint32_t)(sizeof source->window - unread->length));
        if (got < 0 && errno != EINTR) source->failure = errno;
        if (got == 0 || source->failure) source->file = NULL;
        *unread = (Text){source->window, unread->length + (got > 0 ? (size_t)got : 0)};
    }
    return *unread;
}

void source_read_rest(Source *source, Buffer *bytes, size_t limit) {
    while (bytes->length <= limit && !bytes->failed && source_peek(source, 1).length) {
        buffer_add_text(bytes, source->unread);
        source->unread.length = 0;
    }
    buffer_truncate(bytes, limit + 1);
}

// The ASCII character that a unit holds, in either byte order; or zero.
static char ascii_of(const char *bytes, size_t unit) {
    return (char)(unit == 1 || !bytes[1] ? bytes[0] : !bytes[0] ? bytes[1] : '\0');
}

bool source_read_line(Source *source, size_t unit, Buffer *line, size_t limit) {
    buffer_clear(line);
    if (source->after_return && source_peek(source, unit).length >= unit &&
        ascii_of(source->unread.start, unit) == '\n')
        source->unread = text_skip(source->unread, unit);
    source->after_return = false;
    for (Text next;
         line->length <= limit && !line->failed && (next = source_peek(source, unit)).length;) {
        size_t length = next.length < unit ? next.length : 0;
        char ending = '\0';
        while (length + unit <= next.length &&
               (ending = ascii_of(next.start + length, unit)) != '\n' && ending != '\r')
            length += unit;
        const bool ended = ending == '\n' || ending == '\r';
        buffer_add_bytes(line, next.start, length);
        source->unread = text_skip(next, length + (ended ? unit : 0));
        source->after_return = ending == '\r';
        if (ended) return true;
    }
    return line->length > 0;
}
