#include "tests/sim/rig.h"

RIG_SUITE(animators);

static const rtk_cel abc[] = {{.texture = "a"}, {.texture = "b"}, {.texture = "c"}};

static rtk_entity play(const char *name, rtk_part part, rtk_clip clip) {
    clip.name = name;
    if (!clip.cels) {
        clip.cels = abc;
        clip.cel_count = RTK_COUNT(abc);
    }
    rtk_entity entity = rtk_spawn(sim, name, RTK_SPRITE | RTK_ANIMATOR, part);
    cr_assert(rtk_register_clip(sim, &clip) && rtk_set_text(sim, entity, RTK_ANIMATOR_CLIP, name));
    return entity;
}

static rtk_entity walker(void) {
    return play("walk", RTK_STATE, (rtk_clip){.fps = 12, .loop = true}); /* 5 ticks a cel. */
}

static int cel_of(rtk_entity entity) {
    return (int)rtk_get(sim, entity, RTK_ANIMATOR_FRAME);
}

static void on_event(rtk_sim *running, void *user, rtk_entity entity, const char *name) {
    (void)user, (void)entity;
    say_tick(running, (void *)name);
}

static void listen(void) {
    rtk_attach(sim, &(rtk_system){.name = "ears", .on_anim_event = on_event});
}

Test(animators, a_cel_ends_on_the_instant_its_time_is_up_and_is_written_to_the_sprite) {
    rtk_entity hero = walker();
    ticks(4);
    cr_expect_str_eq(rtk_get_text(sim, hero, RTK_SPRITE_TEXTURE), "a");
    ticks(1);
    cr_expect_str_eq(rtk_get_text(sim, hero, RTK_SPRITE_TEXTURE), "b");
    ticks(10);
    cr_expect_eq(cel_of(hero), 0);
}

Test(animators, a_sheet_gives_the_sprite_its_cell) {
    const rtk_cel cels[] = {{"sheet.png", 4, 0}, {"sheet.png", 9, 0}};
    rtk_entity hero = play("run", RTK_STATE, (rtk_clip){.fps = 60, .cels = cels, .cel_count = 2});
    expect_exactly(rtk_get(sim, hero, RTK_SPRITE_CELL), 4);
    ticks(1);
    expect_exactly(rtk_get(sim, hero, RTK_SPRITE_CELL), 9);
    cr_expect_str_eq(rtk_get_text(sim, hero, RTK_SPRITE_TEXTURE), "sheet.png");
}

Test(animators, no_rate_or_speed_drifts) {
    const int64_t millifps[] = {7000, 12500, 23976, 1000000}, sixths[] = {1, 2, 6, 9, 50};
    for (size_t i = 0; i < RTK_COUNT(millifps) * RTK_COUNT(sixths); i++) {
        int64_t rate = millifps[i / RTK_COUNT(sixths)], speed = sixths[i % RTK_COUNT(sixths)];
        open_rig();
        rtk_entity hero =
            play("a", RTK_STATE, (rtk_clip){.fps = (double)rate / 1000, .loop = true});
        rtk_set(sim, hero, RTK_ANIMATOR_SPEED, (double)speed / 6);
        int64_t tick = 0;
        while (tick <= 4000 && cel_of(hero) == tick * rate * speed / 360000 % 3)
            ticks(1), tick++;
        cr_expect_gt(tick, 4000, "case %zu is wrong at tick %d", i, (int)tick);
    }
}

Test(animators, speed_applies_to_a_cel_with_its_own_duration) {
    const rtk_cel cels[] = {{"a", 0, 0.5}, {"b", 0, 0}};
    rtk_entity hero =
        play("a", RTK_STATE, (rtk_clip){.fps = 10, .loop = true, .cels = cels, .cel_count = 2});
    rtk_set(sim, hero, RTK_ANIMATOR_SPEED, 2);
    for (int tick = 0; tick < 100; tick++, ticks(1))
        cr_assert_eq(cel_of(hero), tick % 18 >= 15, "tick %d", tick);
}

Test(animators, stopping_disabling_and_speed_0_or_less_keep_the_place) {
    const struct {
        rtk_property property;
        double off;
    } ways[] = {{RTK_ANIMATOR_PLAYING, 0},
                {RTK_ANIMATOR_ENABLED, 0},
                {RTK_ANIMATOR_SPEED, 0},
                {RTK_ANIMATOR_SPEED, -2}};
    for (size_t i = 0; i < RTK_COUNT(ways); i++) {
        rtk_entity hero = walker();
        ticks(8);
        rtk_set(sim, hero, ways[i].property, ways[i].off);
        ticks(21);
        rtk_set(sim, hero, ways[i].property, 1);
        ticks(1);
        cr_expect_eq(cel_of(hero), 1);
        ticks(1);
        cr_expect_eq(cel_of(hero), 2);
    }
}

