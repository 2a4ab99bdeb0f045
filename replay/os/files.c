#define _GNU_SOURCE
#include "replay/os/os.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail_system(rtk_error *err, const char *path, const char *action) {
    return rtk_fail_at(err, path, 0, "cannot %s: %s", action, strerror(errno));
}

static bool fail_size(rtk_error *err, const char *path, size_t limit) {
    return rtk_fail_at(err, path, 0, "larger than the limit of %zu MB for such a file",
                       limit >> 20);
}

static bool read_stream(FILE *stream, const char *path, size_t limit, rtk_text *content,
                        rtk_error *err) {
    struct stat status;
    if (fstat(fileno(stream), &status) == 0 && (uintmax_t)status.st_size > limit)
        return fail_size(err, path, limit);
    char block[16384];
    for (size_t size; !content->failed && (size = fread(block, 1, sizeof block, stream)) > 0;) {
        if (content->count + size > limit)
            return fail_size(err, path, limit);
        rtk_text_add(content, block, size);
    }
    if (ferror(stream))
        return fail_system(err, path, "read it");
    return !content->failed || rtk_fail_memory(err);
}

bool rtk_read_file(const char *path, size_t limit, rtk_text *content, rtk_error *err) {
    FILE *stream = fopen(path, "rbe");
    if (!stream)
        return fail_system(err, path, "open it");
    bool ok = read_stream(stream, path, limit, content, err);
    fclose(stream);
    return ok;
}

/* A file with no name leaves nothing behind if the process dies. Not every file system has them. */
static int open_draft(rtk_new_file *file) {
    char *folder = rtk_path_folder(file->path);
    int fd = folder ? open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666) : -1;
    free(folder);
    return fd >= 0 ? fd : open(file->draft, O_CREAT | O_TRUNC | O_WRONLY | O_CLOEXEC, 0666);
}

/* A file that root replaces, as in a container, stays its owner's. Others may not give one away,
 * and that is no failure. */
static bool copy_owner_and_mode(int fd, const struct stat *old) {
    int refused = fchown(fd, old->st_uid, old->st_gid);
    (void)refused;
    return fchmod(fd, old->st_mode & 0777) == 0;
}

bool rtk_new_file_open(rtk_new_file *file, const char *path, rtk_error *err) {
    struct stat old;
    bool exists = stat(path, &old) == 0;
    /* A device or a pipe cannot be replaced, and a link should keep pointing at its file. */
    *file = (rtk_new_file){.direct = exists && !S_ISREG(old.st_mode)};
    if (!rtk_refuse_broken_link(path, err))
        return false;
    file->path = exists && !file->direct ? rtk_path_resolve(path) : rtk_copy(path);
    file->draft = file->path ? rtk_format("%s.%ld.tmp", file->path, (long)getpid()) : NULL;
    int fd = -1;
    if (file->draft)
        fd = file->direct ? open(path, O_WRONLY | O_CLOEXEC) : open_draft(file);
    if (fd >= 0 && (!exists || file->direct || copy_owner_and_mode(fd, &old)))
        file->stream = fdopen(fd, "wb");
    if (file->stream)
        return true;
    fail_system(err, path, "write it");
    if (fd >= 0)
        close(fd);
    rtk_new_file_discard(file);
    return false;
}

static bool publish(const rtk_new_file *file) {
    int fd = fileno(file->stream);
    struct stat status;
    if (fsync(fd) != 0 || fstat(fd, &status) != 0)
        return false;
    char unnamed[64];
    snprintf(unnamed, sizeof unnamed, "/proc/self/fd/%d", fd);

    /* The draft has a name between these two calls, so no signal may come between them. */
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    bool ok = (status.st_nlink > 0 ||
               linkat(AT_FDCWD, unnamed, AT_FDCWD, file->draft, AT_SYMLINK_FOLLOW) == 0) &&
              rename(file->draft, file->path) == 0;
    sigprocmask(SIG_SETMASK, &before, NULL);
    return ok;
}

bool rtk_new_file_commit(rtk_new_file *file, rtk_error *err) {
    bool ok = fflush(file->stream) == 0 && !ferror(file->stream) && (file->direct || publish(file));
    if (!ok)
        fail_system(err, file->path, "write it");
    rtk_new_file_discard(file);
    return ok;
}

void rtk_new_file_discard(rtk_new_file *file) {
    if (file->stream)
        fclose(file->stream);
    if (file->draft && !file->direct)
        unlink(file->draft);
    free(file->path);
    free(file->draft);
    *file = (rtk_new_file){0};
}

bool rtk_write_file(const char *path, const rtk_text *content, rtk_error *err) {
    rtk_new_file file;
    if (content->failed)
        return rtk_fail_memory(err);
    if (!rtk_new_file_open(&file, path, err))
        return false;
    fwrite(rtk_text_string(content), 1, content->count, file.stream);
    return rtk_new_file_commit(&file, err);
}

int rtk_lock_file(const char *path, rtk_error *err) {
    char *target = rtk_file_exists(path) ? rtk_path_resolve(path) : rtk_copy(path);
    char *folder = target ? rtk_path_folder(target) : NULL;
    int lock = folder ? open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    if (lock < 0 || flock(lock, LOCK_EX) != 0) {
        fail_system(err, path, "lock its folder");
        rtk_unlock_file(lock);
        lock = -1;
    }
    free(target);
    free(folder);
    return lock;
}

void rtk_unlock_file(int lock) {
    if (lock >= 0)
        close(lock);
}

bool rtk_file_exists(const char *path) {
    return access(path, F_OK) == 0;
}

bool rtk_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool rtk_is_plain_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool rtk_refuse_broken_link(const char *path, rtk_error *err) {
    struct stat status;
    return rtk_file_exists(path) || lstat(path, &status) != 0 || !S_ISLNK(status.st_mode) ||
           rtk_fail_at(err, path, 0,
                       "this is a link to nothing, and would be lost; name the file that it "
                       "stands for, or delete it first");
}

bool rtk_same_file(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool rtk_make_folder(const char *path, rtk_error *err) {
    if (rtk_is_folder(path))
        return true;
    char *parent = rtk_path_folder(path);
    bool ok = parent ? rtk_make_folder(parent, err) : rtk_fail_memory(err);
    free(parent);
    if (ok && mkdir(path, 0777) != 0 && !(errno == EEXIST && rtk_is_folder(path)))
        return fail_system(err, path, "make the folder");
    return ok;
}

bool rtk_allow_running(const char *path, rtk_error *err) {
    return chmod(path, 0700) == 0 || fail_system(err, path, "make it a program");
}

static int by_name(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

bool rtk_list_folder(const char *path, rtk_strings *names, rtk_error *err) {
    DIR *folder = opendir(path);
    if (!folder)
        return fail_system(err, path, "list the folder");
    bool ok = true;
    for (struct dirent *entry; ok && (entry = readdir(folder));)
        ok = entry->d_name[0] == '.' || rtk_strings_take(names, rtk_copy(entry->d_name));
    closedir(folder);
    RTK_SORT(names, by_name);
    return ok || rtk_fail_memory(err);
}
