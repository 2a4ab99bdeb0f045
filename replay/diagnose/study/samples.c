/* Bias against scatter: a stretch is played from several phases of the frame, with other dice. */
#include "replay/diagnose/judge/picture.h"
#include "replay/diagnose/study/gaps.h"

/* A path is judged only up to a window's width from its end, so a sample lasts over a second. */
static const rtk_time AFTER_THE_SECOND = RTK_SECOND / 5, BETWEEN_PICTURES = RTK_SECOND / 30;

/* Input comes at the start of a frame, so with no lead it waits for the phase. */
const rtk_take *rtk_play_sample(rtk_sample_plan plan, const rtk_cadence *cadence) {
    rtk_detail detail = plan.followed ? RTK_SEE_FOLLOWED : RTK_SEE_ALL;
    rtk_time span = cadence->span + AFTER_THE_SECOND;
    bool crowded = rtk_seconds(span) * cadence->rate > RTK_TRACK_POINTS - 2;
    /* A very short frame may set the fault off in both takes, so after a lead two frames share
     * the phase. */
    rtk_time usual = plan.lead ? plan.study->cadences.frame : 0;
    size_t phase_frames = plan.lead ? 2 : plan.phase > 0;
    return RTK_PLAY(plan.study, plan.followed,
                    .legs = {{.seed = plan.seed + 1,
                              .due_input = plan.lead > 0,
                              .cadence = rtk_reference(plan.study),
                              .span = plan.lead - 2 * usual},
                             {.length = usual ? usual + plan.phase / 2 : plan.phase,
                              .frames = phase_frames,
                              .detail = detail},
                             {.starts_clock = true,
                              .traced = plan.traced,
                              .due_input = !plan.lead,
                              .nudges = plan.nudges,
                              .cadence = cadence,
                              .span = span,
                              .detail = detail,
                              .look_every = !plan.followed ? BETWEEN_PICTURES
                                            : crowded      ? span / (RTK_TRACK_POINTS - 2)
                                                           : 0}});
}

void rtk_play_both(rtk_sample_plan plan, const rtk_take *takes[2]) {
    takes[0] = rtk_play_sample(plan, rtk_reference(plan.study));
    takes[1] = rtk_play_sample(plan, plan.cadence);
}

/* The picture is looked at less often than it is drawn, which blurs it as a slow frame would. */
static rtk_parting measure_takes(rtk_sample_plan plan, const rtk_take *const takes[2],
                                 rtk_measure measure) {
    const rtk_catalog *catalog = &plan.study->catalog;
    const rtk_known_field *known = rtk_study_field(plan.study, plan.field);
    rtk_track tracks[2];
    for (int side = 0; side < 2; side++) {
        if (plan.cover)
            rtk_track_cover(&tracks[side], catalog, takes[side], known->site, plan.cover - 1);
        else
            rtk_track_field(&tracks[side], catalog, takes[side], plan.field);
    }
    double blur = rtk_is_drawn(known) ? rtk_seconds(BETWEEN_PICTURES) : 0;
    return rtk_part_by(measure, &tracks[0], &tracks[1],
                       fmax(blur, rtk_slower_frame(plan.study, plan.cadence)));
}

rtk_parting rtk_measure_sample(rtk_sample_plan plan, rtk_measure measure) {
    const rtk_take *takes[2];
    rtk_play_both(plan, takes);
    return plan.traced && measure == RTK_RHYTHM
               ? rtk_part_in_firings(takes, plan.field, rtk_slower_frame(plan.study, plan.cadence))
               : measure_takes(plan, takes, measure);
}

/* Whole milliseconds, since many games have no finer clock. */
static rtk_time phase_of(rtk_sample_plan plan, double share) {
    return (rtk_time)ceil(1000 * share * rtk_slower_frame(plan.study, plan.cadence)) *
           RTK_MILLISECOND;
}

