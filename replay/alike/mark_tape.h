/* A mark tape is what one play showed, frame by frame, in a temporary file. Each drawing call is a
 * mark. Where there is no picture to go by, each field is one. */
#pragma once

#include "replay/game/catalog.h"
#include "replay/game/layers.h"
#include "replay/run/play.h"

/* A drawn mark has the numbers of its call. A field's has one. */
enum { RTK_DRAWN_NUMBERS = RTK_CALL_FIELDS - RTK_CALL_LEFT };
enum { RTK_MARK_X, RTK_MARK_Y, RTK_MARK_WIDTH, RTK_MARK_HEIGHT, RTK_AXES = RTK_MARK_WIDTH };

#define RTK_NO_MARK UINT32_MAX

typedef struct rtk_mark {
    uint64_t kind;   /* The image, shape or text; or the value of a field, unless it is a number. */
    uint32_t maker;  /* Among the tape's. */
    uint32_t before; /* The same thing in the frame before; or RTK_NO_MARK. */
    rtk_coat coat;
} rtk_mark;

typedef struct rtk_frame_head {
    rtk_time at;
    int64_t rolls; /* Of the dice, so far. */
    size_t hidden; /* Calls outside the window. */
} rtk_frame_head;

typedef struct rtk_frame_marks {
    rtk_frame_head head;
    RTK_VECTOR(rtk_mark) marks;
    RTK_VECTOR(double) numbers; /* Those of each mark in turn. */
} rtk_frame_marks;

void rtk_frame_marks_free(rtk_frame_marks *frame);

/* A line that draws, or a field, and what its marks did in the whole play. */
typedef struct rtk_maker {
    char *name; /* The site, or the path. */
    bool is_view, changes;
    bool is_uniform; /* One value of a shader's. Its marks have that where others have a colour. */
    double largest;  /* Of those numbers, without their signs. */
    /* By axis: the least far edge and the greatest near edge of a mark that moved along it. */
    double rims[RTK_AXES][2];
    double least, most;  /* Of the first number, */
    double area, travel; /* and the sums of its sizes and of its steps. */
} rtk_maker;

typedef struct rtk_kind_name {
    uint64_t kind;
    char *words;
} rtk_kind_name;

typedef struct rtk_mark_tape {
    const rtk_subject *subject;
    bool of_fields;
    rtk_spool *spool;
    rtk_outcome outcome;
    int64_t frames;       /* With the start as one. */
    rtk_time last_change; /* From one frame that has marks to the next; or 0. */
    double cap;           /* The highest rate cap that the game named, or 0. */
    RTK_VECTOR(rtk_maker) makers;
    RTK_VECTOR(rtk_kind_name) kinds;
} rtk_mark_tape;

static inline size_t rtk_mark_tape_width(const rtk_mark_tape *tape) {
    return tape->of_fields ? 1 : RTK_DRAWN_NUMBERS;
}

/* Plays each spec in a worker of its own, into `tapes`, which start zeroed and which the caller
 * frees either way. */
bool rtk_mark_tapes_record(const rtk_run_spec *specs, size_t count, bool of_fields, int jobs,
                           rtk_mark_tape *tapes, rtk_error *err);
void rtk_mark_tape_free(rtk_mark_tape *tape); /* Accepts a zeroed one, and leaves it so. */

const char *rtk_mark_tape_kind_words(const rtk_mark_tape *tape,
                                     uint64_t kind); /* "" for a number. */
/* Writes a frame, or reads the next. `last` is the one before it. */
void rtk_frame_marks_wire(rtk_wire *wire, rtk_frame_marks *frame, const rtk_frame_marks *last,
                          size_t width);

/* ---- Filling a tape from a play ---- */

/* Call it in a worker. It writes the frames to `out`, and fills in the rest of the tape, which the
 * caller frees either way. */
bool rtk_camera_shoot(const rtk_run_spec *spec, rtk_heartbeat *heartbeat, rtk_wire *out,
                      rtk_mark_tape *tape, rtk_error *err);
