/* Replays of two versions of a subject, which look at its fields in the worker. */
#pragma once

#include "replay/alike/difference.h"
#include "replay/golden/field_names.h"
#include "replay/run/play.h"

/* The fields of one part at one row: a tick for state and a frame for view, from 0 at the start,
 * with the end as one more. */
typedef struct rtk_version_row {
    rtk_moment at;
    bool at_end;
    rtk_fields fields;
} rtk_version_row;

typedef struct rtk_version {
    rtk_run_spec spec;
    /* A game may keep its own path in a field. Text that starts with one of these counts without
     * it. Either may be NULL. */
    const char *homes[2];

    rtk_outcome outcome;
    uint64_t hash;                           /* Of every row. */
    RTK_VECTOR(uint64_t) rows[RTK_VIEW + 1]; /* A hash of each row's fields. */
    rtk_field_names paths;                   /* Every field that it ever had. */
    rtk_version_row kept[RTK_VIEW + 1];
} rtk_version;

/* What a replay fills in, besides `outcome` and `hash`. */
typedef struct rtk_version_look {
    bool list;                      /* `rows` and `paths`. */
    const int64_t *keep;            /* `kept`, at these two rows, or -1. May be NULL. */
    const rtk_field_names *skipped; /* Both leave these paths out. May be NULL. */
} rtk_version_look;

bool rtk_versions_play(rtk_version *versions, rtk_version_look look, rtk_error *err);
void rtk_version_free(rtk_version *version); /* What a replay filled in. */