Test(animators, unless_both_say_loop_the_last_cel_is_shown_in_full_and_playing_restarts_it) {
    for (int clip_loops = 0; clip_loops < 2; clip_loops++) {
        rtk_entity hero = play("once", RTK_STATE, (rtk_clip){.fps = 12, .loop = clip_loops});
        rtk_set(sim, hero, RTK_ANIMATOR_LOOP, !clip_loops);
        ticks(14);
        expect_exactly(rtk_get(sim, hero, RTK_ANIMATOR_PLAYING), 1);
        ticks(1);
        expect_exactly(rtk_get(sim, hero, RTK_ANIMATOR_PLAYING), 0);
        ticks(9);
        cr_expect_eq(cel_of(hero), 2);
        rtk_set(sim, hero, RTK_ANIMATOR_PLAYING, 1);
        cr_expect_eq(cel_of(hero), 0);
        ticks(5);
        cr_expect_eq(cel_of(hero), 1);
    }
}

Test(animators, another_clip_rewinds_and_the_same_one_does_not) {
    play("other", RTK_STATE, (rtk_clip){.fps = 12});
    rtk_entity hero = walker();
    ticks(9);
    rtk_set_text(sim, hero, RTK_ANIMATOR_CLIP, "walk");
    ticks(3);
    cr_expect_eq(cel_of(hero), 2);
    rtk_set_text(sim, hero, RTK_ANIMATOR_CLIP, "other");
    ticks(4);
    cr_expect_eq(cel_of(hero), 0);
    rtk_set(sim, hero, RTK_ANIMATOR_FRAME, 2);
    cr_expect_str_eq(rtk_get_text(sim, hero, RTK_SPRITE_TEXTURE), "c");
}

Test(animators, events_fire_for_skipped_cels_too_in_time_order_across_entities) {
    listen();
    const rtk_clip_event fast[] = {{2, "c"}, {0, "a"}, {1, "b"}}, slow[] = {{1, "X"}};
    play("slow", RTK_STATE, (rtk_clip){.fps = 100, .events = slow, .event_count = 1});
    play("fast", RTK_STATE, (rtk_clip){.fps = 240, .loop = true, .events = fast, .event_count = 3});
    ticks(2);
    expect_diary("a1 b1 c1 X1 a1 b1 c2 a2 b2 c2 ");
}

Test(animators, one_in_view_moves_by_dt_and_stops_in_a_pause) {
    rtk_entity hero = play("walk", RTK_VIEW, (rtk_clip){.fps = 200, .loop = true});
    frames(1, 6 * MS);
    cr_expect_eq(cel_of(hero), 1);
    frames(1, 4 * MS);
    rtk_set_paused(sim, true);
    frames(1, 5 * MS);
    cr_expect_eq(cel_of(hero), 2);
}

Test(animators, bad_clips_and_frames_are_refused) {
    rtk_entity hero = walker();
    rtk_set_text(sim, hero, RTK_ANIMATOR_CLIP, "wlak");
    expect_refusal("unknown clip 'wlak'; did you mean 'walk'?");
    rtk_set(sim, hero, RTK_ANIMATOR_FRAME, 3);
    expect_refusal("has frames 0 to 2");
    rtk_register_clip(sim, &(rtk_clip){.name = "empty", .fps = 12});
    expect_refusal("has no frames");
    rtk_register_clip(sim, &(rtk_clip){.name = "still", .cels = abc, .cel_count = 3});
    expect_refusal("an fps of 0");
    rtk_register_clip(sim, &(rtk_clip){"late", 12, true, abc, 3, &(rtk_clip_event){3, "x"}, 1});
    expect_refusal("a frame from 0 to 2");
    cr_expect(rtk_find_clip(sim, "walk") && !rtk_find_clip(sim, "late"));
}

Test(animators, each_of_a_crowd_shows_the_cel_that_its_time_gives_and_the_hash_follows) {
    enum { CROWD = 700 };
    rtk_entity crowd[CROWD] = {walker()};
    for (int i = 1; i < CROWD; i++) {
        crowd[i] = rtk_spawn(sim, "extra", RTK_SPRITE | RTK_ANIMATOR, RTK_STATE);
        rtk_set_text(sim, crowd[i], RTK_ANIMATOR_CLIP, "walk");
        rtk_set(sim, crowd[i], RTK_ANIMATOR_SPEED, 1 + i % 11);
        rtk_set(sim, crowd[i], RTK_ANIMATOR_LOOP, i % 97 != 0);
    }
    for (int tick = 1; tick <= 20; tick++) {
        ticks(1);
        int wrong = 0;
        for (int i = 0; i < CROWD; i++) {
            int turns = tick * (1 + i % 11) / 5,
                cel = i && i % 97 == 0 ? RTK_MIN(turns, 2) : turns % 3;
            wrong += cel_of(crowd[i]) != cel ||
                     *rtk_get_text(sim, crowd[i], RTK_SPRITE_TEXTURE) != 'a' + cel;
        }
        cr_assert_eq(wrong, 0, "at tick %d", tick);
        uint64_t hash = rtk_sim_tick_hash(sim);
        rtk_despawn(sim,
                    rtk_spawn(sim, "passer-by", 0, RTK_STATE)); /* Has each column hashed again. */
        cr_assert_eq(rtk_sim_tick_hash(sim), hash);
    }
}
