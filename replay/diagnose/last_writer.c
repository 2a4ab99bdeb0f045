#include "replay/diagnose/last_writer.h"

#include "replay/game/look.h"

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
    rtk_line line;
    if (!rtk_line_parse(&line, spec.subject, w.where))
        return rtk_fail_memory(err);
    if (line.number)
        rtk_cause_set_line(cause, line);
    return true;
}
