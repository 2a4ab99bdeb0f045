#include "replay/os/workers.h"

#include <criterion/criterion.h>
#include <signal.h>
#include <unistd.h>

enum { JOBS = 6 };

typedef struct ledger {
    const char *fates; /* A letter for each job: works, refuses, is killed, exits, hangs. */
    bool stop_at_failure;
    size_t order[JOBS], ended, calls;
    size_t results[JOBS];
    rtk_error failures[JOBS];
} ledger;

static bool work(void *user, size_t index, rtk_wire *out, rtk_heartbeat *heartbeat,
                 rtk_error *err) {
    ledger *book = user;
    strcpy(heartbeat->doing, "run 30");
    heartbeat->frame = 7;
    heartbeat->tick = 13;
    char fate = book->fates[index];
    if (fate == 'k')
        raise(SIGKILL);
    if (fate == 'e')
        _exit(3);
    if (fate == 'h') {
        for (;;)
            pause();
    }
    size_t result = 100 * ++book->calls + index;
    RTK_WIRE(out, result);
    return fate != 'r' || rtk_fail(err, "job %zu refuses", index);
}

static bool done(void *user, size_t index, rtk_spool *spool, const rtk_error *failure) {
    ledger *book = user;
    book->order[book->ended++] = index;
    if (failure) {
        book->failures[index] = *failure;
        return !book->stop_at_failure;
    }
    rtk_wire in;
    rtk_wire_read_from(&in, spool, 0);
    RTK_WIRE(&in, book->results[index]);
    rtk_spool_destroy(spool);
    return true;
}

static void run_batch(ledger *book, rtk_batch batch) {
    batch.count = strlen(book->fates);
    batch.file = "game.so";
    batch.user = book;
    batch.work = work;
    batch.done = done;
    rtk_error err;
    cr_assert(rtk_batch_run(&batch, &err), "%s", err.message);
}

Test(workers, each_job_starts_from_the_parents_memory) {
    ledger book = {.fates = "wwwwww"};
    run_batch(&book, (rtk_batch){.width = 4});
    cr_assert_eq(book.ended, JOBS);
    for (size_t i = 0; i < JOBS; i++)
        cr_expect_eq(book.results[i], 100 + i);
}

Test(workers, jobs_start_in_order_until_one_says_stop) {
    for (int in_process = 0; in_process < 2; in_process++) {
        ledger book = {.fates = "wwrwww", .stop_at_failure = true};
        run_batch(&book, (rtk_batch){.width = 1, .in_process = in_process});
        cr_assert_eq(book.ended, 3);
        for (size_t i = 0; i < 3; i++)
            cr_expect_eq(book.order[i], i);
        cr_expect_str_eq(book.failures[2].message, "job 2 refuses");
    }
}

Test(workers, a_death_is_told_with_its_place_and_spares_the_others) {
    ledger book = {.fates = "kew"};
    run_batch(&book, (rtk_batch){.width = 2});
    cr_expect_str_eq(book.failures[0].message,
                     "game.so: it crashed: Killed (run 30, frame 7, tick 13)");
    cr_expect_str_eq(book.failures[1].message,
                     "game.so: it ended the process, with exit code 3 (run 30, frame 7, tick 13)");
    cr_expect_eq(book.results[2], 102);
}

Test(workers, a_job_that_hangs_is_stopped) {
    ledger book = {.fates = "hw"};
    run_batch(&book, (rtk_batch){.width = 1, .timeout = 0.1});
    cr_expect_not_null(strstr(book.failures[0].message, "it hung: nothing came of it for 0.1 s"));
    cr_expect_eq(book.results[1], 101);
}
