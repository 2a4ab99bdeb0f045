/* State agreed at one tick and differs at the next. So the cause lies between the two: in the first
 * write that the runs do not share, and in what that code could see. */
#include "replay/diagnose/scenario/inquiry.h"
#include "sim/host.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct state_case {
    rtk_inquiry *inquiry;
    rtk_probe probes[2];
    rtk_spy_log logs[2];
    int side; /* Whose write it is. */
    const rtk_event *write;
    const rtk_place *place;
    const char *path;
} state_case;

static bool same_step(const rtk_spy_log *logs, const rtk_event *a, const rtk_event *b) {
    return a && b && a->what == b->what &&
           rtk_same_place(rtk_log_place(&logs[0], a), rtk_log_place(&logs[1], b));
}

static bool other_takes_step_later(const rtk_spy_log *logs, const rtk_event *const writes[2]) {
    const rtk_event *later = writes[1];
    while (later && !same_step(logs, writes[0], later))
        later = rtk_log_next_write(&logs[1], SIZE_MAX, later);
    return later;
}

static bool find_parting(state_case *c) {
    const rtk_event *writes[2] = {NULL, NULL};
    do {
        for (int side = 0; side < 2; side++)
            writes[side] = rtk_log_next_write(&c->logs[side], SIZE_MAX, writes[side]);
    } while (same_step(c->logs, writes[0], writes[1]) &&
             rtk_sample_equal(&writes[0]->after, &writes[1]->after));
    if (!writes[0] && !writes[1])
        return false;

    /* What comes before the tick is earlier; failing that, take the step that one run lacks. */
    if (!writes[0] || !writes[1])
        c->side = !writes[0];
    else if (rtk_log_place(&c->logs[0], writes[0])->in_tick !=
             rtk_log_place(&c->logs[1], writes[1])->in_tick)
        c->side = rtk_log_place(&c->logs[0], writes[0])->in_tick;
    else
        c->side =
            !same_step(c->logs, writes[0], writes[1]) && other_takes_step_later(c->logs, writes);
    c->write = writes[c->side];
    c->place = rtk_log_place(&c->logs[c->side], c->write);
    c->path = c->inquiry->suspects.items[c->write->what].path;
    return true;
}

static bool blame_frame_code(state_case *c) {
    rtk_inquiry *inquiry = c->inquiry;
    bool in_handler = rtk_starts_with(c->place->callback, "key") ||
                      rtk_starts_with(c->place->callback, "pointer");
    if (c->place->in_tick || (in_handler && inquiry->comparison->late_cue))
        return false;
    if (c->write->after.kind == RTK_RANDOM)
        return rtk_conclude(inquiry, RTK_RANDOM_PER_FRAME, c->path, c->place,
                            "It draws between ticks from a generator that is state.");
    return rtk_conclude(inquiry, RTK_STATE_OUTSIDE_TICK, c->path, c->place,
                        "It changes state between ticks (from %s to %s, after tick %" PRId64
                        " of run %s), so the result depends on where frames fall.",
                        rtk_quote_sample(&c->write->before).text,
                        rtk_quote_sample(&c->write->after).text, c->write->tick,
                        rtk_run_name(inquiry, c->side));
}

static const rtk_event *matching_read(const state_case *c, const rtk_event *read) {
    const rtk_spy_log *log = &c->logs[!c->side];
    for (size_t i = 0; i < log->events.count; i++) {
        const rtk_event *event = &log->events.items[i];
        if (event->type == RTK_READ_CLOCK && event->what == read->what &&
            rtk_same_place(rtk_log_place(log, event), rtk_log_place(&c->logs[c->side], read)))
            return event;
    }
    return NULL;
}

/* The nearest reading before the write that gave the two runs different values. */
static bool blame_clock(state_case *c) {
    const rtk_spy_log *log = &c->logs[c->side];
    for (const rtk_event *read = c->write;
         read-- > log->events.items && read->call == c->write->call;) {
        const rtk_event *match = read->type == RTK_READ_CLOCK ? matching_read(c, read) : NULL;
        if (!match || rtk_sample_equal(&read->after, &match->after))
            continue;
        char where[32] = "";
        if (rtk_log_place(log, read)->line != c->place->line)
            snprintf(where, sizeof where, " on line %d", rtk_log_place(log, read)->line);
        return rtk_conclude(c->inquiry, RTK_TICK_READS_FRAME, c->path, c->place,
                            "The tick reads Time.%s%s, which follows the frame: %s (%s), %s (%s).",
                            rtk_clock_names[read->what], where,
                            rtk_quote_sample(&(c->side ? match : read)->after).text,
                            rtk_run_name(c->inquiry, false),
                            rtk_quote_sample(&(c->side ? read : match)->after).text,
                            rtk_run_name(c->inquiry, true));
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
        log.played && !rtk_sample_equal(rtk_log_value(&log, c->write->what, INT64_MAX),
                                        rtk_log_value(&c->logs[1], c->write->what, INT64_MAX));
    rtk_logs_free(&log, 1);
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
            return rtk_conclude(c->inquiry, RTK_TICK_READS_FRAME, c->path, c->place,
                                "The tick reads %s, which follows the frame: %s (%s), %s (%s).",
                                fields.items[i].path,
                                rtk_quote_sample(&counterpart(&c->logs[0], &key)->value).text,
                                rtk_run_name(c->inquiry, false),
                                rtk_quote_sample(&counterpart(&c->logs[1], &key)->value).text,
                                rtk_run_name(c->inquiry, true));
    }
    return false;
}

static void judge(state_case *c) {
    rtk_inquiry *inquiry = c->inquiry;
    if (blame_frame_code(c) ||
        (rtk_follows_dice(inquiry, &c->probes[c->side], &c->logs[c->side], c->write) &&
         rtk_blame_dice(inquiry, c->path, c->logs)) ||
        (c->place->in_tick && (blame_view(c) || blame_clock(c))))
        return;
    rtk_conclude(inquiry, RTK_UNKNOWN_FAULT, c->path, c->place,
                 "This is the first write that the runs do not share: from %s to %s, in run %s.",
                 rtk_quote_sample(&c->write->before).text, rtk_quote_sample(&c->write->after).text,
                 rtk_run_name(inquiry, c->side));
}

void rtk_explain_state(rtk_inquiry *inquiry) {
    const rtk_comparison *comparison = inquiry->comparison;
    for (size_t i = 0; i < comparison->changes.count; i++) {
        const rtk_change *change = &comparison->changes.items[i];
        rtk_suspects_add(&inquiry->suspects, (rtk_suspect){change->path, change->id, RTK_STATE},
                         RTK_MOST_SUSPECTS);
    }
    state_case c = {.inquiry = inquiry};
    for (int side = 0; side < 2; side++) {
        c.probes[side] = (rtk_probe){.plan = rtk_diff_plan(inquiry->diff, side ? inquiry->run : 0),
                                     .suspects = &inquiry->suspects,
                                     .after_kind = RTK_ROW_TICK,
                                     .after = comparison->first_tick - !comparison->at_end,
                                     .sights = !comparison->at_end};
        c.probes[side].plan.stop_tick = comparison->at_end ? 0 : comparison->first_tick;
    }
    rtk_inquire(inquiry, c.probes, 2, c.logs);
    if (c.logs[0].played && c.logs[1].played && find_parting(&c))
        judge(&c);
    else if (inquiry->suspects.count)
        rtk_conclude(inquiry, RTK_UNKNOWN_FAULT, inquiry->suspects.items[0].path, NULL, "%s", "");
    rtk_logs_free(c.logs, 2);
}
