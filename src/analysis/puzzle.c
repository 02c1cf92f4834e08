// Three searches, each for the few positions that pass the one before: a scan of the first move, a
// trial of the whole solution, and its confirmation.
#include "analysis/puzzle.h"

#include "analysis/report.h"
#include "base/memory.h"
#include "base/path.h"
#include "board/generate.h"
#include "board/see.h"
#include "record/writer.h"

#include <inttypes.h>

enum {
    MIN_CHOICES = 3, // legal moves, so that the first one is no guess
    SEQUEL_PLIES = 6,
    MIN_NODES = 1000,
    CRUSHING = 300 * SCORE_PER_CP, // so far ahead that a slower mate is sure to exist
};

// The best move must reach the expected score `win`, and every other must stay under `no_win` and
// `gap` behind. A shallow search is less exact, so its bars are wider.
typedef struct {
    uint64_t node_divisor;
    int32_t win, no_win, gap;
} Stage;

static const Stage SCAN = {100, 760, 790, 100}, TRIAL = {12, 840, 760, 170},
                   CONFIRMATION = {1, 850, 750, 180};

typedef struct {
    const ReviewPlan *plan;
    AnalysisWorker *worker;
    const Stage *stage;
} Solver;

// The other moves get half the nodes, as the search of the best has filled the table for them.
static Report search(const Solver *solver, const MoveList *others) {
    const ReviewPlan *plan = solver->plan;
    const uint64_t share = plan->limits.nodes / solver->stage->node_divisor,
                   nodes = (share < MIN_NODES ? MIN_NODES : share) / (others ? 2 : 1);
    return searcher_run(solver->worker->searcher, &(SearchRequest){&solver->worker->game,
                                                                   plan->net,
                                                                   plan->options,
                                                                   {.nodes = nodes},
                                                                   others,
                                                                   .tablebases = plan->tablebases});
}

static int32_t expected_score(const Solver *solver, Score score) {
    return review_expected_score(solver->plan, &solver->worker->game.position, score);
}

// A win by repetition is left out: it is a matter of the rules that the solver plays by.
static bool wins(const Solver *solver, const Report *line) {
    return line->pv.length && expected_score(solver, line->score) >= solver->stage->win &&
           !score_is_by_rule(line->score) &&
           !game_move_repeats(&solver->worker->game, report_best_move(line));
}

static bool is_only_move(const Solver *solver, const Report *best) {
    const Game *game = &solver->worker->game;
    if (game->length && best->score == score_mate_in(1)) return true;
    MoveList others;
    generate_legal(&game->position, &others);
    move_list_bring(&others, report_best_move(best), 0);
    others.moves[0] = others.moves[--others.count];
    if (!others.count) return true;
    const Score second = search(solver, &others).score;
    if (score_is_mate(best->score)) return second < (game->length ? SCORE_MAX_EVAL : CRUSHING);
    return expected_score(solver, second) <
           min32(solver->stage->no_win, expected_score(solver, best->score) - solver->stage->gap);
}

static bool is_recapture(const Change *last, Move move) {
    return last->captured && move_to(last->move) == move_to(move);
}

static bool is_candidate(const Solver *solver, const Change *last) {
    MoveList legal;
    generate_legal(&solver->worker->game.position, &legal);
    if (legal.count < MIN_CHOICES) return false;
    const Report best = search(solver, NULL);
    return wins(solver, &best) && !is_recapture(last, report_best_move(&best)) &&
           is_only_move(solver, &best);
}

static void add_step(Puzzle *puzzle, const Game *game, const Report *best) {
    Line *solution = &puzzle->solution;
    if (game->length) solution->moves[solution->length++] = game->changes[game->length - 1].move;
    solution->moves[solution->length++] = report_best_move(best);
    puzzle->score = best->score;
    puzzle->is_mate = best->score == score_mate_in(1);
    puzzle->sequel.length = min32(best->pv.length - 1, SEQUEL_PLIES);
    for (int32_t i = 0; i < puzzle->sequel.length; i++)
        puzzle->sequel.moves[i] = best->pv.moves[i + 1];
}

// A sacrifice is hard to see, so it counts as one move more.
static bool is_worth_solving(const Puzzle *puzzle, const ReviewPlan *plan) {
    if (!puzzle->solution.length || (score_is_mate(puzzle->score) && !puzzle->is_mate))
        return false;
    const bool is_sacrifice = !see_at_least(&puzzle->start, puzzle->solution.moves[0], 0);
    return puzzle_moves(puzzle) + is_sacrifice >= plan->puzzle_moves;
}

// Follows the best play for as long as the solver has one good move. A mate must be played out,
// and a win must still stand where the solution ends.
static bool solve(const Solver *solver, Puzzle *puzzle, const Change *last) {
    Game *game = &solver->worker->game;
    game_start(game, &puzzle->start);
    puzzle->solution.length = 0;
    puzzle->is_mate = false;
    while (!puzzle->is_mate) {
        const Report best = search(solver, NULL);
        if (puzzle_moves(puzzle) == MAX_PUZZLE_MOVES || !wins(solver, &best) ||
            (!game->length && is_recapture(last, report_best_move(&best))))
            return false;
        if (!is_only_move(solver, &best)) break;
        add_step(puzzle, game, &best);
        game_push(game, report_best_move(&best));
        if (puzzle->is_mate) break;
        const Report defence = best.pv.length > 1 ? (Report){{{best.pv.moves[1]}, 1}, .rank = 1}
                                                  : search(solver, NULL);
        if (!defence.pv.length) return false;
        game_push(game, report_best_move(&defence));
    }
    return is_worth_solving(puzzle, solver->plan);
}

