#define _GNU_SOURCE
#include "replay/os/workers.h"

#include "replay/os/os.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { POLL_MILLISECONDS = 100 };

static const double POLL_SECONDS = POLL_MILLISECONDS / 1000.0;

typedef struct shared_page {
    rtk_heartbeat heartbeat;
    enum { WORKING, SUCCEEDED, REFUSED } result;
    volatile int warnings;
} shared_page;

typedef struct worker {
    pid_t pid; /* 0 while the slot is free. */
    size_t job;
    rtk_spool *spool;
    shared_page *page;
    uint64_t beats;
    double cpu, silence; /* In seconds: used so far, and spent since the last beat. */
} worker;

typedef struct pool {
    const rtk_batch *batch;
    size_t width, busy;
    worker *workers;
    struct pollfd *lifelines; /* Each closes when its worker ends. */
    bool stopping;
} pool;

static shared_page *own_page; /* In a worker, for its signal handler. */

static void on_overdue(int number) {
    (void)number;
    rtk_heartbeat *heartbeat = &own_page->heartbeat;
    bool last = own_page->warnings > 1;
    if (heartbeat->interrupt)
        heartbeat->interrupt(heartbeat->interrupt_user, last);
    if (last)
        _exit(EXIT_FAILURE);
}

static bool do_job(const rtk_batch *batch, size_t job, rtk_spool *spool, rtk_heartbeat *heartbeat) {
    rtk_wire out;
    rtk_error err;
    rtk_wire_write_to(&out, spool);
    if (batch->work(batch->user, job, &out, heartbeat, &err) && rtk_wire_finish(&out, &err))
        return true;
    heartbeat->error = err;
    return false;
}

static _Noreturn void be_worker(const rtk_batch *batch, const worker *self, pid_t parent) {
    own_page = self->page;
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_overdue}, NULL);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(STDERR_FILENO, STDOUT_FILENO); /* What a plugin prints is not a result. */
    if (getppid() == parent)
        own_page->result =
            do_job(batch, self->job, self->spool, &own_page->heartbeat) ? SUCCEEDED : REFUSED;
    fflush(NULL);
    _exit(EXIT_SUCCESS);
}

static bool start_worker(pool *p, size_t job, rtk_error *err) {
    size_t slot = 0;
    while (p->workers[slot].pid)
        slot++;
    worker *w = &p->workers[slot];
    *w = (worker){.job = job, .page = w->page, .spool = rtk_spool_create(err)};
    if (!w->spool)
        return false;
    memset(w->page, 0, sizeof *w->page);

    int ends[2] = {-1, -1};
    pid_t parent = getpid();
    fflush(NULL);
    pid_t pid = pipe2(ends, O_CLOEXEC) == 0 ? fork() : -1;
    if (pid == 0)
        be_worker(p->batch, w, parent);
    if (pid < 0) {
        rtk_error_set(err, "cannot start a worker process: %s; try fewer --jobs", strerror(errno));
        rtk_spool_destroy(w->spool);
        close(ends[0]);
    } else {
        w->pid = pid;
        p->lifelines[slot].fd = ends[0];
        p->busy++;
    }
    close(ends[1]);
    return pid > 0;
}

static void describe_death(const rtk_batch *batch, shared_page *page, int status) {
    rtk_heartbeat *heartbeat = &page->heartbeat;
    rtk_error *err = &heartbeat->error;
    if (page->warnings > 1) {
        if (!err->message[0])
            rtk_error_set_at(err, batch->file, 0,
                             "it hung: nothing came of it for %g s; if it is only slow, raise "
                             "--timeout",
                             batch->timeout);
    } else if (WIFSIGNALED(status)) {
        rtk_error_set_at(err, batch->file, 0, "it crashed: %s", strsignal(WTERMSIG(status)));
    } else {
        rtk_error_set_at(err, batch->file, 0, "it ended the process, with exit code %d",
                         WEXITSTATUS(status));
    }
    if (heartbeat->doing[0] && heartbeat->frame == 0)
        rtk_error_append(err, " (%.255s, in set-up)", heartbeat->doing);
    else if (heartbeat->doing[0])
        rtk_error_append(err, " (%.255s, frame %" PRId64 ", tick %" PRId64 ")", heartbeat->doing,
                         heartbeat->frame, heartbeat->tick);
}

