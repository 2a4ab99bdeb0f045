/* Bias against scatter: a stretch is played from several phases of the frame, with other dice. */
#include "replay/diagnose/judge/picture.h"
#include "replay/diagnose/study/gaps.h"

/* A path is judged only up to a window's width from its end, so a sample lasts over a second. */
static const rtk_time AFTER_THE_SECOND = RTK_SECOND / 5, BETWEEN_PICTURES = RTK_SECOND / 30;

/* Input comes at the start of a frame, so with no lead it waits for the phase. */
const rtk_take *rtk_play_sample(rtk_study *study, const rtk_sample_plan *plan,
                                const rtk_cadence *cadence) {
    rtk_detail detail = plan->followed ? RTK_SEE_FOLLOWED : RTK_SEE_ALL;
    rtk_time span = cadence->span + AFTER_THE_SECOND;
    bool crowded = rtk_seconds(span) * cadence->rate > RTK_TRACK_POINTS - 2;
    /* A very short frame may set the fault off in both takes, so after a lead two frames share
     * the phase. */
    rtk_time usual = plan->lead ? study->cadences.frame : 0;
    size_t phase_frames = plan->lead ? 2 : plan->phase > 0;
    return RTK_PLAY(study, plan->followed,
                    .legs = {{.seed = plan->seed + 1,
                              .due_input = plan->lead > 0,
                              .cadence = rtk_reference(study),
                              .span = plan->lead - 2 * usual},
                             {.length = usual ? usual + plan->phase / 2 : plan->phase,
                              .frames = phase_frames,
                              .detail = detail},
                             {.starts_clock = true,
                              .traced = plan->traced,
                              .due_input = !plan->lead,
                              .nudges = plan->held,
                              .nudge_count = plan->held_count,
                              .held = true,
                              .cadence = cadence,
                              .span = span,
                              .detail = detail,
                              .look_every = !plan->followed ? BETWEEN_PICTURES
                                            : crowded       ? span / (RTK_TRACK_POINTS - 2)
                                                            : 0}});
}

static void read_track(rtk_study *study, rtk_track *track, const rtk_take *take,
                       rtk_watched watched) {
    const rtk_known_field *known = rtk_study_field(study, watched.field);
    if (watched.cover)
        rtk_track_cover(track, &study->catalog, take, known->site, watched.cover - 1);
    else if (rtk_is_drawn(known))
        rtk_track_drawn(track, &study->catalog, take, watched.field);
    else
        rtk_track_read(track, take, watched.field);
}

/* The picture is looked at less often than it is drawn, which blurs it as a slow frame would. */
static rtk_parting measure_takes(rtk_study *study, const rtk_take *const takes[2], double frame,
                                 rtk_watched watched, rtk_measure measure) {
    rtk_track reference, other;
    read_track(study, &reference, takes[0], watched);
    read_track(study, &other, takes[1], watched);
    if (rtk_is_drawn(rtk_study_field(study, watched.field)))
        frame = fmax(frame, rtk_seconds(BETWEEN_PICTURES));
    return rtk_part_by(measure, &reference, &other, frame);
}

rtk_parting rtk_measure_sample(rtk_study *study, const rtk_sample_plan *plan,
                               const rtk_cadence *cadence, rtk_watched watched,
                               rtk_measure measure) {
    const rtk_take *const takes[] = {rtk_play_sample(study, plan, rtk_reference(study)),
                                     rtk_play_sample(study, plan, cadence)};
    double frame = rtk_slower_frame(study, cadence);
    return plan->traced && measure == RTK_RHYTHM
               ? rtk_part_in_firings(takes[0], takes[1], watched.field, frame)
               : measure_takes(study, takes, frame, watched, measure);
}

/* Whole milliseconds, since many games have no finer clock. */
static rtk_time phase_of(const rtk_study *study, const rtk_cadence *cadence, double share) {
    return (rtk_time)ceil(1000 * share * rtk_slower_frame(study, cadence)) * RTK_MILLISECOND;
}

/* The drift that a path allows for is a tenth already. */
static double least_share_of(rtk_measure measure) {
    return measure == RTK_COURSE ? RTK_ERROR_SHARE : RTK_WARNING_SHARE;
}

