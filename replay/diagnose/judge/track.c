#include "replay/diagnose/judge/track.h"

#include "replay/diagnose/judge/limits.h"

static double without_rounding(double before, double after) {
    double step = after - before;
    return fabs(step) > RTK_LEAST_STEP + RTK_LEAST_STEP_SHARE * fabs(before) ? step : 0;
}

double rtk_step_between(rtk_value before, rtk_value after) {
    if (rtk_value_equal(before, after))
        return 0;
    if (before.kind != RTK_NUMBER || after.kind != RTK_NUMBER ||
        !isfinite(after.number - before.number))
        return 1;
    return without_rounding(before.number, after.number);
}

double rtk_step_at(const rtk_take *take, size_t field, size_t row) {
    return row < take->times.count ? rtk_step_between(rtk_take_value(take, field, row - 1),
                                                      rtk_take_value(take, field, row))
                                   : 0;
}

size_t rtk_row_of_parting(const rtk_take *a, const rtk_take *b, size_t field) {
    for (size_t row = 1; row < RTK_MIN(a->times.count, b->times.count); row++) {
        if (rtk_step_between(rtk_take_value(a, field, row), rtk_take_value(b, field, row)))
            return row;
    }
    return 0;
}

bool rtk_is_time_unit(double per_second) {
    double power = log10(fabs(per_second));
    return power > -1 && fabs(remainder(power, 3)) < log10(1 + RTK_EXACT_SLACK);
}

void rtk_track_add(rtk_track *track, double time, double value) {
    if (track->count == RTK_TRACK_POINTS)
        return;
    track->times[track->count] = time;
    track->values[track->count++] = value;
}

void rtk_track_read(rtk_track *track, const rtk_take *take, size_t field) {
    track->count = 0;
    track->discrete = false;
    for (size_t row = 0; row < take->times.count; row++) {
        rtk_value value = rtk_take_value(take, field, row);
        if (take->times.items[row] < -RTK_INSTANT || (value.kind == RTK_ABSENT && !track->count))
            continue;
        bool discrete = value.kind != RTK_NUMBER;
        if (value.kind == RTK_ABSENT || (track->count && discrete != track->discrete) ||
            (!discrete && !isfinite(value.number)))
            return;
        track->discrete = discrete;
        rtk_track_add(track, take->times.items[row],
                      discrete ? (double)(value.bits & UINT32_MAX) : value.number);
    }
}

double rtk_track_step(const rtk_track *track, size_t point) {
    double step = without_rounding(track->values[point - 1], track->values[point]);
    return track->discrete ? step != 0 : step;
}

/* The first at or after that time, or the last. */
static size_t point_at(const rtk_track *track, double time) {
    size_t low = 0, high = track->count - 1;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (track->times[middle] < time - RTK_INSTANT)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

double rtk_track_at(const rtk_track *track, double time) {
    if (!track->count)
        return NAN;
    size_t after = point_at(track, time);
    if (after == 0 || track->times[after] <= time + RTK_INSTANT)
        return track->values[after];
    double start = track->times[after - 1], before = track->values[after - 1];
    return track->discrete ? before
                           : before + (track->values[after] - before) * (time - start) /
                                          (track->times[after] - start);
}

rtk_range rtk_track_range(const rtk_track *track, double from, double to) {
    rtk_range range = {INFINITY, -INFINITY};
    if (!track->count)
        return range;
    size_t point = point_at(track, from), last = point_at(track, to);
    for (point -= point > 0 && track->times[point] > from + RTK_INSTANT; point <= last; point++)
        range = (rtk_range){fmin(range.low, track->values[point]),
                            fmax(range.high, track->values[point])};
    return range;
}

double rtk_outside(rtk_range range, double value) {
    if (range.low > range.high || !isfinite(value))
        return 0;
    return without_rounding(fmax(range.low, fmin(value, range.high)), value);
}

static rtk_stroke stroke_from(const rtk_track *track, size_t first, double patience,
                              double fading) {
    rtk_stroke stroke = {first, first, .way = copysign(1, rtk_track_step(track, first))};
    double largest = 0;
    for (size_t point = first + 1; point < track->count; point++) {
        double step = rtk_track_step(track, point) * stroke.way;
        double wait = track->times[point] - track->times[stroke.last];
        stroke.turns = step < 0;
        if (stroke.turns || wait > patience || (step > 0 && step < fading * largest) ||
            (stroke.steps > 1 && step > RTK_JUMP * largest))
            break;
        if (step == 0)
            continue;
        largest = fmax(largest, step);
        stroke.longest_wait = fmax(stroke.longest_wait, wait);
        stroke.last = point;
        stroke.steps++;
    }
    return stroke;
}

rtk_stroke rtk_first_stroke(const rtk_track *track, double patience, double fading) {
    for (size_t point = 1; !track->discrete && point < track->count; point++) {
        if (rtk_track_step(track, point) == 0)
            continue;
        rtk_stroke stroke = stroke_from(track, point, patience, fading);
        if (stroke.steps >= RTK_FEWEST_STEPS)
            return stroke;
        point = stroke.last;
    }
    return (rtk_stroke){0};
}

static double speed_at(const rtk_track *track, size_t point) {
    return fabs(rtk_track_step(track, point)) / (track->times[point] - track->times[point - 1]);
}

static double decay_between(const rtk_track *track, size_t early, size_t late) {
    return log(speed_at(track, early) / speed_at(track, late)) /
           (track->times[late - 1] - track->times[early - 1]);
}

double rtk_decay_rate(const rtk_track *track) {
    rtk_stroke stroke = rtk_first_stroke(track, INFINITY, 0);
    size_t first = stroke.first + 1, last = first;
    while (last < stroke.last &&
           (last < first + 2 ||
            speed_at(track, last + 1) > RTK_DECAYED_SHARE * speed_at(track, first)))
        last++;
    if (last < first + 2 || !(speed_at(track, last) < RTK_STEADY_SHARE * speed_at(track, first)))
        return NAN;
    size_t middle = (first + last) / 2;
    double rate = decay_between(track, first, last);
    bool even = rtk_is_near(decay_between(track, first, middle), rate, RTK_WARNING_SHARE) &&
                rtk_is_near(decay_between(track, middle, last), rate, RTK_WARNING_SHARE);
    return even && isfinite(rate) ? rate : NAN;
}
