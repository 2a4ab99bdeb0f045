#include "replay/diagnose/game/motion.h"

#include "replay/diagnose/game/study.h"

double rtk_step_between(rtk_value before, rtk_value after) {
    if (rtk_value_equal(before, after))
        return 0;
    if (before.kind != RTK_NUMBER || after.kind != RTK_NUMBER)
        return 1;
    double step = after.number - before.number;
    return !isfinite(step) ? 1 : fabs(step) > 1e-10 + 1e-14 * fabs(before.number) ? step : 0;
}

double rtk_step_at(const rtk_take *take, size_t field, size_t row) {
    return rtk_step_between(rtk_take_value(take, field, row - 1), rtk_take_value(take, field, row));
}

/* The first row at or after that time, or the last. */
static size_t row_at(const rtk_take *take, double time) {
    size_t low = 0, high = rtk_take_last(take);
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (take->times.items[middle] < time - 1e-6)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

double rtk_number_when(const rtk_take *take, size_t field, double time) {
    size_t row = row_at(take, time);
    double after = rtk_take_number(take, field, row);
    if (row == 0 || take->times.items[row] <= time + 1e-6)
        return after;
    double before = rtk_take_number(take, field, row - 1), start = take->times.items[row - 1];
    return before + (after - before) * (time - start) / (take->times.items[row] - start);
}

rtk_range rtk_range_of(const rtk_take *take, size_t field, double from, double to) {
    rtk_range range = {INFINITY, -INFINITY};
    size_t row = row_at(take, from), last = row_at(take, to);
    for (row -= row > 0 && take->times.items[row] > from + 1e-6; row <= last; row++) {
        range.low = fmin(range.low, rtk_take_number(take, field, row));
        range.high = fmax(range.high, rtk_take_number(take, field, row));
    }
    return range;
}

double rtk_outside(rtk_range range, double value) {
    if (range.low > range.high || !isfinite(value))
        return 0;
    return value > range.high ? value - range.high : fmin(0, value - range.low);
}

static rtk_stroke stroke_from(const rtk_take *take, size_t field, size_t start) {
    rtk_stroke stroke = {.end = start};
    double way = 0;
    for (size_t row = start + 1; row < take->times.count; stroke.end = row++) {
        double step = rtk_step_at(take, field, row);
        if (!isfinite(rtk_take_number(take, field, row)) ||
            !isfinite(rtk_take_number(take, field, row - 1)) || step * way < 0)
            break;
        if (step == 0)
            continue;
        way = step;
        stroke.first = stroke.first ? stroke.first : row;
        stroke.last = row;
        stroke.steps++;
        stroke.widest = fmax(stroke.widest, fabs(step));
    }
    return stroke;
}

rtk_stroke rtk_first_stroke(const rtk_take *take, size_t field) {
    return stroke_from(take, field, 0);
}

rtk_stroke rtk_main_stroke(const rtk_take *take, size_t field) {
    rtk_stroke first = stroke_from(take, field, 0);
    return first.steps == 1 ? stroke_from(take, field, first.end) : first;
}

static double travel(const rtk_take *take, size_t field, double until) {
    double sum = 0;
    for (size_t row = 1; row < take->times.count && take->times.items[row] <= until + 1e-6; row++)
        sum += fabs(rtk_step_at(take, field, row));
    return sum;
}

static rtk_parting parting_at(double at, double start, double reference, double value) {
    double gap = fabs(value - reference), motion = fabs(reference - start);
    return (rtk_parting){at,
                         reference,
                         value,
                         gap,
                         gap == 0 ? 0 : gap / fmax(motion, gap / 100),
                         .speed = fabs(value - start) / motion};
}

/* The sums of its steps part without end, and so do the turns of a count that wraps. But what
 * trembles keeps to its range. */
static rtk_parting parting_of_totals(const rtk_take *reference, const rtk_take *other, size_t field,
                                     double at) {
    rtk_parting parting = parting_at(at, 0, travel(reference, field, at), travel(other, field, at));
    rtk_range a = rtk_range_of(reference, field, 0, at), b = rtk_range_of(other, field, 0, at);
    double swing = fmax(a.high, b.high) - fmin(a.low, b.low);
    parting.totals = true;
    parting.lasting = swing == floor(swing) || swing >= parting.gap;
    parting.gap = parting.lasting ? parting.gap : swing;
    return parting;
}

rtk_parting rtk_part_of(const rtk_take *reference, const rtk_take *other, size_t field,
                        bool early) {
    rtk_parting widest = {0};
    if (reference->times.count < 2 || other->times.count < 2)
        return widest;
    double length = fmin(rtk_take_length(reference), rtk_take_length(other));
    const rtk_take *slower = row_at(other, length) < row_at(reference, length) ? other : reference;
    double end = fmin(reference->times.items[rtk_first_stroke(reference, field).end],
                      other->times.items[rtk_first_stroke(other, field).end]);
    size_t row = 2;
    for (double start = rtk_take_number(reference, field, 0);
         row < slower->times.count && slower->times.items[row] <= end + 1e-6; row++) {
        double at = slower->times.items[row];
        rtk_parting here = parting_at(at, start, rtk_number_when(reference, field, at),
                                      rtk_number_when(other, field, at));
        int order =
            early ? RTK_ORDER(here.share >= RTK_ERROR_SHARE, widest.share >= RTK_ERROR_SHARE) : 0;
        if (order > 0 || (order == 0 && here.gap > widest.gap * (1 + 1e-9)))
            widest = here;
    }
    if (row == 2)
        return parting_of_totals(reference, other, field, length);
    widest.lasting = widest.at >= slower->times.items[row - 2];
    return widest;
}

double rtk_line_step(const rtk_take *take, size_t field, size_t site, size_t row) {
    double sum = 0;
    for (size_t i = 0; i < take->writes.count; i++) {
        const rtk_write *write = &take->writes.items[i];
        if (write->field == field && write->site == site && write->row == row)
            sum += rtk_step_between(write->before, write->after);
    }
    return sum;
}

/* The first frame is left out, as it may use the length of the one before. */
static double effect_each_second(const rtk_take *take, size_t field, size_t site) {
    double sum = 0;
    for (size_t i = 0; i < take->writes.count; i++) {
        const rtk_write *write = &take->writes.items[i];
        if (write->field == field && write->site == site && write->row > 1)
            sum += rtk_step_between(write->before, write->after);
    }
    return sum == 0 ? 0 : sum / (rtk_take_length(take) - take->times.items[1]);
}

const rtk_write *rtk_differing_write(const rtk_take *a, const rtk_take *b, size_t field) {
    const rtk_write *worst = NULL;
    double widest = -1;
    const rtk_take *const takes[] = {a, b};
    for (size_t side = 0; side < RTK_COUNT(takes); side++) {
        for (size_t i = 0; i < takes[side]->writes.count; i++) {
            const rtk_write *write = &takes[side]->writes.items[i];
            if (write->field != field || (worst && worst->site == write->site))
                continue;
            double gap = fabs(effect_each_second(a, field, write->site) -
                              effect_each_second(b, field, write->site));
            if (gap > widest) {
                widest = gap;
                worst = write;
            }
        }
    }
    return worst;
}

const rtk_write *rtk_first_own_write(const rtk_take *take, const rtk_take *twin) {
    for (size_t i = 0; i < take->writes.count; i++) {
        const rtk_write *write = &take->writes.items[i];
        bool shared = false;
        for (size_t n = 0; n < twin->writes.count && !shared; n++) {
            const rtk_write *other = &twin->writes.items[n];
            shared = other->field == write->field && other->site == write->site &&
                     other->row == write->row && rtk_value_equal(other->after, write->after);
        }
        if (!shared)
            return write;
    }
    return NULL;
}
