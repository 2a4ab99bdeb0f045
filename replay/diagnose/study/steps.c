/* Does a step follow the frame's length? Short frames magnify any fault in a step, and leave no
 * time for two branches to part over anything else. So a line that runs only briefly is caught. */
#include "replay/diagnose/study/gaps.h"
#include "sim/base/hash.h"

/* Whole milliseconds, since many games have no finer clock. */
static const rtk_time lengths[RTK_LENGTHS] = {RTK_MILLISECOND, 2 * RTK_MILLISECOND,
                                              4 * RTK_MILLISECOND};
enum { LONGEST = RTK_LENGTHS - 1 };

/* The first frame of each length in a glance may still use the length before it. */
enum { GLANCE_FRAMES = 3, SHORT_ROW = GLANCE_FRAMES, LONG_ROW = 2 * GLANCE_FRAMES };
enum { REAL_FRAMES = 8, LATE_FRAMES = 48 };
enum { FIELDS_OF_A_FAMILY = 4, TRIES_OF_A_FIELD = 6, TRIES_OF_A_LINE = 2 };

typedef struct steps {
    double shorter, longer; /* The smaller of two in short frames, and the larger in longer ones. */
} steps;

static steps steps_in_glance(const rtk_take *take, size_t field) {
    double a = rtk_step_at(take, field, SHORT_ROW - 1), b = rtk_step_at(take, field, SHORT_ROW);
    double c = rtk_step_at(take, field, LONG_ROW - 1), d = rtk_step_at(take, field, LONG_ROW);
    bool takes_first = c * d < 0 ? c * a > 0 : fabs(c) >= fabs(d); /* A bounce is passed over. */
    return (steps){fabs(a) < fabs(b) ? a : b, takes_first ? c : d};
}

/* Its value changes with the frame's length, and is otherwise still or in proportion to that. It
 * must come back with the first length, since a tick may move it just as the length changes. */
static bool restates_frame(const rtk_take *take, size_t field, steps step) {
    double first = rtk_take_number(take, field, SHORT_ROW),
           second = rtk_take_number(take, field, LONG_ROW);
    double drift = (fabs(step.shorter) + fabs(step.longer)) / fabs(second - first);
    if (!(fabs(rtk_take_number(take, field, LONG_ROW + 1) - first) <
          RTK_RATIO_SLACK * fabs(second - first)))
        return false;
    return drift < RTK_DUST ||
           (drift < RTK_DEPENDS_SHARE && rtk_is_near(second / first, 4, RTK_RATIO_SLACK));
}

static void note_traits(rtk_study *study, const rtk_take *take, size_t field, steps step) {
    double speed = step.shorter / rtk_seconds(lengths[0]);
    if (rtk_is_time_unit(speed) &&
        rtk_is_near(rtk_step_at(take, field, SHORT_ROW - 1), rtk_step_at(take, field, SHORT_ROW),
                    RTK_EXACT_SLACK) &&
        rtk_is_near(step.longer / step.shorter, 4, RTK_RATIO_SLACK)) {
        rtk_give_trait(study, field, RTK_KEEPS_TIME);
        rtk_followed_add(&study->timers, field);
        if (speed > 0)
            rtk_leave_out(study, field, "it runs with the clock");
    } else if (restates_frame(take, field, step)) {
        double value = rtk_take_number(take, field, SHORT_ROW) / rtk_seconds(lengths[0]);
        rtk_give_trait(study, field, RTK_RESTATES);
        rtk_leave_out(study, field,
                      rtk_is_time_unit(value) ? "the frame's length"
                                              : "a restatement of the frame");
    } else if (step.shorter && rtk_is_near(step.longer / step.shorter, 4, RTK_RATIO_SLACK)) {
        study->result->timed_families +=
            rtk_may_try(study, RTK_TRY_FIELD, rtk_family(study, field), 1);
    }
}

/* One family may have several lines, for its several classes, states and directions. So a few of
 * its fields are traced, and again when new code has run, or a named pacing has a hitch ahead. */
