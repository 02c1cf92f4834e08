// The commands that run one step of making a net.
#include "lab/commands.h"

#include "base/interrupt.h"
#include "lab/exact.h"
#include "lab/learn.h"
#include "lab/refine.h"
#include "lab/selfplay.h"

bool selfplay_load_files(SelfplayOptions *options, SelfplayFiles *files, Error *error) {
    options->openings = &files->openings;
    options->tables = &files->tables;
    return (!files->openings_path ||
            openings_load(&files->openings, files->openings_path, NULL, NULL, error)) &&
           (!files->tables_path || exact_load_tables(&files->tables, files->tables_path, error));
}

void selfplay_close_files(SelfplayFiles *files) {
    openings_destroy(&files->openings);
    tablebases_close(&files->tables);
}

ContestPlan contest_plan(int32_t pairs, int64_t nodes) {
    return (ContestPlan){
        .nodes = nodes, .seed = 1, .pairs = pairs, .threads = thread_count_cores()};
}

bool contest_read_control(void *plan, const char *value, Error *error) {
    ContestPlan *contest = plan;
    if (contest->control_count == MAX_CONTROLS)
        return FAIL(error, "it may be given %d times at most", MAX_CONTROLS);
    return time_control_read(&contest->controls[contest->control_count++], value, error);
}

bool contest_load_and_run(ContestPlan plan, const char *first, const char *second,
                          const char *openings_path, Pentanomial *pairs, Error *error) {
    if (plan.nodes_per_milli && !plan.control_count) return FAIL(error, "--nodestime needs --tc");
    Openings openings = {0};
    Net *one = net_load(first, error),
        *other = !one || second == first ? one : net_load(second, error);
    plan.nets[0] = one;
    plan.nets[1] = other;
    plan.openings = &openings;
    const bool done =
        other && (!openings_path || openings_load(&openings, openings_path, NULL, NULL, error)) &&
        contest_run(&plan, pairs, error);
    openings_destroy(&openings);
    if (other != one) net_destroy(other);
    net_destroy(one);
    return done;
}

static ExitStatus selfplay(Arguments arguments) {
    SelfplayFiles files = {0};
    SelfplayPlan plan = {.options = DEFAULT_SELFPLAY,
                         .positions = 1000000,
                         .seed = 1,
                         .threads = thread_count_cores()};
    const char *net_path = NULL;
    const Flag flags[] = {
        {"--positions", .large = &plan.positions, .min = 1, .max = 1e13},
        {"--net", .string = &net_path},
        SELFPLAY_FLAGS(plan.options, files),
        THREADS_FLAG(plan.threads),
        SEED_FLAG(plan.seed),
        {0},
    };
    if (!flags_parse(&arguments, flags)) return EXIT_USAGE;
    if (arguments.count != 1) return usage_error(&arguments, "one file is needed, for the games");
    Error error;
    Net *net = net_load(net_path, &error);
    plan.path = arguments.words[0];
    plan.net = net;
    const bool done = net && selfplay_load_files(&plan.options, &files, &error) &&
                      selfplay_run(&plan, stdout, &error);
    selfplay_close_files(&files);
    net_destroy(net);
    return done ? EXIT_OK : report_error(&error);
}

const Subcommand SELFPLAY_COMMAND = {
    "selfplay",
    "play games to train on",
    "usage: chuhe-lab selfplay FILE [flags]\n\n"
    "Adds games to FILE. Files made with different seeds can be joined.\n\n"
    "  --positions N      stop when FILE holds this many (1000000)\n"
    "  --net FILE         (the built-in net)\n" SELFPLAY_USAGE(300) THREADS_USAGE,
    .run = selfplay,
};

// The words that are no flags name the files of games.
static bool parse_training(Arguments *arguments, const Flag *flags, TrainingPlan *plan) {
    if (!flags_parse(arguments, flags)) return false;
    plan->data_paths = arguments->words;
    plan->data_count = arguments->count;
    if (plan->data_count && plan->output) return true;
    usage_error(arguments, "files of games and --out are needed");
    return false;
}

static ExitStatus train(Arguments arguments) {
    TrainingPlan plan = DEFAULT_TRAINING;
    plan.threads = thread_count_cores();
    const Flag flags[] = {
        {"--out", .string = &plan.output},
        {"--start", .string = &plan.start},
        {"--scratch", .on = &plan.from_scratch},
        TRAINING_FLAGS(plan),
        THREADS_FLAG(plan.threads),
        SEED_FLAG(plan.seed),
        {0},
    };
    if (!parse_training(&arguments, flags, &plan)) return EXIT_USAGE;
    Error error;
    return train_run(&plan, stdout, &error) ? EXIT_OK : report_error(&error);
}

const Subcommand TRAIN_COMMAND = {
    "train",
    "train a net on self-play games",
    "usage: chuhe-lab train FILE... --out NET [flags]\n\n"
    "The same command goes on from where an interrupted one stopped.\n\n"
    "  --start NET        the net to go on from (the built-in net)\n"
    "  --scratch          begin with random weights instead\n" TRAINING_USAGE THREADS_USAGE,
    .run = train,
};

