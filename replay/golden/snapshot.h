/* The fields that a golden keeps at a checkpoint, so that a mismatch can name values. */
#pragma once

#include "sim/value.h"

/* A field and its value as Lua would write it; or a group, whose path has `*` in place of each
 * number, and whose value is its size and, in format 1, a hash. The group `*` is everything. */
typedef struct rtk_entry {
    char *path, *value;
    bool group;
} rtk_entry;

typedef RTK_VECTOR(rtk_entry) rtk_snapshot; /* In the order of rtk_entry_order. */

enum { RTK_MOST_ENTRIES = 200 };

int rtk_entry_order(const rtk_entry *a, const rtk_entry *b);

/* These are false if memory runs out. */
bool rtk_snapshot_add(rtk_snapshot *snapshot, const char *path, const char *value, bool group);
/* Every field if they are few; else an excerpt, and groups that cover the rest. */
bool rtk_snapshot_take(rtk_snapshot *snapshot, const rtk_fields *fields);
void rtk_snapshot_free(rtk_snapshot *snapshot);

/* One entry's two values. "nil" stands for an entry that is not there. */
typedef struct rtk_edit {
    char *path, *before, *after;
    bool group;
} rtk_edit;

typedef RTK_VECTOR(rtk_edit) rtk_edits;

bool rtk_snapshot_diff(const rtk_snapshot *before, const rtk_snapshot *after, rtk_edits *edits);
/* The same against a run's fields, as far as an excerpt can tell. Fields come before groups,
 * which are `hashed` in format 1. */
bool rtk_snapshot_check(const rtk_snapshot *recorded, const rtk_fields *fields, bool hashed,
                        rtk_edits *edits);
/* For a golden that may hold secrets: whether a value, as it is written there, could be one. */
bool rtk_could_be_secret(const char *value);
/* Takes such values out of the edits, and drops those that may differ only by a mask. */
bool rtk_edits_withhold(rtk_edits *edits);
void rtk_edit_free(rtk_edit *edit);
void rtk_edits_free(rtk_edits *edits);
