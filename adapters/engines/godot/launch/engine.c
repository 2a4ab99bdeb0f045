/* Finds the user's Godot. */
#include "adapters/engines/godot/launch/launch.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#define REMEDY                                                                                     \
    "install Godot 4.2 or later from godotengine.org as 'godot', or name it as `interpreter` in "  \
    "a side-car"
enum { MAJOR = 4, OLDEST_MINOR = 2 };

const char *output_of(const char *const *words) {
    int ends[2];
    pid_t child = pipe2(ends, O_CLOEXEC) == 0 ? fork() : -1;
    if (child < 0)
        give_up("cannot start %s: %s", words[0], strerror(errno));
    if (child == 0) {
        dup2(ends[1], STDOUT_FILENO);
        dup2(ends[1], STDERR_FILENO);
        execvp(words[0], (char *const *)words);
        give_up("%s", strerror(errno));
    }
    close(ends[1]);
    rtk_text output = {0};
    char block[BUFSIZ];
    for (ssize_t size; (size = TEMP_FAILURE_RETRY(read(ends[0], block, sizeof block))) > 0;)
        rtk_text_add(&output, block, (size_t)size);
    close(ends[0]);
    TEMP_FAILURE_RETRY(waitpid(child, NULL, 0));
    return rtk_text_string(&output);
}

static const char *find_on_path(const char *name) {
    const char *folders = getenv("PATH");
    char *rest = text_of("%s", folders ? folders : "");
    for (const char *folder; (folder = strsep(&rest, ":"));) {
        const char *path = text_of("%s/%s", folder, name);
        if (is_plain_file(path) && access(path, X_OK) == 0)
            return path;
    }
    return NULL;
}

/* Returns why it will not do, or NULL. A wrapper may print lines of its own first. */
static const char *ask_version(engine *godot) {
    const char *said = output_of((const char *[]){godot->path, "--version", NULL});
    char *rest = text_of("%s", said), *end;
    for (char *line; (line = strsep(&rest, "\n"));) {
        long major = strtol(line, &end, 10);
        if (end == line || *end != '.')
            continue;
        godot->version = line;
        godot->minor = (int)strtol(end + 1, NULL, 10);
        return major == MAJOR && godot->minor >= OLDEST_MINOR
                   ? NULL
                   : text_of("%s is Godot %s, which is too %s", godot->path, line,
                             major > MAJOR ? "new" : "old");
    }
    return text_of("'%s --version' gave no version of Godot (%.*s)", godot->path,
                   (int)strcspn(said, "\n"), said);
}

engine find_engine(void) {
    const char *named = getenv("RETICK_INTERPRETER"), *problem = NULL;
    const char *const usual[] = {"godot", "godot4", "godot-4", "Godot"};
    for (size_t i = 0; i < (named ? 1 : RTK_COUNT(usual)); i++) {
        engine godot = {.path = named ? named : find_on_path(usual[i])};
        if (!godot.path)
            continue;
        const char *its_problem = ask_version(&godot);
        if (!its_problem)
            return godot;
        problem = problem ? problem : its_problem;
    }
    give_up("%s; " REMEDY, problem ? problem : "this game needs 'godot', which is not on PATH");
}
