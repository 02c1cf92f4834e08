#include "record/openings.h"

#include "base/file.h"
#include "base/memory.h"
#include "board/exchange.h"
#include "board/generate.h"

#include <stdlib.h>

static bool add_line(Openings *openings, const Game *game) {
    Opening *lines = memory_grow(openings->lines, sizeof *lines, &openings->line_capacity, openings->count + 1);
    if (lines) openings->lines = lines;
    Move *moves = memory_grow(openings->moves, sizeof *moves, &openings->move_capacity, openings->move_count + (size_t)game->length);
    if (moves) openings->moves = moves;
    if (!lines || !moves) return false;
    const Position start = game_first_position(game);
    lines[openings->count++] = (Opening){position_pack(&start), openings->move_count, game->length};
    for (int32_t i = 0; i < game->length; i++) moves[openings->move_count++] = game->changes[i].move;
    return true;
}

bool openings_load(Openings *openings, const char *path, const char *encoding, Error *error) {
    (void)encoding;
    Bytes file;
    if (!file_map(path, &file, error)) return false;
    Game game = {.length = 0};
    bool good = true;
    for (Text rest = {(const char *)file.start, file.size}; good && rest.length;)
        good = game_read(&game, text_next_field(&rest, '\n'), 0, error) && add_line(openings, &game);
    game_destroy(&game);
    file_unmap(&file);
    return good;
}

void openings_destroy(Openings *openings) {
    free(openings->lines);
    free(openings->moves);
    *openings = (Openings){0};
}

bool openings_play(const Openings *openings, size_t index, int32_t plies, Game *game, Error *error) {
    const Opening *line = &openings->lines[index];
    Position start;
    if (!position_unpack(&start, &line->start, error)) return false;
    game_start(game, &start);
    for (int32_t i = 0; i < min32(plies, line->length); i++)
        if (!game_play(game, openings->moves[line->first_move + (size_t)i], error)) return false;
    return true;
}

bool openings_wander(Game *game, int32_t plies, Random *random, Error *error) {
    for (int32_t ply = 0; ply < plies; ply++) {
        MoveList legal, sound = {.count = 0};
        generate_legal(&game->position, &legal);
        for (int32_t i = 0; i < legal.count; i++)
            if (exchange_gains(&game->position, legal.moves[i], 0)) sound.moves[sound.count++] = legal.moves[i];
        if (sound.count && !game_play(game, sound.moves[random_below(random, sound.count)], error)) return false;
    }
    return true;
}
