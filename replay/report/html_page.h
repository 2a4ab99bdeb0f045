/* The parts that the page of every command is made of. A page is a JSON array of sections, which
 * page.js lays out. Each has a title, a verdict, a preface, a text, runs and perhaps plots. */
#pragma once

#include "replay/compare/compare.h"
#include "replay/check/picks.h"
#include "replay/text/json.h"

enum { RTK_MOST_DRAWN = 12, RTK_PLOT_BYTES = 1500000, RTK_PAGE_BYTES = 1700000 };

/* One row of a section's table of runs. */
typedef struct rtk_page_run {
    const char *name, *verdict;
    const char *headline; /* How it differs; or NULL. */
    bool reference;
    int64_t ticks, frames;  /* Compared. */
    rtk_time first_at;      /* The game time of its first difference; negative if there is none. */
    const rtk_cause *cause; /* Or NULL. */
} rtk_page_run;

void rtk_page_write_run(rtk_json *json, const rtk_page_run *run);

typedef struct rtk_page_plots {
    const rtk_subject *subject;
    rtk_plan plans[RTK_MOST_DRAWN];
    size_t runs[RTK_MOST_DRAWN]; /* The row of each in the table. */
    size_t count;
    int jobs;
    rtk_picks picks; /* The fields that differ. Writing completes it; the caller frees its paths. */
    rtk_time span;   /* The most game time that a run reached, if known. */
    rtk_time focus;  /* The first difference, around which nothing is thinned; or negative. */
    size_t budget;   /* Bytes. */
} rtk_page_plots;

/* Replays the runs, and adds the member "plots". */
bool rtk_page_write_plots(rtk_json *json, rtk_page_plots *plots, rtk_error *err);

/* `text` stands in for the page where scripts don't run. */
bool rtk_page_save(const char *path, const char *title, const rtk_text *text, const rtk_json *json,
                   rtk_error *err);
