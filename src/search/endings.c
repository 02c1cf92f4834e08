#include "search/endings.h"

void endings_prepare(Worker *worker) {
    const Tablebases *tables = worker->team->request->tables;
    Position *position = &worker->game.position;
    Root *root = &worker->root;
    Fate fate;
    worker->tables = tables && tables->count ? tables : NULL;
    root->in_tables = worker->tables && tablebases_probe(tables, position, &fate);
    root->is_drawn = false;
    root->quiet_plies = position->state.quiet_plies;
    if (!root->in_tables || fate || worker->options.multi_pv > 1) return;
    int32_t kept = 0;
    for (int32_t i = 0; i < root->moves.count; i++)
        if (tablebases_probe_move(tables, position, root->moves.moves[i], &fate) && !fate)
            root->moves.moves[kept++] = root->moves.moves[i];
    if (!kept) return;
    root->moves.count = kept;
    root->is_drawn = true;
    worker->tables = NULL;
}

bool endings_score(const Worker *worker, int32_t ply, Score *score) {
    const Position *position = &worker->game.position;
    Fate fate;
    if (!tablebases_probe(worker->tables, position, &fate)) return false;
    const int32_t limit = worker->options.rules.no_capture_limit, plies = ply + fate_plies(fate);
    // From a root in the tables all lines are measured alike, so that the quickest still scores
    // best.
    const int32_t count = worker->root.in_tables ? worker->root.quiet_plies + plies
                                                 : position->state.quiet_plies + fate_plies(fate);
    const bool is_mate = (!limit || count <= limit) && plies < SCORE_BAND;
    const Score win = is_mate ? score_mate_in(plies) : SCORE_TABLE_WIN - min32(plies, SCORE_BAND);
    *score = !fate ? SCORE_DRAW : fate_is_win(fate) ? win : -win;
    return true;
}

void endings_complete(const Worker *worker, Report *line) {
    if (worker->root.is_drawn) {
        line->score = SCORE_DRAW;
        line->bound = EXACT;
    }
    if (!worker->tables || !score_is_decisive(line->score) || score_is_by_rule(line->score)) return;
    Position position = worker->game.position;
    Change change;
    Fate fate;
    for (int32_t i = 0; i < line->pv.length; i++)
        position_make(&position, line->pv.moves[i], &change);
    for (Move move; line->pv.length < MAX_PLY &&
                    (move = tablebases_best_move(worker->tables, &position, &fate)) && fate;) {
        line->pv.moves[line->pv.length++] = move;
        position_make(&position, move, &change);
    }
}
