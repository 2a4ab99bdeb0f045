/* Does a pause stop everything? The state after a short one and a long one must be the same. The
 * view is left out, as a pause menu rightly goes on. */
#include "replay/diagnose/judge/limits.h"
#include "replay/diagnose/probe/spy.h"
#include "replay/diagnose/scenario/explain.h"

#include <stdio.h>
#include <stdlib.h>

enum { RATE = 60, SHORT_PAUSE = RATE / 10, LONG_PAUSE = 3 * RATE, MOST_MOMENTS = 8 };

/* The runs come in pairs, and each pair's last states are compared. */
enum { BRIEF, LONG, PAUSED, PAUSED_LATER, RUNNING, RUNNING_LATER, RUNS };
static const struct {
    int presses;
    int64_t second_press, end; /* In frames from the first press. */
} plans[RUNS] = {[BRIEF] = {2, SHORT_PAUSE, SHORT_PAUSE + RATE},
                 [LONG] = {2, LONG_PAUSE, LONG_PAUSE + RATE},
                 [PAUSED] = {1, 0, SHORT_PAUSE},
                 [PAUSED_LATER] = {1, 0, 2 * SHORT_PAUSE},
                 [RUNNING] = {0, 0, SHORT_PAUSE},
                 [RUNNING_LATER] = {0, 0, 2 * SHORT_PAUSE}};

typedef struct pause_test {
    const char *key;
    int jobs;
    int64_t frame; /* The first press follows it. */
    rtk_input_events inputs[RUNS];
    rtk_run_spec specs[RUNS];
    rtk_tape tapes[RUNS];
    rtk_changes changes[RUNS / 2];
} pause_test;

static rtk_time time_of(int64_t frame) {
    return frame * (RTK_SECOND / RATE);
}

/* The given input stops at the pause, or it would land elsewhere in the two runs. */
static bool plan_run(pause_test *t, size_t run, rtk_run_spec spec) {
    bool ok = true;
    for (size_t i = 0; ok && i < spec.input->count && spec.input->items[i].at < time_of(t->frame);
         i++)
        ok = RTK_PUSH(&t->inputs[run], spec.input->items[i]);
    for (int i = 0; ok && i < 2 * plans[run].presses; i++) {
        rtk_input_event event = {.at = time_of(t->frame + i / 2 * plans[run].second_press + i % 2),
                                 .input.type = i % 2 ? RTK_KEYUP : RTK_KEYDOWN};
        snprintf(event.input.code, sizeof event.input.code, "%s", t->key);
        ok = RTK_PUSH(&t->inputs[run], event);
    }
    spec.input = &t->inputs[run];
    spec.duration = time_of(t->frame + plans[run].end);
    spec.whole_frames = spec.last_fields = true;
    t->specs[run] = rtk_spec_detour(spec, t->frame + plans[run].end, NULL, 0);
    return ok;
}

static int64_t ticks_between(const pause_test *t, size_t first) {
    return t->tapes[first + 1].outcome.end.tick - t->tapes[first].outcome.end.tick;
}

static bool changes_in(const pause_test *t, size_t pair, uint64_t id) {
    const rtk_changes *changes = &t->changes[pair / 2];
    for (size_t i = 0; i < changes->count; i++) {
        if (changes->items[i].id == id)
            return true;
    }
    return false;
}

static bool stops_something(const pause_test *t) {
    const rtk_changes *running = &t->changes[RUNNING / 2];
    for (size_t i = 0; i < running->count; i++) {
        if (!changes_in(t, PAUSED, running->items[i].id))
            return true;
    }
    return ticks_between(t, RUNNING) && !ticks_between(t, PAUSED);
}

/* A copy of the clock is ahead by the pause, as is a deadline that has rightly been put off. */
static bool is_ahead_by_pause(const pause_test *t, const rtk_change *change) {
    double gap = change->value.number - change->reference.number;
    double seconds = rtk_seconds(time_of(LONG_PAUSE - SHORT_PAUSE));
    return change->value.kind == RTK_NUMBER && change->reference.kind == RTK_NUMBER &&
           (fabs(gap) < RTK_INSTANT || gap == (double)ticks_between(t, BRIEF) ||
            (gap > 0 && fabs(remainder(log10(gap / seconds), 3)) < RTK_EXACT_SLACK));
}

/* What moves only in a pause belongs to the pause's own screen. */
static bool is_excused(const pause_test *t, const rtk_change *change) {
    const rtk_tolerance *limit = rtk_config_tolerance(&t->specs->subject->config, change->path);
    return is_ahead_by_pause(t, change) || (limit && isinf(limit->amount)) ||
           (changes_in(t, PAUSED, change->id) && !changes_in(t, RUNNING, change->id));
}

