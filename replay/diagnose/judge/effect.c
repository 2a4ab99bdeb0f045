/* A line's step, as a constant, a part in proportion to the frame, and a square. */
#include "replay/diagnose/judge/effect.h"

#include "replay/diagnose/judge/limits.h"

#include <stdio.h>

/* The first frame is left out, as it may use the length of the one before. */
enum { FIRST_ROW = 2, STEPS = RTK_SERIES_FRAMES - 1, LONGEST = RTK_LENGTHS - 1 };

typedef struct steps {
    double of[RTK_LENGTHS][STEPS];
} steps;

bool rtk_convict(rtk_culprit *culprit, rtk_fault fault, rtk_form form, const rtk_write *write,
                 const char *evidence, ...) {
    *culprit = (rtk_culprit){fault, form, write, .proven = true};
    va_list arguments;
    va_start(arguments, evidence);
    vsnprintf(culprit->evidence, sizeof culprit->evidence, evidence, arguments);
    va_end(arguments);
    return true;
}

bool rtk_is_kept(double share) {
    return fabs(share) > RTK_DEPENDS_SHARE;
}

bool rtk_fades(double share) {
    return rtk_is_kept(share) && share > 0 && share < 1 - RTK_DUST / 4;
}

bool rtk_is_first_of_its_line(const rtk_take *take, const rtk_write *write) {
    for (const rtk_write *other = take->writes.items; other < write; other++) {
        if (other->field == write->field && other->site == write->site)
            return false;
    }
    return true;
}

const rtk_write *rtk_first_own_write(const rtk_take *take, const rtk_take *twin) {
    for (size_t i = 0; i < take->writes.count; i++) {
        const rtk_write *write = &take->writes.items[i];
        bool shared = false;
        RTK_EACH_LIKE(other, twin, write) {
            shared |= other->row == write->row && rtk_value_equal(other->after, write->after);
        }
        if (!shared)
            return write;
    }
    return NULL;
}

double rtk_line_step(const rtk_take *take, const rtk_write *like, size_t row) {
    double sum = 0;
    RTK_EACH_LIKE(write, take, like) {
        sum += write->row == row ? rtk_write_change(write) : 0;
    }
    return sum;
}

/* Of the field as a whole, if `line` is NULL. */
static steps steps_of(const rtk_series *series, size_t field, const rtk_write *line) {
    steps all;
    for (int length = 0; length < RTK_LENGTHS; length++) {
        for (size_t i = 0; i < STEPS; i++)
            all.of[length][i] = line ? rtk_line_step(series->takes[length], line, FIRST_ROW + i)
                                     : rtk_step_at(series->takes[length], field, FIRST_ROW + i);
    }
    return all;
}

/* The median by size, so that one wrap or bounce does not skew it. */
static double middle_step(const double step[STEPS]) {
    double a = fabs(step[0]), b = fabs(step[1]), c = fabs(step[2]);
    return step[(a - b) * (a - c) <= 0 ? 0 : (b - a) * (b - c) <= 0 ? 1 : 2];
}

/* 0 unless it moves in each frame. */
static double usual_step(const steps *all, int length) {
    const double *step = all->of[length];
    return step[0] && step[1] && step[2] ? middle_step(step) : 0;
}

static bool is_too_large(double shorter, double longer) {
    return fabs(shorter) > RTK_CONSTANT_SHARE * fabs(longer);
}

static bool is_squared(double shorter, double longer) {
    return shorter && rtk_is_near(longer / shorter, 16, RTK_RATIO_SLACK);
}

bool rtk_steps_look_wrong(double shorter, double longer) {
    return is_too_large(shorter, longer) || is_squared(shorter, longer);
}

/* Three lengths fix the three terms. Under a steady force the constant is exactly 0. */
static bool has_constant(const steps *all) {
    int constants = 0;
    for (int i = 0; i < STEPS; i++) {
        double constant = (8 * all->of[0][i] - 6 * all->of[1][i] + all->of[2][i]) / 3;
        constants += is_too_large(constant, all->of[0][i]);
    }
    /* In the longer frames, a tick may soon change what a right line reads. */
    if (rtk_is_near(all->of[LONGEST][0], 4 * all->of[0][0], RTK_RATIO_SLACK))
        return false;
    return is_too_large(usual_step(all, 0), middle_step(all->of[LONGEST])) &&
           middle_step(all->of[LONGEST]) != 0 && 2 * constants > STEPS;
}

/* Its steps must also be steady, since a right fall from rest starts with the square too. */
static bool goes_with_square(const steps *all) {
    return is_squared(usual_step(all, 0), usual_step(all, LONGEST)) &&
           rtk_is_near(all->of[0][STEPS - 1], all->of[0][0], RTK_RATIO_SLACK);
}

/* However fast it changes, a function of time is the same after four frames as after one that is
 * as long as they. */
static bool follows_time(const rtk_series *series, size_t field) {
    double apart = rtk_step_between(rtk_take_value(series->takes[0], field, 4),
                                    rtk_take_value(series->takes[LONGEST], field, 1));
    return fabs(apart) <= RTK_DUST * fabs(rtk_step_at(series->takes[0], field, FIRST_ROW));
}

