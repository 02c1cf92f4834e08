#include "lab/player.h"

enum { TT_BYTES_PER_NODE = 256, USUAL_OVERSHOOT = 20 };

bool player_open(Player *player, const Net *net, int64_t nodes, Error *error) {
    *player = (Player){.request = {.net = net, .options = DEFAULT_SEARCH_OPTIONS},
                       .nodes = nodes,
                       .overshoot = USUAL_OVERSHOOT};
    // A transposition table that stays in the cache is worth more here than a large one.
    player->searcher = searcher_create(
        (size_t)clamp64(nodes * TT_BYTES_PER_NODE, MIN_TT_SIZE, (int64_t)megabytes(64)), error);
    return player->searcher != NULL;
}

void player_close(Player *player) {
    searcher_destroy(player->searcher);
}

Report player_search(Player *player, const Game *game, int64_t nodes) {
    player->request.game = game;
    player->request.limits =
        (Limits){.soft_nodes = (uint64_t)nodes, .nodes = (uint64_t)(nodes * player->overshoot)};
    return searcher_run(player->searcher, &player->request);
}

bool player_search_timed(Player *player, const Game *game, GameClock *clock, Report *report) {
    const int32_t rate = player->request.options.nodes_per_milli;
    const int64_t started = clock_micros(), allowed = clock->micros_left;
    player->request.game = game;
    player->request.limits = (Limits){
        .has_clock = true, .clock = {allowed / 1000, clock->control.increment, clock->moves_to_go}};
    *report = searcher_run(player->searcher, &player->request);
    const int64_t micros = rate ? 1000 * (int64_t)report->nodes / rate : clock_micros() - started;
    game_clock_charge(clock, micros);
    return micros <= allowed;
}
