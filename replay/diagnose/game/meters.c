/* Finds the fields that restate the frame rate, by playing at two rates until they settle. */
#include "replay/diagnose/game/reach.h"

/* Whole milliseconds, and enough frames for a running mean. */
static const int rates[] = {100, 200};
/* A count for each second is whole after two. A field that merely grows cannot fit both looks. */
static const rtk_time FIRST_LOOK = RTK_SECOND * 21 / 10, SECOND_LOOK = RTK_SECOND * 4 / 10;
static const double SLACK = 0.07;

static const rtk_take *settle(rtk_study *study, int rate) {
    rtk_time length = RTK_SECOND / rate;
    rtk_branch branch = rtk_study_branch(study);
    rtk_branch_hurry(&branch);
    const rtk_time waits[] = {FIRST_LOOK, SECOND_LOOK};
    for (size_t i = 0; i < RTK_COUNT(waits); i++) {
        rtk_branch_frames(&branch, (size_t)(waits[i] / length) - 1, length, RTK_SEE_NOTHING);
        rtk_branch_frames(&branch, 1, length, RTK_SEE_ALL);
    }
    return rtk_branch_play(&branch);
}

static bool reads_rate(const rtk_take *take, size_t field, double rate) {
    const double readings[] = {rate, 1e6 / rate, 1000 / rate, 1 / rate};
    for (size_t i = 0; i < RTK_COUNT(readings); i++) {
        if (fabs(rtk_take_number(take, field, 1) / readings[i] - 1) <= SLACK &&
            fabs(rtk_take_number(take, field, 2) / readings[i] - 1) <= SLACK)
            return true;
    }
    return false;
}

static void look_for_meters(rtk_study *study) {
    const rtk_take *slow = settle(study, rates[0]), *fast = settle(study, rates[1]);
    for (size_t i = 0; i < fast->fields.count; i++) {
        size_t field = fast->fields.items[i];
        rtk_tally(study, RTK_MET_METERS, field);
        if (reads_rate(slow, field, rates[0]) && reads_rate(fast, field, rates[1])) {
            rtk_tally(study, RTK_IS_METER, field);
            rtk_leave_out(study, field, "a frame-rate meter");
        }
    }
    study->meters_sought_at = study->trunk.now;
}

/* Only what lies within a meter's range is worth the frames that a look takes. */
static bool may_be_meter(const rtk_study *study, size_t field) {
    const rtk_known_field *known = rtk_study_field(study, field);
    if (rtk_is_drawn(known))
        return known->part >= RTK_CALL_NUMBER;
    rtk_value value = rtk_value_now(study, field);
    return value.kind != RTK_NUMBER ||
           (value.number >= 0 && value.number <= fmax(2 * study->stretches.items[0].rate, 100));
}

bool rtk_is_meter(rtk_study *study, size_t field, bool look) {
    if (look && may_be_meter(study, field) && !rtk_tally(study, RTK_MET_METERS, field) &&
        study->meters_sought_at != study->trunk.now)
        look_for_meters(study);
    return rtk_recall(study, RTK_IS_METER, field) > 0;
}
