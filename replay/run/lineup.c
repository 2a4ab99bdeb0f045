#include "replay/run/lineup.h"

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

/* 30 against 60 alone misses real bugs: their frames share every instant and every tick. */
static bool add_spread(rtk_lineup *lineup, rtk_time duration, rtk_error *err) {
    static const char *const rates[] = {"60",  "30",  "20",   "59.94",        "120",
                                        "144", "240", "1000", "60+jitter=2ms"};
    for (size_t i = 0; i < RTK_COUNT(rates); i++) {
        if (!rtk_lineup_add_rate(lineup, rates[i], err))
            return false;
    }
    char hitch[64];
    snprintf(hitch, sizeof hitch, "60+hitch=200ms@%.6gs",
             duration < 2 * RTK_SECOND ? rtk_seconds(duration) / 2 : 1.5);
    return rtk_lineup_add_rate(lineup, hitch, err);
}

bool rtk_lineup_complete(rtk_lineup *lineup, const rtk_subject *subject, rtk_time asked_duration,
                         rtk_error *err) {
    if (lineup->pacings.count == 0)
        return add_spread(lineup, rtk_choose_duration(subject, asked_duration, NULL, 0), err);
    if (lineup->pacings.count > 1)
        return true;
    if (!rtk_lineup_add_rate(lineup, "60", err))
        return false;
    rtk_pacing **pair = lineup->pacings.items, *lone = pair[0];
    pair[0] = pair[1];
    pair[1] = lone;
    return true;
}

void rtk_lineup_free(rtk_lineup *lineup) {
    for (size_t i = 0; i < lineup->pacings.count; i++)
        rtk_pacing_destroy(lineup->pacings.items[i]);
    free(lineup->pacings.items);
    *lineup = (rtk_lineup){0};
}
