/* The fields that differ between two lists. */
#pragma once

#include "replay/run/tape.h"

typedef struct rtk_change {
    const char *path;
    uint64_t id;
    rtk_value reference, value;
} rtk_change;

/* In path order. It keeps its own copies of those fields, which the changes point into. */
typedef struct rtk_changes {
    rtk_change *items;
    size_t count, capacity;
    rtk_fields reference, other;
} rtk_changes;

bool rtk_changes_find(rtk_changes *changes, const rtk_fields *reference, const rtk_fields *other,
                      rtk_error *err);
/* Between the last states of two runs that were asked for them. None if either has no end. */
bool rtk_changes_at_end(rtk_changes *changes, const rtk_tape tapes[2], rtk_error *err);
void rtk_changes_free(rtk_changes *changes);
