/* Bodies, particles, and what scale and pause do to every engine. */
#include "tests/sim/rig.h"

RIG_SUITE(engines);

static rtk_entity with(rtk_entity entity, rtk_property property, double value) {
    cr_assert(rtk_set(sim, entity, property, value));
    return entity;
}

static rtk_entity ball(rtk_property property, double value) {
    return with(rtk_spawn(sim, "ball", RTK_BODY, RTK_STATE), property, value);
}

static rtk_entity emitter(const char *name, double rate, double life) {
    rtk_entity entity = rtk_spawn(sim, name, RTK_TRANSFORM | RTK_EMITTER, RTK_STATE);
    return with(with(entity, RTK_EMITTER_RATE, rate), RTK_EMITTER_LIFE, life);
}

Test(engines, a_body_changes_its_velocity_first) {
    rtk_entity thrown = with(ball(RTK_BODY_VX, 120), RTK_BODY_GRAVITY, -600);
    rtk_entity resting = ball(RTK_TRANSFORM_Y, 5);
    ticks(30);
    expect_near(rtk_get(sim, thrown, RTK_TRANSFORM_X), 60);
    expect_near(rtk_get(sim, thrown, RTK_BODY_VY), -300);
    expect_near(rtk_get(sim, thrown, RTK_TRANSFORM_Y), -30 * 31 / 12.0);
    expect_exactly(rtk_get(sim, resting, RTK_TRANSFORM_Y), 5);
}

Test(engines, damping_is_exponential) {
    rtk_entity damped = with(ball(RTK_BODY_VX, 100), RTK_BODY_DAMPING, 2);
    rtk_entity undamped = ball(RTK_BODY_VX, 100);
    ticks(60);
    expect_near(rtk_get(sim, damped, RTK_BODY_VX), 100 * exp(-2));
    expect_exactly(rtk_get(sim, undamped, RTK_BODY_VX), 100);
}

Test(engines, a_body_stops_at_its_bounds_and_bounces) {
    rtk_entity bouncy =
        with(with(ball(RTK_BODY_VX, 600), RTK_BODY_MAX_X, 25), RTK_BODY_BOUNCE, 0.5);
    rtk_entity dull = with(ball(RTK_BODY_VY, -600), RTK_BODY_MIN_Y, -25);
    ticks(4);
    expect_near(rtk_get(sim, bouncy, RTK_TRANSFORM_X), 20);
    expect_exactly(rtk_get(sim, bouncy, RTK_BODY_VX), -300);
    expect_exactly(rtk_get(sim, dull, RTK_TRANSFORM_Y), -25);
    expect_exactly(rtk_get(sim, dull, RTK_BODY_VY), 0);
}

Test(engines, a_body_in_view_moves_by_dt) {
    rtk_entity cloud = with(rtk_spawn(sim, "cloud", RTK_BODY, RTK_VIEW), RTK_BODY_VX, 1000);
    frames(3, MS);
    expect_near(rtk_get(sim, cloud, RTK_TRANSFORM_X), 3);
}

Test(engines, an_emitter_meets_its_rate_and_particles_last_their_life) {
    rtk_entity lasting = emitter("lasting", 25, 100), brief = emitter("brief", 100, 0.5);
    for (int tick = 1; tick <= 600; tick++) {
        ticks(1);
        int born = tick * 25 / 60;
        expect_exactly(rtk_get(sim, lasting, RTK_EMITTER_COUNT), born);
    }
    expect_exactly(rtk_get(sim, brief, RTK_EMITTER_COUNT), 50);
    with(brief, RTK_EMITTER_EMITTING, 0);
    ticks(30);
    expect_exactly(rtk_get(sim, brief, RTK_EMITTER_COUNT), 0);
}

