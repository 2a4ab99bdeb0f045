/* Gaps in the picture that no variable accounts for. State that no walk reaches shows only here. */
#include "replay/diagnose/judge/picture.h"
#include "replay/diagnose/study/gaps.h"

enum { TRIES_OF_A_PART = 1, MOST_HELD = 256 };

static bool is_visible(const rtk_study *study, size_t field, rtk_parting gap) {
    const rtk_known_field *known = rtk_study_field(study, field);
    double size = gap.size * (gap.lasting ? RTK_LASTING_SECONDS : 1);
    return known->part <= RTK_CALL_TEXT ||
           rtk_pixels_between(known, rtk_number_value(0), rtk_number_value(size)) >=
               RTK_VISIBLE_PIXELS;
}

static bool goes_with_frames(rtk_sample_plan plan, rtk_parting gap) {
    return (gap.measure == RTK_PACE || gap.measure == RTK_RHYTHM) &&
           rtk_is_near(1 + gap.share, plan.cadence->rate / rtk_reference(plan.study)->rate,
                       RTK_ERROR_SHARE);
}

/* In the first look in which the line draws at all. */
static size_t first_calls(const rtk_catalog *catalog, const rtk_take *take, size_t site) {
    size_t calls = 0;
    for (size_t row = 1; !calls && row < take->times.count; row++)
        calls = rtk_count_calls(catalog, take, site, row);
    return calls;
}

/* No variable differs, or only followers do, with no known fault at work. */
static bool is_unexplained(const rtk_leftovers *left) {
    return !left->tainted && !left->roots_differ &&
           (!left->variables_differ || left->followers.count);
}

/* A line with several calls is accused only of following the frames, since its nth call is one
 * thing only while none before it goes. What is yet to be made is left to a later moment. */
static bool may_accuse(rtk_sample_plan plan, const rtk_leftovers *left, rtk_parting gap) {
    size_t site = rtk_study_field(plan.study, plan.field)->site;
    size_t calls = rtk_count_calls(&plan.study->catalog, left->first_look, site, 1);
    if (gap.measure == RTK_RHYTHM || gap.gradual)
        return calls > 0 && ((is_unexplained(left) && calls == 1) ||
                             (goes_with_frames(plan, gap) && (gap.gradual || calls == 1)));
    return !left->variables_differ &&
           first_calls(&plan.study->catalog, left->first_look, site) <= 1;
}

static rtk_parting find_gap(rtk_sample_plan plan, const rtk_leftovers *left) {
    for (rtk_measure measure = 0; measure < RTK_MEASURES; measure++) {
        rtk_parting gap = rtk_measure_sample(plan, measure);
        if (fabs(gap.share) >= RTK_ERROR_SHARE && is_visible(plan.study, plan.field, gap) &&
            may_accuse(plan, left, gap) && !rtk_is_meter(plan.study, plan.field, true) &&
            rtk_standing_gap(plan, measure).least >= RTK_ERROR_SHARE && rtk_gap_holds(plan, gap))
            return gap;
    }
    return (rtk_parting){0};
}

static void file_gap(rtk_sample_plan plan, const rtk_leftovers *left, rtk_parting gap) {
    rtk_study *study = plan.study;
    bool per_frame = goes_with_frames(plan, gap);
    rtk_case opened;
    if (!rtk_blame_follower(study, left, plan.cadence, false, &opened)) {
        rtk_culprit culprit = {per_frame ? RTK_PER_FRAME_STEP : RTK_UNKNOWN_FAULT,
                               .write =
                                   &(rtk_write){.site = rtk_study_field(study, plan.field)->site}};
        opened = rtk_case_for(study, plan.field, &culprit);
        rtk_case_explain(
            &opened,
            "No variable that retick can read accounts for it, so this is the line that draws it.");
    }
    size_t blamed = opened.field;
    rtk_case_add_reach(study, &opened, plan.field);
    opened.field = plan.field;
    rtk_weigh_everywhere(plan, &opened, gap);
    opened.field = blamed;
    opened.may_be_symptom = !gap.gradual && !per_frame;
    opened.finding.evidence.pixels = fmax(gap.size, RTK_VISIBLE_PIXELS);
    rtk_case_file(study, &opened);
}