rtk_parting rtk_standing_gap(rtk_study *study, const rtk_sample_plan *plan,
                             const rtk_cadence *cadence, rtk_watched watched, rtk_measure measure,
                             double *least) {
    rtk_parting first = rtk_measure_sample(study, plan, cadence, watched, measure);
    *least = fabs(first.share);
    bool stands = *least >= least_share_of(measure) && first.size >= RTK_DUST;
    for (int i = 1; stands && i < RTK_FIRST_SAMPLES; i++) {
        rtk_sample_plan other = *plan;
        other.seed = i;
        other.phase = phase_of(study, cadence, (double)i / RTK_FIRST_SAMPLES - RTK_ERROR_SHARE);
        rtk_parting again = rtk_measure_sample(study, &other, cadence, watched, measure);
        stands = rtk_parts_alike(first, again, least_share_of(measure));
        *least = fmin(*least, fabs(again.share));
    }
    return stands ? first : (rtk_parting){.measure = measure};
}

/* A line that rolls on every frame gets other numbers at another rate. Then a gap is luck if other
 * dice alone open one. Whether such a roll is fair is asked apart. */
static bool may_be_luck(rtk_study *study, const rtk_sample_plan *plan, const rtk_cadence *cadence,
                        rtk_watched watched, rtk_parting gap) {
    rtk_sample_plan other = *plan;
    const rtk_take *takes[] = {rtk_play_sample(study, plan, rtk_reference(study)), NULL};
    double rolls = rtk_play_sample(study, plan, cadence)->rolls;
    if (rtk_is_near(rolls, takes[0]->rolls, RTK_ERROR_SHARE))
        return false;
    if (!rtk_study_can(study, RTK_CAN_DICE))
        return !gap.gradual;
    for (other.seed = 1; other.seed < RTK_FIRST_SAMPLES; other.seed++) {
        takes[1] = rtk_play_sample(study, &other, rtk_reference(study));
        rtk_parting scatter =
            measure_takes(study, takes, rtk_slower_frame(study, cadence), watched, gap.measure);
        if (scatter.share && scatter.size > gap.size * RTK_RATIO_SLACK)
            return true;
    }
    return false;
}

bool rtk_gap_holds(rtk_study *study, const rtk_sample_plan *plan, const rtk_cadence *cadence,
                   rtk_watched watched, rtk_parting gap) {
    double lead = gap.from - (RTK_LATE_FRAMES + 1) * rtk_slower_frame(study, cadence);
    rtk_sample_plan late = *plan;
    late.lead = gap.gradual ? 0 : (rtk_time)(fmax(0, lead) * RTK_SECOND);
    for (int i = 0; i < RTK_MORE_SAMPLES; i++) {
        late.phase = phase_of(study, cadence, (i + 0.5) / RTK_MORE_SAMPLES);
        rtk_parting again = rtk_measure_sample(study, &late, cadence, watched, gap.measure);
        /* A path that starts late has another range, so it keeps the first one's scale. */
        if (gap.measure == RTK_COURSE && late.lead)
            again.share = copysign(gap.share * again.size / gap.size, again.share);
        if (!rtk_parts_alike(gap, again, least_share_of(gap.measure)))
            return false;
    }
    return !may_be_luck(study, plan, cadence, watched, gap);
}

void rtk_weigh_everywhere(rtk_study *study, rtk_case *one, const rtk_sample_plan *plan,
                          const rtk_cadence *first, rtk_watched watched, rtk_parting gap) {
    rtk_case_weigh_parting(study, one, first, gap);
    for (size_t i = 1; i < study->cadences.count; i++) {
        const rtk_cadence *cadence = &study->cadences.items[i];
        if (cadence == first || !cadence->differs || cadence->hitch)
            continue;
        rtk_parting there = rtk_measure_sample(study, plan, cadence, watched, gap.measure);
        double least = 0;
        /* Only a gap that stands may raise the case to an error. */
        if (one->finding.severity < RTK_ERROR && cadence->convicts && !one->only_warns &&
            fabs(there.share) >= RTK_ERROR_SHARE) {
            there = rtk_standing_gap(study, plan, cadence, watched, gap.measure, &least);
            there.share = copysign(fmin(fabs(there.share), least), there.share);
        }
        if (!there.share && gap.measure != RTK_COURSE && gap.measure != RTK_RHYTHM)
            there = rtk_measure_sample(study, plan, cadence, watched, RTK_COURSE),
            there.share *= one->finding.severity == RTK_ERROR;
        rtk_case_weigh_parting(study, one, cadence, there);
    }
}
