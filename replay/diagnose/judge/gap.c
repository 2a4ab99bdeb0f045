#include "replay/diagnose/judge/gap.h"

#include "replay/diagnose/judge/limits.h"

static double width_of(rtk_range range) {
    return fmax(0, range.high - range.low);
}

static double range_of(const rtk_track *track) {
    return width_of(rtk_track_range(track, 0, INFINITY));
}

bool rtk_slips(double reference, double other, double frame) {
    return fabs(other - reference) > frame * (1 + RTK_ERROR_SHARE / 2);
}

static double difference_at(const rtk_track *reference, const rtk_track *other, double time) {
    return fabs(rtk_track_at(other, time) - rtk_track_at(reference, time));
}

/* When a gap that is measured `at` some time was still under a tenth of that. */
static double time_of_opening(const rtk_track *reference, const rtk_track *other, double at,
                              double frame) {
    double widest = difference_at(reference, other, at);
    while (at > 0 && difference_at(reference, other, at) > RTK_ERROR_SHARE * widest)
        at = fmax(0, at - frame);
    return at;
}

/* ---- Rhythm ---- */

/* The way in which it jumps, if it runs the other way in between; or 0 if it mostly rests. */
static double way_of_jumps(const rtk_track *track) {
    size_t rises = 0, falls = 0;
    for (size_t point = 1; point < track->count; point++) {
        rises += rtk_track_step(track, point) > 0;
        falls += rtk_track_step(track, point) < 0;
    }
    if (track->discrete || (double)(rises + falls) < RTK_RUNNING_SHARE * (double)track->count)
        return 0;
    return rises < falls ? 1 : -1;
}

/* A jump lasts one frame. A step that others follow the same way is a turn. */
static void list_jumps(rtk_track *jumps, const rtk_track *track, double way) {
    jumps->count = 0;
    for (size_t point = 1; point < track->count; point++) {
        double step = rtk_track_step(track, point);
        bool goes_on = point + 1 < track->count && rtk_track_step(track, point + 1) * way > 0;
        bool went_before = point > 1 && rtk_track_step(track, point - 1) * way > 0;
        if (way ? step * way > 0 && !goes_on && !went_before : step != 0)
            rtk_track_add(jumps, track->times[point], step);
    }
}

/* Jumps make a rhythm only if most have frames between them, since otherwise they are a motion. */
static bool has_rhythm(const rtk_track *jumps, const rtk_track *track) {
    double frame = rtk_track_length(track) / (double)(track->count - 1);
    size_t apart = 0;
    for (size_t i = 1; i < jumps->count; i++)
        apart += jumps->times[i] - jumps->times[i - 1] > frame * (1 + 2 * RTK_RATIO_SLACK);
    return 2 * apart >= jumps->count;
}

static rtk_parting part_in_rhythm(const rtk_track *reference, const rtk_track *other,
                                  double frame) {
    double way = way_of_jumps(other->count > reference->count ? other : reference);
    rtk_track a, b;
    list_jumps(&a, reference, way);
    list_jumps(&b, other, way);
    size_t count = RTK_MIN(a.count, b.count), last = count - 1, middle = last / 2;
    if (count < RTK_FEWEST_STEPS || !has_rhythm(&a, reference) || !has_rhythm(&b, other))
        return (rtk_parting){0};
    double usual = a.times[last] - a.times[0], span = b.times[last] - b.times[0];
    double early = (b.times[middle] - b.times[0]) - (a.times[middle] - a.times[0]);
    /* It must slip in both halves, or it is only one late event that moved the rest. */
    if (!rtk_slips(usual, span, frame) || early * (span - usual - early) <= 0)
        return (rtk_parting){0};
    return (rtk_parting){.share = usual / span - 1,
                         .reference = usual / (double)last,
                         .value = span / (double)last,
                         .size = fabs(usual / span - 1) *
                                 (reference->discrete ? 1 : range_of(reference)),
                         .at = b.times[last],
                         .lasting = true};
}

/* ---- Decay ---- */

