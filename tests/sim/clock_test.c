#include "tests/sim/rig.h"

RIG_SUITE(clock);

static double time_of(rtk_clock_field which) {
    return rtk_clock(sim, which);
}

static void attach_idler(void) {
    rtk_attach(sim, &(rtk_system){.name = "idler", .user = "", .update = say_update});
}

Test(clock, ten_seconds_are_600_ticks_at_every_rate_from_20_up) {
    for (int64_t rate = 20; rate <= 260; rate++) {
        open_rig();
        for (int64_t k = 0; k < rate * 10; k++)
            frames(1,
                   ((k + 1) * RTK_SECOND + rate - 1) / rate - (k * RTK_SECOND + rate - 1) / rate);
        expect_exactly(time_of(RTK_TICK), 600);
    }
}

Test(clock, each_field_follows_from_the_frames) {
    attach_idler();
    frames(2, 20 * MS);
    expect_exactly(time_of(RTK_DT), 0.02);
    expect_exactly(time_of(RTK_UNSCALED_DT), 0.02);
    expect_exactly(time_of(RTK_NOW), 0.04);
    expect_exactly(time_of(RTK_UNSCALED_NOW), 0.04);
    expect_exactly(time_of(RTK_FRAME), 2);
    expect_exactly(time_of(RTK_TICK), 2);
    expect_exactly(time_of(RTK_FIXED_DT), 1.0 / 60);
    expect_exactly(time_of(RTK_FIXED_NOW), 2.0 / 60);
    expect_exactly(time_of(RTK_ALPHA), 0.4);
}

Test(clock, the_clamp_comes_before_the_scale_and_spares_unscaled_now) {
    attach_idler();
    rtk_set_scale(sim, 2);
    frames(1, 200 * MS);
    expect_exactly(time_of(RTK_UNSCALED_DT), 0.05);
    expect_exactly(time_of(RTK_DT), 0.1);
    expect_exactly(time_of(RTK_UNSCALED_NOW), 0.2);
    expect_exactly(time_of(RTK_TICK), 6);
    expect_exactly(time_of(RTK_FIXED_DT), 1.0 / 60);
}

Test(clock, a_scenario_can_choose_its_tick_rate_and_drop_the_clamp) {
    CONFIGURE(max_dt = 0);
    CONFIGURE(tick_rate = 59.94);
    frames(1, 50 * RTK_SECOND - 1);
    expect_exactly(time_of(RTK_TICK), 2996);
    frames(1, 1);
    expect_exactly(time_of(RTK_TICK), 2997);
    expect_exactly(time_of(RTK_FIXED_DT), 50.0 / 2997);
}

Test(clock, bad_settings_are_refused_and_so_are_late_ones) {
    rtk_configure(sim, &(rtk_settings){.tick_rate = 0});
    expect_refusal("tickRate is 0");
    rtk_configure(sim, &(rtk_settings){.tick_rate = 60, .duration = -1});
    expect_refusal("duration is -1");
    rtk_configure(sim, &(rtk_settings){.tick_rate = 60, .max_dt = NAN});
    expect_refusal("maxDt is");
    ticks(1);
    rtk_configure(sim, &(rtk_settings){.tick_rate = 60});
    expect_refusal("once the run has begun");
}

Test(clock, a_bad_scale_is_stored_as_0_and_one_above_1000_is_an_error) {
    const double bad[] = {0, -1, NAN, INFINITY, -INFINITY};
    for (size_t i = 0; i < RTK_COUNT(bad); i++) {
        cr_expect(rtk_set_scale(sim, 1000) && rtk_set_scale(sim, bad[i]));
        expect_exactly(time_of(RTK_SCALE), 0);
    }
    cr_expect_not(rtk_set_scale(sim, 1000.5));
    expect_refusal("the most is 1000");
}

Test(clock, what_scaling_leaves_over_is_carried) {
    rtk_set_scale(sim, 1.0 / 3);
    frames(3000, 100);
    cr_expect_eq(rtk_sim_moment(sim)->now, 100000);
}

Test(clock, a_pause_remembers_the_scale_and_counts_frames) {
    attach_idler();
    rtk_set_scale(sim, 2);
    rtk_set_paused(sim, true);
    ticks(5);
    expect_exactly(time_of(RTK_EFFECTIVE_SCALE), 0);
    expect_exactly(time_of(RTK_SCALE), 2);
    expect_exactly(time_of(RTK_FRAME), 5);
    expect_exactly(time_of(RTK_TICK), 0);
    expect_exactly(time_of(RTK_UNSCALED_DT), 1.0 / 60);
    rtk_set_paused(sim, false);
    ticks(5);
    expect_exactly(time_of(RTK_TICK), 10);
}

static void say_dt(rtk_sim *running, void *word, double dt) {
    (void)running;
    rtk_text_printf(&diary, "%s%g ", (const char *)word, dt);
}

