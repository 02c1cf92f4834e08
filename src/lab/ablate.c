// What each step of the search is worth, from games in which the players lack steps at random.
#include "lab/commands.h"
#include "lab/effects.h"

// In so many pairs a step is left out once for each player. With fewer, too little search is left.
enum { PAIRS_PER_OMISSION = 5 };

#define STEP_TITLE(name, title, level) title,
static const char *const TITLES[] = {SEARCH_STEPS(STEP_TITLE)};
_Static_assert((int)STEP_COUNT <= (int)MAX_FACTORS, "each step is a factor");

static void omit_steps(void *context, GamePair *pair) {
    (void)context;
    for (SearchStep step = 0; step < STEP_COUNT; step++) {
        const int32_t player = random_below(&pair->random, PAIRS_PER_OMISSION);
        if (player < 2) pair->params[player].omitted_steps |= 1U << step;
    }
}

static bool count_pair(void *context, const GamePair *pair, Error *error) {
    (void)error;
    int8_t signs[STEP_COUNT];
    for (SearchStep step = 0; step < STEP_COUNT; step++)
        signs[step] =
            (int8_t)(params_omit(&pair->params[1], step) - params_omit(&pair->params[0], step));
    effects_add(context, signs, pair->half_points);
    return true;
}

static ExitStatus run(Arguments arguments) {
    Effects effects = {.factors = STEP_COUNT};
    ContestPlan plan = contest_plan(1000, 20000);
    plan.cuts_iterations = true;
    plan.before_pair = omit_steps;
    plan.after_pair = count_pair;
    plan.context = &effects;
    const char *net = NULL, *openings = NULL;
    const Flag flags[] = {{"--net", .string = &net}, CONTEST_FLAGS(plan, openings), {0}};
    if (!flags_parse(&arguments, flags)) return EXIT_USAGE;
    if (arguments.count) return usage_error(&arguments, "it takes flags alone");
    Error error;
    EloEstimate worths[STEP_COUNT];
    if (!require_tuning_build(&error) ||
        !contest_load_and_run(plan, net, net, openings, &(Pentanomial){{0}}, &error) ||
        !(effects_estimate(&effects, worths) ||
          FAIL(&error, "too few pairs to tell the steps apart")))
        return report_error(&error);
    for (SearchStep step = 0; step < STEP_COUNT; step++)
        printf("%-30s %+4.0f [%+.0f, %+.0f]\n", TITLES[step], worths[step].elo, worths[step].low,
               worths[step].high);
    return EXIT_OK;
}

const Subcommand ABLATE_COMMAND = {
    "ablate",
    "measure what each step of the search is worth, in a tuning build",
    "usage: chuhe-lab ablate [flags]\n\n"
    "Each player lacks a fifth of the steps, at random. Prints the Elo of each step.\n\n"
    "  --net FILE         (the built-in net)\n" CONTEST_USAGE(1000, 20000),
    .run = run,
};
