/* A game in its own process is judged by other rules than a scenario. This is where they part. */
#pragma once

#include "replay/check/field_stats.h"
#include "replay/run/tape.h"

typedef enum rtk_purpose {
    RTK_TO_RUN,   /* Checks a game's patterns, */
    RTK_TO_RECORD /* and that its reference ends well and repeats itself. */
} rtk_purpose;

/* Makes a subject whose config is whole ready to run: as a game, if it is one or names one. Free
 * it either way. */
bool rtk_subject_complete(rtk_subject *subject, rtk_error *err);
void rtk_subject_free(rtk_subject *subject);

/* The rate that the subject holds itself to, or 0. */
bool rtk_rate_cap(const rtk_subject *subject, rtk_time duration, double *cap, rtk_error *err);
size_t rtk_usual_hunt_size(const rtk_subject *subject); /* In pacings. */

/* Checks that the subject can be judged at all. Call it before the runs. */
bool rtk_prepare(const rtk_run_spec *reference, rtk_purpose purpose, int jobs, rtk_error *err);
/* False for a reference run whose failure leaves nothing to report: a game's is a crash. */
bool rtk_survived(const rtk_subject *subject, const rtk_outcome *outcome, rtk_error *err);

/* An `open` whose frame hashes cover every field. */
rtk_stepper *rtk_open_hashed(const rtk_run_spec *spec, rtk_heartbeat *heartbeat, rtk_error *err);