static void consider(rtk_study *study, rtk_followed *suspects, rtk_followed *spare, size_t field,
                     bool rises) {
    uint64_t family = rtk_hash_pair(rtk_family(study, field), rises);
    uint64_t own = rtk_hash_pair(field, rises);
    for (size_t i = 0; i < study->cadences.count; i++) {
        const rtk_cadence *cadence = &study->cadences.items[i];
        uint64_t period =
            cadence->hitch && cadence->convicts ? 1 + (uint64_t)(study->trunk.now / RTK_SECOND) : 0;
        family += period, own += period;
    }
    if (!rtk_exists(study, field) || suspects->count == RTK_MOST_FOLLOWED ||
        rtk_is_meter(study, field, false) ||
        rtk_tries(study, RTK_TRY_FIELD, rtk_since_new_code(study, own)))
        return;
    if (!rtk_may_try(study, RTK_TRY_FIELD, rtk_since_new_code(study, family), FIELDS_OF_A_FAMILY))
        rtk_followed_add(spare, field);
    else if (rtk_may_try(study, RTK_TRY_FIELD, own, TRIES_OF_A_FIELD) &&
             rtk_may_try(study, RTK_TRY_FIELD, rtk_since_new_code(study, own), 1))
        rtk_followed_add(suspects, field);
}

/* The size of the list that a field has just been born into; or RTK_NOT_FOUND. */
static size_t list_of_newborn(rtk_study *study, const rtk_take *take, size_t field) {
    const char *path = rtk_study_field(study, field)->path, *index = strrchr(path, '[');
    if (!index || rtk_take_value(take, field, SHORT_ROW - 1).kind != RTK_ABSENT ||
        rtk_take_value(take, field, SHORT_ROW).kind == RTK_ABSENT)
        return RTK_NOT_FOUND;
    rtk_clause size = rtk_clause_of("%.*s.length", (int)(index - path), path);
    return rtk_catalog_variable(&study->catalog, (rtk_words){size.text, strlen(size.text)});
}

/* A motion whose steps still grow cannot be judged yet, so it is looked at again later. */
static bool is_setting_off(rtk_study *study, const rtk_take *take, size_t field, steps step) {
    return step.shorter &&
           rtk_step_at(take, field, SHORT_ROW) / step.shorter > 1 + RTK_RATIO_SLACK &&
           rtk_may_try(study, RTK_TRY_START, rtk_family(study, field), TRIES_OF_A_LINE);
}

static void find_suspects(rtk_study *study, const rtk_take *take, rtk_followed *suspects) {
    rtk_followed spare = {0};
    study->timers.count = 0;
    study->look_again = false;
    for (size_t i = 0; i < take->fields.count && take->ending == RTK_PLAYED; i++) {
        size_t field = take->fields.items[i], list = list_of_newborn(study, take, field);
        steps step = steps_in_glance(take, field);
        note_traits(study, take, field, step);
        study->look_again |= list == RTK_NOT_FOUND && is_setting_off(study, take, field, step);
        if (list != RTK_NOT_FOUND)
            consider(study, suspects, &spare, list, true);
        else if (step.shorter && rtk_steps_look_wrong(step.shorter, step.longer))
            consider(study, suspects, &spare, field, step.shorter > 0);
    }
    /* Where a branch is to be traced anyway, more of each family go along. */
    for (size_t i = 0;
         suspects->count && suspects->count < RTK_MOST_FOLLOWED / 2 && i < spare.count; i++)
        rtk_followed_add(suspects, spare.items[i]);
}

/* Fields whose steps look wrong, traced in short frames. */
typedef struct tracing {
    rtk_study *study;
    rtk_followed suspects;
    rtk_series series;
} tracing;

static void trace_short(tracing *t, int length) {
    rtk_leg leg = {.traced = true, .length = lengths[length], .frames = RTK_SERIES_FRAMES};
    t->series.takes[length] = rtk_follow(t->study, &t->suspects, leg);
}

/* `beside` gives the span, if it has a hitch. */
static const rtk_take *trace_real(const tracing *t, const rtk_cadence *cadence,
                                  const rtk_cadence *beside) {
    rtk_leg leg = {.traced = true, .cadence = cadence, .frames = REAL_FRAMES};
    leg.span = beside->hitch ? beside->span : 0;
    return rtk_follow(t->study, &t->suspects, leg);
}

