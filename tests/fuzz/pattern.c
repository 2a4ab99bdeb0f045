/* A pattern on the first line and a path on the second, against a matcher that is plainly right. */
#include "sim/base/names.h"
#include "tests/fuzz/fuzz.h"

/* `reached[i]` is whether the pattern so far matches the first i letters. */
static bool plainly_matches(const char *pattern, const char *path) {
    size_t length = strlen(path);
    bool *reached = calloc(length + 1, sizeof *reached);
    REQUIRE(reached);
    reached[0] = true;
    for (; *pattern; pattern++) {
        if (*pattern == '*') {
            for (size_t i = 1; i <= length; i++)
                reached[i] |= reached[i - 1];
        } else {
            for (size_t i = length; i > 0; i--)
                reached[i] = reached[i - 1] && path[i - 1] == *pattern;
            reached[0] = false;
        }
    }
    bool matches = reached[length];
    free(reached);
    return matches;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *pattern = copy_input(data, RTK_MIN(size, 300)), *path = strchr(pattern, '\n');
    if (path) {
        *path++ = '\0';
        REQUIRE(rtk_pattern_matches(pattern, path) == plainly_matches(pattern, path));

        rtk_guess there = {.typed = pattern}, back = {.typed = path};
        rtk_guess_offer(&there, path);
        rtk_guess_offer(&back, pattern);
        REQUIRE(!there.best || !back.best || there.distance == back.distance);
        REQUIRE(!rtk_guess_hint(there).text[0] == !there.best);
    }
    free(pattern);
    return 0;
}
