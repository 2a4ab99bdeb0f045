/* A pacing is a sequence of frame lengths: an endless synthetic one, or a list. */
#pragma once

#include "sim/base/error.h"
#include "sim/base/time.h"

typedef struct rtk_pacing rtk_pacing;

/* Whether `name` is meant as a rate, valid or not, rather than as a log's path. */
bool rtk_pacing_is_rate(const char *name);
/* "60", "59.94", "60000/1001", "60+jitter=2ms+seed=2", "60+hitch=200ms@1.5s". */
rtk_pacing *rtk_pacing_parse(const char *name, rtk_error *err);

rtk_pacing *rtk_pacing_create(const char *name, rtk_error *err); /* An empty list. */
bool rtk_pacing_append(rtk_pacing *pacing, rtk_time length, int64_t repeat, rtk_error *err);
void rtk_pacing_loop(rtk_pacing *pacing);    /* Makes a list, whose total must not be 0, endless. */
void rtk_pacing_destroy(rtk_pacing *pacing); /* Accepts NULL. */

const char *rtk_pacing_name(const rtk_pacing *pacing);
int64_t rtk_pacing_frames(const rtk_pacing *pacing);  /* Of a list, once through; 0 if synthetic. */
bool rtk_pacing_is_endless(const rtk_pacing *pacing); /* Synthetic, or a list that loops. */
bool rtk_pacing_is_steady(const rtk_pacing *pacing);  /* A rate with no modifier. */
/* Of a list, once through, with each frame clamped to `clamp` unless that is 0; 0 if synthetic. */
rtk_time rtk_pacing_total(const rtk_pacing *pacing, rtk_time clamp);
uint64_t rtk_pacing_hash(const rtk_pacing *pacing); /* Of a list's lengths. Goldens store it. */

enum { RTK_MOST_FRAMES = 100000000 }; /* In a log, and in a run. */

/* Refuses a run of more than RTK_MOST_FRAMES. */
bool rtk_pacing_check_run(const rtk_pacing *pacing, rtk_time duration, rtk_time clamp,
                          rtk_error *err);

/* Reads a pacing from its start. It holds no resources. */
typedef struct rtk_pacer {
    const rtk_pacing *pacing;
    int64_t frame;
    /* The rest is private. */
    size_t next;    /* The offset of a list's next run, or the index of a rate's next hitch. */
    int64_t left;   /* Frames left in this run, or the remainder of a rate's division. */
    rtk_time value; /* This run's length, or the sum of a rate's frames. */
    const rtk_pacing *then;   /* Takes over from a lead, */
    rtk_time led, lead_until; /* once the one has reached the other. */
} rtk_pacer;

rtk_pacer rtk_pacer_start(const rtk_pacing *pacing);
/* Reads `lead`, unless that is NULL, up to `until`; and then what `pacing` has from there on. */
rtk_pacer rtk_pacer_start_after(const rtk_pacing *pacing, const rtk_pacing *lead, rtk_time until);
bool rtk_pacer_next(rtk_pacer *pacer, rtk_time *length); /* False at the end of a list. */

/* `repeat` frames in a row of one length. */
typedef struct rtk_frame_run {
    rtk_time length;
    int64_t repeat;
} rtk_frame_run;

/* Reads a list once through, in runs as long as they can be. `*cursor` starts at 0. */
bool rtk_pacing_next_run(const rtk_pacing *pacing, size_t *cursor, rtk_frame_run *run);
