/* What plots are drawn from: a few fields of a few runs over game time, gathered by replaying them
 * and thinned as they stream by. Memory does not grow with the length of a run. */
#pragma once

#include "replay/compare/compare.h"

typedef struct rtk_point {
    rtk_time at; /* Game time. */
    int64_t row; /* The number of its tick or frame. */
    rtk_sample value;
} rtk_point;

/* In order of time. Each slice of the run keeps its lowest, highest and last point. */
typedef struct rtk_series {
    RTK_VECTOR(rtk_point) points;
    bool per_tick; /* It is state. */
    bool thinned;  /* Some points were left out. */
} rtk_series;

typedef enum rtk_mark_kind {
    RTK_MARK_INPUT,
    RTK_MARK_PAUSE,
    RTK_MARK_CLAMP,
    RTK_MARK_KINDS
} rtk_mark_kind;

/* All that happened of one kind in one slice. */
typedef struct rtk_mark {
    rtk_mark_kind kind;
    rtk_time at, amount; /* The game time of the first; the play time paused, or the time lost. */
    int64_t count;
    rtk_input input; /* The first. */
} rtk_mark;

typedef struct rtk_chart_run {
    RTK_VECTOR(rtk_series) series; /* One for each of the chart's paths. */
    rtk_series frames;             /* Their lengths in milliseconds, before the clamp. */
    RTK_VECTOR(rtk_mark) marks;
    rtk_moment end;
} rtk_chart_run;

typedef struct rtk_chart {
    /* The caller fills these in, and zeroes the rest. */
    const rtk_run_spec *specs; /* With no fields asked for. */
    size_t count;
    int jobs;
    const char *const *paths;
    size_t path_count;
    size_t positions_from;         /* Paths from this one on keep only each slice's last point. */
    rtk_time span;                 /* The game time to share out, */
    int64_t slices;                /* among about this many. */
    rtk_time focus_from, focus_to; /* Points after the first and up to the second are all kept. */

    rtk_chart_run *drawn; /* One for each spec. */
} rtk_chart;

bool rtk_chart_gather(rtk_chart *chart, rtk_error *err);
void rtk_chart_free(rtk_chart *chart); /* Leaves it ready to gather again. */
