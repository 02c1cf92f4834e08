// The numbers that shape the search, by technique. X(name, value, least, most) is a constant in a
// release, and an option in a build with CHUHE_TUNING. C(NAME, value) is always a constant.
#pragma once

#include "base/text.h"
#include "search/steps.h"

// Margins are scores, and tunable reductions are in 1024ths of a ply.
// clang-format off
#define SEARCH_PARAMS(X, C) \
    /* Aspiration windows */ \
    X(aspiration_window,        11,     3,    30) C(ASPIRATION_DEPTH, 4) C(ASPIRATION_DIVISOR, 27) \
    /* Reverse futility pruning (RFP) */ \
    X(standing_margin,          45,    10,   100) C(RFP_DEPTH, 10) C(RFP_MIN_MARGIN, 18) \
    X(standing_growth,           4,     0,    10) \
    X(standing_improving,       66,     0,   120) \
    X(standing_worsening,       19,     0,    50) \
    X(standing_force,            2,     0,     8) C(RFP_USUAL_FORCE, 8) \
    X(standing_lead,             7,     0,    12) C(RFP_USUAL_LEAD, 200) C(RFP_MAX_LEAD, 1000) \
    X(standing_trust,           54,     0,    64) \
    /* Null move pruning */ \
    X(pass_margin,              31,     0,   150) C(NULL_MOVE_DEPTH, 3) C(NULL_VERIFY_DEPTH, 14) \
    X(pass_reduction,         4992,  2048,  7168) \
    X(pass_per_depth,          350,   100,   500) \
    X(pass_surplus,            182,    80,   400) C(NULL_SURPLUS_PLIES, 3) \
    /* ProbCut; internal iterative reduction (IIR) */ \
    X(probcut_margin,          208,    60,   340) C(PROBCUT_DEPTH, 5) C(PROBCUT_REDUCTION, 4) \
                                                  C(IIR_DEPTH, 4) \
    /* Late move pruning (LMP) */ \
    X(late_moves_base,          99,    30,   200) \
    X(late_moves_growth,        23,    10,    50) \
    /* Futility pruning */ \
    X(futility_base,           104,    30,   300) C(FUTILITY_DEPTH, 8) \
    X(futility_margin,         102,    40,   220) \
    X(futility_history,         11,     0,    32) \
    X(policy_futility,          38,     0,    70) \
    /* SEE pruning */ \
    X(capture_exchange,        271,    60,   360) \
    X(check_exchange,          658,   100,  1100) \
    /* Singular extensions */ \
    X(singular_margin,          30,     8,    56) C(SINGULAR_DEPTH, 6) C(SINGULAR_TT_SLACK, 3) \
    X(double_margin,            19,     4,    80) C(MAX_DOUBLE_EXTENSIONS, 6) \
    /* Late move reductions (LMR) */ \
    X(reduce_base,             960,   200,  1900) C(LMR_DEPTH, 2) \
    X(reduce_growth,           191,   120,   320) \
    X(reduce_capture,         1040,     0,  2000) \
    X(reduce_pv,               940,     0,  2000) \
    X(reduce_cut,             2100,     0,  3200) \
    X(reduce_worsening,        590,     0,  1500) \
    X(reduce_check,           1020,  -200,  1600) \
    X(reduce_evasion,          658,  -400,  1600) \
    X(reduce_table_capture,    680,     0,  1600) \
    X(reduce_refuted,          561,     0,  1300) C(LMR_CUTOFFS, 2) \
    X(reduce_danger,            28,     0,   100) C(USUAL_DANGER, 6) C(MAX_DANGER, 24) \
                                                  C(DANGER_FORCE, 3) \
    X(reduce_correction,       412,     0,  1000) C(USUAL_CORRECTION, 6000) \
                                                  C(MAX_CORRECTION, 40000) \
    X(reduce_history,          124,    40,   260) \
    X(policy_reduce,           320,     0,   700) \
    X(deeper_margin,            81,    20,   140) \
    X(hindsight_margin,         69,    20,   220) \
    /* Move ordering */ \
    X(policy_order,           4047,  1000,  8000) C(MAX_POLICY_LOGITS, 10) C(VICTIM_WEIGHT, 24) \
    X(policy_even,            1330,     0,  4000) C(GOOD_CAPTURE_SEE, -65) C(HISTORY_PER_SEE, 44) \
    /* History updates */ \
    X(bonus_per_depth,         187,   100,   460) C(BONUS_OFFSET, 69) \
    X(bonus_most,             1840,   800,  3200) \
    X(penalty_per_depth,       555,    80,   900) C(PENALTY_OFFSET, 60) C(MAX_TRIED_MOVES, 32) \
    X(penalty_most,           1950,   600,  3200) \
    X(credit_per_depth,        117,     0,   400) \
    X(research_bonus,          260,     0,   400) C(MAX_RESEARCH_BONUS, 1500) \
    X(history_kept,             27,     8,    64) \
    /* Correction history, and scaling by the halfmove clock */ \
    X(correction_rate,          13,     2,    26) \
    X(correction_weight,        43,    10,    90) \
    X(fade_plies,              206,   140,   400) C(TT_HALFMOVE_MARGIN, 10) \
    /* Quiescence search */ \
    X(delta_margin,            140,    30,   330) C(QS_CAPTURES, 3) C(QS_EVASIONS, 2) \
    X(quiescent_loss,           72,   -80,   200) \
    /* Time management: the moves that a clock must last, and percentages for the limits */ \
    X(time_moves,               22,    12,    42) C(FORCED_MOVE_DEPTH, 4) \
    X(time_period_moves,        40,    20,    50) C(SETTLED_MATE_ITERATIONS, 5) \
    X(time_sudden_moves,        50,    25,    80) C(USUAL_CLOCK_INCREMENTS, 100) \
    X(time_share,               71,    35,    95) C(PONDER_BONUS, 25) \
    X(time_period_share,        70,    35,    95) \
    X(time_hard_share,         687,   250,   900) \
    X(time_most_share,          60,    30,    75) \
    X(time_last_share,          90,    60,    95) \
    /* The soft limit's scaling, in percent */ \
    X(time_instability,         79,     0,   140) \
    X(time_stable_depths,        8,     4,    14) \
    X(time_by_nodes,           148,    40,   220) \
    X(time_usual_nodes,         73,    60,    85) \
    X(time_by_fall,            100,     0,   250) \
    X(time_most_rise,           12,     0,    40) \
    X(time_most_fall,           70,    20,   140) \
    /* Thread voting */ \
                                                  C(VOTE_MARGIN, 20) C(VOTE_DEPTH_SLACK, 3) \
                                                  C(VOTE_SOLVER_NODES, 1000) \
    /* The mate solver: its percentage of the search's nodes for each side, without headway and */ \
    /* at most; the nodes that count as searched at the start; the longest mate by checks */ \
    X(solver_share,              6,     0,    20) C(MAX_SOLVER_SHARE, 200) C(HEAD_START, 8000) \
                                                  C(HEAD_START_PER_MS, 100) C(MAX_CHECK_PLIES, 99) \
    /* In `go mate`: its nodes for each of the search's, and at least; those to shorten a mate */ \
    C(SOLVER_NODE_RATIO, 2) C(SOLVER_MIN_NODES, 4000) C(SHORTENING_NODES, 20000) \
    /* and how many times its share a mate by checks gets while it makes headway */ \
    C(LIKELY_FACTOR, 4)
