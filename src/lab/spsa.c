// SPSA: each pair of games is between two opposite random perturbations of all the search's
// parameters, and the values move towards the winner's.
#include "base/file.h"
#include "lab/commands.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { SHIFTS_PER_RANGE = 5, SAVE_EVERY = 50 };

typedef struct {
    const char *path;
    ContestPlan contest;
    bool is_chosen[PARAM_COUNT], has_choice;
    double rate;
    double values[PARAM_COUNT];
    int64_t played;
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

// A file of an earlier release holds values for steps that the search has since lost.
static bool is_retired(Text name) {
    static const char *const NAMES[] = {"razor_margin", "quiet_exchange", "gain_bonus",
                                        "gain_base",    "gain_most",      "history_prune",
                                        "policy_prune"};
    for (int32_t i = 0; i < COUNT_OF(NAMES); i++)
        if (text_is(name, NAMES[i])) return true;
    return false;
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
        if (is_retired(name)) continue;
        good = (index >= 0 ? text_to_real(value, &tuning->values[index])
                           : text_is(name, "pairs") && text_to_integer(value, &tuning->played)) ||
               FAIL(error, "%s: '%.*s %.*s' is not a parameter with its value", tuning->path,
                    TEXT_QUOTE(name), TEXT_QUOTE(value));
    }
    file_unmap(&file);
    tuning->contest.first_pair = tuning->played;
    return good;
}

static double within_range(int32_t index, double value) {
    return fmin(fmax(value, PARAM_RANGES[index].least), PARAM_RANGES[index].most);
}

// Without a clock, games have neither time management nor the mate solver.
static bool is_tuned(const Tuning *tuning, int32_t index) {
    const char *name = PARAM_RANGES[index].name;
    if (tuning->has_choice) return tuning->is_chosen[index];
    return tuning->contest.control_count || !(strstr(name, "time_") || strstr(name, "solver_"));
}

static double draw_shift(const Tuning *tuning, Random *random, int32_t index) {
    return (random_below(random, 2) ? 1.0 : -1.0) * is_tuned(tuning, index) *
           (PARAM_RANGES[index].most - PARAM_RANGES[index].least) / SHIFTS_PER_RANGE;
}

static void perturb(void *context, GamePair *pair) {
    const Tuning *tuning = context;
    for (int32_t i = 0; i < PARAM_COUNT; i++) {
        const double shift = draw_shift(tuning, &pair->random, i);
        for (int32_t player = 0; player < 2; player++)
            *param_at(&pair->params[player], i) =
                (int32_t)lround(within_range(i, tuning->values[i] + (player ? -shift : shift)));
    }
}

// The pair's random stream gives its shifts again.
static bool update(void *context, const GamePair *pair, Error *error) {
    Tuning *tuning = context;
    const double rate = tuning->rate * (1 - 0.8 * (double)pair->number / tuning->contest.pairs);
    Random random = random_stream((uint64_t)tuning->contest.seed, (uint64_t)pair->number);
    for (int32_t i = 0; i < PARAM_COUNT; i++)
        tuning->values[i] = within_range(i, tuning->values[i] + rate * (pair->half_points - 2) *
                                                                    draw_shift(tuning, &random, i));
    return ++tuning->played % SAVE_EVERY || save(tuning, error);
}

static bool read_choice(void *context, const char *value, Error *error) {
    Tuning *tuning = context;
    bool is_found = false;
    for (int32_t i = 0; i < PARAM_COUNT; i++)
        if (strstr(PARAM_RANGES[i].name, value))
            tuning->has_choice = tuning->is_chosen[i] = is_found = true;
    return is_found || FAIL(error, "no parameter has '%s' in its name", value);
}

static ExitStatus run(Arguments arguments) {
    Tuning tuning = {.contest = contest_plan(10000, 10000), .rate = 0.005};
    ContestPlan *plan = &tuning.contest;
    plan->cuts_iterations = true;
    plan->before_pair = perturb;
    plan->after_pair = update;
    plan->context = &tuning;
    const char *net = NULL, *openings = NULL;
    const Flag flags[] = {
        {"--rate", .real = &tuning.rate, .max = 1},
        {"--only", .read = read_choice, .context = &tuning},
        {"--net", .string = &net},
        CONTEST_FLAGS(*plan, openings),
        {0},
    };
    if (!flags_parse(&arguments, flags)) return EXIT_USAGE;
    if (arguments.count != 1) return usage_error(&arguments, "one file is needed, for the values");
    Error error;
    tuning.path = arguments.words[0];
    const bool done =
        require_tuning_build(&error) && resume(&tuning, &error) &&
        contest_load_and_run(*plan, net, net, openings, &(Pentanomial){{0}}, &error) &&
        save(&tuning, &error);
    for (int32_t i = 0; done && i < PARAM_COUNT; i++)
        printf("%s %ld\n", PARAM_RANGES[i].name, lround(tuning.values[i]));
    return done ? EXIT_OK : report_error(&error);
}

const Subcommand SPSA_COMMAND = {
    "spsa",
    "tune the search's parameters, in a tuning build",
    "usage: chuhe-lab spsa FILE [flags]\n\n"
    "FILE holds the values so far. The same command resumes.\n\n"
    "  --only WORD        tune only the parameters with this in their names; may be repeated\n"
    "  --rate X           how far a won game moves the values, as a share of their shift (0.005)\n"
    "  --net FILE         (the built-in net)\n" CONTEST_USAGE(10000, 10000),
    .run = run,
};
