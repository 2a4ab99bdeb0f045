/* A few fields, followed through every frame of a second under each pacing. */
#pragma once

#include "replay/diagnose/game/study.h"

enum { RTK_MOST_FOLLOWED = 24 };

typedef struct rtk_followed {
    size_t items[RTK_MOST_FOLLOWED];
    size_t count;
} rtk_followed;

bool rtk_followed_add(rtk_followed *followed, size_t field); /* False if there is no room. */

/* Follows them in the branch, and returns the detail that its frames need for that. */
rtk_detail rtk_follow_all(rtk_study *study, rtk_branch *branch, const rtk_followed *followed);

/* A branch that has been given the due input, and follows one variable. */
rtk_branch rtk_branch_after(rtk_study *study, size_t field);

/* Start with a zeroed one. Each take is played when it is first asked for. */
typedef struct rtk_closeup {
    rtk_followed followed;
    bool with_input; /* That which is due. */
    RTK_VECTOR(const rtk_take *) takes;
} rtk_closeup;

const rtk_take *rtk_closeup_take(rtk_study *study, rtk_closeup *closeup,
                                 const rtk_stretch *stretch);
void rtk_closeup_free(rtk_closeup *closeup);
