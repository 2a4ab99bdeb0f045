#include "replay/golden/replace.h"

#include "replay/game/stepper.h"
#include "replay/golden/naming.h"
#include "replay/golden/parser.h"
#include "replay/os/os.h"
#include "replay/scenario/scenario.h"

#include <stdlib.h>

/* Both sides of a merge conflict are in version control. */
static bool has_nothing_to_lose(const rtk_text *content) {
    const char *text = rtk_text_string(content);
    return strspn(text, " \t\r\n") == content->count ||
           (strstr(text, "retick golden ") && strstr(text, "\n<<<<<<< "));
}

/* Compiled scenarios are known only by name. A file that is gone has been moved or renamed. */
static bool is_of_another(const char *recorded, const char *place, const rtk_subject *subject) {
    bool is_compiled = subject->fileless || subject->load == rtk_load_plugin;
    if (!rtk_file_exists(place))
        return !is_compiled && rtk_ends_with(recorded, ".so");
    if (is_compiled && rtk_ends_with(recorded, ".so"))
        return false;
    const char *entry = subject->game ? subject->game->program.entry : NULL;
    return !rtk_same_file(place, subject->path) && !(entry && rtk_same_file(place, entry));
}

static bool check_owner(const rtk_golden *old, const char *path, const rtk_subject *subject,
                        rtk_error *err) {
    char *place = rtk_path_beside(path, old->scenario);
    char *shown = rtk_path_straight_beside(path, old->scenario);
    bool ok = (place && shown) || rtk_fail_memory(err);
    if (ok && is_of_another(old->scenario, place, subject) &&
        !rtk_golden_is_of_clone(path, old->scenario, subject->path))
        ok = rtk_fail_at(err, path, 0,
                         "this is the golden of %s, and not of %s; give each a folder of its own "
                         "with --golden, or delete this file",
                         rtk_file_exists(place) ? shown : old->scenario, subject->path);
    free(place);
    free(shown);
    return ok;
}

bool rtk_golden_may_replace(const char *path, const rtk_subject *subject, rtk_error *err) {
    if (!rtk_is_plain_file(path))
        return true;
    rtk_text content = {0};
    rtk_golden old = {0};
    bool ok = rtk_read_file(path, RTK_MAX_GOLDEN_BYTES, &content, err) &&
              (has_nothing_to_lose(&content) ||
               (rtk_golden_parse(&old, rtk_text_string(&content), content.count, path, err) &&
                check_owner(&old, path, subject, err)));
    rtk_golden_free(&old);
    rtk_text_free(&content);
    return ok;
}
