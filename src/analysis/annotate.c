#include "analysis/report.h"
#include "base/version.h"
#include "record/writer.h"

enum { SHOWN_PLIES = 10 };

static bool add_variation(Record *record, const PlyReview *entry, const Report *line,
                          Error *error) {
    record_seek(record, entry->node);
    for (int32_t i = 0; i < min32(line->pv.length, SHOWN_PLIES); i++)
        if (!record_add_move(record, line->pv.moves[i], error)) return false;
    Buffer comment = {0};
    buffer_printf(&comment, "%s/%d", score_text(score_for_red(line->score, entry->side)).text,
                  line->depth);
    return record_take_comment(record, record->cursor, &comment, error);
}

// Better lines are shown for an inaccuracy or worse, or for every move if several were asked for.
static bool annotate_move(Review *review, int32_t ply, Language language, Error *error) {
    static const uint8_t GLYPHS[MOVE_GRADES] = {0, 6, 2, 4}; // the NAGs for ?!, ? and ??
    const PlyReview *entry = &review->plies[ply];
    const Report *lines = review_lines(review, ply);
    Record *record = &review->record;
    if (entry->grade && !record->nodes[entry[1].node].glyph)
        record->nodes[entry[1].node].glyph = GLYPHS[entry->grade];
    Buffer comment = {0};
    buffer_printf(&comment, "%s/%d", score_text(score_for_red(entry->score, entry->side)).text,
                  lines[0].depth);
    if (entry->grade)
        buffer_add_message(&comment, language, " %s, loses %d", grade_name(entry->grade),
                           score_to_cp(entry->loss));
    bool good = record_take_comment(record, entry[1].node, &comment, error);
    for (int32_t i = 0; good && i < entry->line_count && (entry->grade || review->multi_pv > 1);
         i++)
        good = report_best_move(&lines[i]) == entry->played ||
               add_variation(record, entry, &lines[i], error);
    return good;
}

// These lines go in a comment, since as moves they would look like part of the game.
static bool annotate_end(Review *review, Language language, Notation notation, Error *error) {
    const int32_t ply = review->positions - 1;
    const PlyReview *entry = &review->plies[ply];
    const Report *lines = review_lines(review, ply);
    Buffer comment = {0};
    record_seek(&review->record, entry->node);
    for (int32_t i = 0; i < entry->line_count && !review->verdict.result; i++) {
        buffer_add_message(&comment, language, i ? "; or %s/%d:" : "Best now, %s/%d:",
                           score_text(score_for_red(lines[i].score, entry->side)).text,
                           lines[i].depth);
        pv_write(&comment, &review->record.position, &lines[i].pv, SHOWN_PLIES, notation);
    }
    return record_take_comment(&review->record, entry->node, &comment, error);
}

bool review_write_pgn(Review *review, Language language, Notation notation, Buffer *output,
                      Error *error) {
    const Summary summary = review_summarise(review);
    Record *record = &review->record;
    Buffer comment = {0};
    buffer_add_message(&comment, language, "Scores by Chuhe %s, from Red's side.", CHUHE_VERSION);
    for (Side side = RED; side <= BLACK && review->positions > 1; side++) {
        buffer_add_char(&comment, '\n');
        review_describe_player(&summary.players[side], side, language, &comment);
    }
    for (int32_t i = 0; i < summary.turning_point_count; i++) {
        const PlyReview *entry = &review->plies[summary.turning_points[i]];
        buffer_add_message(&comment, language,
                           i ? ", %s's move %d" : "\nTurning points: %s's move %d",
                           side_name(entry->side), entry->number);
    }
    bool good = record_take_comment(record, START_NODE, &comment, error);
    for (int32_t ply = 0; good && ply + 1 < review->positions; ply++)
        good = annotate_move(review, ply, language, error);
    good = good && annotate_end(review, language, notation, error);
    if (good) record_write_pgn(record, notation, output);
    return good;
}
