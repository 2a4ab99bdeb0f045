/* Workers leave by _exit, where LeakSanitizer does not look and gcov writes no counts. The builds
 * that need either wrap it. */
#define _POSIX_C_SOURCE 200809L
#include <signal.h>
#include <unistd.h>

#ifndef RETICK_COVERAGE
#include <sanitizer/lsan_interface.h>
#endif

_Noreturn void __real__exit(int status);
_Noreturn void __wrap__exit(int status);
void __gcov_dump(void);

void __wrap__exit(int status) {
#ifdef RETICK_COVERAGE
    if (status == 0)
        __gcov_dump();
#else
    /* A worker's result is already in, so only the end of its parent makes a test notice. */
    if (status == 0 && __lsan_do_recoverable_leak_check())
        kill(getppid(), SIGABRT);
#endif
    __real__exit(status);
}
