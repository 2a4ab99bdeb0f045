/* Puts a miss into words and numbers. */
#pragma once

#include "replay/alike/viewer.h"

/* The mark of the other's present frame that is likeliest to be this one; or RTK_NOT_FOUND. */
size_t rtk_find_counterpart(const rtk_viewer *own, size_t mark, const rtk_viewer *other);
/* Either mark may be RTK_NOT_FOUND. `*number` is set to the one that is furthest off. */
rtk_difference rtk_describe_miss(const rtk_viewer *const viewers[RTK_VERSIONS],
                                 const size_t marks[RTK_VERSIONS], size_t *number);
/* A mark's name and line. */
rtk_difference_side rtk_describe_mark(const rtk_mark_tape *tape, const rtk_mark *mark);
