/* Works hashes out from docs/reference/hashes.md, with nothing of the kernel's but XXH3. If one of
 * these fails, every golden that users have recorded would fail too. */
#include "tests/sim/lua/play.h"

RIG_SUITE(hash_form);

static uint64_t H(const uint64_t *words, size_t count) {
    unsigned char bytes[128];
    for (size_t i = 0; i < count * 8; i++)
        bytes[i] = (unsigned char)(words[i / 8] >> i % 8 * 8);
    return XXH3_64bits(bytes, count * 8);
}

#define WORDS(...) H((const uint64_t[]){__VA_ARGS__}, RTK_COUNT(((const uint64_t[]){__VA_ARGS__})))

static uint64_t T(const char *text) {
    return XXH3_64bits(text, strlen(text));
}

static uint64_t D(double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

static uint64_t index_key(double number) {
    return WORDS(2, D(number));
}

static uint64_t number(uint64_t key_word, double value) {
    return WORDS(key_word + 2, D(value));
}

static uint64_t table(uint64_t key_word, uint64_t sum) {
    return WORDS(key_word + 5, sum);
}

static uint64_t column(const char *component, const char *name, uint64_t cells) {
    return WORDS(WORDS(T(component), T(name)), cells);
}

static uint64_t seeded(uint64_t seed, uint64_t word) {
    return WORDS(seed, word);
}

static struct player {
    double y, path[2];
    bool alive;
    int64_t big;
    char mood[8];
    rtk_entity friend;
    rtk_random luck;
} player = {.path = {-0.0, 1.5}, .alive = true, .big = INT64_MAX, .mood = "calm"};

static struct camera { float zoom; } camera = {0.25F};

static const rtk_member player_members[] = {
    RTK_FIELD(struct player, y),     RTK_ARRAY(struct player, path),
    RTK_FIELD(struct player, alive), RTK_FIELD(struct player, big),
    RTK_FIELD(struct player, mood),  RTK_FIELD(struct player, friend),
    RTK_FIELD(struct player, luck),  RTK_END};
static const rtk_member camera_members[] = {RTK_FIELD(struct camera, zoom), RTK_END};

static void set_up(void) {
    CONFIGURE(seed = 7);
    player.luck = rtk_random_seeded(9);
    rtk_attach(sim, &(rtk_system){.name = "player",
                                  .state = &player,
                                  .state_members = player_members,
                                  .view = &camera,
                                  .view_members = camera_members});
    rtk_start_timer(sim, &(rtk_timer){.seconds = 2, .repeat = true});
    rtk_start_tween(sim, &(rtk_tween){.value = &player.y, .to = 8, .seconds = 0.2});
    rtk_start_timer(sim, &(rtk_timer){.seconds = 3, .wall = true});

    const rtk_cel cel = {.texture = "a.png"};
    rtk_register_clip(sim, &(rtk_clip){.name = "idle", .fps = 7, .cels = &cel, .cel_count = 1});
    rtk_entity hero = rtk_spawn(sim, "hero", RTK_SPRITE | RTK_ANIMATOR, RTK_STATE);
    rtk_set_text(sim, hero, RTK_ANIMATOR_CLIP, "idle");
    player.friend = rtk_spawn(sim, "jet", RTK_TRANSFORM | RTK_EMITTER, RTK_STATE);
    rtk_set(sim, player.friend, RTK_TRANSFORM_X, 4);
    rtk_set(sim, player.friend, RTK_EMITTER_RATE, 20);
    rtk_spawn(sim, "hud", 0, RTK_VIEW);
    rtk_set_scale(sim, 0.5);
}

static uint64_t expected_tick_hash(void) {
    uint64_t luck = WORDS(seeded(9, 0), seeded(9, 1), seeded(9, 2), seeded(9, 3));
    uint64_t state =
        number(T("y"), 2) + table(T("path"), number(index_key(1), 0) + number(index_key(2), 1.5)) +
        WORDS(T("alive") + 1, 1) + WORDS(T("big") + 3, INT64_MAX) +
        WORDS(T("mood") + 4, T("calm")) + WORDS(T("friend") + 6, 2) + WORDS(T("luck") + 7, luck);
    uint64_t timer = number(T("due"), 2) + number(T("every"), 2);
    uint64_t tween = number(T("from"), 0) + number(T("to"), 8) + number(T("start"), 0) +
                     number(T("duration"), 0.2) + WORDS(T("ease") + 4, T("linear"));
    uint64_t root = table(T("player"), table(T("state"), state)) +
                    table(T("timers"), table(index_key(1), timer)) +
                    table(T("tweens"), table(index_key(4), table(index_key(1), tween)));

    uint64_t world =
        column("Entity", "id", WORDS(1, 2)) + column("Entity", "name", WORDS(T("hero"), T("jet"))) +
        column("Entity", "components", WORDS(256 + 2 + 4, 256 + 1 + 16)) +
        column("Transform", "x", WORDS(D(0), D(4))) +
        column("Sprite", "texture", WORDS(T("a.png"), 0)) +
        column("SpriteAnimator", "clip", WORDS(T("idle"), 0)) +
        column("SpriteAnimator", "elapsed", WORDS(450000000ULL * 7, 0)) +
        column("Emitter", "rate", WORDS(D(0), D(20))) +
        column("Emitter", "count", WORDS(D(0), D(1))) + column("Emitter", "emitted", WORDS(0, 1)) +
        WORDS(2, WORDS(D(4), D(0), D(0), D(0), 9000000000));
    return WORDS(root, world);
}

Test(hash_form, a_tick_hash_and_a_frame_hash_are_as_documented) {
    set_up();
    frames(1, 50 * MS);
    frames(1, 80 * MS);
    cr_expect_eq(rtk_sim_tick_hash(sim), expected_tick_hash());

    uint64_t root = table(T("player"), table(T("view"), number(T("zoom"), 0.25))) +
                    table(T("timers"), table(index_key(7), number(T("due"), 3)));
    uint64_t world = column("Entity", "id", WORDS((1ULL << 52) + 1)) +
                     column("Entity", "name", WORDS(T("hud"))) +
                     column("Entity", "components", WORDS(256));
    cr_expect_eq(rtk_sim_frame_hash(sim),
                 WORDS(expected_tick_hash(), WORDS(root, world), 2, 1170000000, 900000000,
                       450000000, D(0.5), 0, seeded(7, 0), seeded(7, 1), seeded(7, 2),
                       seeded(7, 3)));
}

Test(hash_form, a_frame_hash_covers_the_pause) {
    ticks(1);
    uint64_t running = rtk_sim_frame_hash(sim);
    rtk_set_paused(sim, true);
    cr_expect_neq(rtk_sim_frame_hash(sim), running);
}

Test(hash_form, the_dice_are_xoshiro256_star_star) {
    /* From the state 1, 2, 3, 4, that generator gives 11520, 0 and 1509978240. */
    rtk_random random = {{1, 2, 3, 4}};
    expect_exactly(rtk_random_unit(&random), 5 * 0x1p-53);
    cr_expect_eq(rtk_random_between(&random, -5, 5), -5);
    cr_expect_eq(rtk_random_between(&random, 0, INT64_MAX), 1509978240);
}

Test(hash_form, a_range_is_covered_evenly_and_never_left) {
    rtk_random random = rtk_random_seeded(1);
    int seen[7] = {0};
    for (int i = 0; i < 50000; i++)
        seen[rtk_random_between(&random, -2, 2) + 3]++;
    for (int i = 0; i < 7; i++)
        cr_expect(i % 6 ? abs(seen[i] - 10000) < 400 : seen[i] == 0);
}

Test(hash_form, the_maths_functions_agree_with_the_c_library_to_rounding) {
    const double pairs[][2] = {{rtk_sin(0.3), sin(0.3)},
                               {rtk_cos(0.3), cos(0.3)},
                               {rtk_tan(0.3), tan(0.3)},
                               {rtk_asin(0.3), asin(0.3)},
                               {rtk_acos(0.3), acos(0.3)},
                               {rtk_atan2(1, -2), atan2(1, -2)},
                               {rtk_exp(0.3), exp(0.3)},
                               {rtk_log(0.3), log(0.3)},
                               {rtk_log2(0.3), log2(0.3)},
                               {rtk_log10(0.3), log10(0.3)},
                               {rtk_pow(0.3, 1.5), 0.3 * sqrt(0.3)}};
    for (size_t i = 0; i < RTK_COUNT(pairs); i++)
        expect_near_at(pairs[i][0], pairs[i][1], 1e-15, __LINE__);
}

Test(hash_form, object_keys_and_functions) {
    load("system 's' { state = { [{}] = 5 }, updateFixed = function(self) local n = 2 self.state.f "
         "=\n"
         "function() return n end -- Late.\n"
         "end }");
    ticks(1);
    uint64_t code = 0;
    for (const char *letter = "function()returnnend"; *letter; letter++)
        code = WORDS(code, (uint64_t)*letter);
    char label[32];
    snprintf(label, sizeof label, "function %08x", (unsigned)(code >> 32));
    uint64_t function = WORDS(T("(function)") + 4, T(label)) + number(T("n"), 2);
    uint64_t state = table(WORDS(9, 1), 0) + number(WORDS(10, 1), 5) + table(T("f"), function);
    cr_expect_eq(rtk_sim_tick_hash(sim), WORDS(table(T("s"), table(T("state"), state)), 0));
}