static ExitStatus refine(Arguments arguments) {
    RefiningPlan refining = DEFAULT_REFINING;
    TrainingPlan *plan = &refining.training;
    plan->threads = thread_count_cores();
    const Flag flags[] = {
        {"--out", .string = &plan->output},
        {"--start", .string = &plan->start},
        {"--epochs", .small = &plan->epochs, .min = 1, .max = 1e5},
        {"--batch", .small = &plan->batch, .min = 1, .max = 1e7},
        {"--rate", .real = &plan->rate, .max = 0.1},
        {"--trust", .real = &refining.trust, .max = 1},
        {"--stretch", .real = &refining.stretch, .max = 4},
        {"--keep-policy", .on = &refining.keeps_policy},
        {"--foresight", .real = &plan->blend.lambda, .max = 1},
        THREADS_FLAG(plan->threads),
        {0},
    };
    if (!parse_training(&arguments, flags, plan)) return EXIT_USAGE;
    Error error;
    return refine_run(&refining, stdout, &error) ? EXIT_OK : report_error(&error);
}

const Subcommand REFINE_COMMAND = {
    "refine",
    "teach a net the tactics of quick games, without their bias",
    "usage: chuhe-lab refine FILE... --out NET [flags]\n\n"
    "  --start NET        the net to refine (the built-in net)\n"
    "  --epochs N         (2)\n"
    "  --batch N          (16384)\n"
    "  --rate X           the peak of the learning rate (0.0005)\n"
    "  --trust X          the weight of the games in a target, against that of the start (1)\n"
    "  --stretch X        the evaluation's change, as a multiple of what it has learnt (1)\n"
    "  --keep-policy      teach only the evaluation, and not the moves\n"
    "  --foresight X      TD(lambda): the weight of each later score in a target (0.5)\n"
    "  --threads N        (all cores)\n",
    .run = refine,
};

static ExitStatus learn(Arguments arguments) {
    SelfplayFiles files = {0};
    LearningPlan plan = DEFAULT_LEARNING;
    plan.options.nodes = LEARNING_NODES;
    plan.threads = thread_count_cores();
    const Flag flags[] = {
        {"--start", .string = &plan.start},
        {"--positions", .large = &plan.positions, .min = 1, .max = 1e15},
        {"--round", .large = &plan.round, .min = 100, .max = 1e8},
        {"--drills", .real = &plan.drill_share, .max = 100},
        {"--ending-rate", .real = &plan.ending_rate, .max = 0.1},
        {"--only-files", .on = &plan.only_files},
        SELFPLAY_FLAGS(plan.options, files),
        MODEL_FLAGS(plan),
        THREADS_FLAG(plan.threads),
        SEED_FLAG(plan.seed),
        {0},
    };
    if (!flags_parse(&arguments, flags)) return EXIT_USAGE;
    if (arguments.count != 1) return usage_error(&arguments, "one folder is needed");
    plan.folder = arguments.words[0];
    Error error;
    interrupt_catch();
    const bool done =
        selfplay_load_files(&plan.options, &files, &error) && learn_run(&plan, stdout, &error);
    selfplay_close_files(&files);
    return done ? EXIT_OK : report_error(&error);
}

const Subcommand LEARN_COMMAND = {
    "learn",
    "play and train as one stream, until it is stopped",
    "usage: chuhe-lab learn FOLDER [flags]\n\n"
    "The net is FOLDER/best.net, and the same command goes on from it. Files of games that\n"
    "appear in FOLDER are learnt from as well, each once.\n\n"
    "  --start NET        the first net (the built-in net)\n"
    "  --positions N      stop after so many (never)\n"
    "  --round N          positions between two nets (100000)\n"
    "  --drills X         positions from the tables, for each one of the games (0.5)\n"
    "  --only-files       play no games, and stop when the files are used up\n" SELFPLAY_USAGE(
        3000) "  --width N          of the hidden layer; a net can be widened (that of the start)\n"
              "  --batch N          (1024)\n"
              "  --rate X           the trainer's learning rate (0.00003)\n"
              "  --ending-rate X    the same for the ending's weights, with --tables (0.0002)\n"
              "  --foresight X      TD(lambda): the weight of each later score in a target (1)\n"
              "  --result-weight X  the weight of the game's result in a target "
              "(0)\n" THREADS_USAGE,
    .run = learn,
};

static ExitStatus compare(Arguments arguments) {
    ContestPlan plan = contest_plan(200, CONTEST_NODES);
    const char *openings = NULL;
    const Flag flags[] = {CONTEST_FLAGS(plan, openings), {0}};
    if (!flags_parse(&arguments, flags)) return EXIT_USAGE;
    if (arguments.count < 1 || arguments.count > 2)
        return usage_error(&arguments, "one or two nets are needed");
    Error error;
    Pentanomial pairs;
    const char *other = arguments.count == 2 ? arguments.words[1] : NULL;
    if (!contest_load_and_run(plan, arguments.words[0], other, openings, &pairs, &error))
        return report_error(&error);
    const EloEstimate rating = elo_estimate(&pairs);
    printf("Elo %+.0f [%+.0f, %+.0f] in %d games\n", rating.elo, rating.low, rating.high,
           2 * plan.pairs);
    return EXIT_OK;
}

const Subcommand COMPARE_COMMAND = {
    "compare",
    "play one net against another",
    "usage: chuhe-lab compare NET [OTHER] [flags]\n\n"
    "Prints the Elo of NET over OTHER, or over the built-in net.\n\n" CONTEST_USAGE(200, 4000),
    .run = compare,
};
