#include "engine/skill.h"

// From one level to the next the nodes grow by half, and a quarter fewer moves are overlooked.
enum { LOWEST_NODES = 30, LOWEST_BLINDNESS = 520, NOISE_PER_LEVEL = 12 };

void manner_apply(Manner manner, uint64_t seed, SearchRequest *request) {
    static const Score NOISES[] = {
        [SMALL_RANDOMNESS] = 16, [MEDIUM_RANDOMNESS] = 40, [LARGE_RANDOMNESS] = 100};
    static const Score CONTEMPTS[] = {[SOLID_STYLE] = -30, [RISKY_STYLE] = 80};
    SearchOptions *options = &request->options;
    options->contempt = CONTEMPTS[manner.style];
    options->handicap = (Handicap){.noise = NOISES[manner.randomness] +
                                            NOISE_PER_LEVEL * (FULL_SKILL - manner.skill),
                                   .seed = seed};
    if (manner.skill == FULL_SKILL) return;
    options->handicap.blindness = LOWEST_BLINDNESS;
    request->limits.soft_nodes = LOWEST_NODES;
    for (int32_t level = 0; level < manner.skill; level++) {
        options->handicap.blindness = options->handicap.blindness * 3 / 4;
        request->limits.soft_nodes = request->limits.soft_nodes * 3 / 2;
    }
}
