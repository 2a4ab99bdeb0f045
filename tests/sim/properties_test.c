/* Seeded properties of ticks and hashes. */
#include "tests/sim/rig.h"

RIG_SUITE(properties);

static struct game {
    double door, luck;
    int presses, steps;
    rtk_id last_timer;
} game;

static double glow;

static const rtk_member game_members[] = {
    RTK_FIELD(struct game, door),       RTK_FIELD(struct game, luck),
    RTK_FIELD(struct game, presses),    RTK_FIELD(struct game, steps),
    RTK_FIELD(struct game, last_timer), RTK_END};

static void shoot(rtk_sim *running, void *user) {
    (void)user;
    rtk_entity shot =
        rtk_spawn(running, "shot", RTK_BODY | RTK_ANIMATOR | RTK_SPRITE | RTK_EMITTER, RTK_STATE);
    rtk_set(running, shot, RTK_BODY_GRAVITY, game.luck);
    rtk_set(running, shot, RTK_EMITTER_RATE, 37);
    rtk_set(running, shot, RTK_EMITTER_SPEED, 9);
    rtk_set_text(running, shot, RTK_ANIMATOR_CLIP, "spin");
    rtk_set(running, shot, RTK_ANIMATOR_SPEED, game.luck / 7);
    rtk_start_tween(running, &(rtk_tween){.value = &game.door, .to = game.luck, .seconds = 0.11});
    game.last_timer = rtk_start_timer(running, &(rtk_timer){.seconds = 0.3});
}

static void on_tick(rtk_sim *running, void *user, double dt) {
    (void)user;
    game.luck += rtk_random_unit(rtk_dice(running)) * dt * 10;
    game.presses += rtk_key_pressed(running, "Space");
}

static void on_event(rtk_sim *running, void *user, rtk_entity entity, const char *name) {
    (void)user, (void)name;
    if (++game.steps % 3 == 0)
        rtk_despawn(running, entity);
}

/* Uses ids, entities and tweens as often as there are frames. */
static void on_frame(rtk_sim *running, void *user, double dt) {
    (void)user;
    rtk_start_timer(running, &(rtk_timer){.seconds = dt, .wall = true});
    rtk_despawn(running, rtk_spawn(running, "shot", RTK_BODY, RTK_VIEW));
    if ((int)rtk_clock(running, RTK_FRAME) % 7 == 0)
        rtk_start_tween(running, &(rtk_tween){.value = &glow, .seconds = 0.02, .part = RTK_VIEW});
}

static void set_up_game(double scale, double tick_rate, unsigned unscaled) {
    static const rtk_cel cels[] = {{"a", 0, 0.013}, {"b", 0, 0}};
    open_rig();
    CONFIGURE(tick_rate = tick_rate);
    CONFIGURE(unscaled = unscaled);
    game = (struct game){0};
    rtk_set_scale(sim, scale);
    rtk_register_clip(sim,
                      &(rtk_clip){"spin", 23.976, true, cels, 2, &(rtk_clip_event){1, "x"}, 1});
    rtk_attach(sim, &(rtk_system){.name = "game",
                                  .state = &game,
                                  .state_members = game_members,
                                  .update_fixed = on_tick,
                                  .update = on_frame,
                                  .on_anim_event = on_event});
    rtk_start_timer(sim, &(rtk_timer){.seconds = 0.17, .repeat = true, .fire = shoot});
    rtk_input press = key(RTK_PRESS, "Space");
    rtk_input_at_tick(sim, 20, &press);
}

