#include "base/file.h"
#include "cli/commands.h"
#include "cli/games.h"

typedef enum { NO_FORM = -1, AS_PGN, AS_MOVES } Form;

typedef struct {
    GameInput input;
    GameOutput output;
    int32_t form;
    Buffer text;
} Conversion;

static bool convert_game(void *context, Record *record, Origin origin, Error *error) {
    Conversion *conversion = context;
    buffer_clear(&conversion->text);
    if (conversion->form == AS_PGN)
        record_write_pgn(record, (Notation)conversion->output.notation, &conversion->text);
    else
        record_write_line(record, &conversion->text);
    if (game_output_encode(&conversion->output, &conversion->text, origin, error))
        return file_append(stdout, &conversion->text, OUTPUT_NAME, error);
    game_input_fault(&conversion->input, error);
    return true;
}

static ExitStatus run(Arguments arguments) {
    Conversion conversion = {
        .input = {.take = convert_game, .context = &conversion, .output = stdout}, .form = NO_FORM};
    const Flag flags[] = {
        {"--to", .choice = &conversion.form, .choices = "pgn|moves"},
        {"--encoding", .string = &conversion.input.encoding},
        OUTPUT_FLAGS(conversion.output),
        {0},
    };
    if (!flags_parse(&arguments, flags)) return EXIT_USAGE;
    if (!arguments.count || conversion.form == NO_FORM)
        return usage_error(&arguments, "a file and --to are needed");
    Error error;
    const bool done = game_output_open(&conversion.output, &error) &&
                      game_input_read(&conversion.input, &arguments, &error);
    const ExitStatus status = !done                     ? report_error(&error)
                              : conversion.input.faults ? EXIT_FAILED
                                                        : EXIT_OK;
    converter_close(&conversion.output.converter);
    buffer_destroy(&conversion.text);
    return status;
}

const Subcommand CONVERT_COMMAND = {
    "convert",
    "turn game files into PGN or lines of moves",
    "usage: chuhe convert FILE... --to pgn|moves [flags]\n\n"
    "Reads PGN, XQF, DhtmlXQ UBB, lists of moves and FENs, and writes to stdout.\n"
    "A folder means the game files under it, and - is stdin.\n\n"
    "  --to pgn|moves          PGN keeps tags, comments and variations; moves is a line a "
    "game\n" ENCODING_USAGE OUTPUT_USAGE,
    .run = run,
};
