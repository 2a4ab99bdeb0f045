#include "tests/sim/rig.h"

RIG_SUITE(structs);

typedef struct shot {
    char kind;
    double x;
} shot;

static const rtk_member shot_members[] = {RTK_FIELD(shot, kind), RTK_FIELD(shot, x), RTK_END};

typedef struct ship {
    bool alive;
    float speed;
    int8_t tilt;
    uint16_t ammo;
    int64_t score;
    enum { IDLE, FLYING } mode;
    char name[8];
    const char *motto;
    rtk_entity target;
    rtk_random luck;
    shot last, fixed[2], shots[4], board[2][2], *far;
    int corners[2], keys[4], tiles[2][3], *heap, count;
} ship;

static const rtk_member ship_members[] = {RTK_FIELD(ship, alive),
                                          RTK_FIELD(ship, speed),
                                          RTK_FIELD(ship, tilt),
                                          RTK_FIELD(ship, ammo),
                                          RTK_FIELD(ship, score),
                                          RTK_FIELD(ship, mode),
                                          RTK_FIELD(ship, name),
                                          RTK_FIELD(ship, motto),
                                          RTK_FIELD(ship, target),
                                          RTK_FIELD(ship, luck),
                                          RTK_STRUCT(ship, last, shot_members),
                                          RTK_STRUCT_ARRAY(ship, fixed, shot_members),
                                          RTK_STRUCT_LIST(ship, shots, count, shot_members),
                                          RTK_STRUCT_GRID(ship, board, shot_members),
                                          RTK_STRUCT_SPAN(ship, far, count, shot_members),
                                          RTK_ARRAY(ship, corners),
                                          RTK_LIST(ship, keys, count),
                                          RTK_GRID(ship, tiles),
                                          RTK_SPAN(ship, heap, count),
                                          RTK_END};

typedef struct hangar {
    ship ship;
    shot far;
    int heap;
    char motto[4];
} hangar;

static void set_shot(shot *to, double x) {
    to->kind = 1;
    to->x = x;
}

/* Gives each described value a fixed content, and every other byte the value `noise`. */
static ship *build(hangar *at, int noise) {
    memset(at, noise, sizeof *at);
    ship *s = &at->ship;
    s->alive = true, s->speed = 0.5F, s->tilt = -3, s->ammo = 65535, s->score = INT64_MAX;
    s->mode = FLYING, s->luck = rtk_random_seeded(1), s->count = 1;
    strcpy(s->name, "ace");
    s->motto = strcpy(at->motto, "go");
    s->far = &at->far, s->heap = &at->heap;
    s->corners[0] = 10, s->corners[1] = 11, s->keys[0] = 12, s->heap[0] = 13;
    set_shot(&s->last, 1), set_shot(&s->fixed[0], 2), set_shot(&s->fixed[1], 3);
    set_shot(&s->shots[0], 4), set_shot(s->far, 5);
    for (int i = 0; i < 4; i++)
        set_shot(&s->board[i / 2][i % 2], 30 + i);
    for (int i = 0; i < 6; i++)
        s->tiles[i / 3][i % 3] = 20 + i;
    open_rig();
    s->target = rtk_spawn(sim, "rock", 0, RTK_STATE);
    rtk_attach(sim, &(rtk_system){.name = "s", .state = s, .state_members = ship_members});
    return s;
}

Test(structs, members_are_named_and_read_as_lua_would) {
    static const char *const expected[][2] = {
        {"alive", "true"},      {"speed", "0.5"},       {"tilt", "-3"},
        {"ammo", "65535"},      {"mode", "1"},          {"score", "9223372036854775807"},
        {"name", "\"ace\""},    {"motto", "\"go\""},    {"target", "rock"},
        {"last.x", "1"},        {"fixed[2].x", "3"},    {"shots[1].x", "4"},
        {"shots[2].x", "nil"},  {"far[1].x", "5"},      {"corners[2]", "11"},
        {"keys[1]", "12"},      {"heap[1]", "13"},      {"tiles[2][1]", "23"},
        {"tiles[1][4]", "nil"}, {"board[2][2].x", "33"}};
    hangar here;
    build(&here, 0);
    for (size_t i = 0; i < RTK_COUNT(expected); i++) {
        char path[64];
        sprintf(path, "s.state.%s", expected[i][0]);
        rtk_value_write(&diary, field(RTK_STATE, path));
        expect_diary(expected[i][1]);
    }
}

