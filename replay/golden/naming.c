#include "replay/golden/naming.h"

#include "replay/game/game.h"
#include "replay/golden/golden.h"
#include "replay/os/os.h"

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
