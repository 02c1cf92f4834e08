#include "record/reader.h"

#include "base/file.h"
#include "base/memory.h"
#include "record/formats.h"
#include "record/scan.h"

#include <string.h>

// How far into the rest of a line a format may begin. Looking further would take quadratic time
// when many games share the line.
enum { MIDLINE_REACH = 256 };

typedef struct {
    const char *endings; // of the files that are taken from a folder
    // A binary format.
    bool (*is_file)(Reading *reading);
    void (*read_file)(Reading *reading, Bytes file);
    int32_t most_megabytes;
    // A text format. One file may hold several.
    bool (*begins)(Text line);
    void (*read)(Reading *reading);
} GameFormat;

static const GameFormat FORMATS[] = {
    {".xqf", xqf_is_file, xqf_read, .most_megabytes = 64},
    {".cbr", cbr_is_file, cbr_read, .most_megabytes = 64},
    {".cbl", cbl_is_file, cbl_read, .most_megabytes = 1024},
    {".ubb", .begins = ubb_begins, ubb_read},
    {".cbf", .begins = cbf_begins, cbf_read},
    {".wxf", .begins = wxf_begins, wxf_read},
    {".eglib", .begins = list_begins, list_read},
    {".epd", .begins = epd_begins, epd_read},
    {".pgn .fen .txt", .read = pgn_read}, // last: it takes any line
};

static const GameFormat *format_of_line(const Reading *reading) {
    const Text line = unicode_skip_blanks(
        reading_at_line_start(reading) ? reading->line : text_clip(reading->line, MIDLINE_REACH));
    const GameFormat *format = FORMATS;
    while (!format->read || (format->begins && !format->begins(line))) format++;
    return format;
}

static bool begins_other_format(const Reading *reading) {
    return format_of_line(reading)->begins != NULL;
}

static void read_text(Reading *reading) {
    reading->encoding = cbf_is_utf8_file(reading) ? NULL : reading->reader->encoding;
    reading->is_broken =
        !converter_open(&reading->converter, reading->encoding, DECODES, &reading->breakage);
    while (reading_line(reading)) format_of_line(reading)->read(reading);
    converter_close(&reading->converter);
    buffer_destroy(&reading->raw);
    buffer_destroy(&reading->decoded);
}

static void read_binary(Reading *reading, const GameFormat *format) {
    const size_t limit = megabytes(format->most_megabytes);
    Buffer file = {0};
    source_read_rest(reading->source, &file, limit);
    reading->is_broken = reading->source->failure || file.failed || file.length > limit;
    if (!reading->is_broken)
        format->read_file(reading, buffer_bytes(&file));
    else if (file.length > limit)
        error_write(&reading->breakage, "a file of this kind is limited to %d MB",
                    format->most_megabytes);
    else
        error_set(&reading->breakage,
                  file.failed ? "out of memory" : strerror(reading->source->failure));
    buffer_destroy(&file);
}

// Knows by name the formats that only a library could read.
static bool is_supported(Reading *reading) {
    static const char OLD_LIBRARY[] = "CCBridge\x15\0\0"; // with its last zero
    if (reading_starts_with(reading, text_of("SQLite format 3")))
        return FAIL(&reading->breakage, "an SQLite database, such as an OBK, pfBook or XQB opening "
                                        "book, and no game file: load it in the GUI instead");
    return !reading_starts_with(reading, (Text){OLD_LIBRARY, sizeof OLD_LIBRARY}) ||
           FAIL(&reading->breakage, "an older CCBridge library (CBL), which is compressed: save it "
                                    "anew with a current CCBridge");
}

static void read_any(Reading *reading) {
    for (int32_t i = 0; i < COUNT_OF(FORMATS); i++)
        if (FORMATS[i].is_file && FORMATS[i].is_file(reading)) {
            read_binary(reading, &FORMATS[i]);
            return;
        }
    reading->is_broken = !is_supported(reading);
    if (!reading->is_broken) read_text(reading);
}

static bool read_source(const GameReader *reader, Source *source, const char *name) {
    Reading reading = {reader, source, .origin.file = name,
                       .begins_other_format = begins_other_format};
    read_any(&reading);
    if (reading.is_broken) {
        reading.error = reading.breakage;
        reading_report(&reading);
    } else if (!reading.origin.number) {
        error_write(&reading.error, "no game was found");
        if (reading.skipped_foreign_text) reading_advise_encoding(&reading);
        reading_report(&reading);
    }
    record_destroy(&reading.record);
    return !reading.stopped;
}

bool games_read_text(const GameReader *reader, Text text, const char *name) {
    return read_source(reader, &(Source){.unread = text}, name);
}

static bool read_file(const GameReader *reader, const char *path, bool is_in_folder) {
    Error error;
    FILE *file = file_open(path, "r", &error);
    if (!file) return reader->on_error(reader->context, &error);
    bool goes_on = true;
    if (!reader->output || !file_is_same(file, reader->output)) {
        goes_on = read_source(reader, &(Source){.file = file}, path);
    } else if (!is_in_folder) {
        error_write(&error, "%s: it is the output too", path);
        goes_on = reader->on_error(reader->context, &error);
    }
    fclose(file);
    return goes_on;
}

typedef struct {
    const GameReader *reader;
    bool found, stopped;
} Walk;

static bool has_game_ending(const char *path) {
    const char *ending = strrchr(path, '.');
    for (int32_t i = 0; ending && i < COUNT_OF(FORMATS); i++)
        if (scan_is_among(text_of(ending), FORMATS[i].endings)) return true;
    return false;
}

static bool visit(void *context, const char *path, Error *error) {
    Walk *walk = context;
    (void)error;
    if (!has_game_ending(path) || path_kind(path) == SPECIAL_FILE) return true;
    walk->found = true;
    walk->stopped = !read_file(walk->reader, path, true);
    return !walk->stopped;
}

bool games_read_path(const GameReader *reader, const char *path) {
    if (!strcmp(path, "-")) return read_source(reader, &(Source){.file = stdin}, "-");
    if (path_kind(path) != FOLDER) return read_file(reader, path, false);
    Walk walk = {.reader = reader};
    Error error;
    if (folder_walk(path, visit, &walk, &error) &&
        (walk.found || FAIL(&error, "%s: no game file, such as .pgn or .xqf, is under it", path)))
        return true;
    return !walk.stopped && reader->on_error(reader->context, &error);
}
