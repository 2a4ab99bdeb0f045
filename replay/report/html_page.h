/* The parts that the page of every command is made of. A page is a JSON array of sections, which
 * page.js lays out. Each has a title, a verdict, a preface, a text, runs and perhaps plots. */
#pragma once

#include "replay/check/verify.h"
#include "replay/film/film.h"
#include "replay/plot/plots.h"
#include "replay/text/json.h"

enum { RTK_PAGE_BYTES = 1700000 };

/* One row of a section's table of runs. */
typedef struct rtk_page_run {
    const char *name, *verdict;
    const char *headline; /* How it differs; or NULL. */
    bool reference;
    bool noticed;           /* A finding shows under it, if not as an error. */
    int64_t unplayed;       /* Frames at the end of its log. */
    int64_t ticks, frames;  /* Compared. */
    rtk_time first_at;      /* The game time of its first difference; negative if there is none. */
    const rtk_cause *cause; /* Or NULL. */
    const rtk_gap *widest;  /* The gap that the headline tells of; or NULL. */
} rtk_page_run;

void rtk_page_write_run(rtk_json *json, const rtk_page_run *run);

void rtk_page_write_plots(rtk_json *json, const rtk_plots *plots); /* As the member "plots". */
size_t rtk_page_plots_size(const rtk_plots *plots);                /* An rtk_plots_size. */
void rtk_page_write_footage(rtk_json *json, const rtk_footage *footage);

/* `text` stands in for the page where scripts don't run. */
bool rtk_page_save(const char *path, const char *title, const rtk_text *text, const rtk_json *json,
                   rtk_error *err);

/* A page with a layout of its own. */
typedef struct rtk_page_kind {
    const char *html;           /* With {{title}}, {{style}}, {{text}}, {{data}} and {{scripts}}. */
    const char *style;          /* On top of page.css. */
    const char *const *scripts; /* Ended by NULL. */
} rtk_page_kind;

bool rtk_page_save_as(const rtk_page_kind *kind, const char *path, const char *title,
                      const rtk_text *text, const rtk_json *json, rtk_error *err);
