/* Films two versions of a subject over the same stretch of play, to be shown side by side. */
#pragma once

#include "replay/film/footage.h"
#include "replay/run/spec.h"

typedef struct rtk_filmed_version {
    rtk_run_spec spec; /* Under any pacing. Its frames are played whole. */
    const char *name;
    /* What to mark and plot: of the calls in the window from the line at `site`, the one after
     * `earlier` others, and that `part` of it. NULL for none. */
    const char *site;
    size_t earlier;
    int part;
    /* In place of all that and of the picture, a field to plot. A scenario needs one. */
    const char *path;
} rtk_filmed_version;

typedef struct rtk_version_film {
    rtk_filmed_version versions[2];
    rtk_time from, until;
    rtk_time marked_at; /* When the call is sought. */
    const char *label;  /* Of the plot. */
    size_t finding;     /* For the scene. */
    size_t bytes;       /* About the most that its pixels may take. */
} rtk_version_film;

/* Adds one film and one scene. A version that ends or crashes gives what it showed until then.
 * The caller frees `footage` either way. */
bool rtk_film_versions(const rtk_version_film *plan, rtk_footage *footage, rtk_error *err);
