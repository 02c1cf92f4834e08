#include "board/perft.h"
#include "base/buffer.h"
#include "board/fen.h"
#include "cli/commands.h"

#include <inttypes.h>
#include <stdio.h>

static void print_move(void *context, Move move, uint64_t leaves) {
    fprintf(context, "%s: %" PRIu64 "\n", iccs_write(move, 0).text, leaves);
}

static ExitStatus run(Arguments arguments) {
    int32_t depth = 0;
    Error error;
    if (!arguments.count) return usage_error(&arguments, "a depth is needed");
    if (!flag_set(&(Flag){"DEPTH", .small = &depth, .max = MAX_PERFT_DEPTH}, arguments.words[0], &error))
        return usage_error(&arguments, "%s", error.text);
    Buffer fen = {0}; // it may come unquoted, as several words
    for (int32_t i = 1; i < arguments.count; i++) buffer_printf(&fen, "%s ", arguments.words[i]);
    Position position = fen_start_position();
    const bool valid = !fen.length || fen_read(&position, buffer_text(&fen), &error);
    buffer_destroy(&fen);
    if (!valid) return report_error(&error);
    const atomic_bool never = false;
    printf("Nodes searched: %" PRIu64 "\n", perft_divide(&position, depth, &never, print_move, stdout));
    return EXIT_OK;
}

const Subcommand PERFT_COMMAND = {
    "perft",
    "count the lines of legal moves from a position",
    "usage: chuhe perft DEPTH [FEN]\n",
    run,
};
