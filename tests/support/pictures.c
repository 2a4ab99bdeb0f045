#include "tests/support/pictures.h"

#include "replay/game/protocol.h"
#include "sim/base/hash.h"
#include "tests/support/shell.h"

static uint64_t digest_of(const rtk_transcript *transcript) {
    uint64_t digest = 0;
    for (size_t i = 0; i < transcript->variables.count; i++) {
        const rtk_variable *variable = &transcript->variables.items[i];
        if (rtk_is_picture_path(variable->path))
            digest += rtk_hash_pair(variable->id, variable->value.bits);
    }
    return digest;
}

const char *pictures_in(const char *lines) {
    rtk_config config = {0};
    rtk_transcript transcript = {.config = &config, .terms = {.picture = true}};
    rtk_error err;
    uint64_t known[26];
    size_t kinds = 0, calls = 0;
    const char *letters = "";
    for (rtk_words rest = {lines, strlen(lines)}; rest.length;) {
        rtk_words line = rtk_words_split(&rest, '\n');
        if (rtk_starts_with(line.at, "keep "))
            continue;
        calls += rtk_starts_with(line.at, "drew ");
        rtk_heard heard = rtk_transcript_read(&transcript, line.at, line.length, &err);
        cr_assert_neq(heard, RTK_HEARD_NONSENSE, "%s", err.message);
        if (heard != RTK_HEARD_DONE)
            continue;
        if (calls < 2) {
            calls = 0;
            continue;
        }
        cr_assert_lt(kinds, RTK_COUNT(known));
        size_t kind = 0;
        known[kinds] = digest_of(&transcript);
        while (known[kind] != known[kinds])
            kind++;
        kinds += kind == kinds;
        letters = text_of("%s%c", letters, (char)('a' + kind));
    }
    rtk_transcript_free(&transcript);
    return letters;
}

void expect_pictures(const char *game, const char *letters) {
    const char *orders = "seed 1\noption picture on\nstart\n";
    for (size_t frame = 1; frame <= strlen(letters); frame++)
        orders = text_of("%sframe %zu\n", orders, 20000000 * frame);
    write_file("orders", orders);
    const char *lines = shell_exits(0, RETICK_BUILD "/tests/give_orders %s orders", game).out;
    const char *seen = pictures_in(lines);
    cr_expect(rtk_starts_with(seen, letters), "%s, and not %s, in:\n%s", seen, letters, lines);
}
