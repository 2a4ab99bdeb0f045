/* What a game says in a branch. The take has a value for each of its fields in each row, and the
 * trunk's fields are as they were once it is over. */
#include "replay/game/mirror.h"
#include "tests/fuzz/fuzz.h"

static void check_take(const rtk_take *take, const rtk_catalog *catalog) {
    for (size_t i = 0; i < take->fields.count; i++) {
        REQUIRE(take->fields.items[i] < catalog->fields.count);
        REQUIRE(rtk_take_value(take, take->fields.items[i], 0).kind == RTK_ABSENT);
        REQUIRE(!rtk_take_value(take, take->fields.items[i], rtk_take_last(take)).text);
    }
    for (size_t i = 0; i < take->writes.count; i++)
        REQUIRE(take->writes.items[i].row < take->times.count);
    for (size_t i = 0; i < take->images.count; i++)
        REQUIRE(take->images.items[i].width > 0 && take->images.items[i].height > 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    rtk_config config = rtk_config_default();
    rtk_catalog catalog = {.config = &config};
    rtk_mirror mirror;
    rtk_mirror_init(&mirror, &catalog);
    rtk_transcript transcript = {.config = &config, .handler = &mirror.handler, .greeted = true};
    size_t field = rtk_catalog_variable(&catalog, (rtk_words){"x", 1});
    const rtk_indexes followed = {&field, 1, 1};
    rtk_take take = {.start = &mirror.values};
    rtk_mirror_begin(&mirror, &take, &followed);
    for (size_t at = 0, length; at < size; at += length + 1) {
        length = line_length(data + at, size - at);
        char *line = malloc(length);
        REQUIRE(line);
        rtk_error err;
        if (rtk_transcript_read(&transcript, memcpy(line, data + at, length), length, &err) ==
            RTK_HEARD_DONE)
            rtk_mirror_end_row(&mirror, (double)take.times.count);
        free(line);
    }
    rtk_mirror_end(&mirror, true);
    check_take(&take, &catalog);
    for (size_t i = 0; i < mirror.values.count; i++)
        REQUIRE(mirror.values.items[i].kind == RTK_ABSENT);
    rtk_take_free(&take);
    rtk_transcript_free(&transcript);
    rtk_mirror_free(&mirror);
    rtk_catalog_free(&catalog);
    rtk_config_free(&config);
    return 0;
}
