/* What a copy would share with the original, so that there can be none. */
#include "adapters/runtimes/native/process/process.h"
#include "adapters/runtimes/native/program/program.h"

#include <sys/mman.h>

static bool shares_memory;

/* A copy would write to the original's shared memory, and with no file behind it, the wall cannot
 * undo that. A library's own, such as a driver's, holds nothing of the game's state. */
static void note_shared_memory(const void *caller) {
    if (inside)
        return;
    INSIDE_ADAPTER;
    shares_memory |= function_at(caller) != NULL;
}

REPLACES void *mmap(void *start, size_t length, int access, int flags, int file, off_t offset) {
    if ((flags & MAP_SHARED) && (flags & MAP_ANONYMOUS))
        note_shared_memory(__builtin_return_address(0));
    return NEXT(mmap)(start, length, access, flags, file, offset);
}

REPLACES void *mmap64(void *, size_t, int, int, int, off_t) __attribute__((alias("mmap")));

REPLACES int memfd_create(const char *name, unsigned flags) {
    note_shared_memory(__builtin_return_address(0));
    return NEXT(memfd_create)(name, flags);
}

bool copy_is_possible(void) {
    return threads_allow_fork() && !shares_memory && !copy_has_lost_display();
}

bool copy_shares_memory(void) {
    return shares_memory;
}
