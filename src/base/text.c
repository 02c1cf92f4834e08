#include "base/text.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

Text text_of(const char *string) {
    return (Text){string, strlen(string)};
}

Text text_skip(Text text, size_t count) {
    if (count > text.length) count = text.length;
    return count ? (Text){text.start + count, text.length - count} : text;
}

static Text skip_blanks(Text text) {
    while (text.length && char_is_blank(*text.start)) text = text_skip(text, 1);
    return text;
}

Text text_trim(Text text) {
    while (text.length && char_is_blank(text.start[text.length - 1])) text.length--;
    return skip_blanks(text);
}

Text text_clip(Text text, size_t limit) {
    if (text.length <= limit) return text;
    while (limit && ((uint8_t)text.start[limit] & 0xc0) == 0x80) limit--;
    return (Text){text.start, limit};
}

Text text_without_byte_order_mark(Text text) {
    return text_starts_with(text, "\xef\xbb\xbf") ? text_skip(text, 3) : text;
}

char *text_duplicate(Text text) {
    char *copy = calloc(text.length + 1, 1);
    if (copy && text.length) memcpy(copy, text.start, text.length);
    return copy;
}

Text text_next_word(Text *rest) {
    *rest = skip_blanks(*rest);
    Text word = {rest->start, 0};
    while (word.length < rest->length && !char_is_blank(word.start[word.length])) word.length++;
    *rest = text_skip(*rest, word.length);
    return word;
}

Text text_next_field(Text *rest, char separator) {
    Text field = {rest->start, 0};
    while (field.length < rest->length && field.start[field.length] != separator) field.length++;
    *rest = text_skip(*rest, field.length + 1);
    return field;
}

Text text_until_word(Text *rest, const char *keyword) {
    const Text whole = *rest;
    size_t length = 0;
    while (rest->length && !text_is(text_next_word(rest), keyword))
        length = whole.length - rest->length;
    return text_trim((Text){whole.start, length});
}

bool text_accept_word(Text *rest, const char *word) {
    Text after = *rest;
    if (!text_is(text_next_word(&after), word)) return false;
    *rest = after;
    return true;
}

bool text_equal(Text a, Text b) {
    if (a.length != b.length) return false;
    for (size_t i = 0; i < a.length; i++)
        if (char_lower(a.start[i]) != char_lower(b.start[i])) return false;
    return true;
}

bool text_is(Text text, const char *string) {
    return text_equal(text, text_of(string));
}

bool text_starts_with(Text text, const char *prefix) {
    const size_t length = strlen(prefix);
    return text.length >= length && text_is((Text){text.start, length}, prefix);
}

Text text_find(Text text, const char *part) {
    while (text.length &&
           (char_lower(text.start[0]) != char_lower(part[0]) || !text_starts_with(text, part)))
        text = text_skip(text, 1);
    return text;
}

bool text_ends_with(Text text, const char *suffix) {
    const size_t length = strlen(suffix);
    return text.length >= length && text_is(text_skip(text, text.length - length), suffix);
}

bool text_to_integer(Text text, int64_t *value) {
    const int64_t largest = INT64_C(900000000000000000);
    const bool negative = text_starts_with(text, "-");
    if (negative || text_starts_with(text, "+")) text = text_skip(text, 1);
    if (!text.length) return false;
    int64_t magnitude = 0;
    for (size_t i = 0; i < text.length; i++) {
        if (!char_is_digit(text.start[i])) return false;
        magnitude = min64(largest, magnitude * 10 + (text.start[i] - '0'));
    }
    *value = negative ? -magnitude : magnitude;
    return true;
}

bool text_to_real(Text text, double *value) {
    char digits[48] = "", *end = NULL;
    if (!text.length || text.length >= sizeof digits) return false;
    memcpy(digits, text.start, text.length);
    const double parsed = strtod(digits, &end);
    if (end != digits + text.length || !(fabs(parsed) <= DBL_MAX)) return false;
    *value = parsed;
    return true;
}

bool text_to_boolean(Text text, bool *value) {
    const bool on = text_is(text, "true") || text_is(text, "on") || text_is(text, "1");
    const bool off = text_is(text, "false") || text_is(text, "off") || text_is(text, "0");
    if (on || off) *value = on;
    return on || off;
}
