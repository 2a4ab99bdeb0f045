/* Chooses the few fields that a page has room for. */
#pragma once

#include "replay/run/play.h"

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
