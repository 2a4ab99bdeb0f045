#include "replay/golden/location.h"

#include "replay/game/game.h"
#include "replay/game/stepper.h"
#include "replay/golden/golden.h"
#include "replay/golden/parser.h"
#include "replay/os/os.h"
#include "replay/scenario/scenario.h"

#include <ctype.h>
#include <stdlib.h>

static const char SUFFIX[] = ".golden";

/* Each query has a golden of its own: "index-level-2" for "index.html?level=2". */
static char *name_after(const char *folder, const char *file, const char *query) {
    char *stem = rtk_path_stem(file);
    char *name = stem ? rtk_format("%s%s%s", stem, query, SUFFIX) : NULL;
    for (size_t i = 0; name && query[i]; i++) {
        if (!isalnum((unsigned char)query[i]))
            name[strlen(stem) + i] = '-';
    }
    char *path = name ? rtk_path_join(folder, name) : NULL;
    free(stem);
    free(name);
    return path;
}

/* `folder` may not have been made yet. False if memory runs out. */
static bool find_whether_within(const char *folder, const char *outer, bool *is_within) {
    char *path = rtk_copy(folder);
    for (size_t left = strlen(folder); path && left && !rtk_file_exists(path); left--) {
        char *parent = rtk_path_folder(path);
        free(path);
        path = parent;
    }
    char *resolved = path ? rtk_path_resolve(path) : NULL;
    bool ok = resolved || (path && !rtk_file_exists(path));
    *is_within = resolved && rtk_is_within(resolved, outer);
    free(path);
    free(resolved);
    return ok;
}

/* Up to release 1.1, a golden led to the folder that it lies in by that folder's name. If a folder
 * of that name is there without such a golden, it is another game. */
bool rtk_golden_is_of_clone(const char *path, const char *recorded, const char *game) {
    char *place = rtk_path_beside(path, recorded), *route = rtk_path_relative(path, game);
    char *parent = place ? rtk_path_folder(place) : NULL, *own_parent = rtk_path_join(game, "..");
    char *twin = place && route ? rtk_path_join(place, route) : NULL;
    bool is_clone = parent && own_parent && twin && !rtk_starts_with(route, "..") &&
                    rtk_same_file(parent, own_parent) &&
                    (rtk_file_exists(twin) || !rtk_file_exists(place));
    char *const paths[] = {place, route, parent, own_parent, twin};
    for (size_t i = 0; i < RTK_COUNT(paths); i++)
        free(paths[i]);
    return is_clone;
}

static bool is_golden_of(const char *path, const char *game) {
    rtk_text content = {0};
    rtk_golden golden = {0};
    rtk_error ignored;
    bool is_read =
        rtk_ends_with(path, SUFFIX) && rtk_is_plain_file(path) &&
        rtk_read_file(path, RTK_MAX_GOLDEN_BYTES, &content, &ignored) &&
        rtk_golden_parse(&golden, rtk_text_string(&content), content.count, path, &ignored);
    char *place = is_read ? rtk_path_beside(path, golden.scenario) : NULL;
    bool is_its = place && (rtk_same_file(place, game) ||
                            rtk_golden_is_of_clone(path, golden.scenario, game));
    free(place);
    rtk_golden_free(&golden);
    rtk_text_free(&content);
    return is_its;
}

/* One under another name, such as that which the game's folder once had; or NULL. */
static char *find_recorded(const char *folder, const char *game) {
    rtk_strings names = {0};
    rtk_error ignored;
    char *path = NULL;
    for (size_t i = 0, count = rtk_list_folder(folder, &names, &ignored) ? names.count : 0;
         !path && i < count; i++) {
        path = rtk_path_join(folder, names.items[i]);
        if (path && !is_golden_of(path, game)) {
            free(path);
            path = NULL;
        }
    }
    rtk_strings_free(&names);
    return path;
}

/* A folder that holds its own goldens has another name in each clone. */
static char *name_for_project(const char *folder, const char *game) {
    char *own = name_after(folder, "project", ""), *by_name = name_after(folder, game, "");
    char *path = !own || !by_name           ? NULL
                 : rtk_file_exists(own)     ? rtk_copy(own)
                 : rtk_file_exists(by_name) ? rtk_copy(by_name)
                                            : find_recorded(folder, game);
    if (!path && own && by_name)
        path = rtk_copy(own);
    free(own);
    free(by_name);
    return path;
}

char *rtk_golden_path(const char *folder, const char *scenario) {
    const char *query = rtk_query_in(scenario);
    bool is_folder = !query && rtk_is_folder(scenario), is_project = false;
    /* A game's folder may be given as "." or "..". */
    char *file =
        is_folder ? rtk_path_resolve(scenario)
                  : rtk_format("%.*s", (int)(query ? (size_t)(query - scenario) : strlen(scenario)),
                               scenario);
    char *path = NULL;
    if (file && (!is_folder || find_whether_within(folder, file, &is_project)))
        path = is_project ? name_for_project(folder, file)
                          : name_after(folder, file, query ? query : "");
    free(file);
    return path;
}

/* A blank file, or a golden with a merge conflict, whose two sides are both in version control. */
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