/* The first write that one run lacks. The long pause's goes first. */
static bool find_line(const pause_test *t, const rtk_suspects *suspects, rtk_cause *cause,
                      rtk_error *err) {
    const rtk_probe probes[] = {{t->specs[BRIEF], suspects, .after = t->frame},
                                {t->specs[LONG], suspects, .after = t->frame}};
    rtk_spy_log logs[2];
    const rtk_spy_event *writes[2];
    err->message[0] = '\0';
    rtk_probes_play(probes, 2, t->jobs, logs, err);
    rtk_spy_find_unshared(logs, SIZE_MAX, false, writes);
    int run = writes[LONG] ? LONG : BRIEF;
    snprintf(cause->path, sizeof cause->path, "%s",
             suspects->items[writes[run] ? writes[run]->what : 0].path);
    if (writes[run])
        rtk_cause_set_place(cause, rtk_spy_place(&logs[run], writes[run]));
    rtk_spy_logs_free(logs, 2);
    return !err->message[0];
}

static bool is_known(const rtk_findings *findings, const rtk_cause *cause) {
    for (size_t i = 0; i < findings->count; i++) {
        const rtk_cause *known = &findings->items[i].cause;
        if (rtk_finding_is(&findings->items[i], RTK_IGNORES_PAUSE) && known->line == cause->line &&
            strcmp(known->file, cause->file) == 0 && strcmp(known->system, cause->system) == 0)
            return true;
    }
    return false;
}

static bool accuse(const pause_test *t, rtk_findings *findings, rtk_error *err) {
    const rtk_changes *changes = &t->changes[BRIEF / 2];
    rtk_suspects suspects = {0};
    for (const rtk_change *one = changes->items; one < changes->items + changes->count; one++) {
        if (!is_excused(t, one))
            rtk_suspects_add(&suspects, (rtk_suspect){one->path, one->id, RTK_STATE});
    }
    rtk_finding finding = {
        .severity = RTK_ERROR,
        .evidence = {0, time_of(t->frame), time_of(t->frame), .reference = NAN, .value = NAN}};
    rtk_cause *cause = &finding.cause;
    const rtk_outcome *longer = &t->tapes[LONG].outcome;
    if (longer->failed) {
        snprintf(cause->file, sizeof cause->file, "%s", longer->failure.file);
        cause->line = (int)longer->failure.line;
    } else if (!suspects.count) {
        return true;
    } else if (!find_line(t, &suspects, cause, err)) {
        return false;
    }
    snprintf(cause->kind, sizeof cause->kind, "%s", rtk_faults[RTK_IGNORES_PAUSE].name);
    snprintf(finding.notice, sizeof finding.notice,
             longer->failed ? "%.120sa check fails after a pause of 3 s, and not after one of 0.1 s"
                            : "%.120s is otherwise after a pause of 3 s than after one of 0.1 s",
             cause->path);
    snprintf(cause->evidence, sizeof cause->evidence,
             "It follows time that passes while the game is paused with %s.", t->key);
    snprintf(cause->remedy, sizeof cause->remedy, "count it in game time, which a pause stops.");
    return is_known(findings, cause) || RTK_PUSH(findings, finding) || rtk_fail_memory(err);
}

/* Events that are stamped with a tick cannot be held back, so with those the ticks must stop. */
static bool try_moment(pause_test *t, const rtk_run_spec *spec, rtk_findings *findings,
                       bool *paused, rtk_error *err) {
    bool ok = true;
    for (size_t run = 0; ok && run < RUNS; run++)
        ok = plan_run(t, run, *spec) || rtk_fail_memory(err);
    ok = ok && rtk_tapes_record(&(rtk_tape_batch){t->specs, RUNS, .jobs = t->jobs}, t->tapes, err);
    for (size_t run = 0; ok && run < RUNS; run += 2)
        ok = rtk_changes_at_end(&t->changes[run / 2], &t->tapes[run], err);
    if (ok && !t->tapes[BRIEF].outcome.failed && stops_something(t) &&
        !(spec->subject->config.ticked.count && ticks_between(t, BRIEF))) {
        *paused = true;
        ok = accuse(t, findings, err);
    }
    for (size_t run = 0; run < RUNS; run++) {
        free(t->inputs[run].items);
        rtk_tape_free(&t->tapes[run]);
    }
    for (size_t pair = 0; pair < RUNS / 2; pair++)
        rtk_changes_free(&t->changes[pair]);
    return ok;
}

bool rtk_try_pauses(const rtk_run_spec *reference, const char *key, int jobs,
                    rtk_diagnosis *diagnosis, rtk_error *err) {
    rtk_pacing *pacing = rtk_pacing_parse("60", err);
    rtk_run_spec spec = rtk_spec_bare(reference);
    spec.pacing = pacing;
    int64_t frames = spec.duration / time_of(1), between = RTK_MAX(RATE, frames / MOST_MOMENTS);
    bool ok = pacing != NULL, paused = false;
    for (int64_t frame = 2; ok && frame < frames; frame += between)
        ok = try_moment(&(pause_test){key, jobs, .frame = frame}, &spec, &diagnosis->findings,
                        &paused, err);
    rtk_pacing_destroy(pacing);
    const char *caveat = paused
                             ? "The pauses with %s were judged by the state, and not by the view."
                             : "%s paused nothing, so no pause was tried";
    return ok &&
           (rtk_strings_take(&diagnosis->unseen, rtk_format(caveat, key)) || rtk_fail_memory(err));
}