Test(clock, a_pause_skips_ordinary_systems_and_scale_0_does_not) {
    rtk_system system = {.update_before = say_dt, .update_fixed = say_dt, .update = say_dt};
    system.name = system.user = "world";
    rtk_attach(sim, &system);
    system.name = system.user = "menu";
    system.update_while_paused = true;
    rtk_attach(sim, &system);
    rtk_set_paused(sim, true);
    ticks(1);
    expect_diary("menu0 menu0 ");
    rtk_set_paused(sim, false);
    rtk_set_scale(sim, 0);
    ticks(1);
    expect_diary("world0 menu0 world0 menu0 ");
}

static void pause_and_say_now(rtk_sim *running, void *user, double dt) {
    (void)dt;
    rtk_set_paused(running, true);
    say_dt(running, user, rtk_clock(running, RTK_NOW));
}

Test(clock, a_change_counts_from_the_next_frame_and_a_tick_sees_the_whole_frame_in_now) {
    rtk_attach(sim, &(rtk_system){.name = "a", .user = "", .update_fixed = pause_and_say_now});
    frames(2, 50 * MS);
    expect_diary("0.05 0.05 0.05 ");
}

Test(clock, dt_now_and_frame_wait_for_a_system_that_updates) {
    rtk_attach(sim, &(rtk_system){.name = "data"});
    frames(3, 10 * MS);
    expect_exactly(time_of(RTK_DT) + time_of(RTK_NOW) + time_of(RTK_FRAME), 0);
    attach_idler();
    expect_exactly(time_of(RTK_DT) + time_of(RTK_NOW) + time_of(RTK_FRAME), 0);
    frames(2, 10 * MS);
    expect_exactly(time_of(RTK_NOW), 0.02);
    expect_exactly(time_of(RTK_FRAME), 2);
    expect_exactly(time_of(RTK_UNSCALED_NOW), 0.05);
}

static void say_alpha(rtk_sim *running, void *user, double dt) {
    (void)user, (void)dt;
    rtk_text_printf(&diary, "%g ", rtk_clock(running, RTK_ALPHA));
}

Test(clock, alpha_is_what_the_frame_leaves_over_in_each_of_its_ticks) {
    rtk_attach(sim, &(rtk_system){.name = "a", .update_fixed = say_alpha});
    frames(1, 40 * MS);
    expect_diary("0.4 0.4 ");
}

Test(clock, a_system_attached_during_a_frame_counts_that_frame) {
    frames(3, 10 * MS);
    rtk_sim_begin_frame(sim, 10 * MS, 10 * MS);
    attach_idler();
    rtk_sim_end_frame(sim);
    expect_exactly(time_of(RTK_FRAME), 1);
    expect_exactly(time_of(RTK_NOW), 0.01);
}

static void on_key(rtk_sim *running, void *user, const rtk_input *input) {
    (void)user;
    say(running, (void *)input->code);
}

static void on_cel(rtk_sim *running, void *user, rtk_entity entity, const char *name) {
    (void)user, (void)entity;
    say(running, (void *)name);
}

Test(clock, a_frame_runs_in_the_documented_order) {
    static double state, view;
    rtk_attach(sim, &(rtk_system){.name = "z", .user = "update ", .update = say_update});
    rtk_attach(sim, &(rtk_system){.name = "y", .user = "fixed ", .update_fixed = say_update});
    rtk_attach(sim, &(rtk_system){.name = "x", .user = "before ", .update_before = say_update});
    rtk_attach(sim,
               &(rtk_system){
                   .name = "a", .user = "second ", .update = say_update, .on_anim_event = on_cel});
    rtk_register_clip(sim, &(rtk_clip){"clip", 12, true, &(rtk_cel){.texture = "a"}, 1,
                                       &(rtk_clip_event){0, "animator "}, 1});
    rtk_set_text(sim, rtk_spawn(sim, "e", RTK_ANIMATOR, RTK_STATE), RTK_ANIMATOR_CLIP, "clip");
    rtk_start_tween(
        sim, &(rtk_tween){.value = &view, .part = RTK_VIEW, .on_done = say, .user = "view "});
    rtk_start_tween(sim, &(rtk_tween){.value = &state, .on_done = say, .user = "tween "});
    rtk_start_timer(sim, &(rtk_timer){.fire = say, .user = "timer "});
    rtk_start_timer(sim, &(rtk_timer){.wall = true, .fire = say, .user = "wall "});
    rtk_on_input(sim, RTK_KEYDOWN, on_key, NULL, NULL);
    rtk_input stamped = key(RTK_PRESS, "stamped ");
    rtk_input_at_tick(sim, 1, &stamped);

    deliver(key(RTK_PRESS, "at "));
    frames(1, 2 * TICK);
    expect_diary("at wall before stamped timer fixed tween animator fixed view update second ");
}
