#include "protocol/settings.h"

#include "base/encoding.h"
#include "base/file.h"
#include "base/source.h"
#include "base/unicode.h"
#include "protocol/options.h"

#include <string.h>

enum { LONGEST_LINE = 1 << 16, MOST_LINES = 1000 };

// Done on the bytes, so that a comment in another encoding does no harm. Inside a word, ';' splits
// a list of paths.
static Text without_comment(Text line) {
    for (size_t i = 0; i < line.length; i++)
        if (line.start[i] == ';' && (i == 0 || char_is_blank(line.start[i - 1]))) line.length = i;
    if (text_starts_with(text_trim(line), "#")) line.length = 0;
    return line;
}

static bool apply_line(Client *client, Text line, Text folder, Error *error) {
    line = unicode_skip_blanks(line);
    if (!line.length || strchr("#;[", line.start[0])) return true;
    Text name = line, value = line;
    for (Character c;
         (name.length = line.length - value.length, c = unicode_next_folded(&value)) != '=';)
        if (!c) return FAIL(error, "'%.*s' is not like Name = value", TEXT_QUOTE(line));
    return options_set_default(client, text_trim(name), text_trim(unicode_skip_blanks(value)),
                               folder, error);
}

static void apply_lines(Client *client, Source *source, const Converter *converter,
                        const char *path) {
    const Text folder = {path, (size_t)(path_name(path) - path)};
    Buffer raw = {0}, line = {0};
    Error error;
    bool goes_on = true;
    for (int32_t number = 1; goes_on && source_read_line(source, 1, &raw, LONGEST_LINE); number++) {
        buffer_clear(&line);
        goes_on = ((number <= MOST_LINES && raw.length <= LONGEST_LINE) ||
                   FAIL(&error, "the file is limited to %d lines of %d bytes", MOST_LINES,
                        LONGEST_LINE)) &&
                  (!memchr(buffer_string(&raw), '\0', raw.length) ||
                   FAIL(&error, "the file is UTF-16 or binary: save it as UTF-8"));
        if (goes_on &&
            (converter_add(converter, without_comment(buffer_text(&raw)), &line) ||
             FAIL(&error, "not UTF-8: save the file as UTF-8")) &&
            apply_line(client, buffer_text(&line), folder, &error))
            continue;
        error_prefix(&error, "%s: line %d", path, number);
        client_complain(client, &error);
    }
    buffer_destroy(&raw);
    buffer_destroy(&line);
}

void settings_load(Client *client, const char *path) {
    if (path_kind(path) == NO_FILE) return;
    Converter converter = {.handle = NULL};
    Error error;
    FILE *file = file_open(path, "r", &error);
    if (file && converter_open(&converter, NULL, DECODES, &error))
        apply_lines(client, &(Source){.file = file}, &converter, path);
    else
        client_complain(client, &error);
    converter_close(&converter);
    if (file) fclose(file);
}
