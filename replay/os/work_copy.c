#define _GNU_SOURCE
#include "replay/os/work_copy.h"

#include "replay/os/os.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MOST_ENTRIES = 20000,
    MOST_BYTES = 256 << 20,
    SMALL_FILE = 256 << 10, /* As source is, which is copied even past that. */
    FOLDERS_ABOVE = 3
};

typedef struct copying {
    rtk_work_copy *copy;
    rtk_strings folders; /* To be visited in this order, which is breadth first. */
    size_t entries;
    off_t bytes;
} copying;

/* It keeps the time, so that a build redoes only what a patch touches. */
static bool copy_file(const char *from, const char *to, const struct stat *status) {
    int in = open(from, O_RDONLY | O_CLOEXEC);
    if (in < 0)
        return symlink(from, to) == 0;
    int out = open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, (status->st_mode & 0777) | 0600);
    ssize_t sent = out < 0 ? -1 : 1;
    while (sent > 0)
        sent = sendfile(out, in, NULL, MOST_BYTES);
    bool ok =
        sent == 0 && futimens(out, (struct timespec[]){status->st_atim, status->st_mtim}) == 0;
    close(in);
    return out >= 0 && close(out) == 0 && ok;
}

static bool copy_link(const char *from, const char *to) {
    char target[FILENAME_MAX] = "";
    return readlink(from, target, sizeof target - 1) < 0 || symlink(target, to) == 0;
}

static bool is_installed(const copying *c, const char *folder) {
    const char *name = rtk_path_name(folder);
    char mark[FILENAME_MAX];
    snprintf(mark, sizeof mark, "%s/pyvenv.cfg", folder);
    return *name == '.' || strcmp(name, "node_modules") == 0 || rtk_file_exists(mark) ||
           strcmp(folder, rtk_process_folder(c->copy->owner)) == 0;
}

static bool copy_entry(copying *c, const char *from, const char *to) {
    struct stat status;
    if (lstat(from, &status) != 0)
        return true; /* It has just gone. */
    bool has_room = c->entries++ < MOST_ENTRIES;
    if (S_ISLNK(status.st_mode))
        return copy_link(from, to);
    if (S_ISDIR(status.st_mode) && has_room && !is_installed(c, from))
        return mkdir(to, 0700) == 0 && rtk_strings_take(&c->folders, rtk_copy(from));
    if (!S_ISREG(status.st_mode) || !has_room ||
        (status.st_size > SMALL_FILE && c->bytes + status.st_size > MOST_BYTES))
        return symlink(from, to) == 0;
    c->bytes += status.st_size;
    return copy_file(from, to, &status) && rtk_strings_take(&c->copy->files, rtk_copy(from));
}

static bool link_entry(copying *c, const char *from, const char *to) {
    (void)c;
    return symlink(from, to) == 0 || errno == EEXIST;
}

/* A folder that cannot be listed stays empty. */
static bool visit(copying *c, const char *folder,
                  bool (*take)(copying *c, const char *from, const char *to)) {
    struct dirent **names = NULL;
    int count = scandir(folder, &names, NULL, alphasort);
    bool ok = count >= 0 || errno != ENOMEM;
    for (int i = 0; i < count; i++) {
        const char *name = names[i]->d_name;
        char *from = rtk_path_join(folder, name);
        char *to = from ? rtk_format("%s%s", c->copy->root, from) : NULL;
        ok = ok && to && (strcmp(name, ".") == 0 || strcmp(name, "..") == 0 || take(c, from, to));
        free(to), free(from), free(names[i]);
    }
    free(names);
    return ok;
}

static bool link_neighbours(copying *c) {
    char *folder = rtk_copy(c->copy->top);
    bool ok = folder;
    for (int up = 0; ok && up < FOLDERS_ABOVE && folder[1]; up++) {
        char *slash = strrchr(folder, '/');
        slash[slash == folder] = '\0';
        ok = visit(c, folder, link_entry);
    }
    free(folder);
    return ok;
}

