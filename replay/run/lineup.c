#include "replay/run/lineup.h"

#include "replay/compare/judge.h"
#include "replay/os/os.h"
#include "replay/run/play.h"

#include <stdio.h>
#include <stdlib.h>

static bool add(rtk_lineup *lineup, rtk_pacing *pacing, rtk_error *err) {
    if (!pacing)
        return false;
    if (RTK_PUSH(&lineup->pacings, pacing))
        return true;
    rtk_pacing_destroy(pacing);
    return rtk_fail_memory(err);
}

bool rtk_lineup_add_rate(rtk_lineup *lineup, const char *name, rtk_error *err) {
    return add(lineup, rtk_pacing_parse(name, err), err);
}

bool rtk_lineup_add_log(rtk_lineup *lineup, const char *path, const rtk_listener *listener,
                        rtk_error *err) {
    return add(lineup, rtk_trace_load(path, &lineup->trace, listener, err), err);
}

static bool add_run(rtk_lineup *lineup, const rtk_subject *subject, const rtk_option *run,
                    rtk_error *err) {
    if (rtk_pacing_is_rate(run->value)) {
        rtk_error cause;
        return rtk_lineup_add_rate(lineup, run->value, &cause) ||
               rtk_fail_at(err, subject->path, run->line, "%s", cause.message);
    }
    char *path = rtk_path_beside(subject->path, run->value);
    bool ok = path ? add(lineup, rtk_trace_load(path, NULL, subject->listener, err), err)
                   : rtk_fail_memory(err);
    free(path);
    return ok;
}

bool rtk_lineup_add_scenario_runs(rtk_lineup *lineup, const rtk_subject *subject, rtk_error *err) {
    lineup->from_scenario = true;
    for (size_t i = 0; i < subject->script.options.count; i++) {
        const rtk_option *option = &subject->script.options.items[i];
        if (strcmp(option->key, "runs") == 0 && !add_run(lineup, subject, option, err))
            return false;
    }
    return true;
}

/* A `share` of the game's own rate cap, or of 60. */
static bool add_share(rtk_lineup *lineup, double cap, double share, const char *modifier,
                      rtk_error *err) {
    char name[96];
    snprintf(name, sizeof name, "%.*g%s", share == 1 ? 9 : 4, (cap ? cap : 60) * share, modifier);
    return rtk_lineup_add_rate(lineup, name, err);
}

static bool find_cap(const rtk_subject *subject, rtk_time asked_duration, double *cap,
                     rtk_error *err) {
    *cap = 0;
    return !subject->judge ||
           subject->judge->find_cap(subject, rtk_choose_duration(subject, asked_duration, NULL, 0),
                                    cap, err);
}

/* Only slower rates, some of which don't divide the cap: `x += 200 * dt` truncates alike at 60 and
 * 30. Even the shortest frame of the jitter stays within it. */
static bool add_capped_rates(rtk_lineup *lineup, double cap, rtk_error *err) {
    static const double shares[] = {1, 1 / 2.0, 1 / 3.0, 3 / 4.0, 5 / 6.0};
    for (size_t i = 0; i < RTK_COUNT(shares); i++) {
        if (!add_share(lineup, cap, shares[i], "", err))
            return false;
    }
    char jitter[48];
    snprintf(jitter, sizeof jitter, "+jitter=%.2gms", 120 / cap);
    return add_share(lineup, cap, 53 / 60.0, jitter, err);
}

/* 30 against 60 alone misses real bugs: their frames share every instant and every tick. */
static bool add_spread(rtk_lineup *lineup, double cap, rtk_time duration, rtk_error *err) {
    static const char *const rates[] = {"60",  "30",  "20",   "59.94",        "120",
                                        "144", "240", "1000", "60+jitter=2ms"};
    if (cap && !add_capped_rates(lineup, cap, err))
        return false;
    for (size_t i = 0; !cap && i < RTK_COUNT(rates); i++) {
        if (!rtk_lineup_add_rate(lineup, rates[i], err))
            return false;
    }
    char hitch[64];
    snprintf(hitch, sizeof hitch, "+hitch=200ms@%.6gs",
             duration < 2 * RTK_SECOND ? rtk_seconds(duration) / 2 : 1.5);
    return add_share(lineup, cap, 1, hitch, err);
}

bool rtk_lineup_complete(rtk_lineup *lineup, const rtk_subject *subject, rtk_time asked_duration,
                         rtk_error *err) {
    double cap;
    if (lineup->pacings.count > 1)
        return true;
    if (!find_cap(subject, asked_duration, &cap, err))
        return false;
    if (lineup->pacings.count == 0)
        return add_spread(lineup, cap, rtk_choose_duration(subject, asked_duration, NULL, 0), err);
    if (!add_share(lineup, cap, 1, "", err))
        return false;
    rtk_pacing **pair = lineup->pacings.items, *lone = pair[0];
    pair[0] = pair[1];
    pair[1] = lone;
    return true;
}

bool rtk_lineup_add_reference(rtk_lineup *lineup, const rtk_subject *subject,
                              rtk_time asked_duration, double *cap, rtk_error *err) {
    return find_cap(subject, asked_duration, cap, err) && add_share(lineup, *cap, 1, "", err);
}

bool rtk_lineup_add_usual_pair(rtk_lineup *lineup, const rtk_subject *subject,
                               rtk_time asked_duration, rtk_error *err) {
    double cap;
    return rtk_lineup_add_reference(lineup, subject, asked_duration, &cap, err) &&
           add_share(lineup, cap, 0.5, "", err);
}

void rtk_lineup_free(rtk_lineup *lineup) {
    for (size_t i = 0; i < lineup->pacings.count; i++)
        rtk_pacing_destroy(lineup->pacings.items[i]);
    free(lineup->pacings.items);
    *lineup = (rtk_lineup){0};
}
