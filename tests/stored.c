// Files in tests/fixtures that an earlier Chuhe wrote. They must open for ever, and never be
// remade.
#include "check.h"

TEST(stored_files_of_version_1_still_open) {
    CHECK_HAS(shell("chuhe book show --book \"$FIXTURES/v1.book\" moves h2e2").output,
              "h9g7        2 100.0%");
    CHECK_HAS(shell("chuhe book show --book \"$FIXTURES/v1-book.txt\" moves h2e2").output,
              "h9g7        2 100.0%");
    CHECK_HAS(shell("chuhe tablebase verify --dir \"$FIXTURES\"").output, "KPvK is right");
    CHECK_HAS(
        shell("cp \"$FIXTURES/v1.games\" .; chuhe-lab selfplay v1.games --positions 1").output,
        "in 1 games");
    const Run recalled =
        shell("cp \"$FIXTURES/v1.exp\" .; printf 'setoption name ExperienceFile value "
              "v1.exp\\nposition startpos moves a0a1 a9a8 i0i2\\ngo depth 10\\n' | chuhe");
    CHECK_HAS(recalled.output, "move from experience");
    CHECK_HAS(
        shell("printf 'setoption name EvalFile value %%s\\neval\\n' \"$FIXTURES/v1.net\" | chuhe")
            .output,
        "Evaluation: 3 for Red");
}
