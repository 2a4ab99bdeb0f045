/* Workers leave by _exit, where LeakSanitizer does not look. The sanitizer build wraps that. */
#define _GNU_SOURCE
#include <sanitizer/lsan_interface.h>
#include <signal.h>
#include <unistd.h>

_Noreturn void __real__exit(int status);
_Noreturn void __wrap__exit(int status);

/* A worker's result is already in, so only the end of its parent makes a test notice. */
void __wrap__exit(int status) {
    if (status == 0 && __lsan_do_recoverable_leak_check())
        kill(getppid(), SIGABRT);
    __real__exit(status);
}
