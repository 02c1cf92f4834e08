#include "check.h"

// A folder may include itself, and those of a lower level.
static int32_t level_of(Text folder) {
    static const char *const LEVELS[] = {"base",   "board",  "rules",    "eval book endgame record",
                                         "search", "engine", "protocol", "cli",
                                         "lab"};
    for (int32_t level = 0; level < COUNT_OF(LEVELS); level++)
        for (Text names = text_of(LEVELS[level]); names.length;)
            if (text_equal(text_next_word(&names), folder)) return level;
    return -1;
}

static bool check_includes(void *context, const char *path, Error *error) {
    Text name = text_of(path);
    (void)error;
    if (!text_ends_with(name, ".c") && !text_ends_with(name, ".h")) return true;
    text_next_field(&name, '/');
    const Text folder = text_next_field(&name, '/');
    Buffer source = file_content(path);
    CHECK_THAT(level_of(folder) >= 0, "%s is in no layer", path);
    for (Text rest = buffer_text(&source); (rest = text_find(rest, "#include \"")).length;
         ++*(int32_t *)context) {
        text_next_field(&rest, '"');
        const Text included = text_next_field(&rest, '/');
        CHECK_THAT(text_equal(included, folder) ||
                       (level_of(included) >= 0 && level_of(included) < level_of(folder)),
                   "%s includes %.*s", path, TEXT_QUOTE(included));
    }
    CHECK_THAT(level_of(folder) == 0 || !strstr(buffer_string(&source), "_WIN32"),
               "%s knows the system, as only base may", path);
    buffer_destroy(&source);
    return true;
}

TEST(layers_include_only_from_below) {
    int32_t includes = 0;
    CHECK(folder_walk("src", check_includes, &includes, NULL) &&
          folder_walk("include", check_includes, &includes, NULL));
    CHECK(includes > 100);
}
