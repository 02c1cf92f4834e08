#include "cli/words.h"

#include <stdio.h>

ScoreText score_text(Score score) {
    ScoreText text;
    if (score_is_mate(score))
        snprintf(text.text, sizeof text.text, "%cM%d", score > 0 ? '+' : '-',
                 (score_mate_plies(score) + 1) / 2);
    else
        snprintf(text.text, sizeof text.text, "%+d", score_to_cp(score));
    return text;
}

void words_add_line(Buffer *output, const Position *start, const Line *line, int32_t most_plies,
                    Notation notation) {
    Position position = *start;
    for (int32_t i = 0; i < min32(line->length, most_plies); i++) {
        buffer_printf(output, " %s", notation_write(&position, line->moves[i], notation).text);
        position_make(&position, line->moves[i], &(Change){.move = NO_MOVE});
    }
}
