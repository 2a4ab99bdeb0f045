/* Of the view fields that fail, finds those that do not merely follow another, and tests each for
 * the known faults. */
#include "replay/diagnose/scenario/motion.h"
#include "replay/text/style.h"

enum { MOST_FIELDS = RTK_MOST_TRIALS, FRAMES_LATER = 12 };

typedef struct view_case {
    rtk_inquiry *inquiry;
    rtk_bench benches[MOST_FIELDS];
    int moves[MOST_FIELDS][MOST_FIELDS]; /* Which way a nudge to the first moves the second. */
    rtk_spy_log plain;                   /* A trial at the earliest gap. */
} view_case;

static int way_from(const rtk_sample *nudged, const rtk_sample *plain) {
    if (rtk_sample_equal(nudged, plain))
        return 0;
    return rtk_sample_is_finite(nudged) && nudged->number < plain->number ? -1 : 1;
}

static void measure_influence(view_case *c) {
    const rtk_suspects *suspects = &c->inquiry->suspects;
    rtk_trial trials[MOST_FIELDS];
    for (size_t i = 0; i < suspects->count; i++) {
        trials[i] = rtk_steady_trial(RTK_USUAL_FRAME);
        if (rtk_sample_is_finite(&c->plain.initial[i])) {
            trials[i].nudged = &suspects->items[i];
            trials[i].value =
                c->plain.initial[i].number + rtk_nudge_for(c->plain.initial[i].number);
        }
    }
    rtk_spy_log logs[MOST_FIELDS];
    rtk_bench_run(&c->benches[0], trials, suspects->count, logs);
    for (size_t i = 0; i < suspects->count; i++) {
        for (size_t j = 0; logs[i].played && j < suspects->count; j++)
            c->moves[i][j] = way_from(rtk_log_value(&logs[i], j, INT64_MAX),
                                      rtk_log_value(&c->plain, j, INT64_MAX));
    }
    for (size_t i = 0; i < suspects->count; i++) {
        for (size_t j = 0; j < suspects->count; j++)
            c->benches[i].swings |= c->moves[i][j] * c->moves[j][i] < 0;
    }
    rtk_logs_free(logs, suspects->count);
}

static bool follows_another(const view_case *c, size_t suspect) {
    for (size_t i = 0; i < c->inquiry->suspects.count; i++) {
        if (c->moves[i][suspect] && !c->moves[suspect][i])
            return true;
    }
    return false;
}

/* Earlier to fail, then earlier to be written in the frame. A field that keeps nothing of its own
 * from frame to frame is likely a copy, so it comes later. */
static bool comes_first(const view_case *c, size_t a, size_t b) {
    if (!c->moves[a][a] != !c->moves[b][b])
        return c->moves[a][a] != 0;
    if (c->benches[a].gap->first_frame != c->benches[b].gap->first_frame)
        return c->benches[a].gap->first_frame < c->benches[b].gap->first_frame;
    const rtk_event *first = rtk_log_next_write(&c->plain, a, NULL);
    const rtk_event *second = rtk_log_next_write(&c->plain, b, NULL);
    return first && (!second || first < second);
}

static size_t rank_roots(const view_case *c, size_t *roots) {
    size_t count = 0;
    for (size_t suspect = 0; suspect < c->inquiry->suspects.count; suspect++) {
        if (follows_another(c, suspect))
            continue;
        size_t at = count++;
        for (; at > 0 && comes_first(c, suspect, roots[at - 1]); at--)
            roots[at] = roots[at - 1];
        roots[at] = suspect;
    }
    return count;
}

static const rtk_event *last_write(const rtk_spy_log *log, size_t suspect) {
    const rtk_event *last = NULL;
    for (const rtk_event *write = NULL; (write = rtk_log_next_write(log, suspect, write));)
        last = write;
    return last;
}

/* Looks at both runs as they really were in the frames before the gap. Dice and infinities show
 * there; and if nothing else does, the last write is what there is to tell. */
static bool blame_what_happened(const rtk_bench *bench) {
    rtk_inquiry *inquiry = bench->inquiry;
    const rtk_gap *gap = bench->gap;
    rtk_probe probes[2];
    for (int side = 0; side < 2; side++) {
        int64_t frame = side ? gap->first_frame : gap->first_reference_frame;
        probes[side] =
            (rtk_probe){.plan = rtk_plan_detour(
                            rtk_diff_plan(inquiry->diff, side ? inquiry->run : 0), frame, NULL, 0),
                        .suspects = &inquiry->suspects,
                        .after_kind = RTK_ROW_FRAME,
                        .after = RTK_MAX(0, frame - RTK_TRIAL_FRAMES)};
    }
    rtk_spy_log logs[2];
    rtk_inquire(inquiry, probes, 2, logs);
    bool found = false;
    rtk_conclude(inquiry, RTK_UNKNOWN_FAULT, gap->path, NULL, "%s", "");
    for (int side = 0; side < 2 && !found; side++) {
        const rtk_event *write = last_write(&logs[side], bench->suspect);
        if (!write)
            continue;
        const rtk_place *place = rtk_log_place(&logs[side], write);
        bool infinite = write->after.kind == RTK_NUMBER && !isfinite(write->after.number);
        rtk_conclude(inquiry, infinite ? RTK_NOT_FINITE : RTK_UNKNOWN_FAULT, gap->path, place,
                     "This is its last write before the runs part: from %s to %s, in a frame of %s "
                     "in run %s.",
                     rtk_quote_sample(&write->before).text, rtk_quote_sample(&write->after).text,
                     rtk_time_text(write->length).text, rtk_run_name(inquiry, side));
        found = infinite || (rtk_follows_dice(inquiry, &probes[side], &logs[side], write) &&
                             rtk_blame_dice(inquiry, gap->path, logs));
    }
    rtk_logs_free(logs, 2);
    return found;
}