static rtk_parting part_in_decay(const rtk_track *reference, const rtk_track *other, double frame) {
    double usual = rtk_decay_rate(reference), rate = rtk_decay_rate(other);
    if (isnan(usual))
        return (rtk_parting){0};
    rtk_range range = rtk_track_range(reference, 0, INFINITY),
              own = rtk_track_range(other, 0, INFINITY);
    bool rises = rtk_first_stroke(reference, INFINITY, 0).way > 0;
    double end = rises ? range.high : range.low, furthest = rises ? own.high : own.low;
    double overshoot = fabs(rtk_outside(range, furthest));
    bool comes_back = fabs(rtk_track_at(other, INFINITY) - end) < overshoot / 2;
    if (isnan(rate) && comes_back && overshoot > RTK_ERROR_SHARE * width_of(range))
        return (rtk_parting){.share = overshoot / width_of(range),
                             .reference = end,
                             .value = furthest,
                             .size = overshoot,
                             .at = frame,
                             .gradual = true,
                             .overshoots = true};
    if (isnan(rate))
        return (rtk_parting){0};
    return (rtk_parting){.share = rate / usual - 1,
                         .reference = log(2) / usual,
                         .value = log(2) / rate,
                         .size = fabs(rate / usual - 1) * range_of(reference),
                         .at = log(2) / rate,
                         .gradual = true};
}

/* ---- Height and pace ---- */

/* Both have a stroke, which sets off at much the same time, and the same way. */
static bool set_off_together(const rtk_track *reference, rtk_stroke a, const rtk_track *other,
                             rtk_stroke b, double frame) {
    return a.steps && b.steps && a.way == b.way &&
           fabs(reference->times[a.first] - other->times[b.first]) <= RTK_LATE_FRAMES * frame;
}

static bool starts_at_once(const rtk_track *track, rtk_stroke stroke, double frame) {
    return stroke.steps && track->times[stroke.first - 1] <= RTK_LATE_FRAMES * frame;
}

/* How far the frames may miss a turning point: by a whole step at a bounce, and by less where
 * the motion slows to it. */
static double blur_of_turn(const rtk_track *track, rtk_stroke stroke) {
    double last = fabs(rtk_track_step(track, stroke.last)),
           before = fabs(rtk_track_step(track, stroke.last - 1));
    bool slows = last < before &&
                 before < fabs(rtk_track_step(track, stroke.last - 2)) * (1 - RTK_ERROR_SHARE);
    return slows ? (before - last) / 2 : fmax(last, before);
}

static rtk_parting part_in_height(const rtk_track *reference, const rtk_track *other,
                                  double frame) {
    rtk_stroke a = rtk_first_stroke(reference, RTK_FEWEST_STEPS * frame, 0),
               b = rtk_first_stroke(other, RTK_FEWEST_STEPS * frame, 0);
    if (!set_off_together(reference, a, other, b, frame) || !a.turns || !b.turns ||
        reference->values[a.first - 1] != other->values[b.first - 1])
        return (rtk_parting){0};
    double start = reference->values[a.first - 1];
    double usual = fabs(reference->values[a.last] - start),
           height = fabs(other->values[b.last] - start);
    if (fabs(height - usual) <= fmax(blur_of_turn(reference, a), blur_of_turn(other, b)))
        return (rtk_parting){0};
    return (rtk_parting){.share = height / usual - 1,
                         .reference = usual,
                         .value = height,
                         .size = fabs(height - usual),
                         .from = other->times[b.first - 1],
                         .at = other->times[b.last],
                         .gradual = starts_at_once(reference, a, frame)};
}

static double time_of_passing(const rtk_track *track, rtk_stroke stroke, double level) {
    size_t point = stroke.first + 1;
    while (point < stroke.last && (level - track->values[point]) * stroke.way > 0)
        point++;
    double step = rtk_track_step(track, point);
    return track->times[point] - (step ? (track->values[point] - level) / step : 0) *
                                     (track->times[point] - track->times[point - 1]);
}

/* One moves from the start, and the other not at all. */
static rtk_parting part_by_stalling(const rtk_track *moving, rtk_stroke stroke,
                                    const rtk_track *still, double frame) {
    double end = moving->times[stroke.last], span = end - moving->times[stroke.first];
    if (!starts_at_once(moving, stroke, frame) || span <= 2 * RTK_LATE_FRAMES * frame ||
        rtk_track_length(still) < end || width_of(rtk_track_range(still, frame, end)) > 0)
        return (rtk_parting){0};
    double distance = fabs(moving->values[stroke.last] - moving->values[stroke.first]);
    return (rtk_parting){.share = -1,
                         .reference = distance / span,
                         .size = distance,
                         .at = end,
                         .lasting = stroke.last + 1 == moving->count,
                         .gradual = true};
}

