/* A thread of the game's own runs in real time, and does not survive a fork. */
#include "adapters/runtimes/native/process/process.h"
#include "adapters/runtimes/native/program/program.h"

#include <pthread.h>
#include <stdatomic.h>
#include <threads.h>

typedef struct errand {
    void *(*run)(void *);
    void *argument;
} errand;

_Thread_local bool starting_own_thread;
static atomic_int running;
static const char *first_site;

static void count_end(void *unused) {
    (void)unused;
    running--;
}

static void *run_errand(void *given) {
    errand task = *(errand *)given;
    void *result;
    free(given);
    pthread_cleanup_push(count_end, NULL);
    result = task.run(task.argument);
    pthread_cleanup_pop(true);
    return result;
}

/* std::thread starts in a function of the C++ library, or in one of its templates. */
static bool is_own(const void *run) {
    INSIDE_ADAPTER;
    Dl_info library;
    const char *name = symbol_name_at(run);
    return starting_own_thread || function_at(run) || (name && strstr(name, "__thread_proxy")) ||
           (name && strstr(name, "execute_native_thread")) ||
           (dladdr(run, &library) && strstr(basename(library.dli_fname), "c++.so"));
}

static void note_site(void) {
    INSIDE_ADAPTER;
    if (!first_site)
        first_site = site_of_call();
}

REPLACES int pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
                            void *(*run)(void *), void *argument) {
    if (!is_game_thread || !is_own(run))
        return NEXT(pthread_create)(thread, attributes, run, argument);
    note_site();
    errand *task = NEW(errand);
    *task = (errand){run, argument};
    running++;
    int failure = NEXT(pthread_create)(thread, attributes, run_errand, task);
    if (failure) {
        running--;
        free(task);
    }
    return failure;
}

/* The C library's own does not pass through pthread_create. The result travels as a pointer. */
REPLACES int thrd_create(thrd_t *thread, thrd_start_t run, void *argument) {
    return pthread_create(thread, NULL, (void *)run, argument) ? thrd_error : thrd_success;
}

bool threads_allow_fork(void) {
    return running == 0;
}

void threads_send(void) {
    if (first_site)
        note("the game starts a thread at %s, which runs in real time, so whatever it changes is "
             "not checked and may differ from run to run; do that work in the main loop to have it "
             "checked",
             *first_site ? first_site : "an unknown line");
}
