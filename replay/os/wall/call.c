#define _GNU_SOURCE
#include "replay/os/wall/call.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/seccomp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/uio.h>
#include <unistd.h>

static struct iovec remote(uint64_t address, size_t length) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): an address in another process */
    return (struct iovec){(void *)(uintptr_t)address, length};
}

bool rtk_read_memory(pid_t thread, uint64_t address, void *bytes, size_t length) {
    struct iovec here = {bytes, length}, there = remote(address, length);
    return process_vm_readv(thread, &here, 1, &there, 1, 0) == (ssize_t)length;
}

bool rtk_write_memory(pid_t thread, uint64_t address, const void *bytes, size_t length) {
    struct iovec here = {(void *)bytes, length}, there = remote(address, length);
    return process_vm_writev(thread, &here, 1, &there, 1, 0) == (ssize_t)length;
}

/* A piece at a time, as the page after the path's end may not be there. */
int rtk_call_read_path(const rtk_call *call, int position, char path[PATH_MAX]) {
    enum { PIECE = 512 };
    uint64_t address = rtk_argument(call, position);
    for (size_t got = 0, length; got < PATH_MAX; got += length) {
        length = RTK_MIN(PIECE - (address + got) % PIECE, PATH_MAX - got);
        if (!rtk_read_memory(call->thread, address + got, path + got, length))
            return -EFAULT;
        if (memchr(path + got, '\0', length))
            return 0;
    }
    return -ENAMETOOLONG;
}

int rtk_read_link(const char *link, char target[PATH_MAX]) {
    ssize_t length = readlink(link, target, PATH_MAX - 1);
    target[RTK_MAX(length, 0)] = '\0';
    return length < 0 ? -errno : 0;
}

rtk_proc_link rtk_call_link(const rtk_call *call, int descriptor) {
    rtk_proc_link link;
    if (descriptor == AT_FDCWD)
        snprintf(link.text, sizeof link.text, "/proc/%d/cwd", call->thread);
    else
        snprintf(link.text, sizeof link.text, "/proc/%d/fd/%d", call->thread, descriptor);
    return link;
}

int64_t rtk_proc_number(pid_t thread, const char *file, const char *label) {
    char path[64], text[512];
    snprintf(path, sizeof path, "/proc/%d/%s", thread, file);
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return -1;
    ssize_t length = read(fd, text, sizeof text - 1);
    close(fd);
    text[RTK_MAX(length, 0)] = '\0';
    const char *found = strstr(text, label);
    return found ? strtoll(found + strlen(label), NULL, 0) : -1;
}

static int64_t describe(const rtk_call *call, int descriptor, const char *label) {
    char file[32];
    snprintf(file, sizeof file, "fdinfo/%d", descriptor);
    return rtk_proc_number(call->thread, file, label);
}

int64_t rtk_call_offset(const rtk_call *call, int descriptor) {
    return describe(call, descriptor, "pos:");
}

int rtk_call_reopen(const rtk_call *call, int descriptor, const char *path, int64_t offset) {
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return -errno;
    struct seccomp_notif_addfd swap = {.id = call->id,
                                       .flags = SECCOMP_ADDFD_FLAG_SETFD,
                                       .srcfd = (uint32_t)fd,
                                       .newfd = (uint32_t)descriptor,
                                       .newfd_flags =
                                           describe(call, descriptor, "flags:") & O_CLOEXEC};
    bool ok = lseek(fd, offset, SEEK_SET) >= 0 &&
              ioctl(call->listener, SECCOMP_IOCTL_NOTIF_ADDFD, &swap) >= 0;
    int failure = ok ? 0 : -errno;
    close(fd);
    return failure;
}

void rtk_call_divert(rtk_call *call, int position, const void *bytes, size_t length) {
    rtk_detour *detour = call->detour;
    if (!detour->length) {
        memcpy(detour->arguments, call->arguments, sizeof detour->arguments);
        memset(detour->is_offset, 0, sizeof detour->is_offset);
    }
    detour->arguments[position - 1] = detour->length;
    detour->is_offset[position - 1] = true;
    memcpy(detour->bytes + detour->length, bytes, length);
    detour->length += length;
}
