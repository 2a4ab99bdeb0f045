/* Finds the write at which two versions part. */
#include "replay/check/against.h"
#include "replay/diagnose/last_writer.h"
#include "replay/diagnose/probe/spy.h"
#include "replay/os/os.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_TRACED = 3 };

static rtk_probe probe_parting(const rtk_against_result *r, int side,
                               const rtk_suspects *suspects) {
    const rtk_version_parting *parting = &r->partings[r->first_part];
    bool state = r->first_part == RTK_STATE;
    int64_t number = state ? parting->at.tick : parting->at.frame;
    rtk_probe probe = {.spec = r->versions[side].spec,
                       .suspects = suspects,
                       .in_ticks = state,
                       .after = number - !parting->at_end};
    if (state && !parting->at_end)
        probe.spec.stop_tick = number;
    else if (!parting->at_end)
        probe.spec = rtk_spec_detour(probe.spec, number, NULL, 0);
    return probe;
}

/* The earliest write that the versions do not share, since later ones may only pass its value on.
 */
static void blame_write(rtk_against_result *r, const rtk_suspects *suspects,
                        const rtk_spy_log *logs) {
    const rtk_spy_event *earliest[2] = {NULL, NULL}, *counterpart = NULL;
    for (size_t i = 0; i < suspects->count; i++) {
        const rtk_spy_event *writes[2];
        rtk_spy_find_unshared(logs, i, false, writes);
        int side = writes[RTK_NEW] ? RTK_NEW : RTK_OLD;
        if (!writes[side] || (earliest[side] && earliest[side] < writes[side]))
            continue;
        earliest[side] = writes[side];
        counterpart = side == RTK_NEW ? writes[RTK_OLD] : counterpart;
    }
    /* A change that the new version lacks can be placed only among the old one's writes. */
    bool lacked_sooner = earliest[RTK_OLD] && counterpart && earliest[RTK_OLD] < counterpart;
    int side = earliest[RTK_NEW] && !lacked_sooner ? RTK_NEW : RTK_OLD;
    if (!earliest[side])
        return;
    rtk_cause *cause = &r->cause;
    snprintf(cause->path, sizeof cause->path, "%s", suspects->items[earliest[side]->what].path);
    rtk_cause_set_place(cause, rtk_spy_place(&logs[side], earliest[side]));
    r->cause_version = side;
}

static bool explain_scenario(rtk_against_result *r, rtk_error *err) {
    const rtk_changes *changes = &r->partings[r->first_part].changes;
    rtk_suspects suspects = {0};
    for (size_t i = 0; i < changes->count; i++)
        rtk_suspects_add(
            &suspects, (rtk_suspect){changes->items[i].path, changes->items[i].id, r->first_part});
    rtk_spy_log logs[2];
    rtk_error shortage = {0};
    for (int side = RTK_OLD; side <= RTK_NEW; side++) {
        rtk_probe probe = probe_parting(r, side, &suspects);
        rtk_probes_play(&probe, 1, 1, &logs[side], &shortage);
    }
    if (logs[RTK_OLD].played && logs[RTK_NEW].played)
        blame_write(r, &suspects, logs);
    rtk_spy_logs_free(logs, 2);
    if (shortage.message[0])
        *err = shortage;
    return !shortage.message[0];
}

static bool is_before_parting(const rtk_row *row, const void *result) {
    const rtk_against_result *r = result;
    const rtk_version_parting *parting = &r->partings[r->first_part];
    if (r->first_part == RTK_STATE)
        return row->at.tick < parting->at.tick;
    return row->kind == RTK_ROW_TICK || row->at.frame < parting->at.frame;
}

/* An adapter traces one field in a run, and does not say which of two was written first. So this
 * prefers a line that the old version does not have, among the first few fields. */
static bool explain_game(rtk_against_result *r, rtk_error *err) {
    const rtk_changes *changes = &r->partings[r->first_part].changes;
    bool edited = false;
    for (size_t i = 0; !edited && i < RTK_MIN(changes->count, MOST_TRACED); i++) {
        rtk_cause causes[2] = {r->cause, r->cause};
        for (int side = RTK_OLD; side <= RTK_NEW; side++) {
            snprintf(causes[side].path, sizeof causes[side].path, "%s", changes->items[i].path);
            causes[side].line = 0;
            causes[side].source[0] = '\0';
            if (!rtk_trace_writes(r->versions[side].spec, is_before_parting, r, &causes[side],
                                  err) ||
                !rtk_cause_quote(&causes[side], err))
                return false;
        }
        edited = strcmp(causes[RTK_OLD].source, causes[RTK_NEW].source) != 0;
        int side = causes[RTK_NEW].line ? RTK_NEW : RTK_OLD;
        if (causes[side].line && (edited || !r->cause.line)) {
            r->cause = causes[side];
            r->cause_version = side;
        }
    }
    return true;
}

bool rtk_against_explain(rtk_against_result *r, rtk_error *err) {
    const rtk_version_parting *parting = &r->partings[r->first_part];
    snprintf(r->cause.kind, sizeof r->cause.kind, "changed");
    snprintf(r->cause.path, sizeof r->cause.path, "%s", parting->changes.items[0].path);
    r->cause_version = RTK_NEW;
    if (r->versions[RTK_NEW].spec.subject->game)
        return explain_game(r, err);
    bool in_set_up = parting->at.frame == 0 && !parting->at_end;
    return (in_set_up || explain_scenario(r, err)) && rtk_cause_quote(&r->cause, err);
}
