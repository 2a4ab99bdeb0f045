/* Gaps in the picture that no variable accounts for. State that no walk reaches shows only here. */
#include "replay/diagnose/judge/picture.h"
#include "replay/diagnose/study/gaps.h"
#include "sim/base/hash.h"

#include <stdlib.h>

enum { TRIES_OF_A_PART = 1, MOST_HELD = 256 };

static bool is_visible(const rtk_study *study, size_t field, rtk_parting gap) {
    const rtk_known_field *known = rtk_study_field(study, field);
    double size = gap.size * (gap.lasting ? RTK_LASTING_SECONDS : 1);
    return known->part <= RTK_CALL_TEXT ||
           rtk_pixels_between(known, rtk_number_value(0), rtk_number_value(size)) >=
               RTK_VISIBLE_PIXELS;
}

static bool goes_with_frames(const rtk_study *study, const rtk_cadence *cadence, rtk_parting gap) {
    return (gap.measure == RTK_PACE || gap.measure == RTK_RHYTHM) &&
           rtk_is_near(1 + gap.share, cadence->rate / rtk_reference(study)->rate, RTK_ERROR_SHARE);
}

typedef struct drawing_question {
    rtk_study *study;
    const rtk_leftovers *left;
    rtk_sample_plan plan;
} drawing_question;

/* In the first look in which the line draws at all. */
static size_t first_calls(const drawing_question *q, size_t site) {
    size_t calls = 0;
    for (size_t row = 1; !calls && row < q->left->first_look->times.count; row++)
        calls = rtk_count_calls(&q->study->catalog, q->left->first_look, site, row);
    return calls;
}

/* The nth call of a line is one thing only while none before it goes, and things that are yet to be
 * made have variables that a later moment will follow. */
static bool may_accuse(const drawing_question *q, const rtk_suspect_field *one, rtk_parting gap) {
    size_t site = rtk_study_field(q->study, one->field)->site;
    size_t calls = rtk_count_calls(&q->study->catalog, q->left->first_look, site, 1);
    bool is_unexplained = !q->left->tainted && !q->left->roots_differ &&
                          (!q->left->variables_differ || q->left->followers.count);
    if (gap.measure == RTK_RHYTHM || gap.gradual)
        return calls > 0 &&
               ((is_unexplained && calls == 1) ||
                (goes_with_frames(q->study, one->cadence, gap) && (gap.gradual || calls == 1)));
    return !q->left->variables_differ && first_calls(q, site) <= 1;
}

static rtk_parting find_gap(const drawing_question *q, const rtk_suspect_field *one) {
    rtk_watched watched = {one->field, 0};
    for (rtk_measure measure = 0; measure < RTK_MEASURES; measure++) {
        rtk_parting gap = rtk_measure_sample(q->study, &q->plan, one->cadence, watched, measure);
        double least;
        if (fabs(gap.share) >= RTK_ERROR_SHARE && is_visible(q->study, one->field, gap) &&
            may_accuse(q, one, gap) && !rtk_is_meter(q->study, one->field, true) &&
            rtk_standing_gap(q->study, &q->plan, one->cadence, watched, measure, &least).share &&
            least >= RTK_ERROR_SHARE &&
            rtk_gap_holds(q->study, &q->plan, one->cadence, watched, gap))
            return gap;
    }
    return (rtk_parting){0};
}

static void file_gap(const drawing_question *q, const rtk_suspect_field *one, rtk_parting gap) {
    rtk_study *study = q->study;
    rtk_case opened;
    if (!rtk_blame_follower(study, q->left, one->cadence, false, &opened)) {
        rtk_culprit culprit;
        bool per_frame = goes_with_frames(study, one->cadence, gap);
        rtk_convict(&culprit, per_frame ? RTK_PER_FRAME_STEP : RTK_UNKNOWN_FAULT, RTK_FORM_STEP,
                    &(rtk_write){.site = rtk_study_field(study, one->field)->site},
                    "No variable that retick can read accounts for it, so this is the line that "
                    "draws it.");
        culprit.proven = false;
        opened = rtk_case_for(study, one->field, &culprit);
    }
    size_t blamed = opened.field;
    rtk_case_add_reach(study, &opened, one->field);
    opened.field = one->field;
    rtk_weigh_everywhere(study, &opened, &q->plan, one->cadence, (rtk_watched){one->field, 0}, gap);
    opened.field = blamed;
    opened.may_be_symptom = !gap.gradual && !goes_with_frames(study, one->cadence, gap);
    opened.finding.evidence.pixels = fmax(gap.size, RTK_VISIBLE_PIXELS);
    rtk_case_file(study, &opened);
}

