/* An event that comes more than two frames early or late, though all that went before it was the
 * same and no dice were rolled. Anything less is a slip, or follows from one. */
#include "replay/diagnose/game/second.h"

#include <stdio.h>

static bool parts_before(const rtk_second *second, const rtk_take *take, double until) {
    for (size_t i = 0; i < take->fields.count; i++) {
        size_t field = take->fields.items[i];
        for (size_t row = 1; row < take->times.count && take->times.items[row] < until - 1e-6 &&
                             !rtk_recall(second->study, RTK_RESTATES, field);
             row++) {
            double time = take->times.items[row];
            if (fabs(rtk_outside(rtk_range_of(second->reference, field, time, time),
                                 rtk_take_number(take, field, row))) > 1e-3)
                return true;
        }
    }
    return false;
}

bool rtk_examine_event(rtk_second *second, size_t field, const rtk_stretch *stretch) {
    rtk_study *study = second->study;
    const rtk_take *reference = second->reference;
    size_t usual_row = rtk_first_stroke(reference, field).first;
    if (!usual_row || reference->rolls || stretch->hitch || !stretch->convicts)
        return false;
    const rtk_take *close = rtk_closeup_take(study, &second->closeup, stretch);
    size_t row = rtk_first_stroke(close, field).first;
    double usual = reference->times.items[usual_row], own = row ? close->times.items[row] : usual;
    if (fabs(own - usual) <= 2.05 * rtk_seconds(RTK_MAX(stretch->longest, study->stretches.frame)))
        return false;
    rtk_branch branch = rtk_branch_after(study, field);
    rtk_branch_trace(&branch);
    rtk_stretch_play(&branch, stretch, stretch->span, RTK_SEE_FIELDS, 0);
    const rtk_take *take = rtk_branch_play(&branch);
    if (take->rolls || !take->writes.count || parts_before(second, take, fmin(own, usual)))
        return false;
    rtk_charge charge = rtk_charge_for(RTK_MISTIMED_EVENT, field, take->writes.items);
    rtk_evidence evidence = {.at = (rtk_time)(fmax(own, usual) * RTK_SECOND),
                             .reference = usual,
                             .value = own,
                             .share = fabs(own / usual - 1)};
    snprintf(evidence.unit, sizeof evidence.unit, "s until it changes");
    rtk_charge_weigh(study, &charge, stretch, evidence, "changes %.2g s %s", fabs(own - usual),
                     own > usual ? "late" : "early");
    rtk_charge_explain(&charge, "Nothing else that retick can see differs before then.");
    charge.lasting = true;
    rtk_charge_try(
        study, &charge,
        fmax(fabs(rtk_step_at(reference, field, usual_row)), study->drew ? 0 : RTK_VISIBLE_PIXELS));
    return true;
}
