/* The findings that a team has accepted, as a file that people review and edit. See docs/ci.md. */
#pragma once

#include "replay/check/diff.h"

#define RTK_BASELINE_TITLE "# retick baseline"

typedef struct rtk_baseline_entry {
    char *key;
    char *subject;     /* From the file's folder, as it is written there; or "" for any. */
    int64_t line;      /* Its number, */
    size_t start, end; /* and its place in the text, with its line break. */
    bool checked;      /* Its subject has been, */
    bool found;        /* and had the finding. */
} rtk_baseline_entry;

/* Start with a zeroed one, with `path` set, and free it either way. */
typedef struct rtk_baseline {
    const char *path;
    rtk_text text;
    const char *title; /* A line of the text, above the entries, that lacks its #; or NULL. */
    RTK_VECTOR(rtk_baseline_entry) entries;
    rtk_text added; /* New lines, for the save. */
    size_t added_count;
} rtk_baseline;

bool rtk_baseline_load(rtk_baseline *baseline, bool may_be_missing, rtk_error *err);
bool rtk_baseline_parse(rtk_baseline *baseline, rtk_error *err); /* From its `text`. */

/* Marks the findings that it lists as accepted. With `accept`, it takes in those that fail. */
bool rtk_baseline_apply(rtk_baseline *baseline, rtk_diff_result *result, bool accept,
                        rtk_error *err);
/* Call it after the last of those. `all_checked` says that no subject was left to another shard, or
 * could not be run, so that an entry for any subject can be called stale. */
bool rtk_baseline_conclude(rtk_baseline *baseline, bool all_checked, rtk_error *err);

static inline bool rtk_is_stale(const rtk_baseline_entry *entry) {
    return entry->checked && !entry->found;
}

/* The text as it was, less the stale entries, and with the added ones. */
void rtk_baseline_write(rtk_text *out, const rtk_baseline *baseline);
/* Makes those changes to the file as it is by now, which another run or a person may have changed.
 */
bool rtk_baseline_save(const rtk_baseline *baseline, rtk_error *err);
void rtk_baseline_free(rtk_baseline *baseline);
