// The steps of the search that can be left out: by the option `pruning`, and one by one in a tuning
// build, to measure what each is worth.
#pragma once

typedef enum { NO_PRUNING, SMALL_PRUNING, MEDIUM_PRUNING, LARGE_PRUNING } Pruning;

// X(name, what it is called, the least level of pruning that has it)
// clang-format off
#define SEARCH_STEPS(X) \
    X(ASPIRATION,         "aspiration windows",           NO_PRUNING) \
    X(POLICY,             "policy",                       NO_PRUNING) \
    X(KILLER_MOVES,       "killers and counter move",     NO_PRUNING) \
    X(BUTTERFLY_HISTORY,  "butterfly history",            NO_PRUNING) \
    X(CAPTURE_HISTORY,    "capture history",              NO_PRUNING) \
    X(CONTINUATIONS,      "continuation histories",       NO_PRUNING) \
    X(CORRECTION_HISTORY, "correction history",           NO_PRUNING) \
    X(FAIL_HIGH_BLENDING, "fail-high blending",           NO_PRUNING) \
    X(NULL_MOVE,          "null move pruning",            SMALL_PRUNING) \
    X(IIR,                "internal iterative reduction", SMALL_PRUNING) \
    X(SINGULAR_EXTENSION, "singular extensions",          SMALL_PRUNING) \
    X(DOUBLE_EXTENSION,   "double extensions",            SMALL_PRUNING) \
    X(MULTI_CUT,          "multi-cut",                    SMALL_PRUNING) \
    X(LMR,                "late move reductions",         SMALL_PRUNING) \
    X(HINDSIGHT,          "hindsight",                    SMALL_PRUNING) \
    X(RFP,                "reverse futility pruning",     MEDIUM_PRUNING) \
    X(FUTILITY_PRUNING,   "futility pruning",             MEDIUM_PRUNING) \
    X(SEE_PRUNING,        "SEE pruning",                  MEDIUM_PRUNING) \
    X(DELTA_PRUNING,      "delta pruning",                MEDIUM_PRUNING) \
    X(LMP,                "late move pruning",            LARGE_PRUNING) \
    X(PROBCUT,            "ProbCut",                      LARGE_PRUNING)
// clang-format on

#define STEP_NAME(name, title, level) name,
#define STEP_LEVEL(name, title, level) level,

typedef enum { SEARCH_STEPS(STEP_NAME) STEP_COUNT } SearchStep;

static const Pruning STEP_LEVELS[] = {SEARCH_STEPS(STEP_LEVEL)};
