/* Chooses the runs and the fields that a report should draw, and replays them for the points. */
#pragma once

#include "replay/compare/diff.h"
#include "replay/diagnose/finding.h"
#include "replay/plot/chart.h"
#include "replay/run/play.h"

/* ---- The few fields that a page has room for ---- */

enum { RTK_MOST_PLOTTED = 8, RTK_MOST_WITH_CARDS = 38 };

typedef struct rtk_plotted_fields {
    rtk_strings paths; /* Those to plot; then the x and the y of each entity to place. */
    size_t plotted;
    rtk_time span; /* The game time that the run reached. */
} rtk_plotted_fields;

/* Adds a field that differs, unless it is there already or there is no room. */
bool rtk_plotted_fields_add(rtk_plotted_fields *fields, const char *path, rtk_error *err);
/* The same for a finding's field, which has a plot on its card even if there is no room below. */
bool rtk_plotted_fields_add_for_card(rtk_plotted_fields *fields, const char *path, rtk_error *err);
/* Replays one run. If no field was added, chooses some that change; then the entities. */
bool rtk_plotted_fields_complete(rtk_plotted_fields *fields, const rtk_run_spec *spec,
                                 rtk_error *err);

enum { RTK_MOST_DRAWN = 12, RTK_PLOT_BYTES = 1500000 };

/* A zeroed one is empty. It points into itself, so it is not to be moved. */
typedef struct rtk_plots {
    rtk_run_spec specs[RTK_MOST_DRAWN];
    size_t runs[RTK_MOST_DRAWN]; /* The index of each among the command's runs. */
    size_t count;
    rtk_plotted_fields fields;
    rtk_time span;  /* The most game time that a run reached. */
    rtk_time focus; /* The first difference, around which nothing is thinned; or negative. */
    rtk_chart chart;
} rtk_plots;

/* The bytes that they would take on a page. They are thinned until that is few enough. */
typedef size_t rtk_plots_size(const rtk_plots *plots);

/* `plots` starts with a negative focus, and `first_difference` is negative if there is none. */
void rtk_plots_add_run(rtk_plots *plots, const rtk_run_spec *spec, size_t run, rtk_time end,
                       rtk_time first_difference);
/* Replays the runs that were added, for points that fit in `budget` bytes. */
bool rtk_plots_gather(rtk_plots *plots, int jobs, size_t budget, rtk_plots_size *size,
                      rtk_error *err);

/* Chooses and gathers. The caller frees `plots` either way. */
bool rtk_plot_diff(rtk_plots *plots, const rtk_diff *diff, const rtk_findings *findings,
                   rtk_plots_size *size, rtk_error *err);
/* The worst field of the first run that differs, beside the reference's. It is only an aid: they
 * stay empty if there is no number to draw, or the replay fails. */
void rtk_plot_worst(rtk_plots *plots, const rtk_diff *diff);
void rtk_plots_free(rtk_plots *plots);