static void reap(pool *p, size_t slot) {
    worker *w = &p->workers[slot];
    int status = 0;
    while (waitpid(w->pid, &status, 0) < 0 && errno == EINTR)
        ;
    close(p->lifelines[slot].fd);
    p->lifelines[slot].fd = -1;
    w->pid = 0;
    p->busy--;

    if (w->page->result == WORKING)
        describe_death(p->batch, w->page, status);
    bool ok = w->page->result == SUCCEEDED;
    if (!ok)
        rtk_spool_destroy(w->spool);
    p->stopping |= !p->batch->done(p->batch->user, w->job, ok ? w->spool : NULL,
                                   ok ? NULL : &w->page->heartbeat.error);
}

/* A worker that computes is charged its processor time, so that a busy machine is not taken for a
 * hang. One that sleeps is charged by the poll, so that a suspended command loses nothing. */
static double time_spent(worker *w) {
    clockid_t clock;
    struct timespec used;
    double before = w->cpu;
    if (clock_getcpuclockid(w->pid, &clock) == 0 && clock_gettime(clock, &used) == 0)
        w->cpu = (double)used.tv_sec + (double)used.tv_nsec / 1e9;
    return w->cpu - before > POLL_SECONDS / 50 ? RTK_MIN(w->cpu - before, POLL_SECONDS)
                                               : POLL_SECONDS;
}

/* First a chance to stop cleanly, then one to say where it is stuck, then the end. */
static void watch(const rtk_batch *batch, worker *w) {
    const rtk_heartbeat *heartbeat = &w->page->heartbeat;
    w->silence += time_spent(w);
    if (heartbeat->beats != w->beats || !heartbeat->doing[0] || batch->timeout <= 0) {
        w->beats = heartbeat->beats;
        w->silence = w->page->warnings = 0;
    } else if (w->silence >= batch->timeout + w->page->warnings) {
        w->page->warnings++;
        kill(w->pid, w->page->warnings > 2 ? SIGKILL : SIGALRM);
    }
    if (batch->waiting)
        batch->waiting(batch->user, heartbeat);
}

static void wait_a_little(pool *p, double *last_watch) {
    int ended = poll(p->lifelines, p->width, POLL_MILLISECONDS);
    bool due = rtk_stopwatch() - *last_watch >= POLL_SECONDS;
    if (due)
        *last_watch = rtk_stopwatch();
    for (size_t slot = 0; slot < p->width; slot++) {
        if (p->workers[slot].pid && ended > 0 && p->lifelines[slot].revents)
            reap(p, slot);
        else if (p->workers[slot].pid && due)
            watch(p->batch, &p->workers[slot]);
    }
}

static bool run_pool(pool *p, shared_page *pages, rtk_error *err) {
    for (size_t slot = 0; slot < p->width; slot++) {
        p->workers[slot].page = &pages[slot];
        p->lifelines[slot] = (struct pollfd){.fd = -1, .events = POLLIN};
    }
    bool ok = true;
    double last_watch = rtk_stopwatch();
    for (size_t next = 0;;) {
        if (ok && !p->stopping && next < p->batch->count && p->busy < p->width)
            ok = start_worker(p, next++, err);
        else if (p->busy)
            wait_a_little(p, &last_watch);
        else
            return ok;
    }
}

static bool run_here(const rtk_batch *batch, rtk_error *err) {
    bool more = true;
    for (size_t job = 0; more && job < batch->count; job++) {
        rtk_heartbeat heartbeat = {0};
        rtk_spool *spool = rtk_spool_create(err);
        if (!spool)
            return false;
        bool ok = do_job(batch, job, spool, &heartbeat);
        if (!ok)
            rtk_spool_destroy(spool);
        more = batch->done(batch->user, job, ok ? spool : NULL, ok ? NULL : &heartbeat.error);
    }
    return true;
}

void *rtk_shared_create(size_t size) {
    void *shared = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    return shared == MAP_FAILED ? NULL : shared;
}

void rtk_shared_destroy(void *shared, size_t size) {
    if (shared)
        munmap(shared, size);
}

bool rtk_batch_run(const rtk_batch *batch, rtk_error *err) {
    if (batch->in_process || batch->count == 0)
        return run_here(batch, err);
    size_t width = (size_t)(batch->width > 0 ? batch->width : rtk_core_count());
    pool p = {.batch = batch, .width = RTK_MIN(width, batch->count)};
    p.workers = calloc(p.width, sizeof *p.workers);
    p.lifelines = calloc(p.width, sizeof *p.lifelines);
    size_t size = p.width * sizeof(shared_page);
    void *pages = rtk_shared_create(size);
    bool ok = p.workers && p.lifelines && pages ? run_pool(&p, pages, err) : rtk_fail_memory(err);
    rtk_shared_destroy(pages, size);
    free(p.workers);
    free(p.lifelines);
    return ok;
}