/* Every field of a faulty family is held still, so that what is left is not its doing. */
static size_t list_held(const rtk_study *study, const rtk_leftovers *left,
                        rtk_nudge held[MOST_HELD]) {
    size_t count = 0;
    RTK_EACH_FIELD(field, left->first_look) {
        bool has_gap = false;
        for (size_t n = 0; n < left->faulty.count; n++)
            has_gap |= rtk_study_field(study, field)->family ==
                       rtk_study_field(study, left->faulty.items[n])->family;
        if (has_gap && count < MOST_HELD && rtk_exists(study, field))
            held[count++] = (rtk_nudge){field, rtk_value_now(study, field)};
    }
    return count;
}

/* Pictures are slow to play. So while variables may explain a gap, a part is looked at only if its
 * speed goes with the rate; and once for all the parts that have no speed. */
static bool is_worth_a_look(rtk_study *study, const rtk_suspect_field *one,
                            const rtk_leftovers *left, bool is_paid_for) {
    if (!left->variables_differ || is_unexplained(left))
        return true;
    if (isnan(one->speed))
        return is_paid_for || rtk_may_try(study, RTK_TRY_DRAWING, 0, 1);
    return rtk_is_near(one->speed, one->cadence->rate / rtk_reference(study)->rate,
                       RTK_RATIO_SLACK);
}

void rtk_examine_drawing(rtk_study *study, const rtk_suspect_fields *suspects,
                         const rtk_leftovers *left) {
    if (!suspects->count || left->has_newborn)
        return;
    rtk_nudge held[MOST_HELD];
    rtk_sample_plan plan = {study, .nudges = {held, list_held(study, left, held), .held = true}};
    for (size_t i = 0; i < suspects->count; i++) {
        const rtk_suspect_field *one = &suspects->items[i];
        bool is_there = rtk_take_value(left->first_look, one->field, 1).kind != RTK_ABSENT;
        if ((plan.cadence && one->cadence != plan.cadence) ||
            (!is_there && left->variables_differ) || rtk_case_reaching(study, one->field) ||
            !is_worth_a_look(study, one, left, plan.cadence != NULL) ||
            !rtk_may_try(study, RTK_TRY_DRAWING, rtk_study_field(study, one->field)->family,
                         TRIES_OF_A_PART))
            continue;
        if (!plan.cadence && !rtk_may_examine(study, 1))
            return;
        plan.cadence = one->cadence, plan.field = one->field;
        rtk_parting gap = find_gap(plan, left);
        if (gap.share)
            file_gap(plan, left, gap);
    }
}

static bool site_differs(rtk_sample_plan plan) {
    for (plan.cover = 1; plan.cover <= RTK_COVERS; plan.cover++) {
        for (rtk_measure measure = RTK_PACE; measure <= RTK_COURSE; measure++) {
            rtk_parting gap = rtk_standing_gap(plan, measure);
            if (gap.least >= RTK_ERROR_SHARE && gap.size >= RTK_VISIBLE_PIXELS)
                return true;
        }
    }
    return false;
}

bool rtk_cover_differs(rtk_study *study, const rtk_case *one) {
    rtk_sample_plan plan = {study, .cadence = rtk_case_cadence(study, one)};
    if (!study->drew || !plan.cadence)
        return true;
    const rtk_take *take = rtk_play_sample(plan, rtk_reference(study));
    rtk_map tried = {0};
    bool differs = false;
    for (size_t i = 0; i < take->fields.count && !differs; i++) {
        plan.field = take->fields.items[i];
        const rtk_known_field *drawn = rtk_study_field(study, plan.field);
        if (!rtk_is_drawn(drawn) || !rtk_case_reaches(one, rtk_family(study, plan.field)))
            continue;
        if (drawn->part >= RTK_CALL_NUMBER)
            differs = rtk_standing_gap(plan, RTK_COURSE).share != 0;
        else if (rtk_map_get(&tried, drawn->site) == RTK_NOT_FOUND)
            differs =
                rtk_study_check(study, rtk_map_put(&tried, drawn->site, 0)) && site_differs(plan);
    }
    rtk_map_free(&tried);
    return differs;
}
