#include "tests/sim/rig.h"

RIG_SUITE(entities);

static rtk_entity spawn(const char *name) {
    return rtk_spawn(sim, name, RTK_TRANSFORM, RTK_STATE);
}

Test(entities, a_name_that_is_taken_gets_a_number_until_it_is_free) {
    rtk_entity first = spawn("bullet");
    cr_expect_str_eq(rtk_entity_name(sim, spawn("bullet")), "bullet#2");
    rtk_despawn(sim, first);
    rtk_despawn(sim, first);
    cr_expect(!rtk_entity_name(sim, first) && !rtk_components(sim, first));
    cr_expect_str_eq(rtk_entity_name(sim, spawn("bullet")), "bullet");
}

Test(entities, a_query_goes_through_state_then_view_and_survives_despawning) {
    rtk_spawn(sim, "v", RTK_TRANSFORM, RTK_VIEW);
    spawn("a");
    rtk_spawn(sim, "other", RTK_SPRITE, RTK_STATE);
    rtk_spawn(sim, "b", RTK_BODY, RTK_STATE);
    for (rtk_entity entity = {0}; rtk_query(sim, RTK_TRANSFORM, &entity);) {
        rtk_text_put(&diary, rtk_entity_name(sim, entity));
        rtk_despawn(sim, entity);
        rtk_spawn(sim, "filler", 0, RTK_STATE);
    }
    expect_diary("abv");
}

Test(entities, each_keeps_its_values_while_others_come_and_go) {
    rtk_random random = rtk_random_seeded(2);
    rtk_entity slots[64] = {{0}};
    for (int step = 0; step < 5000; step++) {
        rtk_entity *slot = &slots[rtk_random_between(&random, 0, 63)];
        if (slot->id) {
            expect_exactly(rtk_get(sim, *slot, RTK_TRANSFORM_X), (double)slot->id);
            rtk_despawn(sim, *slot);
            slot->id = 0;
        } else {
            *slot = spawn("e");
            expect_exactly(rtk_get(sim, *slot, RTK_TRANSFORM_X), 0);
            rtk_set(sim, *slot, RTK_TRANSFORM_X, (double)slot->id);
        }
        if (step % 300 == 0)
            ticks(1);
    }
}

Test(entities, their_fields_have_paths_in_their_own_part) {
    rtk_set(sim, spawn("hero"), RTK_TRANSFORM_Y, 3);
    rtk_set(sim, rtk_spawn(sim, "hud", RTK_SPRITE, RTK_VIEW), RTK_SPRITE_ALPHA, 0.5);
    expect_exactly(field(RTK_STATE, "hero.Transform.y").number, 3);
    expect_exactly(field(RTK_STATE, "hero.Transform.scaleX").number, 1);
    expect_exactly(field(RTK_VIEW, "hud.Sprite.alpha").number, 0.5);
    cr_expect_eq(field(RTK_STATE, "hud.Sprite.alpha").kind, RTK_ABSENT);
    expect_exactly(rtk_sim_peek(sim, RTK_STATE, "hero.Transform.y").number, 3);
}

Test(entities, misuse_is_refused_by_name) {
    rtk_entity hero = spawn("hero");
    rtk_get(sim, hero, RTK_BODY_VX);
    expect_refusal("'hero' has no Body");
    rtk_get_text(sim, hero, RTK_TRANSFORM_X);
    expect_refusal("Transform.x is not text");
    rtk_set(sim, rtk_spawn(sim, "jet", RTK_EMITTER, RTK_STATE), RTK_EMITTER_COUNT, 1);
    expect_refusal("can only be read");
    rtk_despawn(sim, hero);
    rtk_set(sim, hero, RTK_TRANSFORM_X, 1);
    expect_refusal("despawned");
    spawn("");
    expect_refusal("needs a name");
}

Test(entities, a_nan_fails_the_run_and_is_named) {
    rtk_entity ball = rtk_spawn(sim, "ball", RTK_BODY, RTK_STATE);
    rtk_set(sim, ball, RTK_TRANSFORM_X, INFINITY);
    ticks(1);
    cr_expect_eq(rtk_sim_status(sim), RTK_RUNNING);
    rtk_set(sim, ball, RTK_BODY_VX, -INFINITY);
    ticks(1);
    cr_expect_eq(rtk_sim_status(sim), RTK_FAILED);
    cr_expect_str_eq(rtk_sim_error(sim)->message, "ball.Transform.x is NaN");
}
