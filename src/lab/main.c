#include "base/console.h"
#include "cli/flags.h"
#include "lab/selfplay.h"

int main(int count, char **words) {
    Openings openings = {0};
    Error error;
    if (count < 5 || !openings_load(&openings, words[1], NULL, &error)) return (int)report_error(&error);
    return selfplay_run(&(SelfplayPlan){words[2], &openings, atoll(words[3]), atoll(words[4]), 1, 2}, &error) ? 0 : (int)report_error(&error);
}
