#include "tests/sim/rig.h"

RIG_SUITE(timers);

static rtk_id after(double seconds, const char *word) {
    return rtk_start_timer(
        sim, &(rtk_timer){.seconds = seconds, .fire = say_tick, .user = (void *)word});
}

static void count(rtk_sim *running, void *counter) {
    (void)running;
    ++*(int *)counter;
}

Test(timers, they_fire_in_the_first_tick_that_reaches_them_by_time_and_then_as_made) {
    after(0.1, "a");
    after(0.09, "b");
    after(0.1, "c");
    after(0.100001, "d");
    rtk_cancel(sim, after(0.05, "cancelled"));
    frames(4, 3 * TICK);
    expect_diary("b6 a6 c6 d7 ");
}

Test(timers, a_repeating_one_never_drifts) {
    int slow = 0, fast = 0;
    rtk_start_timer(sim,
                    &(rtk_timer){.seconds = 0.07, .repeat = true, .fire = count, .user = &slow});
    rtk_start_timer(sim,
                    &(rtk_timer){.seconds = 0.001, .repeat = true, .fire = count, .user = &fast});
    for (int tick = 1; tick <= 3000; tick++) {
        ticks(1);
        cr_assert(slow == tick * 100 / 420 && fast == tick * 1000 / 60, "tick %d", tick);
    }
}

Test(timers, scale_and_pause_reach_game_timers_and_not_wall_timers) {
    int game = 0, wall = 0;
    rtk_start_timer(sim,
                    &(rtk_timer){.seconds = 0.1, .repeat = true, .fire = count, .user = &game});
    rtk_start_timer(
        sim,
        &(rtk_timer){.seconds = 0.1, .repeat = true, .wall = true, .fire = count, .user = &wall});
    rtk_set_scale(sim, 0.5);
    ticks(60);
    rtk_set_paused(sim, true);
    ticks(61);
    cr_expect(game == 5 && wall == 20);
}

Test(timers, a_wall_interval_counts_lost_time_and_fires_as_the_next_frame_starts) {
    int beats = 0;
    rtk_start_timer(
        sim,
        &(rtk_timer){.seconds = 0.1, .repeat = true, .wall = true, .fire = count, .user = &beats});
    frames(1, 350 * MS);
    cr_expect_eq(beats, 0);
    frames(1, 50 * MS);
    cr_expect_eq(beats, 3);
    frames(1, MS);
    cr_expect_eq(beats, 4);
}

static void chain(rtk_sim *running, void *user) {
    say_tick(running, user);
    rtk_start_timer(running, &(rtk_timer){.fire = chain, .user = user});
}

Test(timers, one_made_by_a_timer_waits_for_the_next_tick) {
    rtk_start_timer(sim, &(rtk_timer){.fire = chain, .user = ""});
    frames(1, 3 * TICK);
    expect_diary("1 2 3 ");
}

static void cancel_self(rtk_sim *running, void *id) {
    say_tick(running, "fired");
    rtk_cancel(running, *(rtk_id *)id);
}

static void say_released(void *user) {
    (void)user;
    rtk_text_put(&diary, "released");
}

Test(timers, one_may_cancel_itself_and_is_released_once) {
    rtk_id id = rtk_start_timer(sim, &(rtk_timer){.seconds = 0.001,
                                                  .repeat = true,
                                                  .fire = cancel_self,
                                                  .user = &id,
                                                  .release = say_released});
    ticks(3);
    rtk_cancel(sim, id);
    expect_diary("fired1 released");
}

static void check_order(rtk_sim *running, void *seconds) {
    static double last;
    cr_assert_geq(*(double *)seconds, last);
    last = *(double *)seconds;
    say(running, ".");
}

Test(timers, many_stay_in_order_while_others_are_cancelled) {
    rtk_random random = rtk_random_seeded(1);
    double seconds[500];
    rtk_id ids[500];
    for (int i = 0; i < 500; i++) {
        seconds[i] = (double)rtk_random_between(&random, 0, 1000) / 1000;
        ids[i] = rtk_start_timer(
            sim, &(rtk_timer){.seconds = seconds[i], .fire = check_order, .user = &seconds[i]});
    }
    for (int i = 0; i < 500; i += 2)
        rtk_cancel(sim, ids[i]);
    ticks(60);
    cr_expect_eq(diary.count, 250);
}

Test(timers, a_bad_time_is_refused) {
    cr_expect_eq(after(-1, ""), 0);
    expect_refusal("cannot wait -1 s");
    rtk_start_timer(sim, &(rtk_timer){.repeat = true});
    expect_refusal("cannot repeat every 0 s");
}
