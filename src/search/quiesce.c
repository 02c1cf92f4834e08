#include "board/exchange.h"
#include "search/node.h"
#include "search/picker.h"

enum { DELTA_MARGIN = 200 };

Score node_quiesce(Worker *worker, Score alpha, Score beta, int32_t ply) {
    const Position *position = &worker->game.position;
    const bool in_check = position_in_check(position);
    Frame *frame = &worker->frames[ply];
    Score best = score_mated_in(ply);
    frame->pv.length = 0;
    if (worker_at_end(worker, ply, &best)) return best;
    best = in_check ? score_mated_in(ply) : worker_evaluate(worker);
    if (best >= beta) return best;
    const Score standing = best;
    alpha = max32(alpha, best);

    Picker picker;
    picker_init(&picker, position, &worker->histories, NO_MOVE, NULL);
    for (Move move; (move = picker_next(&picker));) {
        const Point to = move_to(move);
        if (!in_check && standing + exchange_value(position->board[to], to) + DELTA_MARGIN <= alpha) continue;
        worker_play(worker, move);
        const Score score = -node_quiesce(worker, -beta, -alpha, ply + 1);
        worker_undo(worker);
        if (worker->aborted) return SCORE_DRAW;
        best = max32(best, score);
        if (score <= alpha) continue;
        alpha = score;
        line_join(&frame->pv, move, &frame[1].pv);
        if (score >= beta) break;
    }
    return best;
}
