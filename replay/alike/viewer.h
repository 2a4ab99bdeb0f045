/* Goes through a tape with the frames round the present one in view, and says whether they show a
 * mark of another play. */
#pragma once

#include "replay/alike/legend.h"
#include "replay/alike/limits.h"

/* A mark, in terms that hold for both versions. */
typedef struct rtk_thing {
    uint64_t
        likeness; /* Only marks that share it can pass for each other. 0 if it does not count. */
    const double *numbers; /* Before `scale`. */
    double scale;
    uint64_t field; /* Only a field's. */
    double slack;   /* A field's or a uniform's; else 0. */
} rtk_thing;

/* All the places of one thing in the frames in view. */
typedef struct rtk_sweep {
    int steps;
    int last_frame;   /* Counted from the present one. */
    size_t mark;      /* In the present frame; or RTK_NOT_FOUND. */
    bool is_unbroken; /* It is in the first frame in view, and has kept its likeness. */
} rtk_sweep;

typedef struct rtk_sweep_key {
    uint64_t likeness;
    size_t sweep;
} rtk_sweep_key;

typedef struct rtk_viewer {
    const rtk_mark_tape *tape;
    size_t width;
    int64_t frame; /* The present one. */

    const rtk_legend_entry **entries; /* The rest is private. By maker, or NULL for a picture. */
    rtk_frame_marks frames[RTK_WINDOW_FRAMES];
    int64_t swept; /* The frame whose sweeps these are. */
    RTK_VECTOR(rtk_sweep) sweeps;
    RTK_VECTOR(double) ranges; /* The least and the most of each number of each sweep. */
    RTK_VECTOR(rtk_sweep_key) keys;
    RTK_VECTOR(size_t) sweep_of[2]; /* Each mark, in a frame and in the one before. */
    size_t last_hit;
    rtk_wire wire;
} rtk_viewer;

/* It stands before frame 0. Only a tape of fields needs the legend. A failure shows at the close,
 * and leaves the frames empty until then. */
void rtk_viewer_open(rtk_viewer *viewer, const rtk_mark_tape *tape, const rtk_legend *legend);
void rtk_viewer_advance(rtk_viewer *viewer); /* Past the tape's end, frames are empty. */
bool rtk_viewer_close(rtk_viewer *viewer, rtk_error *err);

/* `ahead` frames after the present one, by up to RTK_FRAMES_EITHER_WAY either way. */
const rtk_frame_marks *rtk_viewer_frame(const rtk_viewer *viewer, int ahead);
rtk_thing rtk_viewer_thing(const rtk_viewer *viewer, const rtk_frame_marks *frame, size_t mark);

/* Two frames with the same `marks` are the same, but for dust and the order of their marks. */
typedef struct rtk_frame_digest {
    uint64_t marks, order;
} rtk_frame_digest;

rtk_frame_digest rtk_viewer_digest(const rtk_viewer *viewer);

static inline double rtk_thing_number(const rtk_thing *thing, size_t n) {
    return thing->numbers[n] * thing->scale;
}

/* By how much that number may be off, unseen. */
double rtk_thing_slack(const rtk_viewer *viewer, const rtk_thing *thing, size_t n);

typedef enum rtk_sight {
    RTK_NOT_SHOWN,
    RTK_SHOWN_NEARLY, /* It would be, had something come, gone or turned two frames apart. */
    RTK_SHOWN
} rtk_sight;

rtk_sight rtk_viewer_find(rtk_viewer *viewer, const rtk_thing *thing);
/* A mark of the present frame that shows it; or RTK_NOT_FOUND. */
size_t rtk_viewer_match(rtk_viewer *viewer, const rtk_thing *thing);

/* The first and the last of all such marks. */
typedef struct rtk_depths {
    size_t first, last;
} rtk_depths;

rtk_depths rtk_viewer_depths(rtk_viewer *viewer, const rtk_thing *thing);

/* The thing that comes nearest to showing it. */
typedef struct rtk_nearest {
    double gap;  /* As a multiple of what goes unseen. Infinite if there is none. */
    size_t mark; /* In the present frame; or RTK_NOT_FOUND. */
} rtk_nearest;

rtk_nearest rtk_viewer_nearest(rtk_viewer *viewer, const rtk_thing *thing);

/* The things of one likeness that are in any of the frames in view, and those that are in all. */
typedef struct rtk_census {
    size_t ever, throughout;
} rtk_census;

rtk_census rtk_viewer_census(rtk_viewer *viewer, uint64_t likeness);

/* ---- A miss, in words and numbers ---- */

/* The mark of the other's present frame that is likeliest to be this one; or RTK_NOT_FOUND. */
size_t rtk_find_counterpart(const rtk_viewer *own, size_t mark, const rtk_viewer *other);
/* A difference with its time and its things, and no measure. Either mark may be RTK_NOT_FOUND. */
rtk_difference rtk_describe_marks(const rtk_viewer *const viewers[RTK_VERSIONS],
                                  const size_t marks[RTK_VERSIONS], rtk_difference_kind kind);
/* Likewise, with a measure if they are the same thing. `*number` is set to that measure's. */
rtk_difference rtk_describe_miss(const rtk_viewer *const viewers[RTK_VERSIONS],
                                 const size_t marks[RTK_VERSIONS], size_t *number);
/* What one of a mark's numbers is called, and its unit. */
void rtk_name_measure(rtk_difference *difference, const rtk_mark_tape *tape, const rtk_mark *mark,
                      size_t number);
/* A mark's name and line. */
rtk_difference_side rtk_describe_mark(const rtk_mark_tape *tape, const rtk_mark *mark);