/* A step that another line of the frame takes back moves nothing, so it is no fault. */
static bool is_undone(const rtk_series *series, const rtk_write *write, double step) {
    RTK_EACH_WRITE(other, series->takes[0], write->field) {
        double opposite = -rtk_line_step(series->takes[0], other, FIRST_ROW);
        if (other->row == FIRST_ROW && rtk_is_near(opposite, step, RTK_FLOAT_SLACK))
            return true;
    }
    return false;
}

static bool ever_grows(const rtk_take *take, size_t field) {
    bool grows = false;
    RTK_EACH_WRITE(write, take, field) {
        grows |= rtk_write_change(write) > 0;
    }
    return grows;
}

static double milliseconds(const rtk_series *series, int length) {
    return 1000 * rtk_row_length(series->takes[length], 1);
}

static bool judge_line(const rtk_series *series, const steps *whole, const rtk_write *write,
                       bool is_size, rtk_culprit *culprit) {
    steps own = steps_of(series, write->field, write);
    double shortest = usual_step(&own, 0), longest = middle_step(own.of[LONGEST]);
    bool lasts = is_too_large(usual_step(whole, 0), middle_step(whole->of[LONGEST])) &&
                 !follows_time(series, write->field) && !is_undone(series, write, own.of[0][0]);
    bool constant = has_constant(&own) && (lasts || (is_size && shortest > 0)) &&
                    !(is_size && shortest < 0 && ever_grows(series->takes[0], write->field));
    if (!constant && !(goes_with_square(whole) && goes_with_square(&own)))
        return false;
    bool counts =
        is_size || write->after.kind != RTK_NUMBER || (fabs(shortest) == 1 && fabs(longest) == 1);
    return rtk_convict(culprit, constant ? RTK_PER_FRAME_STEP : RTK_DT_TWICE,
                       counts ? RTK_FORM_COUNT : RTK_FORM_STEP, write,
                       "It changes by %.4g in a frame of %.3g ms, and by %.4g in one of %.3g ms%s.",
                       shortest, milliseconds(series, 0), longest, milliseconds(series, LONGEST),
                       constant ? "" : ", which goes with the square");
}

size_t rtk_judge_steps(const rtk_series *series, size_t field, bool is_size,
                       rtk_culprit culprits[RTK_MOST_CULPRITS]) {
    for (int length = 0; length < RTK_LENGTHS; length++) {
        if (rtk_take_last(series->takes[length]) < FIRST_ROW)
            return 0;
    }
    steps whole = steps_of(series, field, NULL);
    size_t count = 0;
    RTK_EACH_LINE(write, series->takes[0], field) {
        if (count < RTK_MOST_CULPRITS)
            count += judge_line(series, &whole, write, is_size, &culprits[count]);
    }
    return count;
}

size_t rtk_last_row_of(const rtk_take *take, const rtk_write *like) {
    size_t row = FIRST_ROW;
    while (row < take->times.count && rtk_line_step(take, like, row))
        row++;
    return row - 1;
}

/* A wrap is no part of the speed, so the step before it is counted in its place. */
static double effect_each_second(const rtk_take *take, const rtk_write *like, size_t last) {
    double sum = 0;
    for (size_t row = FIRST_ROW; row <= last; row++) {
        double step = rtk_line_step(take, like, row);
        double beside = rtk_line_step(take, like, row - 1);
        sum += fabs(step / beside < -1 - RTK_RATIO_SLACK && beside ? beside : step);
    }
    return sum / (take->times.items[last] - take->times.items[FIRST_ROW - 1]);
}

/* What the other lines that push the field this way in every frame add to it. */
static double drive_beside(const rtk_take *take, const rtk_write *like, size_t last) {
    double way = rtk_line_step(take, like, FIRST_ROW), sum = 0;
    RTK_EACH_LINE(write, take, like->field) {
        if (write->site != like->site && rtk_write_change(write) * way > 0 &&
            rtk_last_row_of(take, write) >= last)
            sum += effect_each_second(take, write, last);
    }
    return sum;
}

rtk_parting rtk_part_in_effect(const rtk_take *const takes[2], const rtk_write *like) {
    const rtk_take *reference = takes[0], *other = takes[1];
    size_t last = rtk_last_row_of(reference, like), other_last = rtk_last_row_of(other, like);
    bool lasts = last == rtk_take_last(reference);
    /* A motion that ends is measured over as many frames of each. */
    if (!lasts || other_last < rtk_take_last(other))
        last = other_last = RTK_MIN(last, other_last);
    if (last <= FIRST_ROW)
        return (rtk_parting){.measure = RTK_PACE};
    /* One that goes on may speed up, so the slower take is not followed for longer. */
    while (lasts && other_last > FIRST_ROW + 1 &&
           other->times.items[other_last - 1] >= reference->times.items[last] - RTK_DUST)
        other_last--;
    double beside = drive_beside(reference, like, last);
    double usual = effect_each_second(reference, like, last) + beside;
    double effect = effect_each_second(other, like, other_last) + beside;
    return (rtk_parting){
        RTK_PACE,         effect / usual - 1,   usual,
        effect,           fabs(effect - usual), .at = other->times.items[other_last],
        .lasting = lasts, .gradual = true};
}