// Backwards, so that the transposition table tells each search what came of the game.
static void scan(Review *review, const Solver *solver, bool *candidates) {
    Record *record = &review->record;
    searcher_clear(solver->worker->searcher);
    for (int32_t ply = review->positions - 1; ply >= 0; ply--) {
        record_seek(record, review->plies[ply].node);
        game_start(&solver->worker->game, &record->position);
        candidates[ply] = is_candidate(solver, &record->nodes[record->cursor].change);
    }
}

static bool add_puzzle(Puzzles *puzzles, const Puzzle *puzzle) {
    Puzzle *items =
        memory_grow(puzzles->items, sizeof *items, &puzzles->capacity, puzzles->count + 1);
    if (!items) return false;
    puzzles->items = items;
    items[puzzles->count++] = *puzzle;
    return true;
}

// A chance that was missed often stays open, and would be the same puzzle again.
static bool repeats_last(const Puzzles *puzzles, const Puzzle *puzzle) {
    return puzzles->count &&
           puzzles->items[puzzles->count - 1].solution.moves[0] == puzzle->solution.moves[0];
}

bool puzzles_find(Puzzles *puzzles, Review *review, const ReviewPlan *plan, AnalysisWorker *worker,
                  Error *error) {
    Record *record = &review->record;
    bool *candidates = calloc((size_t)review->positions, sizeof(bool));
    game_start(&worker->game, &record->start);
    bool good = candidates && game_reserve(&worker->game, 2 * MAX_PUZZLE_MOVES);
    if (good) scan(review, &(Solver){plan, worker, &SCAN}, candidates);
    for (int32_t ply = 0; good && ply < review->positions; ply++) {
        if (!candidates[ply]) continue;
        record_seek(record, review->plies[ply].node);
        const Change *last = &record->nodes[record->cursor].change;
        Puzzle puzzle = {record->position, last->move, .played = review->plies[ply].played};
        if (!solve(&(Solver){plan, worker, &TRIAL}, &puzzle, last) ||
            repeats_last(puzzles, &puzzle) ||
            !solve(&(Solver){plan, worker, &CONFIRMATION}, &puzzle, last))
            continue;
        good = add_puzzle(puzzles, &puzzle);
        if (puzzle.played == puzzle.solution.moves[0]) ply += puzzle.solution.length;
    }
    free(candidates);
    return good || FAIL(error, "%s: out of memory", review->file);
}

MoveList puzzle_answers(const Puzzle *puzzle, int32_t ply, const Position *position) {
    MoveList answers = {{puzzle->solution.moves[ply]}, 1}, legal = {.count = 0};
    if (puzzle->is_mate && ply + 1 == puzzle->solution.length) generate_legal(position, &legal);
    for (int32_t i = 0; i < legal.count; i++) {
        Position after = *position;
        position_make(&after, legal.moves[i], &(Change){.move = NO_MOVE});
        if (!generate_has_legal(&after)) move_list_include(&answers, legal.moves[i]);
    }
    return answers;
}

// The title and the source replace those of the game.
static bool add_tags(Record *record, const Puzzle *puzzle, const Review *source, Error *error) {
    const Record *game = &source->record;
    const char *side = side_name(puzzle->start.side);
    const Path title = puzzle->is_mate ? path_format("%s mates in %d", side, puzzle_moves(puzzle))
                                       : path_format("%s wins", side),
               origin = path_format("%s, game %" PRId64 ", move %d", source->file, source->number,
                                    puzzle->start.ply / 2 + 1);
    bool good = record_set_tag(record, text_of("Title"), text_of(title.text), error) &&
                record_set_tag(record, text_of("Source"), text_of(origin.text), error);
    for (int32_t i = 0; good && i < game->tag_count && record->tag_count < MAX_TAGS; i++) {
        const Text name = record_text(game, game->tags[i].name);
        good = text_is(name, "Title") || text_is(name, "Source") ||
               record_set_tag(record, name, record_text(game, game->tags[i].value), error);
    }
    return good;
}

static bool add_solution(Record *record, const Puzzle *puzzle, Error *error) {
    for (int32_t ply = 0; ply < puzzle->solution.length; ply++) {
        const MoveList answers = puzzle_answers(puzzle, ply, &record->position);
        const int32_t parent = record->cursor;
        for (int32_t i = 0; i < answers.count; i++) {
            record_seek(record, parent);
            if (!record_add_move(record, answers.moves[i], error)) return false;
        }
    }
    return true;
}

// The sequel goes in a comment, since a trainer would ask for it if it were moves.
static bool add_sequel(Record *record, const Puzzle *puzzle, Notation notation, Error *error) {
    Buffer comment = {0};
    buffer_printf(&comment,
                  "%s:", score_text(score_for_red(puzzle->score, puzzle->start.side)).text);
    pv_write(&comment, &record->position, &puzzle->sequel, SEQUEL_PLIES, notation);
    return record_take_comment(record, record->cursor, &comment, error);
}

bool puzzle_write_pgn(const Puzzle *puzzle, const Review *source, Notation notation, Buffer *output,
                      Error *error) {
    Record record = {.result = UNDECIDED};
    bool good = record_reset(&record, error);
    if (good) record_set_start(&record, &puzzle->start);
    good = good && add_tags(&record, puzzle, source, error) &&
           add_solution(&record, puzzle, error) &&
           (puzzle->is_mate || add_sequel(&record, puzzle, notation, error));
    record.result = result_win_for(puzzle->start.side);
    if (good) record_write_pgn(&record, notation, output);
    record_destroy(&record);
    return good;
}
