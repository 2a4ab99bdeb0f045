#include "tests/sim/rig.h"

RIG_SUITE(input);

static void note_press(rtk_sim *running, void *word, double dt) {
    (void)dt;
    if (rtk_key_pressed(running, "Space"))
        say_tick(running, word);
}

static void watch_presses(void) {
    rtk_attach(sim, &(rtk_system){.name = "b", .user = "before", .update_before = note_press});
    rtk_attach(sim, &(rtk_system){.name = "t", .user = "tick", .update_fixed = note_press});
    rtk_attach(sim, &(rtk_system){.name = "u", .user = "update", .update = note_press});
}

Test(input, a_press_is_not_doubled_by_a_frame_of_three_ticks) {
    watch_presses();
    deliver(key(RTK_PRESS, "Space"));
    frames(2, 3 * TICK);
    expect_diary("before0 tick1 update3 ");
}

Test(input, a_press_is_not_lost_in_frames_with_no_tick) {
    watch_presses();
    deliver(key(RTK_PRESS, "Space"));
    frames(40, MS);
    expect_diary("before0 update0 tick1 ");
}

Test(input, two_presses_in_one_frame_are_two_presses) {
    watch_presses();
    deliver(key(RTK_PRESS, "Space"));
    deliver(key(RTK_PRESS, "Space"));
    frames(3, 3 * TICK);
    expect_diary("before0 tick1 tick2 update3 before3 update6 ");
}

Test(input, input_stamped_for_a_tick_comes_just_before_it) {
    watch_presses();
    rtk_input press = key(RTK_PRESS, "Space");
    rtk_input_at_tick(sim, 8, &press);
    rtk_input_at_tick(sim, 2, &press);
    frames(4, 3 * TICK);
    expect_diary("tick2 update3 before3 tick8 update9 before9 ");
}

static void describe(rtk_sim *running, void *user, const rtk_input *input) {
    (void)running, (void)user;
    rtk_text_printf(&diary, "%s:%s%s ", rtk_input_names[input->type], input->code,
                    input->repeated ? ":again" : "");
}

Test(input, a_held_key_repeats_for_handlers_but_is_pressed_once) {
    watch_presses();
    rtk_on_input(sim, RTK_KEYDOWN, describe, NULL, NULL);
    rtk_id up = rtk_on_input(sim, RTK_KEYUP, describe, NULL, NULL);
    deliver(key(RTK_KEYDOWN, "Space"));
    deliver(key(RTK_KEYDOWN, "Space"));
    ticks(3);
    expect_diary("keydown:Space keydown:Space:again before0 tick1 update1 ");
    cr_expect(rtk_key_down(sim, "Space") && !rtk_key_down(sim, "KeyA"));
    deliver(key(RTK_PRESS, "KeyA"));
    expect_diary("keydown:KeyA keyup:KeyA ");
    rtk_cancel(sim, up);
    deliver(key(RTK_KEYUP, "Space"));
    expect_diary("");
    cr_expect_not(rtk_key_down(sim, "Space"));
}

Test(input, the_pointer_keeps_its_place_and_its_button) {
    double x, y;
    deliver((rtk_input){.type = RTK_POINTERDOWN, .x = 1, .y = 2});
    deliver((rtk_input){.type = RTK_POINTERMOVE, .x = 3, .y = 4});
    cr_expect(rtk_pointer(sim, &x, &y) && x == 3 && y == 4);
    deliver((rtk_input){.type = RTK_POINTERUP, .x = 5, .y = 6});
    cr_expect(!rtk_pointer(sim, &x, &y) && x == 5 && y == 6);
}

Test(input, buttons_count_as_keys_and_only_clicks_move_the_pointer) {
    double x, y;
    deliver((rtk_input){.type = RTK_MOUSEDOWN, .code = "right", .x = 1, .y = 2});
    deliver((rtk_input){.type = RTK_MOTION, .x = 30, .y = 40});
    deliver((rtk_input){.type = RTK_WHEEL, .y = 1});
    cr_expect(!rtk_pointer(sim, &x, &y) && x == 1 && y == 2);
    deliver(key(RTK_PADDOWN, "back"));
    deliver((rtk_input){.type = RTK_PADAXIS, .code = "lefty", .x = -0.5});
    cr_expect(rtk_key_down(sim, "mouse:right") && rtk_key_down(sim, "pad:back"));
    cr_expect_not(rtk_key_down(sim, "mouse:back") || rtk_key_down(sim, "back"));
    cr_expect(rtk_pad_axis(sim, "lefty") == -0.5 && rtk_pad_axis(sim, "leftx") == 0);
}

Test(input, what_a_plugin_of_the_first_release_was_built_against_stays) {
    cr_expect(RTK_KEYDOWN == 0 && RTK_PRESS == 2 && RTK_POINTERMOVE == 5);
    cr_expect(offsetof(rtk_input, x) == 40 && sizeof(rtk_input) == 64);
}

Test(input, bad_events_are_refused) {
    rtk_input press = key(RTK_PRESS, "Space");
    rtk_input_at(sim, -1, &press);
    expect_refusal("cannot be at -1 s");
    rtk_input_at_tick(sim, 0, &press);
    expect_refusal("ticks count from 1");
    rtk_input_at(sim, 1, &(rtk_input){.type = RTK_KEYDOWN});
    expect_refusal("needs a code");
    rtk_input_at(sim, 1, &(rtk_input){.type = RTK_POINTERUP, .x = NAN});
    expect_refusal("finite position");
    rtk_on_input(sim, RTK_PRESS, describe, NULL, NULL);
    expect_refusal("listen for 'keydown'");
}
