/* State agreed at one tick and differs at the next. So the cause lies between the two: in the first
 * write that the runs do not share, and in what that code could see. */
#include "replay/diagnose/scenario/inquiry.h"
#include "replay/text/style.h"
#include "sim/host.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct state_case {
    rtk_inquiry *inquiry;
    rtk_probe probes[2];
    rtk_spy_log logs[2];
    int side; /* Whose write it is. */
    const rtk_spy_event *write;
    const rtk_place *place;
    const char *path;
} state_case;

static bool same_step(const rtk_spy_log *logs, const rtk_spy_event *a, const rtk_spy_event *b) {
    return a && b && a->what == b->what &&
           rtk_same_place(rtk_spy_place(&logs[0], a), rtk_spy_place(&logs[1], b));
}

static bool other_takes_step_later(const rtk_spy_log *logs, const rtk_spy_event *const writes[2]) {
    const rtk_spy_event *later = writes[1];
    while (later && !same_step(logs, writes[0], later))
        later = rtk_spy_next_write(&logs[1], SIZE_MAX, later);
    return later;
}

static bool find_parting(state_case *c) {
    const rtk_spy_event *writes[2];
    rtk_spy_find_unshared(c->logs, SIZE_MAX, true, writes);
    if (!writes[0] && !writes[1])
        return false;

    /* What comes before the tick is earlier; failing that, take the step that one run lacks. */
    if (!writes[0] || !writes[1])
        c->side = !writes[0];
    else if (rtk_spy_place(&c->logs[0], writes[0])->in_tick !=
             rtk_spy_place(&c->logs[1], writes[1])->in_tick)
        c->side = rtk_spy_place(&c->logs[0], writes[0])->in_tick;
    else
        c->side =
            !same_step(c->logs, writes[0], writes[1]) && other_takes_step_later(c->logs, writes);
    c->write = writes[c->side];
    c->place = rtk_spy_place(&c->logs[c->side], c->write);
    c->path = c->inquiry->suspects.items[c->write->what].path;
    return true;
}

/* A handler is spared if input came late, or if other state had parted already and is pinned. */
static bool blame_frame_code(state_case *c) {
    rtk_inquiry *inquiry = c->inquiry;
    bool in_handler = rtk_starts_with(c->place->callback, "key") ||
                      rtk_starts_with(c->place->callback, "pointer");
    if (c->place->in_tick || (in_handler && (inquiry->divergence->late_input || inquiry->pins)))
        return false;
    if (c->write->after.kind == RTK_RANDOM)
        return rtk_conclude(inquiry, RTK_RANDOM_PER_FRAME, c->path, c->place,
                            "It draws between ticks from a generator that is state.");
    return rtk_conclude(inquiry, RTK_STATE_OUTSIDE_TICK, c->path, c->place,
                        "It changes state between ticks (%s, after tick %" PRId64
                        " of run %s), so the result depends on where frames fall.",
                        rtk_quote_write(inquiry, c->write).text, c->write->tick,
                        rtk_run_name(inquiry, c->side));
}

static const rtk_spy_event *matching_read(const state_case *c, const rtk_spy_event *read) {
    const rtk_spy_log *log = &c->logs[!c->side];
    for (size_t i = 0; i < log->events.count; i++) {
        const rtk_spy_event *event = &log->events.items[i];
        if (event->type == RTK_READ_CLOCK && event->what == read->what &&
            rtk_same_place(rtk_spy_place(log, event), rtk_spy_place(&c->logs[c->side], read)))
            return event;
    }
    return NULL;
}

/* The nearest reading before the write that gave the two runs different values. */
static bool blame_clock(state_case *c) {
    const rtk_spy_log *log = &c->logs[c->side];
    for (const rtk_spy_event *read = c->write;
         read-- > log->events.items && read->call == c->write->call;) {
        const rtk_spy_event *match = read->type == RTK_READ_CLOCK ? matching_read(c, read) : NULL;
        if (!match || rtk_sample_equal(&read->after, &match->after))
            continue;
        const rtk_place *place = rtk_spy_place(log, read);
        rtk_clause values = rtk_quote_both(c->inquiry, &(c->side ? match : read)->after, ", ",
                                           &(c->side ? read : match)->after);
        rtk_conclude(
            c->inquiry, RTK_TICK_READS_FRAME, c->path, c->place,
            "The tick reads Time.%s%s, which follows the frame: %s.", rtk_clock_names[read->what],
            place->line == c->place->line ? "" : rtk_clause_of(" on line %d", place->line).text,
            values.text);
        c->inquiry->conclusion.related = *place;
        return true;
    }
    return false;
}