static uint64_t line_key(const rtk_study *study, const rtk_write *write) {
    return rtk_hash_pair(rtk_hash_pair(write->site, write->caller),
                         rtk_family(study, write->field));
}

static bool is_open(const rtk_study *study, const rtk_write *write) {
    const rtk_case *known = rtk_case_about(study, write->field);
    if (write->site == RTK_NO_SITE && known && known->finding.severity == RTK_ERROR &&
        !study->cadences.named)
        return false;
    return !rtk_line_is_settled(study, write->site) &&
           (rtk_tries(study, RTK_TRY_LINE, line_key(study, write)) < TRIES_OF_A_LINE ||
            (study->cadences.named && rtk_case_at(study, write->site)));
}

static double late_step(rtk_study *study, size_t field, rtk_time length) {
    rtk_leg leg = {.length = length, .frames = LATE_FRAMES};
    return rtk_step_at(rtk_follow(study, &(rtk_followed){{field}, 1}, leg), field, LATE_FRAMES);
}

/* An engine may smooth its dt over many frames, so a step may follow the frame only in the end. */
static bool follows_smoothed_time(rtk_study *study, const rtk_series *series, size_t field) {
    double first = rtk_step_at(series->takes[0], field, 2);
    double last = rtk_step_at(series->takes[0], field, RTK_SERIES_FRAMES);
    if (!(fabs(last) < fabs(first)) ||
        last == rtk_step_at(series->takes[LONGEST], field, RTK_SERIES_FRAMES))
        return false;
    double shortest = late_step(study, field, lengths[0]);
    return fabs(shortest) < fabs(first) / 4 &&
           rtk_is_near(late_step(study, field, lengths[LONGEST]) / shortest, 4, RTK_RATIO_SLACK);
}

/* With no nudges, a field that moves just as one that comes before it is taken for a copy. */
static bool copies_another(const rtk_followed *followed, const rtk_take *take, size_t field) {
    for (size_t i = 0; followed->items[i] != field; i++) {
        if (rtk_is_near(rtk_step_at(take, followed->items[i], 2), rtk_step_at(take, field, 2),
                        RTK_FLOAT_SLACK))
            return true;
    }
    return false;
}

/* With no nudges, what jumps about while the dice roll cannot be told from what is rolled anew. */
static bool may_be_rolled(const rtk_take *take, size_t field) {
    return take->rolls >= RTK_SERIES_FRAMES &&
           !rtk_is_near(rtk_step_at(take, field, 3), rtk_step_at(take, field, 2), RTK_RATIO_SLACK);
}

static bool is_weighed(const rtk_study *study, const rtk_cadence *cadence) {
    return cadence->differs &&
           (cadence->hitch
                ? cadence->convicts
                : !rtk_is_near(cadence->rate, rtk_reference(study)->rate, RTK_WARNING_SHARE));
}

/* Returns what the case's evidence rests on. */
static rtk_parting weigh(const tracing *t, rtk_case *one, const rtk_write *write) {
    rtk_study *study = t->study;
    rtk_parting worst = {0};
    for (size_t i = 1; i < study->cadences.count; i++) {
        const rtk_cadence *cadence = &study->cadences.items[i];
        if (!is_weighed(study, cadence))
            continue;
        const rtk_take *const takes[] = {trace_real(t, rtk_reference(study), cadence),
                                         trace_real(t, cadence, cadence)};
        rtk_parting gap = rtk_part_in_effect(takes, write);
        rtk_severity before = one->finding.severity;
        rtk_case_weigh_parting(study, one, cadence, gap);
        worst = one->finding.severity > before ? gap : worst;
    }
    return worst;
}

/* A step that is rounded away from 0 is a constant in short frames. */
static void tell_rounding(const tracing *t, rtk_culprit *culprit) {
    rtk_study *study = t->study;
    const rtk_cadence *other = &study->cadences.items[1];
    if (!is_weighed(study, other) || other->hitch || culprit->fault != RTK_PER_FRAME_STEP ||
        !(fabs(rtk_write_change(culprit->write)) <= 1))
        return;
    const rtk_take *const takes[] = {trace_real(t, rtk_reference(study), other),
                                     trace_real(t, other, other)};
    rtk_culprit rounding;
    if (rtk_judge_rounding(takes, culprit->write->field, &rounding) &&
        rounding.write->site == culprit->write->site)
        *culprit = rounding;
}