static rtk_parting part_in_pace(const rtk_track *reference, const rtk_track *other, double frame) {
    rtk_stroke a = rtk_first_stroke(reference, RTK_FEWEST_STEPS * frame, RTK_STEADY_SHARE),
               b = rtk_first_stroke(other, RTK_FEWEST_STEPS * frame, RTK_STEADY_SHARE);
    if (a.steps && !b.steps)
        return part_by_stalling(reference, a, other, frame);
    if (b.steps && !a.steps) {
        rtk_parting stall = part_by_stalling(other, b, reference, frame);
        stall.value = stall.reference, stall.reference = 0, stall.share = -stall.share;
        return stall;
    }
    if (!set_off_together(reference, a, other, b, frame))
        return (rtk_parting){0};
    double low = fmax(reference->values[a.first] * a.way, other->values[b.first] * a.way);
    double high = fmin(reference->values[a.last] * a.way, other->values[b.last] * a.way);
    double end = time_of_passing(other, b, high * a.way);
    double span = end - time_of_passing(other, b, low * a.way);
    double usual_end = time_of_passing(reference, a, high * a.way);
    double usual = usual_end - time_of_passing(reference, a, low * a.way);
    /* A fixed step blurs each end by a tick. */
    double blur = fmax(frame, a.longest_wait + b.longest_wait);
    double middle = (low + high) / 2 * a.way;
    double late = (end - time_of_passing(other, b, middle)) -
                  (usual_end - time_of_passing(reference, a, middle));
    /* The gap must still grow in the second half, or it is only a late start. */
    if (!(high > low && fmin(span, usual) > 2 * RTK_LATE_FRAMES * frame) ||
        !rtk_slips(usual, span, blur) || late / (span - usual) < RTK_ERROR_SHARE)
        return (rtk_parting){0};
    return (rtk_parting){
        .share = usual / span - 1,
        .reference = (high - low) / usual,
        .value = (high - low) / span,
        .size = (high - low) * fabs(usual - span) / fmin(usual, span),
        .from = time_of_opening(reference, other, fmin(end, reference->times[a.last]), frame),
        .at = end,
        .lasting = a.last + RTK_FEWEST_STEPS >= reference->count,
        .gradual = starts_at_once(reference, a, frame)};
}

/* ---- Course ---- */

/* What turns to and fro within the window, as a remainder does, may be anywhere in its range. */
static rtk_range spread_at(const rtk_track *track, size_t point, double window) {
    double time = track->times[point], way = 0;
    int turns = 0;
    size_t first = point;
    while (first > 1 && track->times[first - 1] >= time - window)
        first--;
    for (size_t i = RTK_MAX(first, 1); i < track->count && track->times[i] <= time + window; i++) {
        double step = rtk_track_step(track, i);
        turns += track->discrete ? step != 0 : step * way < 0;
        way = step ? step : way;
    }
    return turns > 1 ? rtk_track_range(track, time - window, time + window)
                     : (rtk_range){track->values[point], track->values[point]};
}

static bool ever_holds(const rtk_track *track, double value, double from, double to) {
    for (size_t i = 0; i < track->count; i++) {
        bool after = i + 1 == track->count || track->times[i + 1] > from;
        if (after && track->values[i] == value && (i == 0 || track->times[i - 1] < to))
            return true;
    }
    return false;
}

static double distance_from(const rtk_track *around, rtk_range spread, double from, double to) {
    if (around->discrete)
        return spread.low == spread.high && !ever_holds(around, spread.low, from, to);
    rtk_range range = rtk_track_range(around, from, to);
    return fmax(0, rtk_outside(range, spread.low)) + fmin(0, rtk_outside(range, spread.high));
}

/* Where a steady motion starts or stops, that may lie anywhere within one of its steps. A stop
 * counts for as long as the track rests. */
