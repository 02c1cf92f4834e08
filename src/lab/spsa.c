// Tunes the search's parameters all at once: each pair of games is between two opposite random
// shifts of them, and they move towards the winner.
#include "base/file.h"
#include "base/progress.h"
#include "lab/commands.h"
#include "lab/contest.h"

#include <inttypes.h>
#include <math.h>

enum { SHIFTS_PER_RANGE = 5, SAVE_EVERY = 50 };

typedef struct {
    const char *path;
    const Net *net;
    Openings openings;
    int64_t pairs, nodes, seed;
    double rate;
    pthread_mutex_t mutex; // guards the rest
    double values[PARAM_COUNT];
    int64_t claimed, played, played_before;
    Progress progress;
    bool failed;
    Error error;
} Tuning;

static bool save(const Tuning *tuning, Error *error) {
    Buffer text = {0};
    buffer_printf(&text, "pairs %" PRId64 "\n", tuning->played);
    for (int32_t i = 0; i < PARAM_COUNT; i++)
        buffer_printf(&text, "%s %.3f\n", PARAM_RANGES[i].name, tuning->values[i]);
    const bool saved = file_replace(tuning->path, &text, error);
    buffer_destroy(&text);
    return saved;
}

static bool resume(Tuning *tuning, Error *error) {
    Params defaults = DEFAULT_PARAMS;
    for (int32_t i = 0; i < PARAM_COUNT; i++) tuning->values[i] = *param_at(&defaults, i);
    Bytes file = {0};
    if (path_kind(tuning->path) != NO_FILE && !file_map(tuning->path, &file, error)) return false;
    bool good = true;
    Text rest = {(const char *)file.start, file.size};
    for (Text name; good && (name = text_next_word(&rest)).length;) {
        const int32_t index = param_find(name);
        const Text value = text_next_word(&rest);
        good = (index >= 0 ? text_to_real(value, &tuning->values[index])
                           : text_is(name, "pairs") && text_to_integer(value, &tuning->played)) ||
               FAIL(error, "%s: '%.*s %.*s' is not a parameter with its value", tuning->path,
                    TEXT_QUOTE(name), TEXT_QUOTE(value));
    }
    file_unmap(&file);
    tuning->claimed = tuning->played_before = tuning->played;
    return good;
}

static double within_range(int32_t index, double value) {
    return fmin(fmax(value, PARAM_RANGES[index].least), PARAM_RANGES[index].most);
}

// Called with the mutex held, which it lets go of while the games are played.
static bool play_step(Tuning *tuning, Board *board, Error *error) {
    const double rate = tuning->rate * (1 - 0.8 * (double)tuning->claimed / (double)tuning->pairs);
    Random random = random_stream((uint64_t)tuning->seed, (uint64_t)tuning->claimed++);
    double shifts[PARAM_COUNT];
    for (int32_t i = 0; i < PARAM_COUNT; i++) {
        shifts[i] = (random_below(&random, 2) ? 1.0 : -1.0) *
                    (PARAM_RANGES[i].most - PARAM_RANGES[i].least) / SHIFTS_PER_RANGE;
        for (int32_t player = 0; player < 2; player++)
            *param_at(&board->players[player].request.options.params, i) = (int32_t)lround(
                within_range(i, tuning->values[i] + (player ? -shifts[i] : shifts[i])));
    }
    int32_t half_points = 0;
    pthread_mutex_unlock(&tuning->mutex);
    const bool played = contest_play_pair(board, &random, &half_points, error);
    pthread_mutex_lock(&tuning->mutex);
    if (!played) return false;
    for (int32_t i = 0; i < PARAM_COUNT; i++)
        tuning->values[i] =
            within_range(i, tuning->values[i] + rate * (half_points - 2) * shifts[i]);
    tuning->played++;
    progress_show(&tuning->progress,
                  (double)(tuning->played - tuning->played_before) /
                      (double)(tuning->pairs - tuning->played_before),
                  "%" PRId64 " pairs", tuning->played);
    return tuning->played % SAVE_EVERY || save(tuning, error);
}

static void tune(void *context, int32_t index) {
    Tuning *tuning = context;
    Board board;
    Error error;
    (void)index;
    bool good = contest_open(&board, (const Net *[]){tuning->net, tuning->net}, tuning->nodes,
                             &tuning->openings, &error);
    pthread_mutex_lock(&tuning->mutex);
    while (good && !tuning->failed && tuning->claimed < tuning->pairs)
        good = play_step(tuning, &board, &error);
    if (!good) tuning->error = error;
    tuning->failed |= !good;
    pthread_mutex_unlock(&tuning->mutex);
    contest_close(&board);
}

static ExitStatus run(Arguments arguments) {
    Tuning tuning = {.pairs = 10000,
                     .nodes = 10000,
                     .seed = 1,
                     .rate = 0.005,
                     .mutex = PTHREAD_MUTEX_INITIALIZER,
                     .progress = progress_start()};
    const char *openings_path = NULL, *net_path = NULL;
    int32_t threads = thread_count_cores();
    const Flag flags[] = {
        {"--pairs", .large = &tuning.pairs, .min = 1, .max = 1e9},
        {"--rate", .real = &tuning.rate, .max = 1},
        {"--net", .string = &net_path},
        {"--openings", .string = &openings_path},
        NODES_FLAG("--nodes", tuning.nodes),
        THREADS_FLAG(threads),
        SEED_FLAG(tuning.seed),
        {0},
    };
    if (!flags_parse(&arguments, flags)) return EXIT_USAGE;
    if (arguments.count != 1) return usage_error(&arguments, "one file is needed, for the values");
    Error *error = &tuning.error;
    error_write(error,
                "the parameters are constants in this build: use the one that `make tuning` makes");
    if (!IS_TUNING_BUILD) return report_error(error);
    Net *net = net_load(net_path, error);
    tuning.path = arguments.words[0];
    tuning.net = net;
    const bool done =
        net &&
        (!openings_path || openings_load(&tuning.openings, openings_path, NULL, NULL, error)) &&
        resume(&tuning, error) && pool_run_once(threads, tune, &tuning, error) && !tuning.failed &&
        save(&tuning, error);
    progress_hide(&tuning.progress);
    for (int32_t i = 0; done && i < PARAM_COUNT; i++)
        printf("%s %ld\n", PARAM_RANGES[i].name, lround(tuning.values[i]));
    openings_destroy(&tuning.openings);
    net_destroy(net);
    return done ? EXIT_OK : report_error(error);
}

const Subcommand SPSA_COMMAND = {
    "spsa",
    "tune the search's parameters, in a tuning build",
    "usage: chuhe-lab spsa FILE [flags]\n\n"
    "FILE holds the values so far. The same command resumes.\n\n"
    "  --pairs N          of games (10000)\n"
    "  --nodes N          for each move (10000)\n"
    "  --rate X           how far a won game moves the values, as a share of their shift (0.005)\n"
    "  --net FILE         (the built-in net)\n" OPENINGS_USAGE THREADS_USAGE,
    .run = run,
};
