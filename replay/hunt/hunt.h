/* Searches for a pacing that breaks a subject, and shrinks it. See docs/reference/hunt.md. */
#pragma once

#include "replay/hunt/candidates.h"
#include "replay/hunt/trials.h"

typedef struct rtk_hunt {
    const rtk_subject *subject;
    const rtk_pacing *reference; /* A steady rate. */
    rtk_pacing *const *given;    /* These are tried first. */
    size_t given_count;
    size_t runs;    /* The most pacings to try, the given ones included. */
    double seconds; /* Start none after this long; 0 for no limit. Shrinking is not bound by it. */
    int64_t seed;
    rtk_time duration;
    bool whole_frames;
    bool capped; /* The reference is a game's own rate cap. */
    int jobs;
    const char *list_name; /* For the find's `list`. */
} rtk_hunt;

typedef struct rtk_find {
    size_t tried, tried_given, tried_of[RTK_FAMILIES]; /* Pacings, up to the one found. */
    rtk_fault_kind fault;
    rtk_error error;   /* Of RTK_FAULT_ERROR. */
    bool whole_frames; /* The fault shows when frames are not cut at input. */

    /* The simplest pacing with the fault; with no fault, the last that was tried. */
    rtk_pacing *list;
    rtk_pacing *named;    /* The same as a name that --fps takes; or NULL. */
    rtk_text description; /* "60 FPS with one 38 ms frame at 1.2 s" */

    size_t odd_frames_before, odd_frames; /* Both 0 if there was no shrinking. */
    bool gave_up;                         /* Shrinking ran out of trials. */
} rtk_find;

bool rtk_pacing_is_steady(const rtk_pacing *pacing);

/* False if the hunt could not be made. The caller frees `find` either way. */
bool rtk_hunt_run(const rtk_hunt *hunt, rtk_find *find, rtk_error *err);
void rtk_find_free(rtk_find *find);
