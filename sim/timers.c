/* Game and wall timers: a heap each, ordered by due time and then by the order made. */
#include "sim/kernel.h"

#include <stdlib.h>

typedef struct rtk_alarm {
    rtk_time due, interval;
    int64_t order;
    rtk_id id;
    rtk_timer timer;
    const char *system;
} rtk_alarm;

static bool earlier(const rtk_alarm *a, const rtk_alarm *b) {
    return a->due != b->due ? a->due < b->due : a->order < b->order;
}

/* Puts `alarm` where it belongs, starting from the hole at `at`. */
static void settle(rtk_timers *timers, size_t at, rtk_alarm alarm) {
    rtk_alarm *heap = timers->heap.items;
    for (; at > 0 && earlier(&alarm, &heap[(at - 1) / 2]); at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    for (size_t child; (child = 2 * at + 1) < timers->heap.count; at = child) {
        child += child + 1 < timers->heap.count && earlier(&heap[child + 1], &heap[child]);
        if (!earlier(&heap[child], &alarm))
            break;
        heap[at] = heap[child];
    }
    heap[at] = alarm;
}

static rtk_alarm take(rtk_timers *timers, size_t at) {
    rtk_alarm taken = timers->heap.items[at], last = timers->heap.items[--timers->heap.count];
    if (at < timers->heap.count)
        settle(timers, at, last);
    return taken;
}

static bool schedule(rtk_sim *sim, rtk_timers *timers, rtk_alarm alarm) {
    if (!RTK_PUSH(&timers->heap, alarm))
        return rtk_refuse_memory(sim);
    settle(timers, timers->heap.count - 1, alarm);
    return true;
}

static bool start(rtk_sim *sim, rtk_alarm alarm) {
    const rtk_timer *timer = &alarm.timer;
    rtk_time wait;
    if (!rtk_time_from_seconds(timer->seconds, &wait))
        return rtk_refuse(sim, "a timer cannot wait %g s; give a time of 0 or more",
                          timer->seconds);
    if (timer->repeat && wait < RTK_MICROSECOND)
        return rtk_refuse(sim, "a timer cannot repeat every %g s; give a microsecond or more",
                          timer->seconds);
    /* From the last tick, not from `now`: that would tie it to where the frame happens to end. */
    alarm.due = wait + (timer->wall ? sim->clock.at.wall : sim->clock.ticks.last);
    alarm.interval = timer->repeat ? wait : 0;
    rtk_touch(sim);
    return schedule(sim, timer->wall ? &sim->wall_timers : &sim->game_timers, alarm);
}

rtk_id rtk_start_timer(rtk_sim *sim, const rtk_timer *timer) {
    rtk_alarm alarm = {.order = sim->timers_made++,
                       .id = rtk_sim_new_id(sim),
                       .timer = *timer,
                       .system = sim->site.system};
    if (start(sim, alarm))
        return alarm.id;
    rtk_let_go(timer->release, timer->user);
    return 0;
}

bool rtk_sim_had_wall_timer(const rtk_sim *sim) {
    return sim->wall_timers.heap.capacity > 0;
}

void rtk_timers_fire(rtk_sim *sim, rtk_timers *timers, rtk_time now) {
    /* A timer made by one of these waits for the next round, even with no delay. */
    int64_t made = sim->timers_made;
    while (timers->heap.count && timers->heap.items[0].due <= now &&
           timers->heap.items[0].order < made && rtk_running(sim)) {
        rtk_alarm alarm = take(timers, 0);
        timers->firing = alarm.id;
        RTK_CALL(sim, alarm.system, alarm.timer.wall ? "wall timer" : "timer", alarm.timer.fire,
                 alarm.timer.user);
        alarm.due += alarm.interval;
        if (!alarm.interval || !timers->firing || !schedule(sim, timers, alarm))
            rtk_let_go(alarm.timer.release, alarm.timer.user);
        timers->firing = 0;
        rtk_touch(sim);
    }
}

void rtk_timers_cancel(rtk_timers *timers, rtk_id id) {
    if (timers->firing == id)
        timers->firing = 0;
    for (size_t i = 0; i < timers->heap.count; i++) {
        if (timers->heap.items[i].id == id) {
            rtk_timer timer = take(timers, i).timer;
            rtk_let_go(timer.release, timer.user);
            return;
        }
    }
}

void rtk_timers_walk(const rtk_timers *timers, rtk_walk *walk) {
    if (!timers->heap.count)
        return;
    rtk_walk_enter(walk, rtk_string_value("timers"));
    for (size_t i = 0; i < timers->heap.count; i++) {
        const rtk_alarm *alarm = &timers->heap.items[i];
        rtk_walk_enter(walk, rtk_integer_value(alarm->id));
        rtk_walk_number(walk, "due", rtk_seconds(alarm->due));
        if (alarm->interval)
            rtk_walk_number(walk, "every", rtk_seconds(alarm->interval));
        rtk_walk_leave(walk);
    }
    rtk_walk_leave(walk);
}

void rtk_timers_free(rtk_timers *timers) {
    for (size_t i = 0; i < timers->heap.count; i++)
        rtk_let_go(timers->heap.items[i].timer.release, timers->heap.items[i].timer.user);
    free(timers->heap.items);
}

bool rtk_timers_unshare(rtk_timers *timers) {
    bool ok = RTK_UNSHARE(&timers->heap);
    for (size_t i = 0; i < timers->heap.count; i++)
        timers->heap.items[i].timer.release = NULL;
    return ok;
}
