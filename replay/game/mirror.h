/* A copy of what one process of a game has reported: its fields as they stand, its functions, and
 * the take that is being played. It reads the lines of docs/reference/protocol-branches.md. */
#pragma once

#include "replay/game/layers.h"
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

typedef struct rtk_mirror {
    rtk_line_handler handler;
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
} rtk_mirror;

void rtk_mirror_init(rtk_mirror *mirror, rtk_catalog *catalog);
void rtk_mirror_drop_list(rtk_mirror *mirror); /* Of functions and keys. */
void rtk_mirror_free(rtk_mirror *mirror);

void rtk_mirror_begin(rtk_mirror *mirror, rtk_take *take, const rtk_indexes *followed);
void rtk_mirror_end_row(rtk_mirror *mirror, double time);
/* With `rewind`, the fields go back to where the take began. */
void rtk_mirror_end(rtk_mirror *mirror, bool rewind);

void rtk_read_call(const rtk_drew *call, rtk_value values[RTK_CALL_FIELDS]);

/* ---- For picture.c ---- */

void rtk_mirror_set(rtk_mirror *mirror, size_t field, rtk_value value);
void rtk_mirror_hear_call(rtk_mirror *mirror, rtk_words line);
void rtk_mirror_hear_pixels(rtk_mirror *mirror, rtk_words line);
void rtk_mirror_end_picture(rtk_mirror *mirror);
