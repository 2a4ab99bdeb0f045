#include "replay/diagnose/last_writer.h"

#include "replay/game/look.h"
#include "replay/os/os.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct witness {
    rtk_is_before *is_before;
    const void *moment;
    char where[sizeof((rtk_transcript *)0)->where];
} witness;

static bool watch_row(void *user, const rtk_row *row, const rtk_transcript *transcript) {
    witness *w = user;
    memcpy(w->where, transcript->where, sizeof w->where);
    return w->is_before(row, w->moment);
}

bool rtk_trace_writes(rtk_run_spec spec, rtk_is_before *is_before, const void *moment,
                      rtk_cause *cause, rtk_error *err) {
    witness w = {.is_before = is_before, .moment = moment};
    spec.traced = cause->path;
    if (!rtk_look(&spec, watch_row, &w, NULL, err))
        return false;
    char *colon = strrchr(w.where, ':');
    long line = colon ? strtol(colon + 1, NULL, 10) : 0;
    if (line < 1 || line > INT32_MAX)
        return true;
    *colon = '\0';
    const char *entry = spec.subject->game->program.entry; /* Files are given from its folder. */
    char *file = rtk_path_straight_beside(entry ? entry : spec.subject->path, w.where);
    if (!file)
        return rtk_fail_memory(err);
    snprintf(cause->file, sizeof cause->file, "%s", file);
    cause->line = (int)line;
    free(file);
    return true;
}

static bool is_before_time(const rtk_row *row, const void *moment) {
    return row->kind == RTK_ROW_TICK || row->at.now < *(const rtk_time *)moment;
}

bool rtk_find_last_writer(const rtk_diff *diff, rtk_finding *finding, rtk_error *err) {
    rtk_time parting = finding->evidence.from;
    return rtk_trace_writes(rtk_diff_spec(diff, finding->evidence.run), is_before_time, &parting,
                            &finding->cause, err);
}
