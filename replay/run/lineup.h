/* The pacings that a command runs, and where each came from. */
#pragma once

#include "replay/run/subject.h"
#include "replay/pacing/logs/frame_log.h"

typedef struct rtk_lineup {
    RTK_VECTOR(rtk_pacing *) pacings; /* The first is the reference. A log is named by its path. */
    rtk_trace_options trace;          /* How the logs among them are read. */
    bool from_scenario;               /* They are the scenario's `runs`, which `trace` skips. */
} rtk_lineup;

bool rtk_lineup_add_rate(rtk_lineup *lineup, const char *name, rtk_error *err);
bool rtk_lineup_add_log(rtk_lineup *lineup, const char *path, const rtk_listener *listener,
                        rtk_error *err);
bool rtk_lineup_add_scenario_runs(rtk_lineup *lineup, const rtk_subject *subject, rtk_error *err);
/* Makes it fit for a diff: the default spread if it is empty, and a reference before a lone one. */
bool rtk_lineup_complete(rtk_lineup *lineup, const rtk_subject *subject, rtk_time asked_duration,
                         rtk_error *err);
/* Adds a game's own rate cap, and sets `cap` to it; or else 60, and 0. */
bool rtk_lineup_add_reference(rtk_lineup *lineup, const rtk_subject *subject,
                              rtk_time asked_duration, double *cap, rtk_error *err);
/* Adds that reference, and half of it. */
bool rtk_lineup_add_usual_pair(rtk_lineup *lineup, const rtk_subject *subject,
                               rtk_time asked_duration, rtk_error *err);
void rtk_lineup_free(rtk_lineup *lineup);
