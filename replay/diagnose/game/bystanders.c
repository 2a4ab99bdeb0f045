/* The fields that differ between pacings by their nature, known by what they do in short frames. */
#include "replay/diagnose/game/motion.h"
#include "replay/diagnose/game/strides.h"
#include "sim/base/hash.h"

/* In seconds, milliseconds, microseconds or nanoseconds. */
static bool is_length(double value, rtk_time length) {
    for (int unit = 0; unit < 4; unit++) {
        if (fabs(value / pow(1000, unit) / rtk_seconds(length) - 1) < 1e-2)
            return true;
    }
    return false;
}

static double number_after(const rtk_short_takes *takes, int length, size_t frames, size_t field) {
    return rtk_take_number(takes->of[length], field, takes->start[length] + frames);
}

static double last_number(const rtk_short_takes *takes, int length, size_t field) {
    return number_after(takes, length, RTK_SHORT_FRAMES, field);
}

static bool falls_back(const rtk_strides *strides) {
    for (int length = 0; length < RTK_LENGTHS; length++) {
        for (int i = 0; i < RTK_SHORT_FRAMES - 1; i++) {
            if (!is_length(strides->steps[length][i], rtk_short_lengths[length]))
                return true;
        }
    }
    return false;
}

/* It stands still under any one length, and has a value of its own for each. Even rounding dust
 * counts as motion here: a speed that gathers cos(90 degrees) is all dust for now. */
static bool restates_frame(const rtk_short_takes *takes, size_t field) {
    for (int length = 0; length < RTK_LENGTHS; length++) {
        double value = last_number(takes, length, field);
        double next = last_number(takes, (length + 1) % RTK_LENGTHS, field);
        double before = number_after(takes, length, RTK_SHORT_FRAMES - 1, field);
        double drift = fabs(value - before) +
                       fabs(before - number_after(takes, length, RTK_SHORT_FRAMES - 2, field));
        if (!(drift < 1e-3 * fabs(value - next)))
            return false;
    }
    return true;
}

static const char *reason_for(rtk_study *study, const rtk_short_takes *takes, size_t field) {
    rtk_strides strides = rtk_strides_of_field(takes, field);
    if (is_length(rtk_usual_stride(&strides, 0), rtk_short_lengths[0]))
        return falls_back(&strides) ? "a remainder of time" : "a copy of the clock";
    if (!restates_frame(takes, field))
        return NULL;
    rtk_tally(study, RTK_RESTATES, field);
    return is_length(last_number(takes, 0, field), rtk_short_lengths[0])
               ? "the frame's length"
               : "a restatement of the frame";
}

/* A number in a text may be only the time or the frame rate. If it is more, a variable shows it. */
static uint64_t digest_picture(const rtk_study *study, const rtk_take *take, size_t row) {
    uint64_t sum = 1;
    for (size_t i = 0; i < take->fields.count; i++) {
        size_t field = take->fields.items[i];
        int part = rtk_study_field(study, field)->part;
        rtk_value value = rtk_take_value(take, field, row);
        if (part >= 0 && part < RTK_CALL_NUMBER && value.kind != RTK_ABSENT)
            sum += rtk_hash_pair(field, value.bits);
    }
    return sum;
}

void rtk_note_bystanders(rtk_study *study, const rtk_short_takes *takes) {
    const rtk_take *take = takes->of[0], *longest = takes->of[RTK_LENGTHS - 1];
    for (size_t i = 0; i < take->fields.count; i++) {
        size_t field = take->fields.items[i];
        const char *reason =
            rtk_is_drawn(rtk_study_field(study, field)) ? NULL : reason_for(study, takes, field);
        if (reason)
            rtk_leave_out(study, field, reason);
    }
    if (longest->ending != RTK_PLAYED)
        return;
    uint64_t picture = digest_picture(study, longest, rtk_take_last(longest));
    study->diagnosis->moved |= study->picture && picture != study->picture;
    study->picture = picture;
}
