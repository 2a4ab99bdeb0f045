/* Each of Godot's threads runs as a fiber of the main one, until it would wait. Its thread-local
 * variables are those of a real thread, which only sleeps, and which a fork need not copy. */
#include "adapters/engines/godot/library/library.h"

#include <asm/prctl.h>
#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/select.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

enum { STACK = 8 << 20, DONORS_STACK = 1 << 20 };
enum { SHORTEST_SLEEP = 500, REAL_PAUSE = 100000 }; /* In microseconds; in nanoseconds. */
enum { MOST_ROUNDS = 2000 };                        /* In which all may catch up with a frame. */
enum { MOST_LOCKS = 200000 }; /* In one turn. A thread that takes more is waiting by a loop. */
enum { PATIENCE = 1000 };     /* Yields of the main fiber in a frame, before it wakes sleepers. */

typedef enum fiber_state { RUNNING, FINISHED, SPARE } fiber_state;

typedef struct fiber {
    ucontext_t context;
    pthread_t thread;
    char *stack;
    void *(*run)(void *), *argument, *result;
    const void *condition; /* That it waits for. */
    int64_t due;
    fiber_state state;
    sem_t has_donor;
} fiber;

static fiber main_fiber;
static RTK_VECTOR(fiber *) others;
static _Thread_local fiber *self; /* NULL on a real thread. */
static const void *engine_base;
static int real_threads, locks, yields;

bool is_main_fiber(void) {
    return self == &main_fiber;
}

bool is_other_fiber(void) {
    return self && self != &main_fiber;
}

bool has_real_threads(void) {
    return real_threads > 0;
}

void fibers_start(const void *engine) {
    Dl_info file;
    engine_base = dladdr(engine, &file) ? file.dli_fbase : NULL;
    main_fiber.thread = pthread_self();
    self = &main_fiber;
}

static void switch_between(fiber *from, const fiber *to) {
    locks = 0;
    syscall(SYS_arch_prctl, ARCH_SET_FS, to->thread);
    swapcontext(&from->context, &to->context);
}

static bool run_round(bool wakes_sleepers) {
    bool any = false;
    for (size_t i = 0; i < others.count; i++) {
        fiber *other = others.items[i];
        if (other->state == RUNNING && !other->condition &&
            (wakes_sleepers || other->due <= clock_now())) {
            switch_between(&main_fiber, other);
            any = true;
        }
    }
    return any;
}

void fibers_run(void) {
    yields = 0;
    for (int round = 0; round < MOST_ROUNDS && is_main_fiber() && run_round(false); round++) {
    }
}

void fiber_sleep(int64_t microseconds) {
    self->due += RTK_MAX(microseconds, SHORTEST_SLEEP);
    switch_between(self, &main_fiber);
}

/* A fiber that yields has its next turn in the next frame, or when the main one needs it. */
void fiber_yield(void) {
    if (is_other_fiber()) {
        self->due = clock_now() + 1;
        switch_between(self, &main_fiber);
    } else if (!run_round(++yields > PATIENCE) && real_threads) {
        syscall(SYS_nanosleep, &(struct timespec){.tv_nsec = REAL_PAUSE}, NULL);
    }
}

static void *lend_variables(void *borrower) {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, NULL);
    self = borrower;
    sem_post(&self->has_donor);
    for (;;)
        pause();
    return NULL;
}

static void *new_stack(size_t size) {
    void *stack = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    MUST(stack != MAP_FAILED);
    return stack;
}

/* The donor has a stack of ours, as after a fork the C library would reuse one of its own. */
static fiber *spare_fiber(void) {
    for (size_t i = 0; i < others.count; i++) {
        if (others.items[i]->state == SPARE)
            return others.items[i];
    }
    fiber *made = NEW(fiber);
    made->stack = new_stack(STACK);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstack(&attributes, new_stack(DONORS_STACK), DONORS_STACK);
    sem_init(&made->has_donor, 0, 0);
    MUST(NEXT(pthread_create)(&made->thread, &attributes, lend_variables, made) == 0);
    pthread_attr_destroy(&attributes);
    TEMP_FAILURE_RETRY(NEXT(sem_wait)(&made->has_donor));
    PUSH(&others, made);
    return made;
}

static void run_fiber(void) {
    self->result = self->run(self->argument);
    self->state = FINISHED;
    switch_between(self, &main_fiber);
}

