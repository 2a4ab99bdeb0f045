/* Two plays that have scattered can still be held to their totals: how many of each kind of thing
 * they show, how fast those go, and the mean of each of their numbers. A gap in one is a suspect
 * until some pair of plays lacks it. */
#pragma once

#include "replay/alike/legend.h"

typedef struct rtk_tally_suspect {
    uint64_t likeness;
    int measure;
    rtk_difference difference; /* In the first pair of plays. */
} rtk_tally_suspect;

/* Start with only `scattered` set, and free its suspects. */
typedef struct rtk_tally {
    const rtk_map *scattered; /* By likeness. The numbers of other kinds were each compared. */
    RTK_VECTOR(rtk_tally_suspect) suspects;
    size_t pairs;
} rtk_tally;

/* The first pair brings the suspects, and later ones clear them. Frames before `from` don't count.
 */
bool rtk_tally_add(rtk_tally *tally, const rtk_mark_tape *const tapes[RTK_VERSIONS],
                   const rtk_legend *const legends[RTK_VERSIONS], rtk_time from, rtk_error *err);
