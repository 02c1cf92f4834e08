// What goes into a search, and what comes out.
#pragma once

#include "base/clock.h"
#include "endgame/tablebase.h"
#include "eval/net.h"
#include "rules/judge.h"
#include "search/params.h"

#include <stdatomic.h>

enum { MAX_PLY = 128, MAX_DEPTH = 100 };

// The mover's clock.
typedef struct {
    Millis remaining, increment;
    int32_t moves_to_go; // in this period; 0 for the rest of the game
} Clock;

// Limits combine, and the first one reached ends the search. Zero is no limit.
typedef struct {
    int32_t depth;
    int32_t mate; // in moves
    uint64_t nodes;
    uint64_t soft_nodes; // no new iteration starts past these
    Millis move_time;
    bool has_clock;
    Clock clock;
} Limits;

// Deliberate errors, for the skill levels. Zeroed, there are none.
typedef struct {
    Score noise;       // the most that an evaluation is off by
    int32_t blindness; // of 1024 moves past the root, how many are overlooked
    uint64_t seed;
} Handicap;

typedef struct {
    Rules rules;
    Pruning pruning;
    Score contempt; // a draw scores minus this for the side to move at the root
    Handicap handicap;
    int32_t multi_pv;
    Millis move_overhead;
    int32_t nodes_per_milli; // if not 0, the search's time is counted in nodes
    bool ponders;            // the client lets us think on the opponent's time
    Params params;           // used by a tuning build alone
} SearchOptions;

#define DEFAULT_SEARCH_OPTIONS                                                                     \
    ((SearchOptions){STANDARD_RULES, LARGE_PRUNING, .multi_pv = 1, .move_overhead = 30,            \
                     .params = DEFAULT_PARAMS})

static inline const Params *options_params(const SearchOptions *options) {
    return IS_TUNING_BUILD ? &options->params : &DEFAULT_PARAMS;
}

// Another thread controls a running search through these.
typedef struct {
    atomic_bool stop;
    atomic_bool pondering;      // time limits wait until this is cleared
    _Atomic Millis clock_start; // set before `pondering` is cleared
} Signals;

typedef enum { NO_BOUND, UPPER_BOUND, LOWER_BOUND, EXACT } Bound;

typedef struct {
    Move moves[MAX_PLY];
    int32_t length;
} Line;

typedef enum { FROM_SEARCH, FROM_BOOK, FROM_EXPERIENCE } MoveSource;

// One scored line. It is empty when there was no move to search.
typedef struct {
    Line pv;
    Score score;
    Bound bound;
    int32_t depth, selective_depth;
    int32_t rank; // 1 for the best line
    uint64_t nodes;
    Millis elapsed;
    int32_t hashfull;
    MoveSource source;
} Report;

typedef void ReportListener(void *context, const Report *report);

// A root move whose search begins.
typedef struct {
    Move move;
    int32_t number; // from 1, in the order of the search
    int32_t depth;
    Millis elapsed;
} RootMove;

typedef void RootMoveListener(void *context, const RootMove *root_move);

typedef struct {
    const Game *game;
    const Net *net;
    SearchOptions options;
    Limits limits;
    const MoveList *root_moves;   // the legal moves to choose from; NULL for all
    Move first_move;              // to search first, if one is known to be good
    const Tablebases *tablebases; // may be NULL
    Signals *signals;             // may be NULL
    ReportListener *listener;     // may be NULL
    void *context;
    RootMoveListener *on_root_move;                      // with the same context; may be NULL
    void (*on_error)(void *context, const Error *error); // of a search that goes on; may be NULL
    void *error_context;
} SearchRequest;

static inline Move report_best_move(const Report *report) {
    return report->pv.length ? report->pv.moves[0] : NO_MOVE;
}

static inline void line_join(Line *line, Move first, const Line *rest) {
    line->moves[0] = first;
    line->length = min32(rest->length + 1, MAX_PLY);
    for (int32_t i = 1; i < line->length; i++) line->moves[i] = rest->moves[i - 1];
}
