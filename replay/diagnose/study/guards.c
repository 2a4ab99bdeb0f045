/* From a line that is right, back to the speed, the event or the condition that makes it part. */
#include "replay/diagnose/study/gaps.h"

static bool has_run(const rtk_take *take, size_t site) {
    for (size_t i = 0; i < take->ran.count; i++) {
        if (take->ran.items[i].site == site)
            return true;
    }
    return false;
}

/* The last line up to `site`, in its function, that both have run; or RTK_NO_SITE. */
static size_t last_shared_line(const rtk_mirror *mirror, size_t site, const rtk_take *a,
                               const rtk_take *b) {
    for (size_t i = 0; i < mirror->functions.count; i++) {
        const rtk_indexes *lines = &mirror->functions.items[i].lines;
        size_t found = RTK_NO_SITE;
        for (const size_t *line = lines->items; line < lines->items + lines->count; line++) {
            found = has_run(a, *line) && has_run(b, *line) ? *line : found;
            if (*line == site && found)
                return found;
        }
    }
    return RTK_NO_SITE;
}

/* The lines that run in the frame which is under way at that time. */
static const rtk_take *cover_frame(rtk_study *study, const rtk_cadence *cadence,
                                   const rtk_take *sample, double time) {
    size_t before = 0;
    while (before + 1 < rtk_take_last(sample) && sample->times.items[before + 1] < time)
        before++;
    return RTK_PLAY(
        study,
        .legs = {{.seed = 1, .due_input = true, .cadence = cadence, .frames = before},
                 {.covered = true, .cadence = cadence, .frames = 1, .detail = RTK_SEE_FOLLOWED}});
}

static void move_blame(rtk_case *one, size_t site, rtk_fault fault, rtk_form form) {
    one->caller = one->site;
    one->site = site;
    one->fault = fault;
    one->form = form;
    one->finding.cause.evidence[0] = '\0';
}

static void blame_guard(rtk_sample_plan plan, rtk_case *one, const rtk_write *write,
                        rtk_parting gap) {
    rtk_study *study = plan.study;
    const rtk_cadence *const sides[] = {rtk_reference(study), plan.cadence};
    const rtk_take *takes[2];
    rtk_play_both(plan, takes);
    double frame = rtk_slower_frame(study, plan.cadence), time = INFINITY;
    int side = 0;
    for (int i = 0; i < 2; i++) {
        const rtk_write *lone = rtk_first_lone_write(takes[i], takes[!i], write, frame);
        if (lone && takes[i]->times.items[lone->row] < time)
            time = takes[i]->times.items[lone->row], side = i;
    }
    /* What comes after the gap has opened may be its doing. */
    if (time > gap.from + 2 * rtk_window_at(gap.from, frame))
        return;
    const rtk_take *with = cover_frame(study, sides[side], takes[side], time);
    const rtk_take *without = cover_frame(study, sides[!side], takes[!side], time);
    size_t guard = last_shared_line(&study->trunk.mirror, write->site, with, without);
    guard = guard ? guard : last_shared_line(&study->trunk.mirror, write->caller, with, without);
    if (!guard || guard == write->site || !has_run(with, write->site))
        return;
    move_blame(one, guard, RTK_MISTIMED_EVENT, RTK_FORM_GUARD);
    rtk_case_explain(one, "After %.2g s from one state, it leads to line %d %s, and not %s.", time,
                     rtk_line_of(study, write->site).number, sides[side]->name, sides[!side]->name);
}

/* Of the field's own object, or of one that is in no list. */
static bool may_be_input(const rtk_study *study, size_t field, size_t input) {
    const char *path = rtk_study_field(study, field)->path, *dot = strrchr(path, '.');
    const rtk_known_field *known = rtk_study_field(study, input);
    return !rtk_is_drawn(known) && rtk_exists(study, input) &&
           (!strchr(known->path, '[') ||
            (dot && strncmp(path, known->path, (size_t)(dot - path)) == 0));
}

static bool blame_speed(rtk_study *study, rtk_case *one, const rtk_followed *read,
                        const rtk_take *const takes[2], rtk_parting gap) {
    rtk_culprit culprit;
    for (size_t i = 1; i < read->count; i++) {
        if (!rtk_judge_speed(takes, read->items[i], gap, &culprit))
            continue;
        rtk_case_add_reach(study, one, read->items[i]);
        move_blame(one, culprit.write->site, culprit.fault, culprit.form);
        rtk_case_explain(one, "%s", culprit.evidence);
        return true;
    }
    return false;
}

static bool blame_input(rtk_sample_plan plan, rtk_case *one, size_t site, rtk_parting gap,
                        const rtk_take *first_look) {
    rtk_study *study = plan.study;
    rtk_followed read = {{one->field}, 1};
    RTK_EACH_FIELD(field, first_look) {
        if (may_be_input(study, one->field, field) && rtk_line_names_field(study, site, field))
            rtk_followed_add(&read, field);
    }
    if (read.count == 1)
        return false;
    const rtk_take *takes[2];
    plan.followed = &read;
    rtk_play_both(plan, takes);
    if (blame_speed(study, one, &read, takes, gap))
        return true;
    const rtk_write *event = one->site == site ? rtk_event_before_parting(takes, one->field) : NULL;
    if (!event || event->site == RTK_NO_SITE)
        return false;
    rtk_case_add_reach(study, one, event->field);
    move_blame(one, event->site, RTK_MISTIMED_EVENT, RTK_FORM_STEP);
    rtk_case_explain(one, "Line %d does the same at both rates, until this one changes %s sooner.",
                     rtk_line_of(study, one->caller).number,
                     rtk_study_field(study, event->field)->path);
    return true;
}

void rtk_blame_event(rtk_sample_plan traced, rtk_case *one, const rtk_write *write, rtk_parting gap,
                     const rtk_take *first_look) {
    if (write->site != RTK_NO_SITE && rtk_study_can(traced.study, RTK_CAN_BRANCH | RTK_CAN_COVER) &&
        !blame_input(traced, one, write->site, gap, first_look) && one->site == write->site)
        blame_guard(traced, one, write, gap);
}
