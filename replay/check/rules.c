#include "replay/check/rules.h"

#include "replay/check/judgeable.h"
#include "replay/game/game.h"
#include "replay/game/look.h"

bool rtk_subject_complete(rtk_subject *subject, rtk_error *err) {
    if (!rtk_game_adopt(subject, err))
        return false;
    if (subject->game)
        subject->open = rtk_open_hashed;
    return true;
}

void rtk_subject_free(rtk_subject *subject) {
    rtk_game_release(subject);
    rtk_config_free(&subject->config);
}

bool rtk_rate_cap(const rtk_subject *subject, rtk_time duration, double *cap, rtk_error *err) {
    *cap = 0;
    return !subject->game || rtk_find_cap(subject, duration, cap, err);
}

size_t rtk_usual_hunt_size(const rtk_subject *subject) {
    return subject->game ? 100 : 1000;
}

bool rtk_prepare(const rtk_run_spec *reference, rtk_purpose purpose, int jobs, rtk_error *err) {
    return !reference->subject->game ||
           (rtk_check_patterns(reference, err) &&
            (purpose == RTK_TO_RUN || rtk_game_require_repeatable(reference, jobs, err)));
}

bool rtk_survived(const rtk_subject *subject, const rtk_outcome *outcome, rtk_error *err) {
    if (!subject->game || !outcome->failed)
        return true;
    *err = outcome->failure;
    return false;
}