Test(properties, any_way_of_cutting_the_same_time_into_frames_gives_the_same_ticks) {
    const double scales[] = {1, 0.25, 0.7, 3.1}, tick_rates[] = {60, 59.94, 128};
    rtk_random random = rtk_random_seeded(3);
    for (unsigned round = 0; round < 48; round++) {
        uint64_t hashes[4] = {0};
        unsigned unscaled = round < 24 ? 0 : (unsigned)rtk_random_between(&random, 1, 15);
        for (int cut = 0; cut < 4; cut++) {
            set_up_game(scales[round % 4], tick_rates[round % 3], unscaled);
            rtk_time longest = rtk_random_between(&random, 3, 50) * MS;
            for (rtk_time left = 2 * RTK_SECOND, length; left > 0; left -= length) {
                length = cut ? rtk_random_between(&random, 0, longest) : TICK;
                hashes[cut] = hashed_frame(RTK_MIN(length, left), hashes[cut]);
            }
            cr_assert(rtk_sim_status(sim) == RTK_RUNNING && game.presses == 1);
            cr_assert_eq(hashes[cut], hashes[0], "round %u, cut %d", round, cut);
        }
    }
}

/* A table, flat: each entry lies `depth` tables down, and one of kind RTK_TABLE opens the next. */
typedef struct entry {
    int depth;
    rtk_value key, value;
} entry;

enum { ENTRIES = 12 };

static uint64_t hash_of(const entry *entries) {
    static rtk_walk walk;
    rtk_walk_restart(&walk);
    for (int i = 0; i <= ENTRIES; i++) {
        while (walk.top - walk.levels > (i < ENTRIES ? entries[i].depth : 0))
            rtk_walk_leave(&walk);
        if (i < ENTRIES && entries[i].value.kind == RTK_TABLE)
            rtk_walk_enter(&walk, entries[i].key);
        else if (i < ENTRIES)
            rtk_walk_value(&walk, entries[i].key, entries[i].value);
    }
    return walk.top->sum;
}

static void invent(entry *entries, rtk_random *random) {
    static const char letters[] = "abcdefghijklmnop";
    for (int i = 0, deepest = 0; i < ENTRIES; i++) {
        int64_t small = rtk_random_between(random, 0, 2);
        const rtk_value values[] = {{.kind = RTK_TABLE},
                                    rtk_integer_value(small),
                                    rtk_boolean_value(small),
                                    rtk_text_value(letters, (size_t)small)};
        entries[i] = (entry){(int)rtk_random_between(random, 0, deepest),
                             small ? rtk_integer_value(i) : rtk_text_value(letters + i, 1),
                             values[rtk_random_between(random, 0, 3)]};
        deepest = entries[i].depth + (entries[i].value.kind == RTK_TABLE);
    }
}

static bool changes_hash(const entry *entries, int at, entry first, int other, rtk_value second) {
    entry changed[ENTRIES];
    memcpy(changed, entries, sizeof changed);
    changed[other].value = second;
    changed[at] = first;
    return hash_of(changed) != hash_of(entries);
}

Test(properties, a_change_to_any_key_value_type_or_nesting_changes_the_hash) {
    rtk_random random = rtk_random_seeded(4);
    int missed = 0;
    for (int round = 0; round < 300; round++) {
        entry all[ENTRIES];
        invent(all, &random);
        for (int i = 0; i < ENTRIES; i++) {
            entry e = all[i], renamed = e, nudged = e, retyped = e, lifted = e;
            renamed.key = rtk_integer_value(100);
            missed += !changes_hash(all, i, renamed, i, e.value);
            if (e.value.kind == RTK_TABLE)
                continue;
            nudged.value.bits ^= UINT64_C(1) << rtk_random_between(&random, 0, 63);
            retyped.value.kind = e.value.kind == RTK_NUMBER ? RTK_BOOLEAN : RTK_NUMBER;
            lifted.depth--;
            missed += !changes_hash(all, i, nudged, i, e.value);
            missed += !changes_hash(all, i, retyped, i, e.value);
            missed += e.depth > 0 && !changes_hash(all, i, lifted, i, e.value);
            for (int j = 0; j < i; j++) {
                entry swapped = {e.depth, e.key, all[j].value};
                if (all[j].value.kind != RTK_TABLE && !rtk_value_equal(e.value, all[j].value))
                    missed += !changes_hash(all, i, swapped, j, e.value);
            }
        }
    }
    cr_expect_eq(missed, 0);
}

