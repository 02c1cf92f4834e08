// The command that writes positions of endgame tables as a file of games.
#include "base/file.h"
#include "lab/commands.h"
#include "lab/exact.h"

static bool write_examples(const char *path, const Tablebases *tables, int64_t count, Random random,
                           Error *error) {
    Buffer file = {0};
    ScoredGame game;
    for (int64_t made = 0, tried = 0; made < count && tried < 100 * count && !file.failed; tried++)
        if (exact_sample(tables, exact_choose_table(tables->tables, tables->count, &random),
                         &random, &game)) {
            scored_games_add(&file, &game);
            made++;
        }
    const bool written = file_replace(path, &file, error);
    buffer_destroy(&file);
    return written;
}

static ExitStatus run(Arguments arguments) {
    const char *folder = NULL;
    int64_t positions = 1000000, seed = 1;
    const Flag flags[] = {{"--dir", .string = &folder},
                          {"--positions", .large = &positions, .min = 1, .max = 1e8},
                          SEED_FLAG(seed),
                          {0}};
    if (!flags_parse(&arguments, flags)) return EXIT_USAGE;
    if (arguments.count != 1 || !folder)
        return usage_error(&arguments, "one file and --dir are needed");
    const char *path = arguments.words[0];
    Tablebases tables = {0};
    Error error;
    const bool done =
        (path_kind(path) == NO_FILE || FAIL(&error, "%s: it exists already", path)) &&
        exact_load_tables(&tables, folder, &error) &&
        write_examples(path, &tables, positions, random_stream((uint64_t)seed, 0), &error);
    tablebases_close(&tables);
    return done ? EXIT_OK : report_error(&error);
}

const Subcommand ENDINGS_COMMAND = {
    "endings",
    "draw positions to train on from endgame tables",
    "usage: chuhe-lab endings FILE --dir FOLDER [flags]\n\n"
    "  --dir FOLDER       where the tables are\n"
    "  --positions N      (1000000)\n"
    "  --seed N           (1)\n",
    .run = run,
};
