/* What happened in a branch. Row 0 is its start, and each frame that was looked at has a row. */
#pragma once

#include "replay/game/catalog.h"

typedef enum rtk_ending { RTK_PLAYED, RTK_QUIT, RTK_CRASHED, RTK_HUNG } rtk_ending;

/* One line's change to a followed field. */
typedef struct rtk_write {
    size_t field, row, site, caller;
    rtk_value before, after;
    bool solved; /* A physics engine's step made it. */
} rtk_write;

/* A number that a line gave to a local variable, or that a call gave to a function. */
typedef struct rtk_local {
    size_t site, caller; /* An argument's site is its function's. */
    size_t name;         /* Numbered as sites are. A member of a vector has the vector's. */
    size_t member;       /* Likewise, with what follows the dot; or RTK_NO_SITE. */
    size_t writes_before;
    double value;
    bool argument;
} rtk_local;

/* A line that ran, by that row. */
typedef struct rtk_visit {
    size_t site, row;
} rtk_visit;

/* A line that used the dice. A helper serves many, so its caller counts too. */
typedef struct rtk_roll {
    size_t site, caller, row;
} rtk_roll;

/* The window at the end of a frame, perhaps made smaller. */
typedef struct rtk_image {
    int width, height, window_width, window_height;
    unsigned char *rgb;
} rtk_image;

typedef RTK_VECTOR(rtk_value) rtk_values; /* By field, and with no text. */

typedef struct rtk_take {
    rtk_ending ending;
    size_t crash_site;
    char crash[200]; /* The game's own words for it. */
    double rolls;    /* Of the dice. */
    size_t calls;    /* That drew, in or out of the window. */
    bool drew;       /* More than a cleared screen. */

    RTK_VECTOR(double) times;  /* Of each row, in seconds on the branch's clock. */
    RTK_VECTOR(size_t) fields; /* Those that changed, and all of the picture. */
    RTK_VECTOR(rtk_write) writes;
    RTK_VECTOR(rtk_local) locals;
    RTK_VECTOR(rtk_visit) ran;
    RTK_VECTOR(rtk_roll) rolled;
    RTK_VECTOR(rtk_image) images; /* Only under `option pixels`. */

    const rtk_values *start; /* The rest is private. */
    rtk_value *values;       /* Each of `fields` in turn, row by row. */
    rtk_map places;
} rtk_take;

static inline size_t rtk_take_last(const rtk_take *take) {
    return take->times.count ? take->times.count - 1 : 0;
}

static inline bool rtk_take_changed(const rtk_take *take, size_t field) {
    return rtk_map_get(&take->places, field) != RTK_NOT_FOUND;
}

static inline rtk_value rtk_values_get(const rtk_values *values, size_t field) {
    return values && field < values->count ? values->items[field] : (rtk_value){0};
}

/* Absent past the last row. */
rtk_value rtk_take_value(const rtk_take *take, size_t field, size_t row);
double rtk_take_number(const rtk_take *take, size_t field, size_t row); /* NaN if it is none. */

void rtk_take_free(rtk_take *take);
