/* State agreed at one tick and differs at the next. So the cause lies between the two: in the first
 * write that the runs do not share, and in what that code could see. */
#include "replay/diagnose/scenario/ledger.h"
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
    bool after_others; /* Other state had parted already. */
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
    const rtk_spy_event *writes[2] = {NULL, NULL};
    do {
        for (int side = 0; side < 2; side++)
            writes[side] = rtk_spy_next_write(&c->logs[side], SIZE_MAX, writes[side]);
    } while (same_step(c->logs, writes[0], writes[1]) &&
             rtk_sample_equal(&writes[0]->after, &writes[1]->after));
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

static bool blame_frame_code(state_case *c) {
    rtk_inquiry *inquiry = c->inquiry;
    bool in_handler = rtk_starts_with(c->place->callback, "key") ||
                      rtk_starts_with(c->place->callback, "pointer");
    if (c->place->in_tick || (in_handler && (inquiry->divergence->late_input || c->after_others)))
        return false;
    if (c->write->after.kind == RTK_RANDOM)
        return rtk_conclude(inquiry, RTK_RANDOM_PER_FRAME, c->path, c->place,
                            "It draws between ticks from a generator that is state.");
    return rtk_conclude(inquiry, RTK_STATE_OUTSIDE_TICK, c->path, c->place,
                        "It changes state between ticks (from %s to %s, after tick %" PRId64
                        " of run %s), so the result depends on where frames fall.",
                        rtk_quote_sample(inquiry, &c->write->before).text,
                        rtk_quote_sample(inquiry, &c->write->after).text, c->write->tick,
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
        char where[32] = "";
        if (rtk_spy_place(log, read)->line != c->place->line)
            snprintf(where, sizeof where, " on line %d", rtk_spy_place(log, read)->line);
        rtk_conclude(c->inquiry, RTK_TICK_READS_FRAME, c->path, c->place,
                     "The tick reads Time.%s%s, which follows the frame: %s (%s), %s (%s).",
                     rtk_clock_names[read->what], where,
                     rtk_quote_sample(c->inquiry, &(c->side ? match : read)->after).text,
                     rtk_run_name(c->inquiry, false),
                     rtk_quote_sample(c->inquiry, &(c->side ? read : match)->after).text,
                     rtk_run_name(c->inquiry, true));
        c->inquiry->conclusion.related = *rtk_spy_place(log, read);
        return true;
    }
    return false;
}

static const rtk_sight *counterpart(const rtk_spy_log *log, const rtk_sight *sight) {
    for (size_t i = 0; i < log->sights.count; i++) {
        if (log->sights.items[i].id == sight->id)
            return &log->sights.items[i];
    }
    return NULL;
}

/* Gives the other run the reference's value of one view field, to see whether the tick notices. */
static bool transplant_matters(const state_case *c, const rtk_suspect *field) {
    rtk_probe probe = c->probes[1];
    probe.sights = false;
    probe.meddled = field;
    probe.value = counterpart(&c->logs[0], &(rtk_sight){.id = field->id})->value;
    probe.hold = true;
    rtk_spy_log log;
    rtk_inquire(c->inquiry, &probe, 1, &log);
    bool matters =
        log.played && !rtk_sample_equal(rtk_spy_value(&log, c->write->what, INT64_MAX),
                                        rtk_spy_value(&c->logs[1], c->write->what, INT64_MAX));
    rtk_spy_logs_free(&log, 1);
    return matters;
}

static bool blame_view(state_case *c) {
    rtk_suspects fields = {0};
    for (size_t i = 0; i < c->logs[1].sights.count; i++) {
        const rtk_sight *sight = &c->logs[1].sights.items[i],
                        *match = counterpart(&c->logs[0], sight);
        if (match && !rtk_sample_equal(&sight->value, &match->value))
            rtk_suspects_add(&fields, (rtk_suspect){sight->path, sight->id, RTK_VIEW},
                             RTK_MOST_SUSPECTS);
    }
    for (size_t i = 0; i < fields.count; i++) {
        const rtk_sight key = {.id = fields.items[i].id};
        if (transplant_matters(c, &fields.items[i]))
            return rtk_conclude(
                c->inquiry, RTK_TICK_READS_FRAME, c->path, c->place,
                "The tick reads %s, which follows the frame: %s (%s), %s (%s).",
                fields.items[i].path,
                rtk_quote_sample(c->inquiry, &counterpart(&c->logs[0], &key)->value).text,
                rtk_run_name(c->inquiry, false),
                rtk_quote_sample(c->inquiry, &counterpart(&c->logs[1], &key)->value).text,
                rtk_run_name(c->inquiry, true));
    }
    return false;
}

static void judge(state_case *c) {
    rtk_inquiry *inquiry = c->inquiry;
    if (blame_frame_code(c) ||
        (rtk_follows_dice(inquiry, &c->probes[c->side], &c->logs[c->side], c->write) &&
         rtk_blame_dice(inquiry, c->path, c->place, c->logs)) ||
        (c->place->in_tick && (blame_view(c) || blame_clock(c))))
        return;
    rtk_conclude(inquiry, RTK_UNKNOWN_FAULT, c->path, c->place,
                 "This is the first write that the runs do not share: from %s to %s, in run %s.",
                 rtk_quote_sample(inquiry, &c->write->before).text,
                 rtk_quote_sample(inquiry, &c->write->after).text, rtk_run_name(inquiry, c->side));
}

static void aim(const rtk_inquiry *inquiry, int64_t tick, rtk_probe probes[2]) {
    bool at_end = inquiry->divergence->at_end;
    for (int side = 0; side < 2; side++) {
        probes[side] = (rtk_probe){.spec = rtk_diff_spec(inquiry->diff, side ? inquiry->run : 0),
                                   .suspects = &inquiry->suspects,
                                   .after_kind = RTK_ROW_TICK,
                                   .after = tick - !at_end,
                                   .sights = !at_end};
        probes[side].spec.stop_tick = at_end ? 0 : tick;
    }
}

/* Concludes, and returns the suspect, if the runs write one of them otherwise in that tick. */
static size_t examine(rtk_inquiry *inquiry, int64_t tick) {
    state_case c = {.inquiry = inquiry, .after_others = inquiry->pins != NULL};
    aim(inquiry, tick, c.probes);
    rtk_inquire(inquiry, c.probes, 2, c.logs);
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
    rtk_inquire(inquiry, probes, 2, logs);
    inquiry->suspects = (rtk_suspects){{partings->fields.items[field]}, 1};
    bool found = false;
    for (int side = 0; side < 2 && !found; side++) {
        rtk_pins pins = {0};
        for (size_t i = 0; i < partings->fields.count; i++) {
            if (i != field && partings->ticks[i] <= tick)
                pins.items[pins.count++] =
                    (rtk_pin){partings->fields.items[i], *rtk_spy_value(&logs[side], i, INT64_MAX)};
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
        rtk_conclude(inquiry, RTK_UNKNOWN_FAULT, partings->fields.items[0].path, NULL, "%s", "");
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