static bool is_known(const rtk_cause *cause) {
    return strcmp(cause->kind, "unknown") != 0;
}

/* A motion that has only just begun may not show its shape yet, so it is tried again later. */
static bool blame_motion(const rtk_bench *bench) {
    rtk_bench later = *bench;
    later.start += FRAMES_LATER;
    bool lasts = later.start < bench->inquiry->diff->tapes[0].outcome.end.frame;
    return rtk_blame_rounding(bench) || rtk_blame_step(bench) ||
           (lasts && rtk_blame_step(&later)) || rtk_blame_curve(bench) || rtk_blame_reset(bench) ||
           (lasts && rtk_blame_curve(&later));
}

/* A roll of a generator in view also moves a field however short the frame is. It shows as a write
 * to that generator on the same line. */
static void tell_rolls_from_steps(const rtk_bench *bench) {
    rtk_inquiry *inquiry = bench->inquiry;
    rtk_suspects generators = {0};
    rtk_probe probe = {.plan = rtk_plan_detour(rtk_diff_plan(inquiry->diff, 0),
                                               bench->start + RTK_TRIAL_FRAMES, NULL, 0),
                       .suspects = &generators,
                       .after_kind = RTK_ROW_FRAME,
                       .after = bench->start,
                       .sights = true};
    rtk_spy_log logs[2] = {0};
    rtk_inquire(inquiry, &probe, 1, &logs[0]);
    for (size_t i = 0; i < logs[0].sights.count; i++) {
        const rtk_sight *sight = &logs[0].sights.items[i];
        if (sight->value.kind == RTK_RANDOM)
            rtk_suspects_add(&generators, (rtk_suspect){sight->path, sight->id, sight->part},
                             RTK_MOST_SUSPECTS);
    }
    if (generators.count)
        rtk_inquire(inquiry, &probe, 1, &logs[1]);
    for (const rtk_event *roll = NULL; (roll = rtk_log_next_write(&logs[1], SIZE_MAX, roll));) {
        const rtk_place *place = rtk_log_place(&logs[1], roll);
        if (place->line && place->line == inquiry->cause->line &&
            strcmp(place->file, inquiry->cause->file) == 0)
            rtk_conclude(inquiry, RTK_RANDOM_PER_FRAME, bench->gap->path, place,
                         "It is rolled from %s on each frame.", generators.items[roll->what].path);
    }
    rtk_logs_free(logs, 2);
}

static void diagnose(view_case *c) {
    rtk_cause *cause = c->inquiry->cause, first = *cause;
    size_t roots[MOST_FIELDS], count = rank_roots(c, roots);
    for (size_t i = 0; i < count; i++) {
        const rtk_bench *bench = &c->benches[roots[i]];
        if ((blame_what_happened(bench) || blame_motion(bench)) && is_known(cause)) {
            if (strcmp(cause->kind, "per-frame-step") == 0)
                tell_rolls_from_steps(bench);
            return;
        }
        if (i == 0)
            first = *cause;
    }
    *cause = first;
}

void rtk_explain_view(rtk_inquiry *inquiry) {
    view_case c = {.inquiry = inquiry};
    inquiry->suspects.count = 0;
    for (size_t i = 0; i < inquiry->comparison->failing_gaps; i++) {
        const rtk_gap *gap = &inquiry->comparison->gaps.items[i];
        size_t next = inquiry->suspects.count;
        rtk_suspects_add(&inquiry->suspects, (rtk_suspect){gap->path, gap->id, RTK_VIEW},
                         MOST_FIELDS);
        for (; next < inquiry->suspects.count; next++)
            c.benches[next] = (rtk_bench){inquiry, next, gap,
                                          .start = RTK_MAX(0, gap->first_reference_frame - 1)};
    }
    if (inquiry->suspects.count > 1) {
        rtk_trial usual = rtk_steady_trial(RTK_USUAL_FRAME);
        if (rtk_bench_run(&c.benches[0], &usual, 1, &c.plain))
            measure_influence(&c);
    }
    diagnose(&c);
    rtk_logs_free(&c.plain, 1);
}
