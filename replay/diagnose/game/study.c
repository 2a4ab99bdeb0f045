#include "replay/diagnose/game/study.h"

#include "replay/game/stepper.h"
#include "replay/os/os.h"
#include "sim/base/hash.h"

#include <stdio.h>
#include <stdlib.h>

bool rtk_study_check(rtk_study *study, bool ok) {
    if (!ok)
        rtk_trunk_fail(&study->trunk, NULL);
    return ok;
}

size_t rtk_recall(const rtk_study *study, rtk_memo memo, uint64_t key) {
    size_t count = rtk_map_get(&study->memos, rtk_hash_pair(memo, key));
    return count == RTK_NOT_FOUND ? 0 : count;
}

size_t rtk_tally(rtk_study *study, rtk_memo memo, uint64_t key) {
    size_t count = rtk_recall(study, memo, key);
    rtk_study_check(study, rtk_map_put(&study->memos, rtk_hash_pair(memo, key), count + 1));
    return count;
}

void rtk_leave_out(rtk_study *study, size_t field, const char *reason) {
    if (rtk_is_drawn(rtk_study_field(study, field)) || rtk_tally(study, RTK_IS_LEFT_OUT, field))
        return;
    rtk_omission omission = {rtk_copy(rtk_study_field(study, field)->path), reason};
    if (!rtk_study_check(study, omission.path && RTK_PUSH(&study->diagnosis->left_out, omission)))
        free(omission.path);
}

void rtk_caveat(rtk_study *study, const char *format, ...) {
    rtk_error sentence;
    va_list arguments;
    va_start(arguments, format);
    rtk_error_vset(&sentence, NULL, 0, format, arguments);
    va_end(arguments);
    rtk_study_check(study, rtk_strings_take(&study->diagnosis->unseen, rtk_copy(sentence.message)));
}

/* An adapter gives files from the folder of the game's main file. */
rtk_line rtk_line_of(rtk_study *study, size_t site) {
    const rtk_subject *subject = study->trunk.spec.subject;
    const char *name = rtk_catalog_site_name(&study->catalog, site), *colon = strrchr(name, ':');
    long number = colon ? strtol(colon + 1, NULL, 10) : 0;
    rtk_line line = {0};
    if (number < 0 || number > INT32_MAX || !colon)
        return line;
    snprintf(line.file, sizeof line.file, "%.*s", (int)(colon - name), name);
    const char *entry = subject->game->program.entry;
    char *path = rtk_path_straight_beside(entry ? entry : subject->path, line.file);
    if (rtk_study_check(study, path != NULL))
        snprintf(line.file, sizeof line.file, "%s", path);
    free(path);
    line.number = (int)number;
    return line;
}