/* A run of writes that ends after as many frames at any rate, whatever the field holds, has the
 * same sum at any rate. A chain of collisions is one. */
static bool is_chain(rtk_study *study, const rtk_cadence *cadence, const rtk_write *write) {
    rtk_nudge held = {write->field, write->after};
    rtk_leg leg = {.traced = true, .nudges = {&held, 1, .held = true}, .frames = LATE_FRAMES};
    double frames[2];
    for (int side = 0; side < 2; side++) {
        leg.cadence = side ? cadence : rtk_reference(study);
        const rtk_take *take = rtk_follow(study, &(rtk_followed){{write->field}, 1}, leg);
        frames[side] = (double)rtk_last_row_of(take, write);
    }
    return frames[0] < LATE_FRAMES && rtk_is_near(frames[1], frames[0], RTK_CONSTANT_SHARE);
}

/* A step that is one constant in short frames and real ones comes from no variable of the frame. */
static bool is_constant(const tracing *t, const rtk_write *write) {
    rtk_study *study = t->study;
    const rtk_cadence *other = &study->cadences.items[1];
    double shortest = rtk_line_step(t->series.takes[0], write, 2);
    double longest = rtk_line_step(t->series.takes[LONGEST], write, 2);
    if (!rtk_is_near(longest, shortest, RTK_FLOAT_SLACK))
        return rtk_is_near(longest, shortest, RTK_DEPENDS_SHARE);
    for (size_t i = 1; i < study->cadences.count; i++) {
        if (is_weighed(study, &study->cadences.items[i]) &&
            study->cadences.items[i].rate < other->rate)
            other = &study->cadences.items[i];
    }
    const rtk_cadence *slower =
        other->rate < rtk_reference(study)->rate ? other : rtk_reference(study);
    double real = rtk_line_step(trace_real(t, slower, other), write, 2);
    return fabs(real) <= fabs(shortest) * (1 + RTK_EXACT_SLACK);
}

/* A step that is only in part a constant is an error only if the field's own path has a gap,
 * since that part may be a correction, as when bodies are pushed apart. */
static bool is_borne_out(const tracing *t, const rtk_cadence *cadence, const rtk_write *write) {
    if (rtk_is_near(rtk_line_step(t->series.takes[LONGEST], write, 2),
                    rtk_line_step(t->series.takes[0], write, 2), RTK_RATIO_SLACK))
        return true;
    rtk_sample_plan plan = {t->study, cadence, write->field,
                            .followed = &(rtk_followed){{write->field}, 1}};
    for (rtk_measure measure = 0; measure < RTK_MEASURES; measure++) {
        if (rtk_standing_gap(plan, measure).share)
            return true;
    }
    return false;
}

static void try_line(const tracing *t, rtk_culprit culprit, double kept) {
    rtk_study *study = t->study;
    const rtk_write *write = culprit.write;
    const rtk_take *shortest = t->series.takes[0];
    size_t field = write->field;
    bool nudges = rtk_study_can(study, RTK_CAN_NUDGE), is_size = rtk_is_size(study, field);
    if ((!nudges && copies_another(&t->suspects, shortest, field)) || !rtk_is_kept(kept) ||
        (!rtk_fades(kept) && follows_smoothed_time(study, &t->series, field)))
        return;
    if (rtk_fades(kept) && !is_size && write->after.kind == RTK_NUMBER)
        culprit.form = RTK_FORM_SHARE;
    if (!nudges && may_be_rolled(shortest, field))
        culprit.fault = RTK_RANDOM_PER_FRAME;
    else if (!is_size && !rtk_fades(kept))
        tell_rounding(t, &culprit);

    bool is_plain = culprit.fault == RTK_PER_FRAME_STEP && is_constant(t, write);
    rtk_case one =
        rtk_open_case(study, culprit, &t->suspects, 1, is_plain ? RTK_WALK_CALLERS : RTK_WALK_ALL);
    rtk_case *known = rtk_line_is_settled(study, one.site) ? rtk_case_at(study, one.site) : NULL;
    rtk_parting gap = known ? (rtk_parting){0} : weigh(t, &one, write);
    if (known)
        rtk_case_add_reach(study, known, field);
    if (one.finding.severity) {
        rtk_value value = is_size ? rtk_number_value(floor(rtk_value_now(study, field).number / 2))
                                  : write->after;
        rtk_visibility sight = rtk_hold_field(study, &one, value, gap, false);
        rtk_judge_sighting(study, &one, sight);
        const rtk_cadence *cadence = rtk_case_cadence(study, &one);
        if (sight == RTK_SEEN && !is_size && cadence)
            one.only_warns |= (one.stays_put && is_chain(study, cadence, write)) ||
                              (one.fault == RTK_PER_FRAME_STEP && !is_borne_out(t, cadence, write));
    }
    if (is_size && one.finding.severity && !one.only_warns && !rtk_cover_differs(study, &one))
        one.finding.severity = RTK_HARMLESS;
    rtk_case_file(study, &one);
}

