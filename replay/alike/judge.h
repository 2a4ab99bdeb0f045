/* Holds each mark of either version against the other's frames round it. It plays nothing. */
#pragma once

#include "replay/alike/legend.h"
#include "replay/alike/limits.h"

/* One version's plays. Each twin was played as the plain one, but for a perturbation. */
typedef struct rtk_plays {
    const rtk_mark_tape *plain, *twins[RTK_MOST_PERTURBATIONS];
    rtk_legend legend;
} rtk_plays;

typedef struct rtk_both_plays {
    rtk_plays sides[RTK_VERSIONS];
    size_t twins;
    rtk_time from; /* What comes sooner is not judged, */
    int64_t end;   /* nor is this frame, or any later. */
} rtk_both_plays;

typedef struct rtk_likeness {
    rtk_differences differences;
    int64_t first_inexact; /* The frame in which they first differ at all; or -1. */
    int64_t first_apart;   /* That of the first difference; or -1. */
    rtk_time scatter;      /* When a miss was first put down to scatter; or -1. */
    rtk_map missed_kinds;  /* By likeness, whether that was forgiven or not. */
} rtk_likeness;

/* A miss is scatter if a twin of the other version shows the mark, or one of its own strays about
 * as far from it. From then on, it also is while a twin of the other version strays that far.
 * `likeness` is zeroed or has been used before, and the caller frees its map. */
bool rtk_judge_likeness(const rtk_both_plays *plays, rtk_likeness *likeness, rtk_error *err);
