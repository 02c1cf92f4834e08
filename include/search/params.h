// The search's tunables: constants in a release, and options in a build with CHUHE_TUNING.
#pragma once

#include "base/text.h"

// X(name, value, least, most). Margins are scores, and reductions are in 1024ths of a ply.
// clang-format off
#define SEARCH_PARAMS(X) \
    X(aspiration_window,        22,    6,    60) \
    X(razor_margin,            300,  100,   600) \
    X(standing_margin,          75,   25,   160) \
    X(standing_improving,       60,    0,   140) \
    X(pass_margin,              30,    0,   150) \
    X(pass_reduction,         4096, 2048,  6144) \
    X(pass_per_depth,          300,  100,   500) \
    X(pass_surplus,            220,   80,   400) \
    X(probcut_margin,          220,  100,   400) \
    X(late_moves_base,          64,   16,   128) \
    X(late_moves_growth,        16,    6,    32) \
    X(futility_base,           130,   30,   300) \
    X(futility_margin,         110,   40,   220) \
    X(history_prune,          3000,  800,  6000) \
    X(quiet_exchange,           28,    8,    70) \
    X(capture_exchange,        120,   40,   240) \
    X(singular_margin,          24,    8,    56) \
    X(double_margin,            24,    4,    80) \
    X(reduce_base,             850,    0,  1600) \
    X(reduce_growth,           210,  120,   320) \
    X(reduce_capture,          900,    0,  2000) \
    X(reduce_pv,              1000,    0,  2000) \
    X(reduce_cut,             1500,    0,  2600) \
    X(reduce_worsening,        600,    0,  1500) \
    X(reduce_check,            900,    0,  2000) \
    X(reduce_table_capture,    800,    0,  1600) \
    X(reduce_refuted,          700,    0,  1500) \
    X(reduce_history,          120,   40,   260) \
    X(deeper_margin,            60,   20,   140) \
    X(bonus_per_depth,         220,   80,   400) \
    X(bonus_most,             1900,  800,  3200) \
    X(penalty_per_depth,       240,   80,   500) \
    X(penalty_most,           1600,  600,  3200) \
    X(correction_weight,        40,   10,    90) \
    X(delta_margin,            170,   50,   350) \
    X(fade_plies,              220,  140,   400)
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
