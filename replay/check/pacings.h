/* The pacings that a command runs: those that it is given, the subject's own, or the defaults. */
#pragma once

#include "replay/pacing/logs/frame_log.h"
#include "replay/run/subject.h"

typedef struct rtk_pacing_set {
    RTK_VECTOR(rtk_pacing *) pacings; /* The first is the reference. A log is named by its path. */
    rtk_log_options log_options;      /* How the logs among them are read. */
    bool from_scenario; /* They are the scenario's `runs`, which `log_options` skips. */
    bool is_default;    /* They are the spread that a diff takes when it is given none. */
    double cap;         /* A game's own rate cap: infinite if it has none, and 0 if unknown. */
} rtk_pacing_set;

/* False for a NULL `pacing`, whose maker has set `err`. */
bool rtk_pacing_set_take(rtk_pacing_set *set, rtk_pacing *pacing, rtk_error *err);
bool rtk_pacing_set_add_rate(rtk_pacing_set *set, const char *name, rtk_error *err);
bool rtk_pacing_set_add_log(rtk_pacing_set *set, const char *path, const rtk_listener *listener,
                            rtk_error *err);
void rtk_pacing_set_free(rtk_pacing_set *set);

bool rtk_pacing_set_add_scenario_runs(rtk_pacing_set *set, const rtk_subject *subject,
                                      rtk_error *err);
/* Adds the default pacings of a diff, under a game's rate cap unless that is 0. */
bool rtk_pacing_set_add_spread(rtk_pacing_set *set, const rtk_subject *subject, double cap,
                               rtk_time duration, rtk_error *err);
/* Makes it fit for a diff: the default spread if it is empty, and a reference before a lone one,
 * or half its rate after a lone reference. */
bool rtk_pacing_set_complete(rtk_pacing_set *set, const rtk_subject *subject,
                             rtk_time asked_duration, rtk_error *err);
/* For a set with only a recording of a game: puts a reference before it, and two steady rates
 * after. */
bool rtk_pacing_set_surround(rtk_pacing_set *set, const rtk_subject *subject,
                             rtk_time asked_duration, rtk_error *err);
/* Puts a game's own rate cap first, and sets `cap` to it; or else 60, and 0. */
bool rtk_pacing_set_add_reference(rtk_pacing_set *set, const rtk_subject *subject,
                                  rtk_time asked_duration, double *cap, rtk_error *err);
/* Adds that reference, and half of it. */
bool rtk_pacing_set_add_usual_pair(rtk_pacing_set *set, const rtk_subject *subject,
                                   rtk_time asked_duration, rtk_error *err);
