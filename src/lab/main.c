#include "base/console.h"
#include "base/cpu.h"
#include "lab/commands.h"

static const char USAGE[] = "usage: chuhe-lab COMMAND ... | --help | --version\n"
                            "\n"
                            "Makes Chuhe stronger, from its own games.\n";

int main(int count, char **words) {
    static const Subcommand *const SUBCOMMANDS[] = {
        &LEARN_COMMAND,  &LOOP_COMMAND,    &SELFPLAY_COMMAND, &ENDINGS_COMMAND, &TRAIN_COMMAND,
        &REFINE_COMMAND, &COMPARE_COMMAND, &SPSA_COMMAND,     &ABLATE_COMMAND,  NULL};
    words = console_open(&count, words);
    cpu_refuse_throttling();
    return (int)subcommand_dispatch((Arguments){words + 1, count - 1, USAGE, ENGLISH}, SUBCOMMANDS);
}