Test(properties, the_order_of_entries_has_no_effect) {
    entry forward[ENTRIES], backward[ENTRIES];
    for (int i = 0; i < ENTRIES; i++)
        forward[i] = backward[ENTRIES - 1 - i] =
            (entry){0, rtk_integer_value(i), rtk_number_value(i * 0.5)};
    cr_expect_eq(hash_of(forward), hash_of(backward));
}

Test(properties, numbers_that_compare_equal_are_one_value_and_so_are_all_nans) {
    cr_expect(rtk_value_equal(rtk_integer_value(1), rtk_number_value(1.0)));
    cr_expect(rtk_value_equal(rtk_integer_value(0), rtk_number_value(-0.0)));
    cr_expect(rtk_value_equal(rtk_integer_value(INT64_MIN), rtk_number_value(-0x1p63)));
    cr_expect(rtk_value_equal(rtk_number_value(NAN), rtk_number_value(-nan("5"))));
    cr_expect_not(rtk_value_equal(rtk_integer_value((1LL << 53) + 1), rtk_number_value(0x1p53)));
    cr_expect_not(rtk_value_equal(rtk_integer_value(INT64_MAX), rtk_number_value(0x1p63)));
}

static uint64_t hash_after_setting(rtk_part part, int which, rtk_property property) {
    static const rtk_cel cels[2];
    open_rig();
    rtk_register_clip(sim, &(rtk_clip){.name = "a", .fps = 1, .cels = cels, .cel_count = 2});
    rtk_register_clip(sim, &(rtk_clip){.name = "b", .fps = 1, .cels = cels, .cel_count = 2});
    for (int i = 0; i < 2; i++) {
        rtk_entity entity = rtk_spawn(sim, "e", RTK_EMITTER * 2 - 1, part);
        rtk_set_text(sim, entity, RTK_ANIMATOR_CLIP, "a");
        rtk_sim_frame_hash(sim);
        if (i == which && rtk_properties[property].kind == RTK_TEXT)
            cr_assert(rtk_set_text(sim, entity, property, "b"));
        else if (i == which)
            cr_assert(rtk_set(sim, entity, property, rtk_properties[property].initial != 1));
    }
    return part == RTK_STATE ? rtk_sim_tick_hash(sim) : rtk_sim_frame_hash(sim);
}

Test(properties, each_property_of_each_entity_gives_a_hash_of_its_own) {
    for (rtk_part part = RTK_STATE; part <= RTK_VIEW; part++) {
        uint64_t hashes[2 * RTK_EMITTER_COUNT + 1];
        for (int i = 0; i <= 2 * RTK_EMITTER_COUNT; i++) {
            hashes[i] = hash_after_setting(part, i / RTK_EMITTER_COUNT, i % RTK_EMITTER_COUNT);
            for (int j = 0; j < i; j++)
                cr_assert_neq(hashes[i], hashes[j], "cases %d and %d", i, j);
        }
    }
}

Test(properties, a_value_that_is_set_back_leaves_no_mark) {
    rtk_entity hero = rtk_spawn(sim, "hero", RTK_TRANSFORM, RTK_STATE);
    uint64_t before = rtk_sim_tick_hash(sim);
    rtk_set(sim, hero, RTK_TRANSFORM_Z, 4);
    rtk_sim_tick_hash(sim);
    rtk_set(sim, hero, RTK_TRANSFORM_Z, -0.0);
    rtk_despawn(sim, rtk_spawn(sim, "passing", RTK_BODY, RTK_STATE));
    rtk_spawn(sim, "view", RTK_BODY, RTK_VIEW);
    cr_expect_eq(rtk_sim_tick_hash(sim), before);
}
