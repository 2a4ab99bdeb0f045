/* Reads the game's side of the protocol, a line at a time. The manual is
 * docs/reference/protocol.md. */
#pragma once

#include "replay/game/censor.h"
#include "replay/game/drawn_fields.h"
#include "replay/game/spelling.h"
#include "replay/game/terms.h"
#include "sim/config.h"
#include "sim/value.h"

typedef struct rtk_variable {
    uint64_t id;
    char *path, *text;
    rtk_value value;
    size_t follower; /* The index that was set after this one last time: only a guess. */
    bool dropped;    /* By `watch` or `ignore`, or as a byte of a secret. */
} rtk_variable;

typedef enum rtk_heard {
    RTK_HEARD_MORE,
    RTK_HEARD_HELLO,
    RTK_HEARD_TICK,
    RTK_HEARD_DONE,
    RTK_HEARD_NONSENSE /* Or memory ran out. `err` says which, with no place. */
} rtk_heard;

/* Takes a game's values in place of the transcript, and the lines that only experiments use. */
typedef struct rtk_line_handler rtk_line_handler;
struct rtk_line_handler {
    void (*set)(rtk_line_handler *self, rtk_words path, rtk_value value);
    /* RTK_HEARD_NONSENSE leaves the line to the transcript. */
    rtk_heard (*hear)(rtk_line_handler *self, rtk_words verb, rtk_words rest);
};

/* All that a game has said. Start with a zeroed one, with `config` set. */
typedef struct rtk_transcript {
    const rtk_config *config;  /* For its `watch` and `ignore` options. */
    rtk_line_handler *handler; /* Or NULL. */
    rtk_censor censor;         /* Nothing that its masks match gets past the transcript. */
    rtk_spelling spelling;
    rtk_game_terms terms;
    bool greeted;
    RTK_VECTOR(rtk_variable) variables;
    rtk_map by_id;
    size_t last_set;
    double limit; /* The highest rate cap so far, or 0. */
    int64_t draws;
    int64_t ahead; /* How many frames it takes before it has answered them; or 0. */
    rtk_strings notes;
    char where[600]; /* The last "FILE:LINE" that wrote the traced field. */
    rtk_drawn_fields drawn;
} rtk_transcript;

/* `line` has no line feed, and need not end in a zero. */
rtk_heard rtk_transcript_read(rtk_transcript *transcript, const char *line, size_t length,
                              rtk_error *err);
/* Refills `fields` with the variables that are watched. False if memory runs out. */
bool rtk_transcript_fields(const rtk_transcript *transcript, rtk_fields *fields);
void rtk_transcript_free(rtk_transcript *transcript);

/* Whether the config's `watch` and `ignore` let the field through. `ignore` has the last word. */
bool rtk_is_watched(const rtk_config *config, const char *path);
