/* Time stands still until the game waits for it: by sleeping, by spinning on the clock, or, in a
 * loop that does neither, by presenting a picture. */
#include "adapters/runtimes/native/process/process.h"

#include <fcntl.h>
#include <math.h>
#include <unistd.h>

/* How many reads of the clock show that the game spins. The first spin takes many, since a frame
 * may also read the clock for each of its objects. */
enum {
    FIRST_SPIN = 50000,
    NEXT_SPIN = 2000,
    KNOWN_SPIN = 100,
    POLLS_IN_A_SPIN = 200,
    BLIND_PRESENTS = 8
};
enum { ROUNDING = 1000, SETTLING_PASSES = 4, MEASURED_PASSES = 6, CREEP = 10000 };

enum { SHORTEST_PERIOD = 4000000, LONGEST_PERIOD = 250000000 }; /* Of a cap. */

int64_t now;
uint64_t presents;
static int64_t frame_end, capped_length;
static int reads, spin = FIRST_SPIN, passes, blind_presents;
static int64_t last_sleep;
static uintptr_t reader, spinner; /* How deep in the stack the clock was last read, and spun on. */
static bool sleeps_before_polling, presented_since_sleep;
static bool polled, paced_by_present, hurried, slept_in_last_pass, slept_in_this_pass;
static RTK_VECTOR(__typeof__(void (*)(void))) listeners;
static int64_t (*next_frame)(void);
static void (*keep_real_time)(int64_t frame_start, int64_t length);

/* A cap shows only in the game's waits. A copy runs free, and times its own passes. */
static struct {
    int64_t due, *presents;
    int seen;
    bool running;
} probe;

void timeline_open(int64_t (*next)(void), void (*wait)(int64_t frame_start, int64_t length)) {
    next_frame = next;
    keep_real_time = wait;
}

void timeline_cap(double rate) {
    static double highest;
    INSIDE_ADAPTER;
    capped_length = rate > 0 ? (int64_t)(1e9 / rate) : 0;
    if (rate > highest)
        rtk_text_printf(&outbox, "limit %lde-3\n", (long)((highest = rate) * 1000));
}

static void probe_pass(void) {
    probe.presents[probe.seen++] = now;
    if (probe.seen > SETTLING_PASSES + 2 * MEASURED_PASSES)
        _exit(0);
}

static void probe_for_cap(void) {
    enum { LAST = SETTLING_PASSES + 2 * MEASURED_PASSES };
    INSIDE_ADAPTER;
    probe.due = RTK_MAX(2 * now, SECOND / 2);
    if (!probe.presents)
        probe.presents = shared_memory((LAST + 1) * sizeof *probe.presents);
    probe.presents[LAST] = 0;
    int status;
    copy_mark_branch(true);
    if (copy_fork(2, &status) == 0) {
        int nowhere = open("/dev/null", O_WRONLY);
        dup2(nowhere, STDOUT_FILENO);
        dup2(nowhere, STDERR_FILENO);
        copy_set_alarm(true);
        probe.running = true;
        return;
    }
    copy_mark_branch(false);
    const int64_t *at = probe.presents + SETTLING_PASSES;
    double first = (double)(at[MEASURED_PASSES] - at[0]) / MEASURED_PASSES;
    double second = (double)(probe.presents[LAST] - at[MEASURED_PASSES]) / MEASURED_PASSES;
    double period = (first + second) / 2;
    if (fabs(first - second) < period / 20 && period >= SHORTEST_PERIOD && period <= LONGEST_PERIOD)
        timeline_cap(1e9 / period);
}

static void tell_listeners(void) {
    for (size_t i = 0; i < listeners.count; i++)
        listeners.items[i]();
}

/* A sleeper wakes when it is due, unless the frame that it falls in outlasts the sleep. */
static void end_frame(int64_t wake, int64_t sleep) {
    if (keep_real_time)
        keep_real_time(frame_end, sleep ? RTK_MIN(wake - frame_end, SECOND / 60) : capped_length);
    else if (now >= probe.due && !is_copy() && !copy_shares_memory())
        probe_for_cap();
    reads = passes = 0;
    paced_by_present = false;
    if (probe.running) {
        now = RTK_MAX(now, wake);
        return;
    }
    int64_t start = frame_end;
    frame_end = next_frame();
    now = frame_end - start < sleep ? RTK_MIN(wake, frame_end) : frame_end;
    tell_listeners();
}

static void creep(int64_t length) {
    static int64_t total;
    now += length;
    if ((total += length) > 5 * SECOND)
        _exit(0);
    tell_listeners();
}

static void count_reads(int count) {
    if (inside || !is_game_thread || (reads += count) <= spin)
        return;
    if (probe.running) {
        creep(CREEP);
        return;
    }
    end_frame(0, 0);
    spin = NEXT_SPIN;
    spinner = reader;
}

int64_t timeline_read(void) {
    reader = (uintptr_t)__builtin_frame_address(0);
    count_reads(reader == spinner && spin == NEXT_SPIN ? NEXT_SPIN / KNOWN_SPIN : 1);
    return now;
}

/* A second pass with no sleep before its poll ends a frame too, since a loop that is late skips its
 * sleep. */
void timeline_poll(void) {
    if (inside || !is_game_thread)
        return;
    if (passes && !polled && sleeps_before_polling && !probe.running) {
        end_frame(0, 0);
        paced_by_present = true;
    }
    polled = true;
    count_reads(spin / POLLS_IN_A_SPIN);
}

void timeline_present(void) {
    if (!is_game_thread)
        return;
    presents++;
    slept_in_last_pass = slept_in_this_pass;
    slept_in_this_pass = false;
    presented_since_sleep = true;
    if (probe.running) {
        reads = 0;
        probe_pass();
        return;
    }
    blind_presents = polled ? 0 : blind_presents + 1;
    /* Once presents end frames, a read of the clock counts as a poll does, since a loop may poll
     * only in its fixed steps. */
    bool ends = (paced_by_present && (polled || reads)) ||
                (polled ? ++passes >= 2 : blind_presents >= BLIND_PRESENTS);
    polled = false;
    if (ends) {
        end_frame(0, 0);
        paced_by_present = true;
        spin = FIRST_SPIN;
    }
}

void timeline_wait(void) {
    if (probe.running)
        creep(MILLISECOND);
    else
        end_frame(0, 0);
}

void timeline_sleep(int64_t length) {
    if (length <= 0) {
        count_reads(1);
        return;
    }
    /* The sleep that frame 0 falls in has had no pass before it to show that it comes every time.
     */
    bool paces = (!slept_in_this_pass && slept_in_last_pass) ||
                 (!frame_end && (passes || polled)) ||
                 (length == last_sleep && length <= LONGEST_PERIOD);
    if (passes)
        sleeps_before_polling = !polled;
    /* A repeated sleep ends a pass even with no present, since a game may present only its changes.
     */
    if (probe.running && !presented_since_sleep && length == last_sleep &&
        length >= SHORTEST_PERIOD)
        probe_pass();
    presented_since_sleep = false;
    last_sleep = length;
    slept_in_this_pass = true;
    blind_presents = 0;
    if (probe.running) {
        creep(length);
        return;
    }
    int64_t due = now + length;
    do
        end_frame(due, length);
    while (now < due - ROUNDING && !(hurried && paces));
}

void timeline_hurry(void) {
    hurried = true;
}

void timeline_on_frame(void (*listener)(void)) {
    PUSH(&listeners, listener);
}

bool timeline_is_probing(void) {
    return probe.running;
}