/* It has the first one's sign, and is large enough. A path's window allows for a tenth already. */
static bool bears_out(rtk_parting first, rtk_parting again) {
    return first.share * again.share > 0 &&
           fabs(again.share) >= (first.measure == RTK_COURSE ? RTK_ERROR_SHARE : RTK_WARNING_SHARE);
}

rtk_parting rtk_standing_gap(rtk_sample_plan plan, rtk_measure measure) {
    rtk_parting first = rtk_measure_sample(plan, measure);
    first.least = fabs(first.share);
    bool stands = bears_out(first, first) && first.size >= RTK_DUST;
    for (plan.seed = 1; stands && plan.seed < RTK_FIRST_SAMPLES; plan.seed++) {
        plan.phase = phase_of(plan, (double)plan.seed / RTK_FIRST_SAMPLES - RTK_ERROR_SHARE);
        rtk_parting again = rtk_measure_sample(plan, measure);
        stands = bears_out(first, again);
        first.least = fmin(first.least, fabs(again.share));
    }
    return stands ? first : (rtk_parting){.measure = measure};
}

/* A line that rolls on every frame gets other numbers at another rate. Then a gap is luck if other
 * dice alone open one. Whether such a roll is fair is asked apart. */
static bool may_be_luck(rtk_sample_plan plan, rtk_parting gap) {
    const rtk_take *takes[2];
    rtk_play_both(plan, takes);
    if (rtk_is_near(takes[1]->rolls, takes[0]->rolls, RTK_ERROR_SHARE))
        return false;
    if (!rtk_study_can(plan.study, RTK_CAN_DICE))
        return !gap.gradual;
    for (plan.seed = 1; plan.seed < RTK_FIRST_SAMPLES; plan.seed++) {
        takes[1] = rtk_play_sample(plan, rtk_reference(plan.study));
        rtk_parting scatter = measure_takes(plan, takes, gap.measure);
        if (scatter.share && scatter.size > gap.size * RTK_RATIO_SLACK)
            return true;
    }
    return false;
}

bool rtk_gap_holds(rtk_sample_plan plan, rtk_parting gap) {
    double lead = gap.from - (RTK_LATE_FRAMES + 1) * rtk_slower_frame(plan.study, plan.cadence);
    rtk_sample_plan late = plan;
    late.lead = gap.gradual ? 0 : (rtk_time)(fmax(0, lead) * RTK_SECOND);
    for (int i = 0; i < RTK_MORE_SAMPLES; i++) {
        late.phase = phase_of(plan, (i + 0.5) / RTK_MORE_SAMPLES);
        rtk_parting again = rtk_measure_sample(late, gap.measure);
        /* A path that starts late has another range, so it keeps the first one's scale. */
        if (gap.measure == RTK_COURSE && late.lead)
            again.share = copysign(gap.share * again.size / gap.size, again.share);
        if (!bears_out(gap, again))
            return false;
    }
    return !may_be_luck(plan, gap);
}

void rtk_weigh_everywhere(rtk_sample_plan plan, rtk_case *one, rtk_parting gap) {
    const rtk_cadence *first = plan.cadence;
    rtk_case_weigh_parting(plan.study, one, first, gap);
    for (size_t i = 1; i < plan.study->cadences.count; i++) {
        plan.cadence = &plan.study->cadences.items[i];
        if (plan.cadence == first || !plan.cadence->differs || plan.cadence->hitch)
            continue;
        rtk_parting there = rtk_measure_sample(plan, gap.measure);
        /* Only a gap that stands may raise the case to an error. */
        if (one->finding.severity < RTK_ERROR && plan.cadence->convicts && !one->only_warns &&
            fabs(there.share) >= RTK_ERROR_SHARE) {
            there = rtk_standing_gap(plan, gap.measure);
            there.share = copysign(there.least, there.share);
        }
        if (!there.share && gap.measure != RTK_COURSE && gap.measure != RTK_RHYTHM) {
            there = rtk_measure_sample(plan, RTK_COURSE);
            there.share *= one->finding.severity == RTK_ERROR;
        }
        rtk_case_weigh_parting(plan.study, one, plan.cadence, there);
    }
}
