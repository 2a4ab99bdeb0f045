/* One thing by which a player could tell two versions apart. */
#pragma once

#include "sim/base/time.h"

#include <stddef.h>

enum { RTK_OLD, RTK_NEW, RTK_VERSIONS };

typedef enum rtk_difference_kind {
    RTK_DIFFERS_IN_MEASURE, /* Both have the thing, and it has another place, size or value. */
    RTK_DIFFERS_IN_KIND,    /* One has another thing there, or none. */
    RTK_DIFFERS_IN_ORDER,   /* Two things overlap, and each side has the one that is on top. */
    RTK_DIFFERS_OVERALL,    /* A measure of the whole play. */
    RTK_DIFFERS_BY_FAILING  /* The new version crashed, hung or broke an expectation. */
} rtk_difference_kind;

typedef struct rtk_difference_side {
    char what[200];  /* "circle", "text \"Score: #\"", a field's path; empty if there is none. */
    char place[400]; /* FILE:LINE of the call that draws it; or empty. */
    double value;
    char maker[400]; /* That call's site, as the adapter names it; or the field's path. */
    size_t earlier;  /* Calls from there, in the window and in that frame. */
} rtk_difference_side;

typedef struct rtk_difference {
    rtk_difference_kind kind;
    rtk_time at; /* When it first shows. */
    rtk_difference_side sides[RTK_VERSIONS];
    const char *measure, *unit; /* "x" and "px". A unit may be empty. */
    int part;                   /* That measure's, of a drawing call; or 0. */
    double widest;              /* The gap in that measure at its widest, */
    rtk_time widest_at;         /* within a second. */
} rtk_difference;

enum { RTK_MOST_DIFFERENCES = 5 };

typedef struct rtk_differences {
    rtk_difference items[RTK_MOST_DIFFERENCES];
    size_t count;
} rtk_differences;

static inline void rtk_differences_add(rtk_differences *differences, rtk_difference one) {
    if (differences->count < RTK_MOST_DIFFERENCES)
        differences->items[differences->count++] = one;
}