static const rtk_sample *seen_value(const rtk_spy_log *log, uint64_t id) {
    for (size_t i = 0; i < log->sights.count; i++) {
        if (log->sights.items[i].id == id)
            return &log->sights.items[i].value;
    }
    return NULL;
}

/* Gives the other run the reference's value of each view field in turn, until the tick notices. */
static bool blame_view(state_case *c) {
    rtk_suspects tried = {0};
    rtk_probe probe = c->probes[1];
    probe.sights = false;
    probe.hold = true;
    for (size_t i = 0; i < c->logs[1].sights.count; i++) {
        const rtk_sight *sight = &c->logs[1].sights.items[i];
        const rtk_sample *usual = seen_value(&c->logs[0], sight->id);
        if (!usual || rtk_sample_equal(&sight->value, usual) ||
            !rtk_suspects_add(&tried, (rtk_suspect){sight->path, sight->id, RTK_VIEW}))
            continue;
        probe.meddled = &tried.items[tried.count - 1];
        probe.value = *usual;
        if (rtk_ends_otherwise(c->inquiry, probe, &c->logs[1], c->write->what))
            return rtk_conclude(c->inquiry, RTK_TICK_READS_FRAME, c->path, c->place,
                                "The tick reads %s, which follows the frame: %s.", sight->path,
                                rtk_quote_both(c->inquiry, usual, ", ", &sight->value).text);
    }
    return false;
}

static void judge(state_case *c) {
    rtk_inquiry *inquiry = c->inquiry;
    if (blame_frame_code(c) || rtk_blame_dice(inquiry, c->probes, c->logs, c->side, c->write) ||
        (c->place->in_tick && (blame_view(c) || blame_clock(c))))
        return;
    rtk_conclude(inquiry, RTK_UNKNOWN_FAULT, c->path, c->place,
                 "This is the first write that the runs do not share: %s, in run %s.",
                 rtk_quote_write(inquiry, c->write).text, rtk_run_name(inquiry, c->side));
}

static void aim(const rtk_inquiry *inquiry, int64_t tick, rtk_probe probes[2]) {
    bool at_end = inquiry->divergence->at_end;
    for (int side = 0; side < 2; side++) {
        probes[side] = rtk_probe_after(inquiry, side, 0);
        probes[side].after = tick - !at_end;
        probes[side].in_ticks = true;
        probes[side].sights = !at_end;
        probes[side].spec.stop_tick = at_end ? 0 : tick;
    }
}

/* Concludes, and returns the suspect, if the runs write one of them otherwise in that tick. */
static size_t examine(rtk_inquiry *inquiry, int64_t tick) {
    state_case c = {.inquiry = inquiry};
    aim(inquiry, tick, c.probes);
    rtk_play_probes(inquiry, c.probes, 2, c.logs);
    size_t suspect = RTK_NOT_FOUND;
    if (c.logs[0].played && c.logs[1].played && find_parting(&c)) {
        suspect = c.write->what;
        judge(&c);
    }
    rtk_spy_logs_free(c.logs, 2);
    return suspect;
}

/* Gives both runs one side's values of all else that had parted, and sees if the field still does.
 * Either side may be the one in which its line runs. */
static bool parts_by_itself(rtk_inquiry *inquiry, const rtk_partings *partings, size_t field) {
    int64_t tick = partings->ticks[field];
    rtk_probe probes[2];
    rtk_spy_log logs[2];
    inquiry->suspects = partings->fields;
    aim(inquiry, tick, probes);
    probes[0].sights = probes[1].sights = false;
    rtk_play_probes(inquiry, probes, 2, logs);
    inquiry->suspects = (rtk_suspects){{partings->fields.items[field]}, 1};
    bool found = false;
    for (int side = 0; side < 2 && !found; side++) {
        rtk_pins pins = {0};
        for (size_t i = 0; i < partings->fields.count; i++) {
            if (i != field && partings->ticks[i] <= tick)
                pins.items[pins.count++] =
                    (rtk_pin){partings->fields.items[i], *rtk_spy_last_value(&logs[side], i)};
        }
        inquiry->pins = &pins;
        found = examine(inquiry, tick) != RTK_NOT_FOUND &&
                inquiry->conclusion.fault != RTK_UNKNOWN_FAULT;
        inquiry->pins = NULL;
    }
    rtk_spy_logs_free(logs, 2);
    return found;
}

