#include "tests/sim/rig.h"

RIG_SUITE(systems);

static void say_released(void *user) {
    (void)user;
    rtk_text_put(&diary, "released");
}

static void swap_self(rtk_sim *running, void *user, double dt) {
    (void)user, (void)dt;
    rtk_detach(running, "first");
    rtk_attach(running, &(rtk_system){.name = "next", .user = "next ", .update = say_update});
}

Test(systems, one_may_detach_itself_and_a_new_one_waits_for_the_next_pass) {
    rtk_attach(sim, &(rtk_system){.name = "first",
                                  .user = "hook ",
                                  .on_attach = say,
                                  .update = swap_self,
                                  .on_detach = say,
                                  .on_finish = say,
                                  .release = say_released});
    expect_diary("hook ");
    ticks(1);
    expect_diary("hook released");
    ticks(1);
    rtk_sim_finish(sim);
    expect_diary("next ");
    cr_expect_not(rtk_detach(sim, "first"));
}

Test(systems, a_name_is_needed_and_taken_once) {
    rtk_attach(sim, &(rtk_system){.release = say_released});
    expect_refusal("needs a name");
    expect_diary("released");
    rtk_attach(sim, &(rtk_system){.name = "a"});
    rtk_attach(sim, &(rtk_system){.name = "a"});
    expect_refusal("'a' is attached already");
    rtk_attach(sim, &(rtk_system){.name = "b", .state = &diary});
    expect_refusal("both a pointer and members for its state");
}

static void fail_at_tick_2(rtk_sim *running, void *user, double dt) {
    (void)dt;
    say_tick(running, user);
    rtk_expect(running, rtk_clock(running, RTK_TICK) < 2, "too late", "game.c", 7);
}

Test(systems, a_failed_expectation_ends_the_run_at_once) {
    rtk_attach(sim, &(rtk_system){.name = "a", .user = "", .update_fixed = fail_at_tick_2});
    frames(2, 3 * TICK);
    expect_diary("1 2 ");
    cr_expect_eq(rtk_sim_status(sim), RTK_FAILED);
    cr_expect_str_eq(rtk_sim_error(sim)->message, "game.c:7: too late");
}
