/* A crash, a hang or a NaN that only some pacings bring. */
#include "replay/diagnose/game/second.h"

/* It is an error even in a long frame that nobody named. */
static void charge_breakdown(rtk_study *study, rtk_charge *charge, const rtk_stretch *stretch,
                             double at, const char *what) {
    rtk_stretch any = *stretch;
    any.convicts = charge->by_itself = true;
    rtk_evidence evidence = {
        .at = (rtk_time)(at * RTK_SECOND), .reference = NAN, .value = NAN, .share = 1};
    rtk_charge_weigh(study, charge, &any, evidence, "%s", what);
    rtk_charge_file(study, charge);
}

static bool is_broken(rtk_value value) {
    return value.kind == RTK_NUMBER && !isfinite(value.number);
}

static bool ever_breaks(const rtk_take *take, size_t field) {
    for (size_t row = 0; row < take->times.count; row++) {
        if (is_broken(rtk_take_value(take, field, row)))
            return true;
    }
    return false;
}

/* A NaN spreads, so the first write of one is the cause. */
static void blame_nan(rtk_study *study, const rtk_stretch *stretch, const rtk_followed *broken) {
    rtk_branch branch = rtk_study_branch(study);
    rtk_follow_all(study, &branch, broken);
    rtk_branch_trace(&branch);
    rtk_branch_due_input(&branch);
    rtk_stretch_play(&branch, stretch, stretch->span, RTK_SEE_FOLLOWED, 0);
    const rtk_take *take = rtk_branch_play(&branch);
    const rtk_write *write = NULL;
    for (size_t i = take->writes.count; i-- > 0;)
        write = is_broken(take->writes.items[i].after) ? &take->writes.items[i] : write;
    rtk_charge charge =
        rtk_charge_for(RTK_NOT_FINITE, write ? write->field : broken->items[0], write);
    rtk_charge_explain(&charge,
                       "From the same state, it stays finite under the reference's frames.");
    charge_breakdown(study, &charge, stretch,
                     write ? take->times.items[write->row] : rtk_take_length(take),
                     "turns into NaN or an infinity");
}

static bool broke_down(const rtk_take *take) {
    return take->ending == RTK_CRASHED || take->ending == RTK_HUNG;
}

bool rtk_has_broken_down(const rtk_take *take) {
    for (size_t i = 0; i < take->fields.count; i++) {
        if (ever_breaks(take, take->fields.items[i]))
            return true;
    }
    return broke_down(take);
}

void rtk_examine_breakdown(rtk_study *study, const rtk_stretch *stretch, const rtk_take *take,
                           const rtk_take *reference, const rtk_take *control) {
    if (broke_down(take) && !broke_down(reference) && !broke_down(control)) {
        bool hung = take->ending == RTK_HUNG;
        rtk_charge charge = rtk_charge_for(hung ? RTK_HANG : RTK_CRASH, RTK_NOT_FOUND,
                                           &(rtk_write){.site = take->crash_site});
        rtk_charge_explain(&charge,
                           "%s%sFrom the same state, it goes on under the reference's frames.",
                           take->crash, take->crash[0] ? ". " : "");
        charge_breakdown(study, &charge, stretch, rtk_take_length(take),
                         hung ? "hangs" : "crashes");
    }
    rtk_followed broken = {0};
    bool known = false;
    for (size_t i = 0; i < take->fields.count; i++) {
        size_t field = take->fields.items[i];
        if (!ever_breaks(take, field) || ever_breaks(reference, field) ||
            ever_breaks(control, field) || rtk_value_now(study, field).kind != RTK_NUMBER)
            continue;
        rtk_followed_add(&broken, field);
        known |= rtk_tally(study, RTK_TRIED_NAN, rtk_family(study, field) + stretch->run) > 0;
    }
    if (broken.count && !known)
        blame_nan(study, stretch, &broken);
}