static void accuse(rtk_inquiry *inquiry, const rtk_partings *partings, size_t field) {
    int64_t tick = partings->ticks[field];
    const rtk_divergence *divergence = inquiry->divergence;
    rtk_time at =
        rtk_beat_time(rtk_ratio_of(inquiry->diff->subject->config.settings.tick_rate), tick);
    rtk_findings *findings = &inquiry->diagnosis->findings;
    size_t known = findings->count;
    size_t index =
        rtk_accuse(inquiry, rtk_evidence_of_values(rtk_sample_value(&partings->values[field][0]),
                                                   rtk_sample_value(&partings->values[field][1]),
                                                   at, inquiry->run));
    /* The first fault of a run is told as the run's own headline. */
    for (size_t i = known + !inquiry->faulty.count; i < findings->count; i++)
        snprintf(findings->items[i].notice, sizeof findings->items[i].notice,
                 "%.120s differs %s tick %" PRId64 " (%s)", partings->fields.items[field].path,
                 divergence->at_end ? "at the end, after" : "from", tick, rtk_time_text(at).text);
    rtk_mark_faulty(inquiry, partings->fields.items[field], index);
}

static size_t accuse_first(rtk_inquiry *inquiry, const rtk_partings *partings) {
    int64_t tick = inquiry->divergence->first_tick;
    inquiry->suspects.count = 0;
    for (size_t i = 0; i < partings->fields.count && partings->ticks[i] == tick; i++)
        inquiry->suspects.items[inquiry->suspects.count++] = partings->fields.items[i];
    size_t first = examine(inquiry, tick);
    if (first == RTK_NOT_FOUND) {
        first = 0;
        rtk_conclude_only(inquiry, RTK_UNKNOWN_FAULT, partings->fields.items[0].path);
    }
    accuse(inquiry, partings, first);
    return first;
}

static void attribute(rtk_inquiry *inquiry, const rtk_partings *partings, size_t field) {
    rtk_suspect symptom = partings->fields.items[field];
    size_t finding = rtk_account_for(inquiry, symptom.path);
    if (finding == RTK_NOT_FOUND && inquiry->diagnosis->findings.count > 1) {
        rtk_probe probes[2];
        inquiry->suspects = (rtk_suspects){{symptom}, 1};
        aim(inquiry, partings->ticks[field], probes);
        finding = rtk_find_upstream(inquiry, probes, 0);
    }
    rtk_mark_faulty(inquiry, symptom, rtk_attribute(inquiry, finding, symptom.path));
}

void rtk_explain_state(rtk_inquiry *inquiry, const rtk_partings *partings) {
    const rtk_suspects *fields = &partings->fields;
    if (!fields->count)
        return;
    size_t first = accuse_first(inquiry, partings);
    for (size_t i = 0; i < fields->count; i++) {
        inquiry->unpinnable |=
            !rtk_can_pin(&partings->values[i][0]) || !rtk_can_pin(&partings->values[i][1]);
        if (i != first && rtk_account_for(inquiry, fields->items[i].path) == RTK_NOT_FOUND &&
            parts_by_itself(inquiry, partings, i))
            accuse(inquiry, partings, i);
    }
    for (size_t i = 0; i < fields->count; i++)
        attribute(inquiry, partings, i);
    const rtk_changes *changes = &inquiry->divergence->changes;
    for (size_t i = 0; i < changes->count; i++)
        rtk_attribute(inquiry, rtk_account_for(inquiry, changes->items[i].path),
                      changes->items[i].path);
    if (fields->count == RTK_MOST_SUSPECTS)
        rtk_note_unexamined(inquiry);
}
