// A GUI that does anything at any moment. SOAK_SECONDS makes it go on for longer.
#include "board/attacks.h"
#include "board/generate.h"
#include "talk.h"

enum { STEPS = 150 };

typedef struct {
    Talk talk;
    Random random;
    Game game;
    Position asked[STEPS];
    int32_t asked_count;
} Soak;

static const char *any_of(Soak *soak, const char *const *choices, int32_t count) {
    return choices[random_below(&soak->random, count)];
}

static void send_go(Soak *soak) {
    static const char *const GOES[] = {"go depth 4",
                                       "go nodes 2000",
                                       "go movetime 5",
                                       "go infinite",
                                       "go ponder wtime 100 btime 100",
                                       "go ponder depth 2",
                                       "go time 60 increment 1",
                                       "go mate 2 nodes 5000",
                                       "go wtime 0 btime -1",
                                       "go draw depth 1"};
    Buffer line = {0};
    for (int32_t plies = random_below(&soak->random, 12); plies > 0; plies--)
        play_at_random(&soak->game, &soak->random);
    buffer_add(&line, "position startpos moves");
    for (int32_t i = 0; i < soak->game.length; i++)
        buffer_printf(&line, " %s", iccs_write(soak->game.changes[i].move, 0).text);
    buffer_printf(&line, "|%s", any_of(soak, GOES, COUNT_OF(GOES)));
    talk_send(&soak->talk, buffer_string(&line));
    soak->asked[soak->asked_count++] = soak->game.position;
    buffer_destroy(&line);
}

static void run_session(Soak *soak) {
    static const char *const OTHERS[] = {
        "stop",
        "stop",
        "ponderhit",
        "ponderhit draw",
        "isready",
        "ucinewgame",
        "uci",
        "d",
        "eval",
        "judge",
        "probe startpos",
        "nonsense",
        "setoption Threads 1",
        "setoption Threads 3",
        "setoption Hash 1",
        "setoption Hash 2",
        "setoption Clear Hash",
        "setoption MultiPV 1",
        "setoption MultiPV 4",
        "setoption OwnBook off",
        "setoption Skill Level 3",
        "setoption Skill Level 20",
        "setoption Pruning small",
        "setoption UCI_ShowWDL on",
        "setoption EgtbPaths tests/fixtures",
        "setoption EvalFile tests/fixtures/v1.net",
        "setoption EvalFile",
    };
    talk_open(&soak->talk, "");
    soak->asked_count = 0;
    for (int32_t step = 0; step < STEPS; step++) {
        const int32_t roll = random_below(&soak->random, 10);
        if (roll < 3)
            send_go(soak);
        else if (roll < 8)
            talk_send(&soak->talk, any_of(soak, OTHERS, COUNT_OF(OTHERS)));
        else
            clock_sleep(random_below(&soak->random, 20));
    }
    session_close(soak->talk.session);
}

static void check_answers(const Soak *soak, uint64_t seed) {
    int32_t answers = 0;
    for (Text rest = buffer_text(&soak->talk.lines); rest.length;) {
        Text line = text_next_field(&rest, '\n');
        if (!text_accept_word(&line, "bestmove") || answers++ >= soak->asked_count) continue;
        Position position = soak->asked[answers - 1];
        const Move move = iccs_read(text_next_word(&line), 0);
        CHECK_THAT(move ? move_is_legal(&position, move) : !generate_has_legal(&position),
                   "seed %" PRIu64 ", answer %d", seed, answers);
        if (!move_is_legal(&position, move) || !text_accept_word(&line, "ponder")) continue;
        position_make(&position, move, &(Change){.move = NO_MOVE});
        CHECK_THAT(move_is_legal(&position, iccs_read(text_next_word(&line), 0)),
                   "seed %" PRIu64 ", ponder move %d", seed, answers);
    }
    CHECK_THAT(answers == soak->asked_count, "seed %" PRIu64 ": %d answers to %d", seed, answers,
               soak->asked_count);
}

TEST(soak_each_go_gets_one_legal_answer) {
    const char *seconds = getenv("SOAK_SECONDS");
    const Millis end = clock_millis() + (seconds ? 1000 * strtol(seconds, NULL, 10) : 0);
    Soak *soak = malloc(sizeof *soak);
    REQUIRE(soak);
    soak->game = game_of("startpos");
    for (uint64_t seed = 1; seed <= 2 || clock_millis() < end; seed++) {
        soak->random = random_stream(seed, 0);
        run_session(soak);
        check_answers(soak, seed);
        buffer_destroy(&soak->talk.lines);
    }
    game_destroy(&soak->game);
    free(soak);
}
