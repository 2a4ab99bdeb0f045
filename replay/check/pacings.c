#include "replay/check/pacings.h"

#include "replay/check/rules.h"
#include "replay/os/os.h"

#include <stdio.h>
#include <stdlib.h>

bool rtk_pacing_set_take(rtk_pacing_set *set, rtk_pacing *pacing, rtk_error *err) {
    if (!pacing)
        return false;
    if (RTK_PUSH(&set->pacings, pacing))
        return true;
    rtk_pacing_destroy(pacing);
    return rtk_fail_memory(err);
}

bool rtk_pacing_set_add_rate(rtk_pacing_set *set, const char *name, rtk_error *err) {
    return rtk_pacing_set_take(set, rtk_pacing_parse(name, err), err);
}

bool rtk_pacing_set_add_log(rtk_pacing_set *set, const char *path, const rtk_listener *listener,
                            rtk_error *err) {
    return rtk_pacing_set_take(set, rtk_frame_log_load(path, &set->log_options, listener, err),
                               err);
}

void rtk_pacing_set_free(rtk_pacing_set *set) {
    for (size_t i = 0; i < set->pacings.count; i++)
        rtk_pacing_destroy(set->pacings.items[i]);
    free(set->pacings.items);
    *set = (rtk_pacing_set){0};
}

static bool add_run(rtk_pacing_set *set, const rtk_subject *subject, const rtk_option *run,
                    rtk_error *err) {
    if (rtk_pacing_is_rate(run->value)) {
        rtk_error cause;
        return rtk_pacing_set_add_rate(set, run->value, &cause) ||
               rtk_fail_at(err, subject->path, run->line, "%s", cause.message);
    }
    char *path = rtk_path_beside(subject->path, run->value);
    bool ok =
        path ? rtk_pacing_set_take(set, rtk_frame_log_load(path, NULL, subject->listener, err), err)
             : rtk_fail_memory(err);
    free(path);
    return ok;
}

bool rtk_pacing_set_add_scenario_runs(rtk_pacing_set *set, const rtk_subject *subject,
                                      rtk_error *err) {
    set->from_scenario = true;
    for (size_t i = 0; i < subject->config.options.count; i++) {
        const rtk_option *option = &subject->config.options.items[i];
        if (strcmp(option->key, "runs") == 0 && !add_run(set, subject, option, err))
            return false;
    }
    return true;
}

/* A `share` of the game's own rate cap, or of 60. */
static bool add_share(rtk_pacing_set *set, double cap, double share, const char *modifier,
                      rtk_error *err) {
    char name[96];
    snprintf(name, sizeof name, "%.*g%s", share == 1 ? 9 : 4, (cap ? cap : 60) * share, modifier);
    return rtk_pacing_set_add_rate(set, name, err);
}

static bool find_cap(const rtk_subject *subject, rtk_time asked_duration, double *cap,
                     rtk_error *err) {
    return rtk_rate_cap(subject, rtk_choose_duration(subject, asked_duration, NULL, 0), cap, err);
}

/* Only slower rates, some of which don't divide the cap: `x += 200 * dt` truncates alike at 60 and
 * 30. Even the shortest frame of the jitter stays within it. */
static bool add_capped_rates(rtk_pacing_set *set, double cap, rtk_error *err) {
    static const double shares[] = {1, 1 / 2.0, 1 / 3.0, 3 / 4.0, 5 / 6.0};
    for (size_t i = 0; i < RTK_COUNT(shares); i++) {
        if (!add_share(set, cap, shares[i], "", err))
            return false;
    }
    char jitter[48];
    snprintf(jitter, sizeof jitter, "+jitter=%.2gms", 120 / cap);
    return add_share(set, cap, 53 / 60.0, jitter, err);
}

/* The spread has rates whose frames do not line up with the reference's, as some faults show only
 * then. A game gets fewer: its runs cost more, and its experiments try other frames anyway. */
bool rtk_pacing_set_add_spread(rtk_pacing_set *set, const rtk_subject *subject, double cap,
                               rtk_time duration, rtk_error *err) {
    static const char *const for_scenarios[] = {"60",  "30",  "20",   "59.94",         "120",
                                                "144", "240", "1000", "60+jitter=2ms", NULL};
    static const char *const for_games[] = {"60", "30", "144", "240", "60+jitter=2ms", NULL};
    set->is_default = true;
    if (cap && !add_capped_rates(set, cap, err))
        return false;
    for (const char *const *rate = subject->game ? for_games : for_scenarios; !cap && *rate;
         rate++) {
        if (!rtk_pacing_set_add_rate(set, *rate, err))
            return false;
    }
    char hitch[64];
    duration = duration > subject->from ? duration - subject->from : duration;
    snprintf(hitch, sizeof hitch, "+hitch=200ms@%.6gs",
             rtk_seconds(subject->from) +
                 (duration < 2 * RTK_SECOND ? rtk_seconds(duration) / 2 : 1.5));
    return add_share(set, cap, 1, hitch, err);
}

static bool put_first(rtk_pacing_set *set, double cap, rtk_error *err) {
    if (!add_share(set, cap, 1, "", err))
        return false;
    size_t others = set->pacings.count - 1;
    rtk_pacing **pacings = set->pacings.items, *added = pacings[others];
    memmove(pacings + 1, pacings, others * sizeof *pacings);
    pacings[0] = added;
    return true;
}

static bool is_steady_at(const rtk_pacing *pacing, double rate) {
    rtk_pacer pacer = rtk_pacer_start(pacing);
    rtk_time length;
    return rtk_pacing_is_steady(pacing) && rtk_pacer_next(&pacer, &length) &&
           fabs(rtk_seconds(length) * rate - 1) < 1e-6;
}

bool rtk_pacing_set_complete(rtk_pacing_set *set, const rtk_subject *subject,
                             rtk_time asked_duration, rtk_error *err) {
    double cap;
    if (set->pacings.count > 1)
        return true;
    if (!find_cap(subject, asked_duration, &cap, err))
        return false;
    set->cap = cap ? cap : INFINITY;
    if (set->pacings.count == 0)
        return rtk_pacing_set_add_spread(
            set, subject, cap, rtk_choose_duration(subject, asked_duration, NULL, 0), err);
    /* A lone reference would be compared with itself, so it gets half its rate beside it. */
    if (is_steady_at(set->pacings.items[0], cap ? cap : 60))
        return add_share(set, cap, 1 / 2.0, "", err);
    return put_first(set, cap, err);
}

bool rtk_pacing_set_surround(rtk_pacing_set *set, const rtk_subject *subject,
                             rtk_time asked_duration, rtk_error *err) {
    if (!rtk_pacing_set_complete(set, subject, asked_duration, err))
        return false;
    if (isfinite(set->cap))
        return add_share(set, set->cap, 1 / 2.0, "", err) &&
               add_share(set, set->cap, 3 / 4.0, "", err);
    return rtk_pacing_set_add_rate(set, "30", err) && rtk_pacing_set_add_rate(set, "144", err);
}

bool rtk_pacing_set_add_reference(rtk_pacing_set *set, const rtk_subject *subject,
                                  rtk_time asked_duration, double *cap, rtk_error *err) {
    return find_cap(subject, asked_duration, cap, err) && put_first(set, *cap, err);
}

bool rtk_pacing_set_add_usual_pair(rtk_pacing_set *set, const rtk_subject *subject,
                                   rtk_time asked_duration, rtk_error *err) {
    double cap;
    return rtk_pacing_set_add_reference(set, subject, asked_duration, &cap, err) &&
           add_share(set, cap, 0.5, "", err);
}
