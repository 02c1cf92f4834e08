#include "search/vote.h"

#include "search/solver.h"

typedef struct {
    const Report *const *lines;
    int32_t count;
    Score lowest; // of the lines that vote
} Ballot;

// A thread that was starved of time has yet to see what the first one has.
static bool has_vote(const Ballot *ballot, const Report *line) {
    return !score_is_loss(line->score) && line->depth + VOTE_DEPTH_SLACK >= ballot->lines[0]->depth;
}

// A line speaks for its move by its depth, and by how far its score is above the lowest.
static int64_t weight_of(const Ballot *ballot, const Report *line) {
    return has_vote(ballot, line)
               ? (int64_t)(line->score - ballot->lowest + VOTE_MARGIN) * line->depth
               : 0;
}

static int64_t votes_for(const Ballot *ballot, Move move) {
    int64_t votes = 0;
    for (int32_t i = 0; i < ballot->count; i++)
        if (report_best_move(ballot->lines[i]) == move)
            votes += weight_of(ballot, ballot->lines[i]);
    return votes;
}

const Report *vote_best_line(const Report *const *lines, int32_t count) {
    Ballot ballot = {lines, count, SCORE_MAX_EVAL};
    const Report *highest = lines[0], *best = lines[0];
    for (int32_t i = 0; i < count; i++) {
        if (lines[i]->score > highest->score) highest = lines[i];
        if (has_vote(&ballot, lines[i])) ballot.lowest = min32(ballot.lowest, lines[i]->score);
    }
    if (highest->score > SCORE_MAX_EVAL) return highest; // the quickest win needs no votes
    int64_t most = 0;
    for (int32_t i = 0; i < count; i++) {
        const int64_t votes = votes_for(&ballot, report_best_move(lines[i]));
        if (votes > most ||
            (votes == most && weight_of(&ballot, lines[i]) > weight_of(&ballot, best)))
            best = lines[i];
        most = max64(most, votes);
    }
    return best;
}

// Helpers have no solver. So a line that one of its proofs overrides has no vote, and a move that
// they elect must pass it yet.
const Report *vote_team_line(const Team *team) {
    const Worker *first = team->workers[0];
    const SearchRequest *request = team->request;
    if (request->options.multi_pv > 1 || request->limits.depth || request->limits.mate)
        return first->lines;
    const Report *lines[MAX_THREADS];
    int32_t count = 0;
    lines[count++] = first->lines;
    for (int32_t i = 1; i < team->worker_count; i++) {
        const Report *line = team->workers[i]->lines;
        if (line->pv.length &&
            !root_proofs_override(&first->root.proofs, report_best_move(line), line->score))
            lines[count++] = line;
    }
    const Report *best = vote_best_line(lines, count);
    const Move move = report_best_move(best);
    const bool is_safe = move == report_best_move(first->lines) || best->score > SCORE_MAX_EVAL ||
                         !first->root.solver || solver_clears(first->root.solver, move);
    return is_safe ? best : first->lines;
}
