#define _GNU_SOURCE
#include "replay/os/os.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

const char *rtk_path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *rtk_path_join(const char *folder, const char *path) {
    if (path[0] == '/' || strcmp(folder, ".") == 0)
        return rtk_copy(path);
    return rtk_format("%s%s%s", folder, rtk_ends_with(folder, "/") ? "" : "/", path);
}

static int without_last_slashes(const char *path, int length) {
    while (length > 1 && path[length - 1] == '/')
        length--;
    return length;
}

/* Where the last name starts and ends, as in "games/jump/". */
static int last_name(const char *path, int *end) {
    int start = *end = without_last_slashes(path, (int)strlen(path));
    while (start > 0 && path[start - 1] != '/')
        start--;
    return start;
}

char *rtk_path_folder(const char *path) {
    int end, start = last_name(path, &end);
    return start ? rtk_format("%.*s", without_last_slashes(path, start), path) : rtk_copy(".");
}

char *rtk_path_beside(const char *file, const char *path) {
    char *folder = rtk_path_folder(file);
    char *joined = folder ? rtk_path_join(folder, path) : NULL;
    free(folder);
    return joined;
}

/* Whether "FOLDER/.." may be dropped from a path. After a link it may not, as it leads to the
 * target's parent. */
static bool is_undone_by_dots(const char *folder) {
    const char *name = rtk_path_name(folder);
    struct stat status;
    return name[strspn(name, ".")] && lstat(folder, &status) == 0 && S_ISDIR(status.st_mode);
}

char *rtk_path_straight_beside(const char *file, const char *path) {
    char *folder = rtk_path_folder(file);
    if (!folder)
        return NULL;
    char *joined = strncmp(path, "../", 3) == 0 && is_undone_by_dots(folder)
                       ? rtk_path_straight_beside(folder, path + 3)
                       : rtk_path_join(folder, path);
    free(folder);
    return joined;
}

char *rtk_path_stem(const char *path) {
    int end, start = last_name(path, &end), dot = end - 1;
    while (dot > start && path[dot] != '.')
        dot--;
    return rtk_format("%.*s", (dot > start ? dot : end) - start, path + start);
}

char *rtk_path_resolve(const char *path) {
    return realpath(path, NULL);
}

/* Both are resolved, and `from` ends with a slash. A folder above it is reached without its name,
 * which is another in each clone. */
static char *climb(const char *from, const char *to) {
    bool is_above = rtk_is_within(from, to);
    size_t shared = is_above ? strlen(to) + (to[1] != '\0') : 0;
    for (size_t i = 0; !is_above && from[i] && from[i] == to[i]; i++) {
        if (from[i] == '/')
            shared = i + 1;
    }
    rtk_text route = {0};
    for (const char *rest = from + shared; (rest = strchr(rest, '/')); rest++)
        rtk_text_put(&route, "../");
    if (is_above && route.count)
        rtk_text_truncate(&route, route.count - 1);
    else
        rtk_text_put(&route, is_above ? "." : to + shared);
    if (route.failed)
        rtk_text_free(&route);
    return route.items;
}

char *rtk_path_relative(const char *path, const char *folder) {
    char *to = rtk_path_resolve(path), *resolved = rtk_path_resolve(folder);
    char *from = resolved ? rtk_path_join(resolved, "") : NULL;
    char *route = to && from ? climb(from, to) : NULL;
    free(to);
    free(resolved);
    free(from);
    return route;
}

bool rtk_is_within(const char *path, const char *folder) {
    size_t length = folder[1] ? strlen(folder) : 0;
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || !path[length]);
}