/* Every field of a faulty family is held still, so that what is left is not its doing. */
static size_t list_held(const drawing_question *q, rtk_nudge held[MOST_HELD]) {
    const rtk_study *study = q->study;
    size_t count = 0;
    for (size_t i = 0; i < q->left->first_look->fields.count && count < MOST_HELD; i++) {
        size_t field = q->left->first_look->fields.items[i];
        bool has_gap = false;
        for (size_t n = 0; n < q->left->faulty.count; n++)
            has_gap |= rtk_study_field(study, field)->family ==
                       rtk_study_field(study, q->left->faulty.items[n])->family;
        if (has_gap && rtk_value_now(study, field).kind != RTK_ABSENT)
            held[count++] = (rtk_nudge){field, rtk_value_now(study, field)};
    }
    return count;
}

/* Looking at every picture is dear. While variables differ too, it is worth that for what seems to
 * count frames, and once for what has no speed to tell by. */
static bool is_worth_a_look(rtk_study *study, const rtk_suspect_field *one,
                            const rtk_leftovers *left, bool is_paid_for) {
    if (!left->variables_differ || (left->followers.count && !left->tainted && !left->roots_differ))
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
    drawing_question q = {study, left, {.held = held}};
    q.plan.held_count = list_held(&q, held);
    const rtk_cadence *cadence = NULL;
    for (size_t i = 0; i < suspects->count; i++) {
        const rtk_suspect_field *one = &suspects->items[i];
        bool is_there = rtk_take_value(left->first_look, one->field, 1).kind != RTK_ABSENT;
        if ((cadence && one->cadence != cadence) || (!is_there && left->variables_differ) ||
            rtk_case_reaching(study, one->field) ||
            !is_worth_a_look(study, one, left, cadence != NULL) ||
            !rtk_may_try(study, RTK_TRY_DRAWING, rtk_study_field(study, one->field)->family,
                         TRIES_OF_A_PART))
            continue;
        if (!cadence && !rtk_may_examine(study, 1))
            return;
        cadence = one->cadence;
        rtk_parting gap = find_gap(&q, one);
        if (gap.share)
            file_gap(&q, one, gap);
    }
}

static bool site_differs(rtk_study *study, const rtk_cadence *cadence, size_t call) {
    const rtk_sample_plan plan = {0};
    for (int cover = 1; cover <= RTK_COVERS; cover++) {
        for (rtk_measure measure = RTK_PACE; measure <= RTK_COURSE; measure++) {
            double least;
            rtk_parting gap = rtk_standing_gap(study, &plan, cadence, (rtk_watched){call, cover},
                                               measure, &least);
            if (gap.share && least >= RTK_ERROR_SHARE && gap.size >= RTK_VISIBLE_PIXELS)
                return true;
        }
    }
    return false;
}

bool rtk_cover_differs(rtk_study *study, const rtk_case *one) {
    if (!study->drew || one->finding.evidence.run >= study->cadences.count)
        return true;
    const rtk_cadence *cadence = &study->cadences.items[one->finding.evidence.run];
    const rtk_take *take = rtk_play_sample(study, &(rtk_sample_plan){0}, rtk_reference(study));
    rtk_map tried = {0};
    bool differs = false;
    for (size_t i = 0; i < take->fields.count && !differs; i++) {
        size_t field = take->fields.items[i], known = tried.count;
        const rtk_known_field *drawn = rtk_study_field(study, field);
        if (!rtk_is_drawn(drawn) || !rtk_case_reaches(one, rtk_family(study, field)))
            continue;
        double least;
        if (drawn->part >= RTK_CALL_NUMBER)
            differs = rtk_standing_gap(study, &(rtk_sample_plan){0}, cadence,
                                       (rtk_watched){field, 0}, RTK_COURSE, &least)
                          .share != 0;
        else if (rtk_study_check(study, rtk_map_put(&tried, drawn->site, 0)) && tried.count > known)
            differs = site_differs(study, cadence, field);
    }
    rtk_map_free(&tried);
    return differs;
}
