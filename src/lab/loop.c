// Generation after generation: play, train, and keep the winner. Each step leaves a file, which is
// how an interrupted loop knows where it stood.
#include "base/path.h"
#include "lab/commands.h"
#include "lab/selfplay.h"

enum { MAX_WINDOW = 64 };

typedef struct {
    const char *folder;
    SelfplayPlan selfplay;
    TrainingPlan training;
    ContestPlan contest;
    const char *extra_data;
    int32_t window;
    int64_t seed;
} Loop;

// "games", "champion" (the net that plays them) or "candidate" (the net that they teach).
static Path path_of(const Loop *loop, int32_t generation, const char *what) {
    return path_format("%s/%03d-%s", loop->folder, generation, what);
}

// Training starts from the champion that played the window's first games, and so has seen none of
// them.
static bool train_candidate(const Loop *loop, int32_t generation, Error *error) {
    const int32_t first = max32(1, generation - loop->window + 1);
    const Path start = path_of(loop, first, "champion.net"),
               candidate = path_of(loop, generation, "candidate.net");
    Path paths[MAX_WINDOW + 1];
    char *names[MAX_WINDOW + 1];
    TrainingPlan plan = loop->training;
    for (int32_t each = first; each <= generation; each++)
        paths[plan.data_count++] = path_of(loop, each, "games.bin");
    if (loop->extra_data) paths[plan.data_count++] = path_format("%s", loop->extra_data);
    for (int32_t i = 0; i < plan.data_count; i++) names[i] = paths[i].text;
    plan.data_paths = names;
    plan.start = start.text;
    plan.output = candidate.text;
    return path_kind(candidate.text) != NO_FILE || train_run(&plan, stdout, error);
}

static bool promote_winner(Loop *loop, int32_t generation, const Net *champion, Error *error) {
    Net *candidate = net_load(path_of(loop, generation, "candidate.net").text, error);
    Pentanomial pairs;
    loop->contest.nets[0] = candidate;
    loop->contest.nets[1] = champion;
    bool done = candidate && contest_run(&loop->contest, &pairs, error);
    if (done) {
        const EloEstimate rating = elo_estimate(&pairs);
        const Net *winner = rating.elo > 0 ? candidate : champion;
        done = net_save(winner, path_format("%s/best.net", loop->folder).text, error) &&
               net_save(winner, path_of(loop, generation + 1, "champion.net").text, error);
        printf("generation %d: Elo %+.0f [%+.0f, %+.0f] in %d games, so the %s\n", generation,
               rating.elo, rating.low, rating.high, 2 * loop->contest.pairs,
               winner == candidate ? "candidate is the new champion" : "champion stays");
    }
    net_destroy(candidate);
    return done;
}

static bool run_generation(Loop *loop, int32_t generation, Error *error) {
    const Path games = path_of(loop, generation, "games.bin");
    Net *champion = net_load(path_of(loop, generation, "champion.net").text, error);
    SelfplayPlan selfplay = loop->selfplay;
    selfplay.path = games.text;
    selfplay.net = champion;
    selfplay.seed = (int64_t)(random_stream((uint64_t)loop->seed, (uint64_t)generation).state >> 2);
    loop->contest.seed = selfplay.seed + 1;
    const bool done = champion && selfplay_run(&selfplay, stdout, error) &&
                      train_candidate(loop, generation, error) &&
                      promote_winner(loop, generation, champion, error);
    net_destroy(champion);
    fflush(stdout);
    return done;
}

static bool run_generations(Loop *loop, const char *start, int32_t last, Error *error) {
    const Path first = path_of(loop, 1, "champion.net");
    Net *net = net_load(start, error);
    bool good = net && folder_make(loop->folder, error) &&
                (path_kind(first.text) != NO_FILE || net_save(net, first.text, error));
    net_destroy(net);
    for (int32_t generation = 1; good && generation <= last; generation++)
        good = path_kind(path_of(loop, generation + 1, "champion.net").text) != NO_FILE ||
               run_generation(loop, generation, error);
    return good;
}

static ExitStatus run(Arguments arguments) {
    SelfplayFiles files = {0};
    Loop loop = {
        .selfplay = {.options = DEFAULT_SELFPLAY, .positions = 10000000},
        .training = DEFAULT_TRAINING,
        .contest = {.openings = &files.openings, .nodes = CONTEST_NODES, .pairs = 400},
        .window = 4,
        .seed = 1,
    };
    const char *start = NULL;
    int32_t generations = 999, threads = thread_count_cores();
    const Flag flags[] = {
        {"--generations", .small = &generations, .min = 1, .max = 999},
        {"--positions", .large = &loop.selfplay.positions, .min = 1, .max = 1e13},
        {"--window", .small = &loop.window, .min = 1, .max = MAX_WINDOW},
        {"--pairs", .small = &loop.contest.pairs, .min = 1, .max = 1e8},
        {"--start", .string = &start},
        {"--also", .string = &loop.extra_data},
        SELFPLAY_FLAGS(loop.selfplay.options, files),
        NODES_FLAG("--match-nodes", loop.contest.nodes),
        TRAINING_FLAGS(loop.training),
        THREADS_FLAG(threads),
        SEED_FLAG(loop.seed),
        {0},
    };
    if (!flags_parse(&arguments, flags)) return EXIT_USAGE;
    if (arguments.count != 1) return usage_error(&arguments, "one folder is needed");
    loop.folder = arguments.words[0];
    loop.selfplay.threads = loop.training.threads = loop.contest.threads = threads;
    Error error;
    const bool done = selfplay_load_files(&loop.selfplay.options, &files, &error) &&
                      run_generations(&loop, start, generations, &error);
    selfplay_close_files(&files);
    return done ? EXIT_OK : report_error(&error);
}

const Subcommand LOOP_COMMAND = {
    "loop",
    "play, train and keep the better net, again and again",
    "usage: chuhe-lab loop FOLDER [flags]\n\n"
    "The best net so far is FOLDER/best.net. The same command resumes.\n\n"
    "  --generations N    stop after this one (999)\n"
    "  --start NET        the first champion (the built-in net)\n"
    "  --positions N      for each generation (10000000)\n"
    "  --window N         the generations that a net is trained on (4)\n"
    "  --also FILE        further games to train on each time, such as endings\n"
    "  --pairs N          of games between candidate and champion (400)\n"
    "  --match-nodes N    for each move of those (4000)\n" SELFPLAY_USAGE(300)
        TRAINING_USAGE THREADS_USAGE,
    .run = run,
};
