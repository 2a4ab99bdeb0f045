/* Searches for a pacing that breaks a subject, and shrinks it. See docs/reference/hunt.md. */
#pragma once

#include "replay/check/diff.h"
#include "replay/hunt/attempts.h"
#include "replay/hunt/candidates.h"
#include "replay/hunt/first_diff.h"

typedef struct rtk_hunt {
    const rtk_subject *subject;
    rtk_pacing *reference;    /* A steady rate. */
    rtk_pacing *const *given; /* These are tried first. */
    size_t given_count;
    size_t runs;     /* The most pacings to try, the given ones included. */
    bool only_given; /* And the logs among them, slid against the input. */
    double seconds;  /* Start none after this long; 0 for no limit. Shrinking is not bound by it. */
    int64_t seed;
    rtk_time duration;
    bool whole_frames;
    double cap; /* As in rtk_pacing_set. If it is finite and not 0, it is the reference. */
    int jobs;
    const char *list_name; /* For the result's `list`. */
    bool list_is_saved;    /* Under that name, so it is the one to replay. */
} rtk_hunt;

typedef struct rtk_hunt_result {
    size_t tried, tried_given, tried_of[RTK_CANDIDATE_KINDS]; /* Pacings, up to the one found. */
    rtk_slide slide; /* Its `log` is NULL unless the find came from one that was slid. */
    rtk_problem_kind problem;
    rtk_error error;   /* Of RTK_PROBLEM_ERROR. */
    bool whole_frames; /* The problem shows when frames are not cut at input. */

    /* The simplest pacing with the problem; with no problem, the last that was tried. */
    rtk_pacing *list;
    rtk_pacing *named;    /* The same as a name that --fps takes; or NULL. */
    rtk_text description; /* "60 FPS with one 38 ms frame at 1.2 s" */

    size_t odd_frames_before, odd_frames; /* Both 0 if there was no shrinking. */
    bool gave_up;                         /* Shrinking ran out of attempts. */

    rtk_first_diff first_diff; /* Of a game. */

    rtk_pacing *pair[2];    /* The reference, and whichever of `list` and `named` is to be shown. */
    rtk_diff_result replay; /* Of those two. Empty until rtk_hunt_replay. */
} rtk_hunt_result;

/* How long a given log lasts, if the hunt plays only its start; or else 0. */
rtk_time rtk_hunt_cut_log_length(const rtk_hunt *hunt, const rtk_pacing *log);

/* False if the hunt could not be made. The caller frees `find` either way. */
bool rtk_hunt_run(const rtk_hunt *hunt, rtk_hunt_result *find, rtk_error *err);
/* Makes a diff of the pair, which says what the find does. `plot_worst` is as in rtk_request. */
bool rtk_hunt_replay(const rtk_hunt *hunt, rtk_hunt_result *find, bool plot_worst, rtk_error *err);
void rtk_hunt_result_free(rtk_hunt_result *find);
