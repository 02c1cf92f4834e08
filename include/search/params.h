// The search's tunables: constants in a release, and options in a build with CHUHE_TUNING.
#pragma once

#include "base/text.h"

// X(name, value, least, most). Margins are scores, and reductions are in 1024ths of a ply.
// clang-format off
#define SEARCH_PARAMS(X) \
    X(policy_order,          3000,   500,  7000) \
    X(policy_even,           1800,     0,  4000) \
    X(policy_reduce,          250,     0,   700) \
    X(policy_futility,         20,     0,    70) \
    X(policy_prune,          1000,     0,  3500) \
    X(aspiration_window,       12,     3,    30) \
    X(razor_margin,           302,   100,   600) \
    X(standing_margin,         45,    10,   100) \
    X(standing_growth,          3,     0,    10) \
    X(standing_improving,      57,     0,   120) \
    X(standing_trust,          41,     0,    64) \
    X(pass_margin,             31,     0,   150) \
    X(pass_reduction,        4371,  2048,  6144) \
    X(pass_per_depth,         320,   100,   500) \
    X(pass_surplus,           206,    80,   400) \
    X(probcut_margin,         184,    60,   340) \
    X(late_moves_base,        104,    30,   200) \
    X(late_moves_growth,       25,    10,    50) \
    X(futility_base,          105,    30,   300) \
    X(futility_margin,        113,    40,   220) \
    X(futility_history,        10,     0,    24) \
    X(history_prune,         4873,  1500,  9000) \
    X(quiet_exchange,          38,     8,    70) \
    X(capture_exchange,       221,    60,   360) \
    X(check_exchange,         468,   100,   800) \
    X(singular_margin,         24,     8,    56) \
    X(double_margin,           23,     4,    80) \
    X(reduce_base,            930,   200,  1900) \
    X(reduce_growth,          195,   120,   320) \
    X(reduce_capture,         962,     0,  2000) \
    X(reduce_pv,              898,     0,  2000) \
    X(reduce_cut,            1715,     0,  2600) \
    X(reduce_worsening,       505,     0,  1500) \
    X(reduce_check,           723,  -200,  1600) \
    X(reduce_table_capture,   725,     0,  1600) \
    X(reduce_refuted,         572,     0,  1300) \
    X(reduce_history,         108,    40,   260) \
    X(deeper_margin,           59,    20,   140) \
    X(bonus_per_depth,        263,   100,   460) \
    X(bonus_most,            1883,   800,  3200) \
    X(penalty_per_depth,      330,    80,   560) \
    X(penalty_most,          1696,   600,  3200) \
    X(gain_bonus,              15,     3,    30) \
    X(gain_base,              167,  -500,   800) \
    X(gain_most,             1420,   400,  3000) \
    X(history_kept,            39,     8,    64) \
    X(correction_rate,         10,     2,    18) \
    X(correction_weight,       44,    10,    90) \
    X(delta_margin,           163,    30,   330) \
    X(quiescent_loss,          56,   -80,   200) \
    X(fade_plies,             214,   140,   400)
// clang-format on

#define PARAM_FIELD(name, value, least, most) int32_t name;
#define PARAM_VALUE(name, value, least, most) value,
#define PARAM_RANGE(name, value, least, most) {#name, offsetof(Params, name), least, most},

typedef struct {
    SEARCH_PARAMS(PARAM_FIELD)
} Params;

typedef struct {
    const char *name;
    size_t offset;
    int32_t least, most;
} ParamRange;

static const Params DEFAULT_PARAMS = {SEARCH_PARAMS(PARAM_VALUE)};
static const ParamRange PARAM_RANGES[] = {SEARCH_PARAMS(PARAM_RANGE)};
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

static inline int32_t *param_at(Params *params, int32_t index) {
    return (int32_t *)((char *)params + PARAM_RANGES[index].offset);
}
