/* Chooses the runs and the fields that a report should draw, and replays them for the points. */
#pragma once

#include "replay/check/chart.h"
#include "replay/check/picks.h"
#include "replay/check/verify.h"
#include "replay/compare/diff.h"

enum { RTK_MOST_DRAWN = 12, RTK_PLOT_BYTES = 1500000 };

/* A zeroed one is empty. It points into itself, so it is not to be moved. */
typedef struct rtk_plots {
    rtk_run_spec specs[RTK_MOST_DRAWN];
    size_t runs[RTK_MOST_DRAWN]; /* The index of each among the command's runs. */
    size_t count;
    rtk_picks picks;
    rtk_time span;  /* The most game time that a run reached. */
    rtk_time focus; /* The first difference, around which nothing is thinned; or negative. */
    rtk_chart chart;
} rtk_plots;

/* The bytes that they would take on a page. They are thinned until that is few enough. */
typedef size_t rtk_plots_size(const rtk_plots *plots);

/* The caller frees `plots` either way. */
bool rtk_plot_diff(rtk_plots *plots, const rtk_diff *diff, rtk_plots_size *size, rtk_error *err);
/* For one of `scenarios` that share a page. They stay empty if there is no room. */
bool rtk_plot_verification(rtk_plots *plots, const rtk_verify_result *verification,
                           size_t scenarios, rtk_plots_size *size, rtk_error *err);
/* The worst field of the first run that differs, beside the reference's. It is only an aid: they
 * stay empty if there is no number to draw, or the replay fails. */
void rtk_plot_worst(rtk_plots *plots, const rtk_diff *diff);
void rtk_plots_free(rtk_plots *plots);