Test(engines, a_particle_flies_a_parabola_from_its_own_instant) {
    rtk_entity jet =
        with(with(emitter("jet", 25, 9), RTK_EMITTER_SPEED, 50), RTK_EMITTER_SPREAD, 0);
    with(with(jet, RTK_EMITTER_GRAVITY, -10), RTK_TRANSFORM_X, 7);
    ticks(60);
    expect_near(field(RTK_STATE, "jet.Emitter.particles[1].x").number, 7);
    expect_near(field(RTK_STATE, "jet.Emitter.particles[1].y").number, 50 * 0.96 - 5 * 0.96 * 0.96);
}

Test(engines, an_emitter_leaves_the_dice_and_other_emitters_alone) {
    double x[2];
    for (int crowded = 0; crowded < 2; crowded++) {
        open_rig();
        if (crowded)
            with(emitter("smoke", 99, 1), RTK_EMITTER_SPEED, 50);
        with(emitter("sparks", 25, 1), RTK_EMITTER_SPEED, 50);
        ticks(30);
        x[crowded] = field(RTK_STATE, "sparks.Emitter.particles[3].x").number;
        rtk_random fresh = rtk_random_seeded(1);
        expect_exactly(rtk_random_unit(rtk_dice(sim)), rtk_random_unit(&fresh));
    }
    cr_expect(x[0] != 0 && x[0] == x[1]);
}

static double door;
static rtk_entity all;

/* Each engine's reading rises by one with each of its steps. */
static void start_all_engines(unsigned unscaled) {
    static rtk_cel cels[200];
    open_rig();
    CONFIGURE(unscaled = unscaled);
    door = 0;
    rtk_start_tween(sim, &(rtk_tween){.value = &door, .to = 600, .seconds = 10});
    all = rtk_spawn(sim, "all", RTK_BODY | RTK_EMITTER | RTK_ANIMATOR, RTK_STATE);
    with(with(with(all, RTK_BODY_VX, 60), RTK_EMITTER_RATE, 60), RTK_EMITTER_LIFE, 100);
    rtk_register_clip(sim, &(rtk_clip){.name = "a", .fps = 60, .cels = cels, .cel_count = 200});
    rtk_set_text(sim, all, RTK_ANIMATOR_CLIP, "a");
}

Test(engines, scale_and_pause_reach_each_engine_that_is_not_unscaled) {
    for (unsigned unscaled = 0; unscaled < 16; unscaled++) {
        start_all_engines(unscaled);
        rtk_set_scale(sim, 0.25);
        frames(25, 40 * MS);
        rtk_set_paused(sim, true);
        frames(100, 10 * MS);
        expect_near(door, unscaled & RTK_UNSCALED_TWEENS ? 120 : 15);
        expect_near(rtk_get(sim, all, RTK_TRANSFORM_X), unscaled & RTK_UNSCALED_BODIES ? 120 : 15);
        expect_near(rtk_get(sim, all, RTK_EMITTER_COUNT),
                    unscaled & RTK_UNSCALED_PARTICLES ? 120 : 15);
        expect_near(rtk_get(sim, all, RTK_ANIMATOR_FRAME),
                    unscaled & RTK_UNSCALED_ANIMATORS ? 120 : 15);
    }
}

Test(engines, being_unscaled_changes_nothing_at_scale_1) {
    uint64_t hashes[16] = {0};
    for (unsigned unscaled = 0; unscaled < 16; unscaled++) {
        start_all_engines(unscaled);
        for (int frame = 0; frame < 50; frame++)
            hashes[unscaled] = hashed_frame(37 * MS, hashes[unscaled]);
        cr_expect_eq(hashes[unscaled], hashes[0], "unscaled = %u", unscaled);
    }
}

static void say_x(rtk_sim *running, void *user, double dt) {
    (void)user, (void)dt;
    rtk_text_printf(&diary, "%g ", rtk_get(running, all, RTK_TRANSFORM_X));
}

Test(engines, an_unscaled_step_that_falls_on_a_tick_follows_update_fixed) {
    start_all_engines(RTK_UNSCALED_BODIES);
    rtk_attach(sim, &(rtk_system){.name = "a", .update_fixed = say_x});
    rtk_set_scale(sim, 0.5);
    frames(2, 50 * MS);
    expect_diary("1 3 5 ");
}
