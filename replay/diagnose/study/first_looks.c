/* In place of a whole study: asks only at a few given moments, for a quick answer after an edit. */
#include "replay/diagnose/study/study.h"
#include "replay/os/os.h"

/* Until the first branch, the catalog has a site only once that has run. */
static bool has_run(rtk_study *study, const rtk_first_look *look, size_t *seen) {
    while (*seen < study->catalog.sites.count) {
        rtk_line line = rtk_line_of(study, ++*seen);
        if (line.number >= look->first.number && line.number < look->first.number + look->lines &&
            rtk_same_file(line.file, look->first.file))
            return true;
    }
    return false;
}

static bool reach(rtk_study *study, const rtk_first_look *look) {
    rtk_trunk *trunk = &study->trunk;
    for (size_t seen = 0; trunk->now < look->at || (look->lines && !has_run(study, look, &seen));) {
        if (!rtk_trunk_advance(trunk))
            return false;
    }
    return true;
}

static void ask(rtk_study *study, bool only_steps) {
    rtk_trunk *trunk = &study->trunk;
    rtk_trunk_report(trunk);
    rtk_study_check(study, RTK_PUSH(&study->result->diagnosis.asked_after, trunk->frame));
    if (!rtk_cadences_move(&study->cadences, trunk->now))
        return;
    rtk_ask_steps(study);
    if (only_steps)
        return;
    const rtk_input_event *due;
    for (size_t i = 0, count = rtk_trunk_due(trunk, &due); i < count; i++) {
        if (rtk_release_type(&due[i].input) != due[i].input.type)
            rtk_ask_press(study, &due[i].input);
    }
    rtk_ask_stretch(study, true);
}

void rtk_study_first_looks(rtk_study *study) {
    const rtk_game_question *question = study->question;
    for (size_t i = 0; i < question->look_count && reach(study, &question->looks[i]); i++)
        ask(study, question->looks[i].only_steps);
}
