/* Has a thread make its call again with other arguments, such as the path of a copy. Seccomp cannot
 * change a call, so the thread is traced for that long. The call is still the game's own, so
 * Landlock judges it. */
#define _GNU_SOURCE
#include "replay/os/wall/call.h"

#include <elf.h>
#include <errno.h>
#include <string.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/user.h>
#include <sys/wait.h>
#include <unistd.h>

enum { RESTART_CALL = 513, RED_ZONE = 128 }; /* The first is the kernel's ERESTARTNOINTR. */
enum { INTERRUPTED = SIGTRAP | PTRACE_EVENT_STOP << 8, AT_CALL = SIGTRAP | 0x80 };

typedef struct rtk_traced {
    pid_t thread;
    bool inside; /* It has entered the call. */
    uint64_t arguments[RTK_ARGUMENTS];
    rtk_detour detour;
} traced;

typedef struct user_regs_struct registers;

#if defined(__x86_64__)
#define STACK_POINTER rsp
enum { FIRST_KEPT = 0 };
static unsigned long long *argument_in(registers *all, int index) {
    unsigned long long *places[] = {&all->rdi, &all->rsi, &all->rdx, &all->r10, &all->r8, &all->r9};
    return places[index];
}
#elif defined(__aarch64__)
#define STACK_POINTER sp
enum { FIRST_KEPT = 1 }; /* The result takes the place of the first argument. */
static unsigned long long *argument_in(registers *all, int index) {
    return &all->regs[index];
}
#else
#error "the wall knows the registers of x86-64 and aarch64"
#endif

static bool trace(int request, pid_t thread, uint64_t address, uint64_t data) {
    return syscall(SYS_ptrace, request, thread, address, data) == 0;
}

static bool move_registers(int request, pid_t thread, registers *all) {
    struct iovec place = {all, sizeof *all};
    return trace(request, thread, NT_PRSTATUS, (uintptr_t)&place);
}

static void forget(rtk_detours *detours, pid_t thread) {
    for (size_t i = detours->count; i-- > 0;) {
        if (detours->items[i].thread == thread)
            detours->items[i] = detours->items[--detours->count];
    }
}

rtk_answer rtk_detours_begin(rtk_detours *detours, const rtk_call *call) {
    if (!RTK_RESERVE(detours, detours->count + 1))
        return -ENOMEM;
    if (!trace(PTRACE_SEIZE, call->thread, 0, PTRACE_O_TRACESYSGOOD | PTRACE_O_TRACEEXEC) ||
        !trace(PTRACE_INTERRUPT, call->thread, 0, 0))
        return -errno;
    forget(detours, call->thread);
    traced *next = &detours->items[detours->count++];
    *next = (traced){.thread = call->thread, .detour = *call->detour};
    memcpy(next->arguments, call->arguments, sizeof next->arguments);
    return -RESTART_CALL;
}

/* The bytes go below the stack, where no signal's handler can run until the call has ended. */
static void change_arguments(traced *self) {
    const rtk_detour *detour = &self->detour;
    registers all = {0};
    self->inside = true;
    if (!move_registers(PTRACE_GETREGSET, self->thread, &all))
        return;
    uint64_t place = (all.STACK_POINTER - RED_ZONE - detour->length - 8) / 16 * 16;
    for (int i = 0; i < RTK_ARGUMENTS; i++)
        *argument_in(&all, i) = detour->arguments[i] + (detour->is_offset[i] ? place : 0);
    unsigned long long *last = argument_in(&all, RTK_ARGUMENTS - 1);
    *last = (uint32_t)*last | (uint64_t)RTK_PASSWORD << 32;
    trace(PTRACE_POKEDATA, self->thread, place, 0); /* This grows the stack, as writing does not. */
    if (rtk_write_memory(self->thread, place, detour->bytes, detour->length))
        move_registers(PTRACE_SETREGSET, self->thread, &all);
}

static void restore_arguments(const traced *self) {
    registers all = {0};
    if (!move_registers(PTRACE_GETREGSET, self->thread, &all))
        return;
    for (int i = FIRST_KEPT; i < RTK_ARGUMENTS; i++)
        *argument_in(&all, i) = self->arguments[i];
    move_registers(PTRACE_SETREGSET, self->thread, &all);
}

/* A signal that comes first ends the detour. The call is then made anew, and gets another. */
static void lead_on(rtk_detours *detours, pid_t thread, int stop) {
    traced *self = NULL;
    for (size_t i = 0; i < detours->count; i++)
        self = detours->items[i].thread == thread ? &detours->items[i] : self;
    if (self && stop == AT_CALL && self->inside) {
        restore_arguments(self);
    } else if (self && (stop == INTERRUPTED || stop == AT_CALL)) {
        if (stop == AT_CALL)
            change_arguments(self);
        trace(PTRACE_SYSCALL, thread, 0, 0);
        return;
    }
    trace(PTRACE_DETACH, thread, 0, stop < NSIG ? (uint64_t)stop : 0);
    forget(detours, thread);
}

void rtk_detours_advance(rtk_detours *detours, pid_t program) {
    siginfo_t news = {0};
    while (detours->count && !waitid(P_ALL, 0, &news, WSTOPPED | WNOHANG | __WALL) && news.si_pid)
        lead_on(detours, news.si_pid, news.si_status);

    /* The parent of a thread that was killed on the way hears of it only after its tracer has. */
    for (size_t i = detours->count; i-- > 0;) {
        pid_t thread = detours->items[i].thread;
        if (thread == program)
            continue;
        if (waitid(P_PID, (id_t)thread, &news, WEXITED | WNOHANG | __WALL) != 0 ||
            (news.si_pid && news.si_code != CLD_TRAPPED))
            forget(detours, thread);
        else if (news.si_pid)
            lead_on(detours, thread, news.si_status);
    }
}
