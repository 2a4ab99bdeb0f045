/* Writes down what one process of a game says under study: its fields as they stand, and the take
 * that is being played. The lines are those of docs/reference/protocol-branches.md. */
#pragma once

#include "replay/game/protocol.h"
#include "replay/game/take.h"

typedef enum rtk_ability {
    RTK_CAN_BRANCH = 1 << 0,
    RTK_CAN_LOOK = 1 << 1,
    RTK_CAN_PICTURE = 1 << 2,
    RTK_CAN_NUDGE = 1 << 3,
    RTK_CAN_TRACE = 1 << 4,
    RTK_CAN_DICE = 1 << 5,
    RTK_CAN_COVER = 1 << 6,
    RTK_CAN_INSPECT = 1 << 7
} rtk_ability;

typedef RTK_VECTOR(size_t) rtk_indexes;

typedef struct rtk_game_function {
    size_t site;
    char *name;
    rtk_indexes lines; /* Their sites. */
} rtk_game_function;

typedef struct rtk_scribe {
    rtk_hearer hearer;
    rtk_catalog *catalog;
    unsigned abilities;
    rtk_values values;
    rtk_indexes changed; /* The fields that changed outside any take. Its reader empties it. */
    rtk_map ran;         /* The sites that ran outside any take. */
    RTK_VECTOR(rtk_game_function) functions;
    rtk_strings keys;
    bool back; /* A copy has ended, with */
    int status;
    bool failed; /* Memory ran out. */

    rtk_take *take; /* The rest is private. */
    const rtk_indexes *followed;
    double draws, draws_before;
    RTK_VECTOR(struct rtk_noted_value) log;
    rtk_indexes calls, old_calls; /* The first field of each, in this picture and the last. */
    rtk_map calls_at;             /* By site: how many this picture has. */
    RTK_VECTOR(rtk_write) wheres; /* In this frame; they come with no values. */
} rtk_scribe;

void rtk_scribe_init(rtk_scribe *scribe, rtk_catalog *catalog);
void rtk_scribe_drop_list(rtk_scribe *scribe); /* Of functions and keys. */
void rtk_scribe_free(rtk_scribe *scribe);

void rtk_scribe_begin(rtk_scribe *scribe, rtk_take *take, const rtk_indexes *followed);
void rtk_scribe_end_row(rtk_scribe *scribe, double time);
/* With `rewind`, the fields go back to where the take began. */
void rtk_scribe_end(rtk_scribe *scribe, bool rewind);

/* ---- For picture.c ---- */

void rtk_scribe_set(rtk_scribe *scribe, size_t field, rtk_value value);
void rtk_scribe_hear_call(rtk_scribe *scribe, rtk_words line);
void rtk_scribe_hear_pixels(rtk_scribe *scribe, rtk_words line);
void rtk_scribe_end_picture(rtk_scribe *scribe);
