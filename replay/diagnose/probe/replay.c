#include "replay/diagnose/probe/replay.h"

#include "replay/diagnose/judge/track.h"

#include <stdlib.h>

static rtk_value value_of(const rtk_sample *sample) {
    return (rtk_value){.kind = sample->kind, .bits = sample->bits};
}

static size_t site_of(rtk_replays *replays, const rtk_place *place) {
    size_t index = 0;
    while (index < replays->places.count && !rtk_same_place(&replays->places.items[index], place))
        index++;
    return index < replays->places.count || RTK_PUSH(&replays->places, *place) ? index + 1 : 0;
}

static bool add_writes(rtk_replays *replays, rtk_take *take, const rtk_spy_log *log) {
    size_t rows = take->times.count;
    for (const rtk_spy_event *event = NULL; (event = rtk_spy_next_write(log, SIZE_MAX, event));) {
        rtk_write write = {event->what, (size_t)(event->frame - replays->from.after),
                           site_of(replays, rtk_spy_place(log, event)),
                           .before = value_of(&event->before), .after = value_of(&event->after)};
        if (write.row >= rows)
            break;
        if (!write.site || !RTK_PUSH(&take->writes, write))
            return false;
    }
    return true;
}

/* Each row starts as the one before it ended. */
static void fill_rows(rtk_take *take, const rtk_spy_log *log) {
    size_t rows = take->times.count;
    for (size_t row = 0, next = 0; row < rows; row++) {
        for (size_t field = 0; field < take->fields.count; field++)
            take->values[field * rows + row] =
                row ? take->values[field * rows + row - 1] : value_of(&log->initial[field]);
        for (; next < take->writes.count && take->writes.items[next].row <= row; next++)
            take->values[take->writes.items[next].field * rows + row] =
                take->writes.items[next].after;
    }
}

/* A replay that breaks leaves its take empty: odd frames may well break a scenario. */
static bool read_log(rtk_replays *replays, rtk_take *take, const rtk_spy_log *log,
                     const rtk_leg *leg) {
    size_t fields = replays->from.suspects->count;
    if (!log->played || log->failed)
        return true;
    bool ok = (take->values = calloc(fields * (leg->frames + 1) + 1, sizeof *take->values));
    for (size_t row = 0; ok && row <= leg->frames; row++)
        ok = RTK_PUSH(&take->times, rtk_seconds((rtk_time)row * leg->length));
    for (size_t field = 0; ok && field < fields; field++)
        ok = RTK_PUSH(&take->fields, field) && rtk_map_put(&take->places, field, field);
    ok = ok && add_writes(replays, take, log);
    if (ok)
        fill_rows(take, log);
    return ok;
}

static const rtk_take *keep_take(rtk_replays *replays, const rtk_spy_log *log, const rtk_leg *leg) {
    static const rtk_take nothing = {.ending = RTK_QUIT};
    rtk_take *take = calloc(1, sizeof *take);
    bool kept = take && RTK_PUSH(&replays->takes, take);
    if (kept && read_log(replays, take, log, leg))
        return take;
    if (!kept)
        free(take);
    rtk_error_set(replays->shortage, "out of memory");
    return &nothing;
}

void rtk_replays_play(rtk_replays *replays, const rtk_leg *legs, size_t count,
                      const rtk_take **takes) {
    rtk_probe probes[RTK_MOST_REPLAYS] = {0};
    rtk_time lengths[RTK_MOST_REPLAYS][RTK_TRACK_POINTS];
    for (size_t i = 0; i < count; i++) {
        for (size_t frame = 0; frame < legs[i].frames; frame++)
            lengths[i][frame] = legs[i].length;
        probes[i] = replays->from;
        probes[i].spec =
            rtk_spec_detour(probes[i].spec, probes[i].after, lengths[i], legs[i].frames);
        if (legs[i].nudges.count) {
            probes[i].meddled = &probes[i].suspects->items[legs[i].nudges.items->field];
            probes[i].value = rtk_sample_of(legs[i].nudges.items->value);
        }
    }
    rtk_spy_log logs[RTK_MOST_REPLAYS];
    rtk_probes_play(probes, count, replays->jobs, logs, replays->shortage);
    for (size_t i = 0; i < count; i++)
        takes[i] = keep_take(replays, &logs[i], &legs[i]);
    rtk_spy_logs_free(logs, count);
}

void rtk_replays_free(rtk_replays *replays) {
    for (size_t i = 0; i < replays->takes.count; i++) {
        rtk_take_free(replays->takes.items[i]);
        free(replays->takes.items[i]);
    }
    free(replays->takes.items);
    free(replays->places.items);
}
