/* What makes two machines part: another build, hidden state, addresses, and unlisted members. */
#define NETPLAY_IS_LINKED_IN
#include "tests/fixtures/netplay.c" /* NOLINT(bugprone-suspicious-include) */
#include "tests/support/plugin.h"
#include "tests/support/scenario.h"

#include <inttypes.h>

SCRATCH_SUITE(desync);

#define SESSION "game.so --trace played.trace --input @played.input"

static void build_with(const char *fault) {
    build_plugin("netplay.c", text_of("'-DFAULT=%s'", fault));
}

static rtk_live *play_session(void) {
    rtk_live *live = rtk_live_start("netplay", set_up_netplay, "played");
    for (int frame = 0; frame < 30; frame++)
        cr_assert(rtk_live_frame(live, 0.02));
    cr_assert(rtk_live_finish(live));
    return live;
}

Test(desync, a_replay_names_the_first_tick_that_differs_from_its_session) {
    rtk_live *live = play_session();
    int64_t ticks = rtk_live_ticks(live);
    rtk_live_destroy(live);
    build_with("");
    expect_contains(shell_exits(0, "retick run " SESSION).err,
                    text_of("%" PRId64 " of the session's %" PRId64 " tick hashes", ticks, ticks));
    expect_contains(shell_exits(0, "retick run -d 0.1 " SESSION).err, "6 of the session's");
    build_with("g.x += (tick == 20) * 1e-12");
    expect_contains(shell_exits(1, "retick run " SESSION).out, "tick 20 is the first that differs");
    expect_number(shell_exits(1, "retick run --json " SESSION).out, "summary/firstTick", 20);
    expect_contains(shell_exits(0, "retick run game.so -i @played.input").err, "were not checked");
    shell_exits(0, "retick record " SESSION);
    build_with("if (tick == 20) rtk_set_paused(sim, true)");
    expect_contains(shell_exits(1, "retick run " SESSION).out, "the replay never reaches it");
}

Test(desync, a_damaged_hash_is_named_with_its_line) {
    build_with("");
    write_file("cut", "hash 1 150000000 0123456789abcdef\r\nHash 2 300000000 01234");
    expect_contains(shell_exits(2, "retick run game.so -i @cut").err,
                    "cut:2: cannot read the saved hash");
    write_file("one", "hash 1 150000000 0123456789abcdef\n");
    expect_contains(shell_exits(2, "retick run game.so -i @one -i @one").err,
                    "one session's input at a time");
}

Test(desync, the_library_gives_each_tick_the_hash_that_run_prints) {
    rtk_live *live = play_session();
    rtk_test *test = rtk_test_create("netplay", set_up_netplay);
    rtk_test_set_duration(test, 0.6);
    cr_assert_eq(rtk_test_run(test), RTK_IDENTICAL);
    build_with("");
    const char *row =
        shell_exits(0, "retick run game.so -d 1 -r --json | grep '^{\"tick\":17,'").out;
    cr_expect_str_eq(text_of("%016" PRIx64, rtk_live_tick_hash(live, 17)), string_at(row, "hash"));
    cr_expect_eq(rtk_test_tick_hash(test, 17), rtk_live_tick_hash(live, 17));
    cr_expect(!rtk_live_tick_hash(live, 0) && !rtk_live_tick_hash(live, rtk_live_ticks(live) + 1));
    cr_expect(!rtk_test_tick_hash(test, 0) && !rtk_test_tick_hash(test, 1000));
    rtk_test_destroy(test);
    rtk_live_destroy(live);
}

Test(desync, a_game_that_describes_all_its_state_survives_rollbacks) {
    static const char *const pacings[] = {"60", "20", "144+jitter=2ms"};
    for (size_t i = 0; i < sizeof pacings / sizeof *pacings; i++) {
        rtk_test *test = rtk_test_create("netplay", set_up_netplay);
        rtk_test_add_pacing(test, pacings[i]);
        rtk_test_set_duration(test, 1);
        rtk_test_set_rollback(test, 1 + 4 * (int)i);
        cr_expect_eq(rtk_test_run(test), RTK_IDENTICAL, "%s", rtk_test_report(test));
        expect_lacks(rtk_test_report(test), "listed member");
        rtk_test_destroy(test);
    }
    shell_exits(0, "retick diff " RETICK_BUILD "/turret.so --rollback 8 -f 60,30");
}

Test(desync, a_rollback_names_the_field_that_hidden_state_reaches) {
    build_with("g.presses = ++hidden");
    shell_exits(0, "retick diff game.so -d 0.5 -f 60,30");
    expect_contains(shell_exits(1, "retick run game.so -d 0.5 --rollback 3").out,
                    "tick 1 differs: g.state.presses is 4 in place of 1");
    const char *out = shell_exits(1, "retick diff game.so -d 0.5 -f 60,30 --rollback 3 --json").out;
    expect_string(out, "verdict", "different");
    expect_string(out, "findings/0/kind", "lost-in-rollback");
    expect_string(out, "findings/0/path", "g.state.presses");
}

Test(desync, a_rollback_starts_at_every_tick_and_so_finds_what_hides_for_one) {
    build_with("g.beats += hidden; hidden = tick == 18");
    expect_contains(shell_exits(1, "retick run game.so -d 0.5 -f 240 --rollback 4").out,
                    "g.state.beats is");
    build_with("RTK_EXPECT(sim, ++hidden == tick, \"lost count\")");
    expect_contains(shell_exits(1, "retick run game.so -d 0.5 --rollback 4").out, "lost count");
}

Test(desync, what_cannot_be_rolled_back_is_refused) {
    build_with("g.marks = marks[tick / 9 % 2]");
    expect_contains(shell_exits(2, "retick run game.so -d 0.5 --rollback 4").err,
                    "the span 'marks' has moved");
    expect_contains(shell_exits(2, "retick run game.so -d 1ms -f 1000 --rollback 4").err,
                    "no tick");
    write_scenario(.state = "x = 0");
    expect_contains(shell_exits(2, "retick diff game.lua --rollback 4").err,
                    "takes a scenario in C");
}

Test(desync, an_unlisted_member_that_changes_is_a_warning) {
    build_with("g.spare += 1");
    const char *bytes = text_of("bytes %zu to %zu of g.state, after 'drone', change",
                                offsetof(game, spare), sizeof(game) - 1);
    expect_contains(shell_exits(0, "retick run game.so -d 0.1").err, bytes);
    const char *out = shell_exits(0, "retick diff game.so -d 0.1 --json").out;
    cr_expect_eq(count_at(out, "findings"), 1);
    expect_string(out, "findings/0/kind", "unlisted-bytes");
    expect_contains(shell_exits(0, "retick diff game.so -d 0.1").out, bytes);
    build_plugin("netplay.c", "-DIGNORE_SPARE '-DFAULT=g.spare += 1'");
    cr_expect_eq(count_at(shell_exits(0, "retick diff game.so -d 0.1 --json").out, "findings"), 0);
}

#ifndef __SANITIZE_ADDRESS__ /* ASan's allocator gives the same addresses in every run. */
Test(desync, an_order_that_follows_addresses_is_not_repeatable) {
    const char *build =
        "c++ -shared -fPIC " PUBLIC_HEADERS " $SOURCE/tests/fixtures/address_order.cpp -o game.so";
    shell_exits(0, "%s", build);
    expect_string(shell_exits(1, "retick diff game.so -d 0.1 --json").out, "findings/0/kind",
                  "not-repeatable");
    shell_exits(0, "%s -DBY_NUMBER && retick diff game.so -d 0.1", build);
}
#endif
