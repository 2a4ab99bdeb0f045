#define ARCADE_IS_LINKED_IN
#include "tests/fixtures/arcade.c" /* NOLINT(bugprone-suspicious-include) */
#include "tests/support/plugin.h"

#include <inttypes.h>
#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

SCRATCH_SUITE(live);

#define SESSION "game.so --trace played.trace --input @played.input"

static rtk_input any_input(rtk_random *random) {
    const char *const codes[] = {"Space", "KeyD", "Escape", "Tab"};
    rtk_input input = {.type = (rtk_input_type)rtk_random_between(random, 0, RTK_POINTERMOVE),
                       .x = rtk_random_unit(random) * 1000,
                       .y = -1.0 / 3};
    strcpy(input.code, codes[rtk_random_between(random, 0, 3)]);
    return input;
}

static const char *play_session(int64_t seed) {
    rtk_random random = rtk_random_seeded(seed);
    rtk_live *live = rtk_live_start("arcade", set_up_arcade, "played");
    for (int frame = 0; frame < 400; frame++) {
        while (rtk_random_unit(&random) < 0.3) {
            rtk_input input = any_input(&random);
            cr_assert(rtk_live_input(live, &input));
        }
        const double lengths[] = {0, 1.0 / 60, 0.004, rtk_random_unit(&random) / 20, 0.3, 7200};
        cr_assert(
            rtk_live_frame(live, lengths[rtk_random_between(&random, 0, frame == 9 ? 5 : 4)]));
    }
    cr_expect_gt(rtk_clock(rtk_live_sim(live), RTK_FRAME), 400, "no frame was cut");
    cr_assert(rtk_live_finish(live) && !rtk_live_error(live) && !rtk_live_sim(live));
    const char *hash = text_of("%016" PRIx64, rtk_live_hash(live));
    rtk_live_destroy(live);
    return hash;
}

static const char *replayed_hash(void) {
    return string_at(shell_exits(0, "retick run --json " SESSION).out, "summary/hash");
}

Test(live, an_earlier_session_is_kept) {
    play_session(1);
    const char *frames = read_file("played.trace"), *input = read_file("played.input");
    play_session(2);
    const char *second = read_file("played.input");
    play_session(3);
    cr_expect_str_eq(read_file("played.1.trace"), frames);
    cr_expect_str_eq(read_file("played.1.input"), input);
    cr_expect_str_eq(read_file("played.2.input"), second);
}

Test(live, a_session_replays_to_the_same_hashes) {
    build_plugin("arcade.c", "");
    for (int seed = 1; seed <= 12; seed++) {
        const char *hash = play_session(seed);
        cr_expect_str_eq(replayed_hash(), hash, "seed %d", seed);
    }
    shell_exits(0, "retick record " SESSION " && retick verify game.so");
}

Test(live, the_program_s_locale_reaches_no_file) {
    build_plugin("arcade.c", "");
    write_file("comma", "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \"\"\ngrouping -1\n"
                        "END LC_NUMERIC\n");
    shell("mkdir locales && localedef -c -i ./comma locales/comma");
    setenv("LOCPATH", "locales", 1);
    cr_assert(setlocale(LC_NUMERIC, "comma") && strcmp(text_of("%g", 1.5), "1,5") == 0);
    const char *hash = play_session(1);
    rtk_test *test = rtk_test_create("game", set_up_arcade);
    rtk_test_add_input(test, "0.25 pointerdown 1.5 2");
    cr_expect_eq(rtk_test_record(test, "golden/game.golden"), RTK_IDENTICAL);
    rtk_test_destroy(test);
    cr_expect_str_eq(text_of("%g", 1.5), "1,5");

    cr_expect_not_null(setlocale(LC_NUMERIC, "C"));
    cr_expect_str_eq(replayed_hash(), hash);
    shell_exits(0, "retick verify game.so");
}

Test(live, a_failure_is_on_disk_before_it_happens_and_replays) {
    build_plugin("arcade.c", "");
    rtk_live *live = rtk_live_start("arcade", set_up_arcade, "played");
    for (int frame = 0; frame < 100; frame++)
        rtk_live_frame(live, 0.02);
    cr_expect_str_eq(shell("grep -c '^20 ms$' played.trace").out, "100\n");
    rtk_live_input(live, &(rtk_input){.type = RTK_PRESS, .code = "Q"});
    cr_expect(!rtk_live_frame(live, 0.02) && !rtk_live_frame(live, 0.02) && !rtk_live_finish(live));
    expect_contains(rtk_live_error(live), "Q is not allowed (run live, frame 111, tick 120)");
    expect_contains(shell_exits(1, "retick run " SESSION).out, "Q is not allowed");
    rtk_live_destroy(live);
}

static void expect_ended(rtk_live *live, const char *why) {
    cr_expect(!rtk_live_frame(live, 0.01) && !rtk_live_sim(live) && !rtk_live_finish(live));
    expect_contains(rtk_live_error(live), why);
    rtk_live_destroy(live);
}

static void set_up_badly(rtk_sim *sim) {
    rtk_attach(sim, &(rtk_system){.name = ""});
}

Test(live, what_cannot_be_played_or_saved_ends_the_run_with_its_cause) {
    expect_ended(rtk_live_start("arcade", set_up_arcade, "no/folder"), "no/folder.trace: cannot");
    expect_ended(rtk_live_start("arcade", set_up_badly, NULL), "a system needs a name");
    expect_ended(NULL, "out of memory");
    shell_exits(0, "ln -s /dev/full full.trace");
    expect_ended(rtk_live_start("arcade", set_up_arcade, "full"), "full.trace: cannot write it");

    rtk_live *live = rtk_live_start("arcade", set_up_arcade, NULL);
    cr_expect_not(rtk_live_input(live, &(rtk_input){.type = RTK_PRESS, .code = "Left Shift"}));
    expect_ended(live, "no space in it");
    live = rtk_live_start("arcade", set_up_arcade, NULL);
    cr_expect_not(rtk_live_frame(live, -1));
    expect_ended(live, "cannot last -1 s");
}