Test(structs, padding_spare_room_and_addresses_never_reach_the_hash) {
    hangar here, there;
    build(&here, 0);
    uint64_t clean = rtk_sim_tick_hash(sim);
    build(&there, 0xA5);
    cr_expect_eq(rtk_sim_tick_hash(sim), clean);
}

Test(structs, every_described_member_reaches_the_hash) {
    hangar here;
    ship *s = build(&here, 0);
    uint64_t clean = rtk_sim_tick_hash(sim);
    void *const places[] = {&s->alive,      &s->speed,         &s->tilt,          &s->ammo,
                            &s->score,      &s->mode,          &s->name[2],       here.motto,
                            &s->target,     &s->luck.words[3], &s->last.kind,     &s->fixed[1].x,
                            &s->shots[0].x, &here.far.x,       &s->board[1][0].x, &s->corners[1],
                            s->keys,        &s->tiles[1][2],   &here.heap,        &s->count};
    for (size_t i = 0; i < RTK_COUNT(places); i++) {
        build(&here, 0);
        *(unsigned char *)places[i] ^= 1;
        cr_expect_neq(rtk_sim_tick_hash(sim), clean, "place %zu", i);
    }
}

Test(structs, a_length_past_the_room_is_an_error_and_not_a_wild_read) {
    hangar here;
    build(&here, 0)->count = 5;
    rtk_sim_tick_hash(sim);
    expect_refusal("the length of s.state.shots is 5, but it has room for 4");
    build(&here, 0)->far = NULL;
    rtk_sim_tick_hash(sim);
    expect_refusal("the length of s.state.far is 1, but it has room for 0");
}

Test(structs, a_nan_fails_the_run_unless_it_is_allowed) {
    hangar here;
    build(&here, 0)->last.x = NAN;
    ticks(1);
    cr_expect_str_eq(rtk_sim_error(sim)->message, "s.state.last.x is NaN");
    build(&here, 0)->last.x = NAN;
    CONFIGURE(allow_nan = true);
    ticks(1);
    cr_expect_eq(rtk_sim_status(sim), RTK_RUNNING);
}

typedef struct crate {
    double weight, secret;
} crate;

static struct depot {
    int shown, hidden;
    crate crates[3];
    double glow;
} depot;

Test(structs, unlisted_bytes_are_those_that_no_system_lists_in_state_or_view) {
    static const rtk_member crate_members[] = {RTK_FIELD(crate, weight), RTK_END};
    static const rtk_member state[] = {RTK_FIELD(struct depot, shown),
                                       RTK_STRUCT_ARRAY(struct depot, crates, crate_members),
                                       RTK_END};
    static const rtk_member view[] = {RTK_FIELD(struct depot, glow), RTK_END};
    rtk_attach(sim, &(rtk_system){.name = "a", .state = &depot, .state_members = state});
    rtk_attach(sim, &(rtk_system){.name = "b", .view = &depot, .view_members = view});
    ticks(1);
    depot.shown = 1, depot.glow = depot.crates[2].weight = 0.1;
    ticks(1);
    const rtk_unlisted_set *found = rtk_sim_unlisted(sim);
    cr_expect_eq(found->count, 0);
    depot.hidden = 1, depot.crates[1].secret = depot.crates[2].secret = 0.1;
    ticks(1);
    rtk_sim_finish(sim);
    cr_assert_eq(found->count, 2);
    cr_expect(found->items[0].start == 4 && found->items[0].end == 8 &&
              found->items[0].may_be_padding);
    cr_expect_str_eq(found->items[1].path, "a.state.crates");
    cr_expect(found->items[1].start == 8 && found->items[1].end == 16 &&
              !found->items[1].may_be_padding);
}
