/* A curve that is followed in straight steps, one for each frame: a jump, or a decay. */
#include "replay/diagnose/game/reach.h"
#include "replay/diagnose/game/second.h"

static const rtk_time SPAN = 32 * RTK_MILLISECOND;

typedef struct curve {
    rtk_second *second;
    size_t field;
    rtk_stroke stroke;    /* In the reference. */
    double drift;         /* The gap for each second played, and each second of a frame's length. */
    bool decays;          /* By a share that is not the same in one frame as in two halves. */
    double whole, halves; /* The share of a nudge that those leave. */
} curve;

/* From the motion's first frame on, the same span in 1, 2 or 4 frames. One more lets a step that
 * uses the last frame's length catch up. */
static const rtk_take *play_span(const curve *c, size_t frames, double nudge, bool traced) {
    rtk_branch branch = rtk_branch_to_row(c->second, c->field, c->stroke.first);
    double value = rtk_take_number(c->second->reference, c->field, c->stroke.first);
    if (nudge)
        rtk_branch_nudge(&branch, c->field, rtk_number_value(value + nudge));
    if (traced)
        rtk_branch_trace(&branch);
    rtk_branch_frames(&branch, frames, SPAN / (rtk_time)frames, RTK_SEE_FOLLOWED);
    return rtk_branch_play(&branch);
}

static double end_of(const curve *c, const rtk_take *take) {
    return take->ending == RTK_PLAYED ? rtk_take_number(take, c->field, rtk_take_last(take)) : NAN;
}

/* Under these faults two half frames miss one whole frame, and halving them again halves that. */
static bool measure_curve(curve *c) {
    double ends[3];
    for (size_t i = 0; i < RTK_COUNT(ends); i++)
        ends[i] = end_of(c, play_span(c, (size_t)1 << i, 0, false));
    double miss = ends[0] - ends[1], ratio = miss / (ends[1] - ends[2]);
    if (!(ratio > 1.4 && ratio < 3.5) || fabs(miss) < 1e-6 * c->stroke.widest)
        return false;
    c->drift = fabs(miss) / (rtk_seconds(SPAN) * rtk_seconds(SPAN / 2));
    if (!rtk_trunk_can(&c->second->study->trunk, RTK_CAN_NUDGE))
        return true;
    double nudge = rtk_step_at(c->second->reference, c->field, c->stroke.first) / 16;
    c->whole = (end_of(c, play_span(c, 1, nudge, false)) - ends[0]) / nudge;
    c->halves = (end_of(c, play_span(c, 2, nudge, false)) - ends[1]) / nudge;
    double loss = 1 - c->halves;
    /* A spring loses a nudge too, but with the square of the time. */
    c->decays = loss > 1e-3 && (c->halves - c->whole) > 0.1 * loss * loss &&
                (c->halves - c->whole) < 2 * loss * loss;
    return rtk_is_kept(c->halves);
}

/* A motion that a wall cuts short ends on whichever frame comes next, which says nothing. */
static bool ends_softly(const curve *c) {
    return fabs(rtk_step_at(c->second->reference, c->field, c->stroke.last)) <
               c->stroke.widest / 3 &&
           fabs(rtk_step_at(c->second->reference, c->field, c->stroke.last - 1)) <
               c->stroke.widest / 2;
}

/* How far the motion gets: a jump's height, a slide's length, an overshoot. For a decay, also how
 * far it is ahead on the way. A gap that the drift cannot account for has another cause. */
static void weigh(const curve *c, rtk_charge *charge, const rtk_stretch *stretch) {
    rtk_study *study = c->second->study;
    const rtk_take *reference = c->second->reference,
                   *take = rtk_closeup_take(study, &c->second->closeup, stretch);
    /* An overshoot may well be a single step. */
    bool jumps_first = c->stroke.first != rtk_first_stroke(reference, c->field).first;
    rtk_stroke own = (jumps_first ? rtk_main_stroke : rtk_first_stroke)(take, c->field);
    rtk_range range = rtk_range_of(reference, c->field, 0, INFINITY);
    double end = reference->times.items[c->stroke.end],
           way = rtk_step_at(reference, c->field, c->stroke.first);
    double apart = fabs(rtk_seconds(stretch->longest - study->stretches.frame));
    for (size_t row = c->decays && !stretch->hitch ? own.first : own.end;
         own.steps && row <= own.end; row++) {
        double at = take->times.items[row], value = rtk_take_number(take, c->field, row);
        bool turned = row == own.end && row < rtk_take_last(take);
        double usual = turned ? rtk_take_number(reference, c->field, c->stroke.end)
                              : rtk_number_when(reference, c->field, fmin(at, end));
        double gap = fabs(value - usual);
        if ((row == own.end && !ends_softly(c)) || (row < own.end && at > end) ||
            gap > 2 * c->drift * apart * fmax(at, end) ||
            (stretch->hitch && (value - usual) * way <= 0))
            continue;
        rtk_evidence evidence = {.at = (rtk_time)(at * RTK_SECOND),
                                 .reference = usual,
                                 .value = value,
                                 .share = gap / (range.high - range.low)};
        rtk_charge_weigh(study, charge, stretch, evidence,
                         (value - usual) * way > 0 ? "goes %.0f%% further" : "falls %.0f%% short",
                         100 * evidence.share);
    }
}

/* For a decay, the line at which a nudge shrinks; else the one that moves the field most. */
static const rtk_write *find_line(const curve *c) {
    const rtk_take *plain = play_span(c, 1, 0, true);
    double nudge = rtk_step_at(c->second->reference, c->field, c->stroke.first) / 16;
    const rtk_take *nudged = c->decays ? play_span(c, 1, nudge, true) : NULL;
    const rtk_write *best = NULL;
    double most = -1;
    for (size_t i = 0; i < plain->writes.count; i++) {
        const rtk_write *write = &plain->writes.items[i];
        double effect = fabs(rtk_line_step(plain, c->field, write->site, 1) -
                             (nudged ? rtk_line_step(nudged, c->field, write->site, 1) : 0));
        if (effect > most) {
            most = effect;
            best = write;
        }
    }
    return best;
}

bool rtk_examine_curve(rtk_second *second, size_t field, const rtk_stretch *stretch) {
    rtk_study *study = second->study;
    curve c = {second, field, rtk_main_stroke(second->reference, field), .drift = 0};
    if (c.stroke.steps < 4 || (!ends_softly(&c) && stretch->hitch) || !measure_curve(&c) ||
        (stretch->hitch && !c.decays))
        return false;
    rtk_charge charge =
        rtk_charge_for(c.decays ? RTK_APPROXIMATE_DECAY : RTK_INTEGRATION_ERROR, field, NULL);
    for (size_t i = 1; i < study->stretches.count; i++) {
        const rtk_stretch *more = &study->stretches.items[i];
        if (more->differs && (c.decays || !more->hitch))
            weigh(&c, &charge, more);
    }
    const rtk_write *write = charge.finding.severity ? find_line(&c) : NULL;
    if (!write) {
        rtk_charge_free(&charge);
        return false;
    }
    charge.site = write->site;
    charge.caller = write->caller;
    if (c.decays)
        rtk_charge_explain(
            &charge,
            "One frame of 32 ms closes %.3g%% of the distance, but two of 16 ms close %.3g%%.",
            100 * (1 - c.whole), 100 * (1 - c.halves));
    else
        rtk_charge_explain(
            &charge, "Its speed changes during a frame, but one speed is used for all of it.");
    rtk_charge_try(study, &charge,
                   fabs(charge.finding.evidence.value - charge.finding.evidence.reference));
    return true;
}
