/* Puts a miss into words and numbers. */
#pragma once

#include "replay/alike/viewer.h"

/* The mark of the other's present frame that is likeliest to be this one; or RTK_NOT_FOUND. */
size_t rtk_find_counterpart(const rtk_viewer *own, size_t mark, const rtk_viewer *other);
/* A difference with its time and its things, and no measure. Either mark may be RTK_NOT_FOUND. */
rtk_difference rtk_describe_marks(const rtk_viewer *const viewers[RTK_VERSIONS],
                                  const size_t marks[RTK_VERSIONS], rtk_difference_kind kind);
/* Likewise, with a measure if they are the same thing. `*number` is set to that measure's. */
rtk_difference rtk_describe_miss(const rtk_viewer *const viewers[RTK_VERSIONS],
                                 const size_t marks[RTK_VERSIONS], size_t *number);
/* What one of a mark's numbers is called, and its unit. */
void rtk_name_measure(rtk_difference *difference, const rtk_mark_tape *tape, size_t number);
/* A mark's name and line. */
rtk_difference_side rtk_describe_mark(const rtk_mark_tape *tape, const rtk_mark *mark);
