/* The sources of one subject, as they were at the last save. */
#pragma once

#include "cli/options.h"
#include "replay/check/first_look.h"
#include "replay/os/watch.h"
#include "sim/base/map.h"

/* The caller sets the first two, zeroes the rest, and frees it either way. */
typedef struct watched_sources {
    const run_options *options;
    const char *page; /* An output, and so no source; or NULL. */

    rtk_watch *watch;
    rtk_strings files; /* Those that count under any name. If `is_built`, no others do. */
    bool is_built;
    size_t folders;
    rtk_strings texts;
    rtk_map text_by_path;
    rtk_strings saved; /* Since the last call of take_edit. */
} watched_sources;

bool watch_sources(watched_sources *sources, const char *path, rtk_error *err);
bool note_save(watched_sources *sources, const char *path); /* Whether it is of a source. */
/* Of the last file among `saved` whose text has changed. It empties that list. */
rtk_edited_lines take_edit(watched_sources *sources);
void free_watched_sources(watched_sources *sources);