// clang-format on

#define PARAM_FIELD(name, value, least, most) int32_t name;
#define PARAM_VALUE(name, value, least, most) value,
#define PARAM_RANGE(name, value, least, most) {#name, offsetof(Params, name), least, most},
#define PARAM_CONSTANT(name, value) name = (value),
#define PARAM_SKIP(...)

enum { SEARCH_PARAMS(PARAM_SKIP, PARAM_CONSTANT) };

typedef struct {
    SEARCH_PARAMS(PARAM_FIELD, PARAM_SKIP)
    uint32_t omitted_steps; // a bit for each
} Params;

typedef struct {
    const char *name;
    size_t offset;
    int32_t least, most;
} ParamRange;

static const Params DEFAULT_PARAMS = {SEARCH_PARAMS(PARAM_VALUE, PARAM_SKIP) 0};
static const ParamRange PARAM_RANGES[] = {SEARCH_PARAMS(PARAM_RANGE, PARAM_SKIP)};
enum { PARAM_COUNT = COUNT_OF(PARAM_RANGES) };

#ifdef CHUHE_TUNING
enum { IS_TUNING_BUILD = 1 };
#else
enum { IS_TUNING_BUILD = 0 };
#endif

// The index of the parameter with this name, or -1.
static inline int32_t param_find(Text name) {
    int32_t index = PARAM_COUNT - 1;
    while (index >= 0 && !text_is(name, PARAM_RANGES[index].name)) index--;
    return index;
}

static inline bool params_omit(const Params *params, SearchStep step) {
    return params->omitted_steps >> step & 1;
}

static inline int32_t *param_at(Params *params, int32_t index) {
    return (int32_t *)((char *)params + PARAM_RANGES[index].offset);
}
