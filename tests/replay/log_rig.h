/* Reads a log from memory, and gives back what a user would learn, as text. */
#pragma once

#include "replay/pacing/logs/frame_log.h"
#include "tests/support/shell.h"

#include <string.h>

typedef struct log_outcome {
    /* "format stream: 16.5 17" with lengths in ms, of the first 40 frames; or the error. */
    char text[4096], notes[4096];
    int64_t frames;
} log_outcome;

static inline void keep_note(void *user, const char *line) {
    char *notes = user;
    snprintf(notes + strlen(notes), 4096 - strlen(notes), "%s\n", line);
}

static inline log_outcome read_log_bytes(const char *bytes, size_t length,
                                         rtk_log_options options) {
    log_outcome outcome = {0};
    FILE *file = fmemopen((void *)bytes, length, "r");
    const rtk_listener listener = {.user = outcome.notes, .note = keep_note};
    rtk_frame_log frame_log;
    rtk_error err;
    if (rtk_frame_log_read(&frame_log, file, "log", &options, &listener, &err)) {
        const char *stream = frame_log.streams.items[0].name;
        int used = sprintf(outcome.text, "%s%s%s:", frame_log.format, *stream ? " " : "", stream);
        rtk_time each;
        for (rtk_pacer pacer = rtk_pacer_start(frame_log.pacing);
             pacer.frame < 40 && rtk_pacer_next(&pacer, &each);)
            used += sprintf(outcome.text + used, " %.12g", (double)each / RTK_MILLISECOND);
        outcome.frames = rtk_pacing_frames(frame_log.pacing);
    } else {
        snprintf(outcome.text, sizeof outcome.text, "%s", err.message);
    }
    rtk_frame_log_free(&frame_log);
    fclose(file);
    return outcome;
}

static inline log_outcome read_log_text(const char *text, rtk_log_options options) {
    return read_log_bytes(text, strlen(text), options);
}

/* Options follow as designated initialisers. */
#define read_log(log, ...) read_log_text(log, (rtk_log_options){__VA_ARGS__})
#define expect_frames(log, expected, ...)                                                          \
    do {                                                                                           \
        log_outcome got = read_log(log, __VA_ARGS__);                                              \
        cr_expect_str_eq(got.text, expected, "got '%s'", got.text);                                \
    } while (0)
#define expect_refusal(log, part, ...) expect_contains(read_log(log, __VA_ARGS__).text, part)
#define expect_note(log, part, ...) expect_contains(read_log(log, __VA_ARGS__).notes, part)
