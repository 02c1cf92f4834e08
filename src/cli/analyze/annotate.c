#include "base/version.h"
#include "cli/analyze/formats.h"
#include "cli/words.h"
#include "record/writer.h"

enum { SHOWN_PLIES = 10 };

static bool remark_on(Record *record, int32_t node, Buffer *remark, Error *error) {
    const bool added =
        record_add_remark(record, &record->nodes[node].comment, buffer_text(remark), error);
    buffer_clear(remark);
    return added;
}

static bool add_variation(Record *record, const Finding *finding, const Report *line,
                          Buffer *remark, Error *error) {
    record_seek(record, finding->node);
    for (int32_t i = 0; i < min32(line->pv.length, SHOWN_PLIES); i++)
        if (!record_add_move(record, line->pv.moves[i], error)) return false;
    buffer_printf(remark, "%s/%d", score_text(score_for_red(line->score, finding->side)).text,
                  line->depth);
    return remark_on(record, record->cursor, remark, error);
}

// Better lines are shown for a marked move, or for every move if several were asked for.
static bool annotate_move(Review *review, int32_t ply, Buffer *remark, Error *error) {
    static const uint8_t GLYPHS[MARKS] = {0, 6, 2, 4}; // PGN's numbers for ?!, ? and ??
    const Finding *finding = &review->findings[ply];
    const Report *lines = review_lines(review, ply);
    Record *record = &review->record;
    if (finding->mark && !record->nodes[finding[1].node].glyph)
        record->nodes[finding[1].node].glyph = GLYPHS[finding->mark];
    buffer_printf(remark, "%s/%d", score_text(score_for_red(finding->score, finding->side)).text,
                  lines[0].depth);
    if (finding->mark)
        buffer_printf(remark, " %s, loses %d", mark_name(finding->mark),
                      score_to_cp(finding->loss));
    bool good = remark_on(record, finding[1].node, remark, error);
    for (int32_t i = 0; good && i < finding->line_count && (finding->mark || review->width > 1);
         i++)
        good = report_best_move(&lines[i]) == finding->played ||
               add_variation(record, finding, &lines[i], remark, error);
    return good;
}

// As moves, these lines would pass for part of the game.
static bool annotate_end(Review *review, Notation notation, Buffer *remark, Error *error) {
    const int32_t ply = review->positions - 1;
    const Finding *finding = &review->findings[ply];
    const Report *lines = review_lines(review, ply);
    record_seek(&review->record, finding->node);
    for (int32_t i = 0; i < finding->line_count && !review->verdict.result; i++) {
        buffer_printf(remark, "%s %s/%d:", i ? "; or" : "Best now,",
                      score_text(score_for_red(lines[i].score, finding->side)).text,
                      lines[i].depth);
        words_add_line(remark, &review->record.position, &lines[i].pv, SHOWN_PLIES, notation);
    }
    return remark_on(&review->record, finding->node, remark, error);
}

bool review_write_pgn(Review *review, Notation notation, Buffer *output, Error *error) {
    const Summary summary = review_summarise(review);
    Record *record = &review->record;
    Buffer remark = {0};
    buffer_add(&remark, "Scores by Chuhe " CHUHE_VERSION ", from Red's side.");
    for (Side side = RED; side <= BLACK && review->positions > 1; side++) {
        buffer_add_char(&remark, '\n');
        review_describe_player(&summary.players[side], side, &remark);
    }
    for (int32_t i = 0; i < summary.turning_point_count; i++) {
        const Finding *finding = &review->findings[summary.turning_points[i]];
        buffer_printf(&remark, "%s %s's move %d",
                      i ? "," : "\nTurning points:", side_name(finding->side), finding->number);
    }
    bool good = remark_on(record, START_NODE, &remark, error);
    for (int32_t ply = 0; good && ply + 1 < review->positions; ply++)
        good = annotate_move(review, ply, &remark, error);
    good = good && annotate_end(review, notation, &remark, error);
    buffer_destroy(&remark);
    if (good) record_write_pgn(record, notation, output);
    return good;
}
