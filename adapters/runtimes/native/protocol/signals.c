/* Faults and traps: the adapter's own, which trace writes and lines, and the game's crashes. */
#include "adapters/runtimes/native/protocol/signals.h"

#include "adapters/runtimes/native/fields/fields.h"
#include "adapters/runtimes/native/process/process.h"
#include "adapters/runtimes/native/program/program.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

enum { SINGLE_STEP = 0x100, SPARE_STACK = 1 << 20 };
static const int caught[] = {SIGSEGV, SIGTRAP, SIGBUS, SIGFPE, SIGILL, SIGABRT};

static void report_crash(int number) {
    if (!is_game_thread || inside)
        return;
    INSIDE_ADAPTER;
    const char *site = site_of_call();
    dprintf(STDERR_FILENO, "%s%s%s\n", site, *site ? ": " : "", strsignal(number));
    if (settings.study && !timeline_is_probing()) {
        rtk_text_printf(&outbox, "crash %s\t%s\n", site, strsignal(number));
        link_flush();
    }
}

static bool is_handled(int number, const siginfo_t *info, greg_t *registers) {
    if (number == SIGSEGV && trace_open_page(info->si_addr)) {
        registers[REG_EFL] |= SINGLE_STEP;
        return true;
    }
    if (number != SIGTRAP)
        return false;
    if (info->si_code == TRAP_TRACE) {
        registers[REG_EFL] &= ~SINGLE_STEP;
        trace_stepped((unsigned char *)registers[REG_RIP], (void **)registers[REG_RSP]);
        return true;
    }
    registers[REG_RIP]--;
    return breakpoint_hit((unsigned char *)registers[REG_RIP], (void **)registers[REG_RSP]);
}

static void on_signal(int number, siginfo_t *info, void *context) {
    int error = errno;
    if (!is_handled(number, info, ((ucontext_t *)context)->uc_mcontext.gregs)) {
        NEXT(signal)(number, SIG_DFL);
        report_crash(number);
        raise(number);
    }
    errno = error;
}

void signals_open(void) {
    /* The game's own stack may be full, or be the page that is watched. */
    sigaltstack(&(stack_t){.ss_sp = MUST(malloc(SPARE_STACK)), .ss_size = SPARE_STACK}, NULL);
    struct sigaction action = {.sa_sigaction = on_signal,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESTART};
    for (size_t i = 0; i < RTK_COUNT(caught); i++)
        NEXT(sigaction)(caught[i], &action, NULL);
}

/* A game's crash reporter would take the adapter's traps for crashes. */
static bool is_reserved(int number) {
    return is_game_thread && (number == SIGSEGV || number == SIGTRAP);
}

REPLACES int sigaction(int number, const struct sigaction *action, struct sigaction *old) {
    return NEXT(sigaction)(number, is_reserved(number) ? NULL : action, old);
}

REPLACES sighandler_t signal(int number, sighandler_t handler) {
    return is_reserved(number) ? SIG_DFL : NEXT(signal)(number, handler);
}

REPLACES sighandler_t __sysv_signal(int number, sighandler_t handler) {
    return is_reserved(number) ? SIG_DFL : NEXT(__sysv_signal)(number, handler);
}