static bool fill(rtk_work_copy *copy, rtk_error *err) {
    copying c = {.copy = copy};
    char *place = rtk_format("%s%s", copy->root, copy->top);
    bool ok =
        place && rtk_make_folder(place, err) && rtk_strings_take(&c.folders, rtk_copy(copy->top));
    for (size_t i = 0; ok && i < c.folders.count; i++)
        ok = visit(&c, c.folders.items[i], copy_entry);
    ok = (ok && link_neighbours(&c)) ||
         rtk_fail_at(err, copy->top, 0, "cannot copy it to try a patch: %s; check TMPDIR",
                     strerror(errno));
    rtk_strings_free(&c.folders);
    free(place);
    return ok;
}

/* Only a process that has been started has a supervisor, to clear up after a kill. */
bool rtk_work_copy_make(rtk_work_copy *copy, const char *top, rtk_error *err) {
    *copy = (rtk_work_copy){.owner = rtk_process_create(err)};
    if (!copy->owner ||
        !rtk_process_start(copy->owner,
                           &(rtk_command){.words = (char *[]){"true", NULL}, .folder = "/"}, err))
        return false;
    copy->top = rtk_copy(top);
    copy->root = rtk_format("%s/copy", rtk_process_folder(copy->owner));
    return copy->top && copy->root ? fill(copy, err) : rtk_fail_memory(err);
}

void rtk_work_copy_free(rtk_work_copy *copy) {
    rtk_process_destroy(copy->owner);
    rtk_strings_free(&copy->files);
    free(copy->top);
    free(copy->root);
    *copy = (rtk_work_copy){0};
}

/* A file keeps its own name, which may be a link's or have a query. */
char *rtk_work_copy_inside(const rtk_work_copy *copy, const char *path) {
    bool is_folder = rtk_is_folder(path);
    char *folder = is_folder ? rtk_copy(path) : rtk_path_folder(path);
    char *whole = folder ? rtk_path_resolve(folder) : NULL;
    char *inside = whole ? rtk_format("%s%s%s%s", copy->root, whole, is_folder ? "" : "/",
                                      is_folder ? "" : rtk_path_name(path))
                         : NULL;
    free(folder);
    free(whole);
    return inside;
}

char *rtk_work_copy_outside(const rtk_work_copy *copy, const char *path) {
    char *whole = rtk_path_resolve(path);
    size_t length = strlen(copy->root);
    if (whole && rtk_is_within(whole, copy->root))
        memmove(whole, whole + length, strlen(whole + length) + 1);
    return whole;
}

static void collect(void *user, bool is_error, const char *bytes, size_t length) {
    (void)is_error;
    rtk_text_add(user, bytes, length);
}

static const char *telling_line(const rtk_text *printed) {
    const char *text = rtk_text_string(printed), *line = strcasestr(text, "error");
    line = line ? line : text + printed->count - (printed->count > 0);
    while (line > text && line[-1] != '\n')
        line--;
    return line;
}

bool rtk_run_shell(const char *command, const char *folder, const rtk_wall_plan *wall,
                   rtk_error *err) {
    rtk_process *process = rtk_process_create(err);
    rtk_text printed = {0};
    rtk_command shell = {.words = (char *[]){"sh", "-c", (char *)command, NULL},
                         .folder = folder,
                         .wall = wall,
                         .printed = collect,
                         .user = &printed};
    const char *line;
    size_t length;
    bool ok = process && rtk_process_start(process, &shell, err) &&
              (rtk_process_read(process, INFINITY, &line, &length) == RTK_WAIT_ENDED ||
               rtk_fail_memory(err));
    if (ok && rtk_process_status(process) != 0) {
        line = telling_line(&printed);
        ok = rtk_fail(err, "the build failed: %.*s", (int)RTK_MIN(strcspn(line, "\n"), 300), line);
    }
    rtk_process_destroy(process);
    rtk_text_free(&printed);
    return ok;
}

bool rtk_is_writable(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && (status.st_mode & 0222) && access(path, W_OK) == 0;
}
