#define _GNU_SOURCE
#include "replay/os/wall/backup.h"

#include "replay/os/wall/call.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/fs.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/sendfile.h>
#include <sys/xattr.h>
#include <unistd.h>

enum { BLOCK = 1 << 16, OWNER_USES = S_IRUSR | S_IWUSR };

static void read_attributes(const char *path, rtk_text *attributes) {
    char names[XATTR_LIST_MAX], value[XATTR_SIZE_MAX];
    ssize_t length = llistxattr(path, names, sizeof names);
    for (const char *name = names; name - names < length; name += strlen(name) + 1) {
        ssize_t size = lgetxattr(path, name, value, sizeof value);
        if (size < 0)
            continue;
        rtk_text_add(attributes, name, strlen(name) + 1);
        rtk_text_add(attributes, &size, sizeof size);
        rtk_text_add(attributes, value, (size_t)size);
    }
}

/* As far as may be: the store's file system may have no attributes, and few users give files away.
 */
static void write_details(const rtk_backup *backup, const char *path) {
    char names[XATTR_LIST_MAX];
    ssize_t length = llistxattr(path, names, sizeof names);
    for (const char *name = names; name - names < length; name += strlen(name) + 1)
        lremovexattr(path, name);
    for (size_t at = 0, size; at < backup->attributes.count; at += size) {
        const char *name = backup->attributes.items + at;
        at += strlen(name) + 1;
        memcpy(&size, backup->attributes.items + at, sizeof size);
        at += sizeof size;
        lsetxattr(path, name, backup->attributes.items + at, size, 0);
    }
    const struct stat *status = &backup->status;
    (void)!lchown(path, status->st_uid, status->st_gid);
    if (!S_ISLNK(status->st_mode))
        chmod(path, status->st_mode & ALLPERMS);
    utimensat(AT_FDCWD, path, (struct timespec[]){status->st_atim, status->st_mtim},
              AT_SYMLINK_NOFOLLOW);
}

/* The game may have locked a file of its own against its owner. */
static int open_despite_mode(const char *path, int flags) {
    int fd = open(path, flags | O_CLOEXEC);
    struct stat status;
    if (fd >= 0 || errno != EACCES || stat(path, &status) != 0 || chmod(path, OWNER_USES) != 0)
        return fd;
    fd = open(path, flags | O_CLOEXEC);
    chmod(path, status.st_mode & ALLPERMS);
    return fd;
}

bool rtk_backup_take(rtk_backup *backup, const char *path) {
    *backup = (rtk_backup){0};
    if (lstat(path, &backup->status) != 0)
        return false;
    read_attributes(path, &backup->attributes);
    ssize_t got = 0;
    if (S_ISREG(backup->status.st_mode)) {
        int fd = open_despite_mode(path, O_RDONLY | O_NOATIME);
        if (fd < 0)
            return false;
        for (char block[BLOCK]; (got = read(fd, block, sizeof block)) > 0;)
            rtk_text_add(&backup->content, block, (size_t)got);
        close(fd);
    }
    return got == 0 && !backup->content.failed && !backup->attributes.failed;
}

static bool restore_content(const rtk_text *content, int fd, off_t size_now) {
    char block[BLOCK];
    for (size_t at = 0; at < content->count; at += BLOCK) {
        size_t length = RTK_MIN(content->count - at, BLOCK);
        if ((pread(fd, block, length, (off_t)at) != (ssize_t)length ||
             memcmp(block, content->items + at, length) != 0) &&
            pwrite(fd, content->items + at, length, (off_t)at) != (ssize_t)length)
            return false;
    }
    return size_now <= (off_t)content->count || ftruncate(fd, (off_t)content->count) == 0;
}

bool rtk_backup_restore(const rtk_backup *backup, const char *path) {
    bool ok = true;
    if (S_ISREG(backup->status.st_mode)) {
        int fd = open_despite_mode(path, O_RDWR);
        if (fd < 0)
            return false;
        ok = restore_content(&backup->content, fd, lseek(fd, 0, SEEK_END));
        close(fd);
    }
    if (!S_ISLNK(backup->status.st_mode))
        chmod(path, S_IRWXU);
    write_details(backup, path);
    return ok;
}

void rtk_backup_free(rtk_backup *backup) {
    rtk_text_free(&backup->content);
    rtk_text_free(&backup->attributes);
}

static bool copy_content(const char *from, int to) {
    int fd = open(from, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return false;
    ssize_t sent = ioctl(to, FICLONE, fd); /* Where blocks can be shared, none is copied. */
    while (sent != 0 && (sent = sendfile(to, fd, NULL, 1 << 30)) > 0) {
    }
    close(fd);
    return sent == 0;
}

static bool make_like(const char *from, mode_t mode, const char *to, bool with_content) {
    char target[PATH_MAX];
    if (S_ISDIR(mode))
        return mkdir(to, S_IRWXU) == 0;
    if (S_ISLNK(mode))
        return rtk_read_link(from, target) == 0 && symlink(target, to) == 0;
    int fd = open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, OWNER_USES);
    if (fd < 0)
        return false;
    bool ok = !with_content || copy_content(from, fd);
    close(fd);
    return ok;
}

bool rtk_copy_item(const char *from, const char *to, bool with_content) {
    rtk_backup details = {0};
    if (lstat(from, &details.status) != 0 ||
        !make_like(from, details.status.st_mode, to, with_content))
        return false;
    read_attributes(from, &details.attributes);
    bool ok = !details.attributes.failed;
    if (ok)
        write_details(&details, to);
    rtk_backup_free(&details);
    return ok;
}