/* One field stands for each line, caller and family. */
static void try_lines(const tracing *t) {
    rtk_study *study = t->study;
    rtk_culprit culprits[RTK_MOST_FOLLOWED + RTK_MOST_CULPRITS];
    size_t count = 0;
    for (size_t i = 0; i < t->suspects.count && count < RTK_MOST_FOLLOWED; i++) {
        size_t field = t->suspects.items[i];
        size_t end =
            count + rtk_judge_steps(&t->series, field, rtk_is_size(study, field), culprits + count);
        for (size_t n = count; n < end; n++) {
            bool is_new = is_open(study, culprits[n].write);
            for (size_t earlier = 0; earlier < count; earlier++)
                is_new &=
                    line_key(study, culprits[earlier].write) != line_key(study, culprits[n].write);
            if (is_new)
                culprits[count++] = culprits[n];
        }
    }
    count = RTK_MIN(count, RTK_MOST_FOLLOWED);
    rtk_kept fields[RTK_MOST_FOLLOWED];
    for (size_t i = 0; i < count; i++)
        fields[i] = (rtk_kept){culprits[i].write->field, rtk_write_change(culprits[i].write), NAN};
    rtk_measure_kept(study, fields, count, t->series.takes[0], 0);
    for (size_t i = 0; i < count; i++) {
        if (is_open(study, culprits[i].write))
            try_line(t, culprits[i], fields[i].share);
    }
}

/* Most suspects have been met before, and the shortest frames alone show that. */
static void trace_suspects(tracing *t) {
    rtk_study *study = t->study;
    trace_short(t, 0);
    const rtk_take *shortest = t->series.takes[0];
    bool has_news = false;
    for (size_t i = 0; i < shortest->writes.count; i++)
        has_news |=
            shortest->writes.items[i].row == 2 && is_open(study, &shortest->writes.items[i]);
    if (!has_news)
        return;
    for (int length = 1; length < RTK_LENGTHS; length++)
        trace_short(t, length);
    try_lines(t);
    for (size_t i = 0; i < shortest->writes.count; i++) {
        uint64_t key = line_key(study, &shortest->writes.items[i]);
        if (rtk_may_try(study, RTK_TRY_LINE, rtk_hash_pair(key, (uint64_t)study->trunk.frame), 1))
            rtk_may_try(study, RTK_TRY_LINE, key, TRIES_OF_A_LINE);
    }
}

void rtk_ask_steps(rtk_study *study) {
    const rtk_take *glance = RTK_PLAY(
        study, .hurried = true, .glance = true,
        .legs = {{.length = lengths[0], .frames = GLANCE_FRAMES, .detail = RTK_SEE_FIELDS},
                 {.length = lengths[LONGEST], .frames = GLANCE_FRAMES, .detail = RTK_SEE_FIELDS},
                 {.length = lengths[0],
                  .frames = 2,
                  .detail = RTK_SEE_FIELDS,
                  .look_every = RTK_LAST_FRAME_ONLY}});
    tracing t = {.study = study};
    find_suspects(study, glance, &t.suspects);
    if (t.suspects.count)
        trace_suspects(&t);
    if (glance->rolls > LONG_ROW)
        rtk_ask_chance(study);
}
