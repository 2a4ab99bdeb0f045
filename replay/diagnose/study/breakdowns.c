/* A crash, a hang or a NaN that only some pacings bring. */
#include "replay/diagnose/study/gaps.h"
#include "sim/base/hash.h"

/* It is an error even in a long frame that nobody named. */
static void file_breakdown(rtk_study *study, size_t field, const rtk_culprit *culprit,
                           const rtk_cadence *cadence, double at, const char *what) {
    rtk_cadence any = *cadence;
    any.convicts = true;
    rtk_case one = rtk_case_for(study, field, culprit);
    rtk_evidence evidence = {
        .at = (rtk_time)(at * RTK_SECOND), .reference = NAN, .value = NAN, .share = 1};
    rtk_case_weigh(study, &one, &any, evidence, what);
    rtk_case_file(study, &one);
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

static bool broke_down(const rtk_take *take) {
    return take->ending == RTK_CRASHED || take->ending == RTK_HUNG;
}

/* It is the game's own doing if the reference has it too once its frames are shifted: by a frame a
 * quarter shorter, and by one a quarter longer, since either frame may itself be the cause. */
static bool breaks_anyway(rtk_study *study, const rtk_followed *followed, size_t field) {
    for (rtk_time quarters = 3; quarters <= 5; quarters += 2) {
        rtk_sample_plan plan = {study, .followed = followed,
                                .phase = study->cadences.frame * quarters / 4};
        const rtk_take *take = rtk_play_sample(plan, rtk_reference(study));
        if (!(field == RTK_NOT_FOUND ? broke_down(take) : ever_breaks(take, field)))
            return false;
    }
    return true;
}

/* A NaN spreads, so the first write of one is the cause. */
static void blame_nan(rtk_study *study, const rtk_cadence *cadence, const rtk_followed *broken) {
    const rtk_take *take =
        rtk_play_sample((rtk_sample_plan){study, .followed = broken, .traced = true}, cadence);
    const rtk_write *write = NULL;
    for (size_t i = take->writes.count; i-- > 0;)
        write = is_broken(take->writes.items[i].after) ? &take->writes.items[i] : write;
    size_t field = write ? write->field : broken->items[0];
    if (breaks_anyway(study, broken, field))
        return;
    rtk_culprit culprit;
    rtk_convict(&culprit, RTK_NOT_FINITE, RTK_FORM_STEP, write,
                "From the same state, it stays finite under the reference's frames.");
    file_breakdown(study, field, &culprit, cadence,
                   write ? take->times.items[write->row] : rtk_take_length(take),
                   "turns into NaN or an infinity");
}

void rtk_examine_breakdown(rtk_study *study, const rtk_cadence *cadence, const rtk_take *take,
                           const rtk_take *reference) {
    if (broke_down(take) && !broke_down(reference) &&
        !breaks_anyway(study, &(rtk_followed){0}, RTK_NOT_FOUND)) {
        bool hung = take->ending == RTK_HUNG;
        rtk_culprit culprit;
        rtk_convict(&culprit, hung ? RTK_HANG : RTK_CRASH, RTK_FORM_STEP,
                    &(rtk_write){.site = take->crash_site},
                    "%s%sFrom the same state, it goes on under the reference's frames.",
                    take->crash, take->crash[0] ? ". " : "");
        file_breakdown(study, RTK_NOT_FOUND, &culprit, cadence, rtk_take_length(take),
                       hung ? "hangs" : "crashes");
    }
    rtk_followed broken = {0};
    bool is_new = true;
    RTK_EACH_FIELD(field, take) {
        if (rtk_value_now(study, field).kind != RTK_NUMBER || !ever_breaks(take, field) ||
            ever_breaks(reference, field))
            continue;
        rtk_followed_add(&broken, field);
        is_new &= rtk_may_try(study, RTK_TRY_GAP, rtk_hash_pair(field, cadence->run), 1);
    }
    if (broken.count && is_new)
        blame_nan(study, cadence, &broken);
}
