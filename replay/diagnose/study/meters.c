/* Finds the fields that restate the frame rate, by playing at two rates until they settle. */
#include "replay/diagnose/study/reach.h"

/* Whole milliseconds, and enough frames for a running mean. */
static const int rates[] = {50, 100};
/* A count for each second is whole after two. A field that merely grows cannot fit both looks. */
static const rtk_time FIRST_LOOK = RTK_SECOND * 21 / 10, SECOND_LOOK = RTK_SECOND * 4 / 10;

static const rtk_take *settle(rtk_study *study, int rate) {
    rtk_leg leg = {
        .length = RTK_SECOND / rate, .detail = RTK_SEE_ALL, .look_every = RTK_LAST_FRAME_ONLY};
    rtk_experiment experiment = {.hurried = true, .legs = {leg, leg}};
    experiment.legs[0].span = FIRST_LOOK;
    experiment.legs[1].span = SECOND_LOOK;
    return rtk_study_play(study, &experiment);
}

static bool reads_rate(const rtk_take *take, size_t field, double rate) {
    const double readings[] = {rate, 1e6 / rate, 1000 / rate, 1 / rate};
    for (size_t i = 0; i < RTK_COUNT(readings); i++) {
        if (rtk_is_near(rtk_take_number(take, field, 1), readings[i], RTK_METER_SLACK) &&
            rtk_is_near(rtk_take_number(take, field, 2), readings[i], RTK_METER_SLACK))
            return true;
    }
    return false;
}

/* A mean over many seconds has not settled yet. It falls from the reference's rate towards the
 * slower one, and rises towards the faster, where a count of frames would rise under both. */
static bool is_on_its_way(const rtk_take *slow, const rtk_take *fast, size_t field, double usual) {
    const double order[] = {
        rates[0], rtk_take_number(slow, field, 2), rtk_take_number(slow, field, 1),
        usual,    rtk_take_number(fast, field, 1), rtk_take_number(fast, field, 2),
        rates[1]};
    bool rises = order[4] > order[2] * (1 + RTK_METER_SLACK);
    for (size_t i = 1; i < RTK_COUNT(order); i++)
        rises &= order[i] >= order[i - 1];
    return rises;
}

static void look_for_meters(rtk_study *study) {
    const rtk_take *slow = settle(study, rates[0]), *fast = settle(study, rates[1]);
    RTK_EACH_FIELD(field, fast) {
        rtk_give_trait(study, field, RTK_WAS_METERED);
        if ((reads_rate(slow, field, rates[0]) && reads_rate(fast, field, rates[1])) ||
            is_on_its_way(slow, fast, field, rtk_reference(study)->rate)) {
            rtk_give_trait(study, field, RTK_IS_METER);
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
           (value.number >= 0 &&
            value.number <= fmax(2 * rtk_reference(study)->rate, RTK_HIGHEST_READING));
}

bool rtk_is_meter(rtk_study *study, size_t field, bool look) {
    if (look && may_be_meter(study, field) && !rtk_has_trait(study, field, RTK_WAS_METERED)) {
        rtk_give_trait(study, field, RTK_WAS_METERED);
        if (study->meters_sought_at != study->trunk.now)
            look_for_meters(study);
    }
    return rtk_has_trait(study, field, RTK_IS_METER);
}
