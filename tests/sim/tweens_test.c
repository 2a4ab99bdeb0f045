#include "tests/sim/rig.h"

RIG_SUITE(tweens);

static double x, y;

Test(tweens, one_on_state_moves_in_ticks_and_lands_exactly) {
    x = 0.1;
    rtk_start_tween(
        sim, &(rtk_tween){.value = &x, .to = 0.3, .seconds = 1, .on_done = say_tick, .user = ""});
    frames(1, TICK - 1);
    expect_exactly(x, 0.1);
    frames(15, TICK);
    expect_near(x, 0.15);
    ticks(60);
    expect_exactly(x, 0.3);
    expect_diary("60 ");
}

Test(tweens, one_on_view_follows_game_time_or_the_wall) {
    rtk_start_tween(sim, &(rtk_tween){.value = &x, .to = 1, .seconds = 1, .part = RTK_VIEW});
    rtk_start_tween(
        sim, &(rtk_tween){.value = &y, .to = 1, .seconds = 1, .part = RTK_VIEW, .wall = true});
    rtk_set_scale(sim, 0.5);
    frames(1, 10 * MS);
    expect_near(x, 0.005);
    expect_near(y, 0.01);
    rtk_set_paused(sim, true);
    frames(1, 300 * MS);
    expect_near(x, 0.005);
    expect_near(y, 0.06);
}

static void go_back(rtk_sim *running, void *user) {
    (void)user;
    rtk_start_tween(running, &(rtk_tween){.value = &x, .to = 0, .seconds = 0.1, .part = RTK_VIEW});
}

Test(tweens, a_chained_one_starts_when_the_first_ended_and_not_when_the_frame_did) {
    rtk_start_tween(
        sim,
        &(rtk_tween){.value = &x, .to = 1, .seconds = 0.1, .part = RTK_VIEW, .on_done = go_back});
    frames(3, 40 * MS);
    expect_near(x, 0.8);
}

Test(tweens, cancelling_stops_all_that_share_the_id_where_they_are) {
    rtk_id id = rtk_start_tween(
        sim, &(rtk_tween){.value = &x, .to = 60, .seconds = 1, .on_done = say, .user = "done"});
    rtk_start_tween(sim, &(rtk_tween){.value = &y, .to = -60, .seconds = 1, .id = id});
    ticks(10);
    rtk_cancel(sim, id);
    ticks(60);
    expect_near(x, 10);
    expect_near(y, -10);
    expect_diary("");
}

Test(tweens, bad_ones_are_refused) {
    rtk_start_tween(sim, &(rtk_tween){.value = &x, .wall = true});
    expect_refusal("would tie state to the frame rate");
    rtk_start_tween(sim, &(rtk_tween){.value = &x, .ease = "easeOutQaud"});
    expect_refusal("did you mean 'easeOutQuad'?");
    rtk_start_tween(sim, &(rtk_tween){.value = &x, .seconds = -1});
    expect_refusal("cannot last -1 s");
    rtk_start_tween(sim, &(rtk_tween){.to = 1});
    expect_refusal("needs a value");
}

static double eased(const char *ease, int tick) {
    open_rig();
    x = 0;
    cr_assert(rtk_start_tween(sim, &(rtk_tween){.value = &x, .to = 1, .seconds = 1, .ease = ease}));
    ticks(tick);
    return x;
}

Test(tweens, each_easing_has_its_customary_curve) {
    const double t = 0.25, swing = 1.70158, wide = swing * 1.525;
    const struct {
        const char *curve;
        double in, in_out; /* A quarter of the way. */
    } curves[] = {
        {"", t * t, 2 * t * t},
        {"Quad", t * t, 2 * t * t},
        {"Cubic", pow(t, 3), 4 * pow(t, 3)},
        {"Quart", pow(t, 4), 8 * pow(t, 4)},
        {"Quint", pow(t, 5), 16 * pow(t, 5)},
        {"Sine", 1 - cos(M_PI / 8), (1 - cos(M_PI / 4)) / 2},
        {"Expo", pow(2, -7.5), pow(2, -6)},
        {"Circ", 1 - sqrt(15) / 4, (1 - sqrt(0.75)) / 2},
        {"Back", (swing + 1) / 64 - swing / 16, ((wide + 1) / 8 - wide / 4) / 2},
        {"Elastic", -pow(2, -7.5) * sin(-8.25 * 2 * M_PI / 3),
         -pow(2, -6) * sin(-6.125 * 2 * M_PI / 4.5)},
        {"Bounce", 1 - (7.5625 * pow(0.75 - 2.25 / 2.75, 2) + 0.9375),
         (1 - (7.5625 * pow(0.5 - 1.5 / 2.75, 2) + 0.75)) / 2},
    };
    expect_exactly(eased("linear", 15), t);
    for (size_t i = 0; i < RTK_COUNT(curves); i++) {
        char name[32];
        sprintf(name, "easeIn%s", curves[i].curve);
        expect_near(eased(name, 15), curves[i].in);
        expect_exactly(eased(name, 60), 1);
        sprintf(name, "easeOut%s", curves[i].curve);
        expect_near(eased(name, 45), 1 - curves[i].in);
        sprintf(name, "easeInOut%s", curves[i].curve);
        expect_near(eased(name, 15), curves[i].in_out);
        expect_near(eased(name, 45), 1 - curves[i].in_out);
    }
}

static void open_door(rtk_sim *running, void *user) {
    (void)user;
    rtk_start_tween(running, &(rtk_tween){.value = &x, .to = 1, .seconds = 1});
}

Test(tweens, how_long_a_tween_on_view_lingered_does_not_reach_the_tick_hash) {
    uint64_t hashes[2];
    for (int slow = 0; slow < 2; slow++) {
        open_rig();
        x = 0;
        rtk_start_tween(sim, &(rtk_tween){.value = &y, .seconds = 0.06, .part = RTK_VIEW});
        rtk_start_timer(sim, &(rtk_timer){.seconds = 0.5, .fire = open_door});
        frames(slow ? 20 : 60, slow ? 3 * TICK : TICK);
        hashes[slow] = rtk_sim_tick_hash(sim);
    }
    cr_expect_eq(hashes[0], hashes[1]);
}
