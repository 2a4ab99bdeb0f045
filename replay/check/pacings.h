/* The pacings that a command takes from the subject, or by default. */
#pragma once

#include "replay/pacing/pacing_set.h"
#include "replay/run/subject.h"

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
