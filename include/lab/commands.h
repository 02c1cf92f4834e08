// What `chuhe-lab` can be asked to do.
#pragma once

#include "cli/flags.h"
#include "lab/contest.h"
#include "lab/rollout.h"
#include "lab/train.h"

extern const Subcommand LEARN_COMMAND, SELFPLAY_COMMAND, TRAIN_COMMAND, REFINE_COMMAND,
    COMPARE_COMMAND, LOOP_COMMAND, SPSA_COMMAND, ABLATE_COMMAND, ENDINGS_COMMAND;

enum { CONTEST_NODES = 4000, LEARNING_NODES = 3000 };

// The files that the self-play flags name, and what they hold. Zeroed, there are none.
typedef struct {
    const char *openings_path, *tables_path;
    Openings openings;
    Tablebases tables;
} SelfplayFiles;

bool selfplay_load_files(SelfplayOptions *options, SelfplayFiles *files, Error *error);
void selfplay_close_files(SelfplayFiles *files);

// On all cores.
ContestPlan contest_plan(int32_t pairs, int64_t nodes);
bool contest_read_control(void *plan, const char *value, Error *error);
// From the paths of two nets and of the openings, each of which may be NULL.
bool contest_load_and_run(ContestPlan plan, const char *first, const char *second,
                          const char *openings_path, Pentanomial *pairs, Error *error);

static inline bool require_tuning_build(Error *error) {
    return IS_TUNING_BUILD || FAIL(error, "the parameters are constants in this build: use the one "
                                          "that `make tuning` makes");
}

// Flags that several commands share.
// clang-format off
#define THREADS_FLAG(target) {"--threads", .small = &(target), .min = 1, .max = MAX_THREADS}
#define SEED_FLAG(target) {"--seed", .large = &(target), .max = 1e15}
#define NODES_FLAG(name, target) {name, .large = &(target), .min = 1, .max = 1e9}
#define SELFPLAY_FLAGS(options, files) \
    NODES_FLAG("--nodes", (options).nodes), \
    {"--openings", .string = &(files).openings_path}, \
    {"--tables", .string = &(files).tables_path}
#define CONTEST_FLAGS(plan, openings_path) \
    {"--pairs", .small = &(plan).pairs, .min = 1, .max = 1e9}, \
    NODES_FLAG("--nodes", (plan).nodes), \
    {"--tc", .read = contest_read_control, .context = &(plan)}, \
    {"--nodestime", .small = &(plan).nodes_per_milli, .max = 10000}, \
    {"--openings", .string = &(openings_path)}, \
    THREADS_FLAG((plan).threads), \
    SEED_FLAG((plan).seed)
#define MODEL_FLAGS(plan) \
    {"--width", .small = &(plan).width, .min = WIDTH_STEP, .max = MAX_WIDTH}, \
    {"--batch", .small = &(plan).batch, .min = 1, .max = 1e7}, \
    {"--rate", .real = &(plan).rate, .max = 0.1}, \
    {"--foresight", .real = &(plan).blend.lambda, .max = 1}, \
    {"--result-weight", .real = &(plan).blend.result_weight, .max = 1}
#define TRAINING_FLAGS(plan) \
    MODEL_FLAGS(plan), \
    {"--epochs", .small = &(plan).epochs, .min = 1, .max = 1e5}, \
    {"--decay", .real = &(plan).decay, .max = 20}
// clang-format on

#define OPENINGS_USAGE                                                                             \
    "  --openings FILE    games of any kind to start from; otherwise random moves\n"
#define SELFPLAY_USAGE(nodes)                                                                      \
    "  --nodes N          soft limit: no iteration starts past it (" #nodes ")\n"                  \
    "  --tables FOLDER    endgame tables, to end games by\n" OPENINGS_USAGE
#define THREADS_USAGE                                                                              \
    "  --threads N        (all cores)\n"                                                           \
    "  --seed N           (1)\n"
#define CONTEST_USAGE(pairs, nodes)                                                                \
    "  --pairs N          of games (" #pairs ")\n"                                                 \
    "  --nodes N          for each move (" #nodes ")\n"                                            \
    "  --tc [MOVES/]SECONDS[+INCREMENT]\n"                                                         \
    "                     a clock instead; if there are several, the pairs take them in turn\n"    \
    "  --nodestime N      so many nodes count as a millisecond, whatever the machine's "           \
    "load\n" OPENINGS_USAGE THREADS_USAGE
#define TRAINING_USAGE                                                                             \
    "  --width N          of the hidden layer; a net can be widened (that of the start)\n"         \
    "  --epochs N         (3)\n"                                                                   \
    "  --batch N          (8192)\n"                                                                \
    "  --rate X           the peak of the learning rate (0.001)\n"                                 \
    "  --decay X          weight decay, towards the starting net (2.5)\n"                          \
    "  --foresight X      TD(lambda): each later score's weight in a target (0.7)\n"               \
    "  --result-weight X  the weight of the game's result in a target (0.1)\n"