static double blur_of_corner(const rtk_track *track, double from, double to) {
    size_t first = 2;
    for (size_t i = 2; i < track->count && track->times[i] < from; i++)
        first = rtk_track_step(track, i) ? i : first;
    double steady = 0;
    bool has_corner = false;
    for (size_t i = first; i < track->count && track->times[i - 1] <= to; i++) {
        double step = rtk_track_step(track, i);
        bool is_steady = rtk_is_near(rtk_track_step(track, i - 1), step, RTK_RATIO_SLACK);
        steady = is_steady ? fmax(steady, fabs(step)) : steady;
        has_corner |= !is_steady;
    }
    return has_corner && !track->discrete ? steady : 0;
}

double rtk_window_at(double time, double frame) {
    return RTK_LATE_FRAMES * frame + RTK_ERROR_SHARE * time;
}

static void widen_gap(rtk_parting *widest, const rtk_track *track, const rtk_track *around,
                      double frame, double sign) {
    for (size_t point = 1; point < track->count; point++) {
        double time = track->times[point];
        double window = rtk_window_at(time, frame);
        if (time + window > rtk_track_length(around))
            break;
        double gap = distance_from(around, spread_at(track, point, RTK_LATE_FRAMES * frame),
                                   time - window, time + window);
        if (fabs(gap) > widest->size * (1 + RTK_DOUBLE_SLACK) &&
            fabs(gap) > fmax(blur_of_corner(track, time - window, time + window),
                             blur_of_corner(around, time - window, time + window)))
            *widest = (rtk_parting){
                .share = track->discrete ? gap : gap * sign, .size = fabs(gap), .at = time};
    }
}

static rtk_parting part_in_course(const rtk_track *reference, const rtk_track *other,
                                  double frame) {
    rtk_parting gap = {0};
    widen_gap(&gap, other, reference, frame, 1);
    widen_gap(&gap, reference, other, frame, -1);
    if (gap.size < RTK_DUST)
        return (rtk_parting){0};
    gap.reference = rtk_track_at(reference, gap.at);
    gap.value = rtk_track_at(other, gap.at);
    double widest = fabs(gap.value - gap.reference);
    gap.from = time_of_opening(reference, other, gap.at, frame);
    gap.gradual = !reference->discrete && gap.from <= RTK_LATE_FRAMES * frame;
    if (reference->discrete) {
        gap.reference = gap.value = NAN;
        return gap;
    }
    double end = fmin(rtk_track_length(reference), rtk_track_length(other));
    gap.lasting = difference_at(reference, other, end) > widest * (1 + RTK_WARNING_SHARE);
    /* A field that has settled has no range to speak of, only a level. */
    double range = range_of(reference), level = fmax(fabs(gap.reference), fabs(gap.value));
    gap.share /= range >= gap.size ? range : gap.lasting ? gap.size : level;
    return gap;
}

rtk_parting rtk_part_by(rtk_measure measure, const rtk_track *reference, const rtk_track *other,
                        double frame) {
    static rtk_parting (*const parts[RTK_MEASURES])(const rtk_track *, const rtk_track *,
                                                    double) = {
        part_in_rhythm, part_in_decay, part_in_height, part_in_pace, part_in_course};
    rtk_parting parting = {0};
    if (reference->count > 1 && other->count > 1 && reference->discrete == other->discrete)
        parting = parts[measure](reference, other, frame);
    parting.measure = measure;
    return parting;
}

rtk_parting rtk_part_roughly(const rtk_track *reference, const rtk_track *other, bool hitch) {
    rtk_parting widest = {.measure = RTK_COURSE};
    for (size_t point = 0; point < other->count && reference->discrete == other->discrete;
         point++) {
        double time = other->times[point], value = other->values[point];
        if (!reference->count || time > rtk_track_length(reference) + RTK_INSTANT)
            break;
        double gap = fabs(distance_from(reference, (rtk_range){value, value}, hitch ? 0 : time,
                                        hitch ? INFINITY : time));
        if (gap > widest.size)
            widest.size = gap, widest.at = time;
    }
    if (widest.size >= RTK_DUST)
        widest.share = other->discrete ? 1 : widest.size / fmax(range_of(reference), widest.size);
    return widest;
}
