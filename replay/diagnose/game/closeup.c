#include "replay/diagnose/game/closeup.h"

#include <stdlib.h>

bool rtk_followed_add(rtk_followed *followed, size_t field) {
    for (size_t i = 0; i < followed->count; i++) {
        if (followed->items[i] == field)
            return true;
    }
    if (followed->count == RTK_MOST_FOLLOWED)
        return false;
    followed->items[followed->count++] = field;
    return true;
}

rtk_detail rtk_follow_all(rtk_study *study, rtk_branch *branch, const rtk_followed *followed) {
    rtk_detail detail = RTK_SEE_FOLLOWED;
    for (size_t i = 0; i < followed->count; i++) {
        if (rtk_is_drawn(rtk_study_field(study, followed->items[i])))
            detail = RTK_SEE_ALL;
        else
            rtk_branch_follow(branch, followed->items[i]);
    }
    return detail;
}

rtk_branch rtk_branch_after(rtk_study *study, size_t field) {
    rtk_branch branch = rtk_study_branch(study);
    rtk_branch_follow(&branch, field);
    rtk_branch_due_input(&branch);
    return branch;
}

const rtk_take *rtk_closeup_take(rtk_study *study, rtk_closeup *closeup,
                                 const rtk_stretch *stretch) {
    size_t index = (size_t)(stretch - study->stretches.items);
    while (closeup->takes.count <= index &&
           rtk_study_check(study, RTK_PUSH(&closeup->takes, NULL))) {
    }
    if (index < closeup->takes.count && closeup->takes.items[index])
        return closeup->takes.items[index];
    rtk_branch branch = rtk_study_branch(study);
    rtk_detail detail = rtk_follow_all(study, &branch, &closeup->followed);
    if (closeup->with_input)
        rtk_branch_due_input(&branch);
    rtk_stretch_play(&branch, stretch, stretch->span, detail, 0);
    const rtk_take *take = rtk_branch_play(&branch);
    if (index < closeup->takes.count)
        closeup->takes.items[index] = take;
    return take;
}

void rtk_closeup_free(rtk_closeup *closeup) {
    free(closeup->takes.items);
}
