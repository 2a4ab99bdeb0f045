#include "replay/report/code_host.h"

#include "replay/os/os.h"

#include <stdlib.h>
#include <string.h>

static bool is_repository(const char *folder) {
    char *git = rtk_path_join(folder, ".git");
    bool found = git && rtk_file_exists(git);
    free(git);
    return found;
}

/* Cuts an absolute path down to the nearest repository above it. False if there is none. */
static bool climb_to_repository(char *path) {
    for (char *slash; (slash = strrchr(path, '/')) && slash > path;) {
        *slash = '\0';
        if (is_repository(path))
            return true;
    }
    return false;
}

/* A job's own repository comes before a submodule of it. Its workspace may also hold the repository
 * in a folder, or the files with no .git. */
char *rtk_path_in_repository(const char *file, const char *workspace) {
    char *nearest = rtk_path_resolve(file), *job = workspace ? rtk_path_resolve(workspace) : NULL;
    const char *root = nearest && job && rtk_is_within(nearest, job) ? job : NULL;
    if (nearest && !(root && is_repository(root)) && climb_to_repository(nearest) &&
        (!root || rtk_is_within(nearest, root)))
        root = nearest;
    char *path = root ? rtk_path_relative(file, root) : rtk_copy(file);
    free(nearest);
    free(job);
    return path;
}