/* std::thread starts in the C++ library, which Godot may have built in. */
static bool is_godots(const void *run) {
    Dl_info file;
    return dladdr(run, &file) &&
           (file.dli_fbase == engine_base || strstr(file.dli_fname, "c++.so"));
}

REPLACES int pthread_create(pthread_t *restrict thread, const pthread_attr_t *restrict attributes,
                            void *(*run)(void *), void *restrict argument) {
    if (!self || attributes || !is_godots(run)) {
        real_threads += self != NULL;
        return NEXT(pthread_create)(thread, attributes, run, argument);
    }
    fiber *made = spare_fiber();
    made->run = run, made->argument = argument;
    made->state = RUNNING, made->due = clock_now();
    getcontext(&made->context);
    made->context.uc_stack = (stack_t){.ss_sp = made->stack, .ss_size = STACK};
    makecontext(&made->context, run_fiber, 0);
    *thread = made->thread;
    return 0;
}

REPLACES int pthread_join(pthread_t thread, void **result) {
    for (size_t i = 0; self && i < others.count; i++) {
        fiber *other = others.items[i];
        if (!pthread_equal(other->thread, thread))
            continue;
        while (other->state == RUNNING) {
            other->due = clock_now();
            fiber_yield();
        }
        other->state = SPARE;
        if (result)
            *result = other->result;
        return 0;
    }
    real_threads -= self != NULL;
    return NEXT(pthread_join)(thread, result);
}

REPLACES int pthread_mutex_lock(pthread_mutex_t *mutex) {
    if (!self)
        return NEXT(pthread_mutex_lock)(mutex);
    if (self != &main_fiber && ++locks > MOST_LOCKS)
        fiber_yield();
    int status;
    while ((status = pthread_mutex_trylock(mutex)) == EBUSY)
        fiber_yield();
    return status;
}

/* By its name alone, the C library would give the condition variables of 2002. */
#define NEXT_CONDITION(function)                                                                   \
    ({                                                                                             \
        static __typeof__(function) *next;                                                         \
        next ? next : (next = dlvsym(RTLD_NEXT, #function, "GLIBC_2.3.2"));                        \
    })

/* It may return before the signal, as every caller allows. */
static int wait_as_fiber(const pthread_cond_t *condition, pthread_mutex_t *mutex) {
    pthread_mutex_unlock(mutex);
    self->condition = condition;
    fiber_yield();
    return pthread_mutex_lock(mutex);
}

REPLACES int pthread_cond_wait(pthread_cond_t *restrict condition,
                               pthread_mutex_t *restrict mutex) {
    return self ? wait_as_fiber(condition, mutex)
                : NEXT_CONDITION(pthread_cond_wait)(condition, mutex);
}

REPLACES int pthread_cond_clockwait(pthread_cond_t *restrict condition,
                                    pthread_mutex_t *restrict mutex, clockid_t clock,
                                    const struct timespec *restrict deadline) {
    return self ? wait_as_fiber(NULL, mutex)
                : NEXT(pthread_cond_clockwait)(condition, mutex, clock, deadline);
}

static void wake(const pthread_cond_t *condition) {
    for (size_t i = 0; self && i < others.count; i++) {
        if (others.items[i]->condition == condition) {
            others.items[i]->condition = NULL;
            others.items[i]->due = clock_now();
        }
    }
}

REPLACES int pthread_cond_signal(pthread_cond_t *condition) {
    wake(condition);
    return NEXT_CONDITION(pthread_cond_signal)(condition);
}

REPLACES int pthread_cond_broadcast(pthread_cond_t *condition) {
    wake(condition);
    return NEXT_CONDITION(pthread_cond_broadcast)(condition);
}

REPLACES int sem_wait(sem_t *semaphore) {
    if (!self)
        return NEXT(sem_wait)(semaphore);
    while (sem_trywait(semaphore) != 0)
        fiber_yield();
    return 0;
}

REPLACES int sched_yield(void) {
    if (!self)
        return NEXT(sched_yield)();
    fiber_yield();
    return 0;
}

/* A window's events are waited for so. */
REPLACES int select(int count, fd_set *restrict reads, fd_set *restrict writes,
                    fd_set *restrict faults, struct timeval *restrict patience) {
    if (!is_other_fiber())
        return NEXT(select)(count, reads, writes, faults, patience);
    fiber_yield();
    return NEXT(select)(count, reads, writes, faults, &(struct timeval){0});
}
