// The search's tunables: constants in a release, and options in a build with CHUHE_TUNING.
#pragma once

#include "base/text.h"

// X(name, value, least, most). Margins are scores, and reductions are in 1024ths of a ply.
// clang-format off
#define SEARCH_PARAMS(X) \
    X(policy_order,           4047,  1000,  8000) \
    X(policy_even,            1330,     0,  4000) \
    X(policy_reduce,           295,     0,   700) \
    X(policy_futility,          28,     0,    70) \
    X(policy_prune,           1272,     0,  3500) \
    X(aspiration_window,        12,     3,    30) \
    X(razor_margin,            305,   100,   600) \
    X(standing_margin,          44,    10,   100) \
    X(standing_growth,           3,     0,    10) \
    X(standing_improving,       57,     0,   120) \
    X(standing_trust,           40,     0,    64) \
    X(pass_margin,              31,     0,   150) \
    X(pass_reduction,         4542,  2048,  6144) \
    X(pass_per_depth,          316,   100,   500) \
    X(pass_surplus,            217,    80,   400) \
    X(probcut_margin,          190,    60,   340) \
    X(late_moves_base,          99,    30,   200) \
    X(late_moves_growth,        24,    10,    50) \
    X(futility_base,            83,    30,   300) \
    X(futility_margin,         102,    40,   220) \
    X(futility_history,         14,     0,    32) \
    X(history_prune,          5223,  1500,  9000) \
    X(quiet_exchange,           41,     8,    70) \
    X(capture_exchange,        223,    60,   360) \
    X(check_exchange,          521,   100,   800) \
    X(singular_margin,          24,     8,    56) \
    X(double_margin,            23,     4,    80) \
    X(reduce_base,             911,   200,  1900) \
    X(reduce_growth,           191,   120,   320) \
    X(reduce_capture,          961,     0,  2000) \
    X(reduce_pv,               706,     0,  2000) \
    X(reduce_cut,             1793,     0,  2600) \
    X(reduce_worsening,        542,     0,  1500) \
    X(reduce_check,            817,  -200,  1600) \
    X(reduce_evasion,          400,  -400,  1600) \
    X(reduce_table_capture,    747,     0,  1600) \
    X(reduce_refuted,          561,     0,  1300) \
    X(reduce_history,          123,    40,   260) \
    X(deeper_margin,            58,    20,   140) \
    X(hindsight_margin,         90,    20,   220) \
    X(credit_per_depth,        200,     0,   400) \
    X(bonus_per_depth,         251,   100,   460) \
    X(bonus_most,             1996,   800,  3200) \
    X(penalty_per_depth,       379,    80,   560) \
    X(penalty_most,           1950,   600,  3200) \
    X(gain_bonus,               17,     3,    30) \
    X(gain_base,                93,  -500,   800) \
    X(gain_most,              1589,   400,  3000) \
    X(history_kept,             35,     8,    64) \
    X(correction_rate,          13,     2,    26) \
    X(correction_weight,        40,    10,    90) \
    X(delta_margin,            130,    30,   330) \
    X(quiescent_loss,           55,   -80,   200) \
    X(fade_plies,              206,   140,   400)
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
