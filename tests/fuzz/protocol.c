/* What a game says. After each frame, the fields are the watched variables, each of them once, and
 * none holds the token. */
#include "replay/game/protocol.h"
#include "replay/game/secrets.h"
#include "tests/fuzz/fuzz.h"

static const char token[] = "made-up-4242";

static void check_fields(const rtk_transcript *transcript, rtk_fields *fields) {
    REQUIRE(rtk_transcript_fields(transcript, fields));
    size_t watched = 0;
    for (size_t i = 0; i < transcript->variables.count; i++) {
        const rtk_variable *variable = &transcript->variables.items[i];
        REQUIRE(rtk_map_get(&transcript->by_id, variable->id) == i);
        REQUIRE(rtk_is_picture_path(variable->path) || !strstr(variable->path, token));
        REQUIRE(!variable->text || !strstr(variable->text, token));
        if (strstr(variable->path, "secret") ||
            rtk_spelling_hides(&transcript->spelling, variable->path))
            continue;
        REQUIRE(watched < fields->count);
        REQUIRE(strcmp(rtk_field_path(fields, watched), variable->path) == 0);
        rtk_value value = fields->items[watched++].value;
        REQUIRE(rtk_value_equal(value, variable->value));
        REQUIRE(!value.text ||
                (variable->text && memcmp(value.text, variable->text, value.length) == 0));
    }
    REQUIRE(watched == fields->count && transcript->by_id.count == transcript->variables.count);
}

/* A line gets a block of its own, so that reading past its end shows. */
static rtk_heard hear(rtk_transcript *transcript, const uint8_t *bytes, size_t length) {
    char *line = malloc(length);
    REQUIRE(line);
    rtk_error err;
    err.message[0] = '\0';
    rtk_heard heard = rtk_transcript_read(transcript, memcpy(line, bytes, length), length, &err);
    if (heard == RTK_HEARD_NONSENSE)
        require_cause(&err);
    free(line);
    return heard;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    rtk_config config = rtk_config_default();
    REQUIRE(rtk_config_add_option(&config, "ignore", "*secret*", 0));
    rtk_masks masks = {0};
    REQUIRE(rtk_masks_add_secret(&masks, "TOKEN", token));
    rtk_transcript transcript = {&config, .censor.masks = &masks, .terms = rtk_golden_terms(NULL)};
    rtk_fields fields = {0};
    for (size_t at = 0, length; at < size; at += length + 1) {
        length = line_length(data + at, size - at);
        rtk_heard heard = hear(&transcript, data + at, length);
        if (heard == RTK_HEARD_TICK || heard == RTK_HEARD_DONE)
            check_fields(&transcript, &fields);
    }
    rtk_fields_free(&fields);
    rtk_transcript_free(&transcript);
    rtk_masks_free(&masks);
    rtk_config_free(&config);
    return 0;
}
