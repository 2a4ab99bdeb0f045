#define ARCADE_IS_LINKED_IN
#include "tests/fixtures/arcade.c" /* NOLINT(bugprone-suspicious-include) */
#include "tests/support/plugin.h"

#include <inttypes.h>

static rtk_test *test;

static void create(void) {
    enter_scratch();
    test = rtk_test_create("game", set_up_arcade);
}

static void destroy(void) {
    rtk_test_destroy(test);
    leave_scratch();
}

TestSuite(library, .init = create, .fini = destroy);

static void expect_verdict(rtk_verdict got, rtk_verdict wanted, const char *part) {
    cr_expect_eq(got, wanted, "verdict %d, not %d: %s", got, wanted, rtk_test_report(test));
    expect_contains(rtk_test_report(test), part);
}

Test(library, a_run_has_the_program_s_hash_under_the_same_options) {
    build_plugin("arcade.c", "");
    write_file("log.txt", "retick trace 1\n200 x 11 ms\n");
    rtk_test_add_pacing(test, "log.txt");
    rtk_test_add_input(test, "0.3 press Space");
    rtk_test_set_duration(test, 2);
    rtk_test_set_whole_frames(test, true);
    expect_verdict(rtk_test_run(test), RTK_IDENTICAL, "182 frames");
    expect_contains(
        shell_exits(0, "retick run game.so -t log.txt -i '0.3 press Space' -d 2 --whole-frames")
            .out,
        text_of("%016" PRIx64, rtk_test_hash(test)));
}

Test(library, diff_passes_correct_code_and_names_a_bug) {
    rtk_test_add_input(test, "0 pointermove 0 0");
    rtk_test_add_pacing(test, "60");
    rtk_test_add_pacing(test, "60+hitch=30ms@0.9s");
    expect_verdict(rtk_test_diff(test), RTK_CLOSE, "agrees with 60");
    decay_per_frame = 0.01;
    expect_verdict(rtk_test_diff(test), RTK_DIFFERENT, "arcade.view.glow");
    cr_expect(RTK_PASSED(RTK_CLOSE) && !RTK_PASSED(RTK_DIFFERENT) && !RTK_PASSED(RTK_NO_VERDICT));
}

Test(library, goldens_are_shared_with_the_program) {
    build_plugin("arcade.c", "");
    expect_verdict(rtk_test_verify(test, "golden/game.golden"), RTK_NO_VERDICT, "game.golden");
    shell_exits(0, "retick record game.so -d 0.5 -i '0.1 press Space' --whole-frames");
    expect_verdict(rtk_test_verify(test, "golden/game.golden"), RTK_IDENTICAL, "identical");

    decay_per_frame = 0.01;
    expect_verdict(rtk_test_verify(test, "golden/game.golden"), RTK_DIFFERENT, "arcade.view.glow");
    expect_verdict(rtk_test_record(test, "golden/game.golden"), RTK_IDENTICAL, "game.golden");
    expect_verdict(rtk_test_verify(test, "golden/game.golden"), RTK_IDENTICAL, "identical");
    shell_exits(1, "retick verify game.so");
}

Test(library, a_failed_expectation_is_different) {
    rtk_test_add_input(test, "0.5 press Q");
    expect_verdict(rtk_test_run(test), RTK_DIFFERENT, "Q is not allowed");
    expect_verdict(rtk_test_diff(test), RTK_DIFFERENT, "Q is not allowed");
    expect_verdict(rtk_test_record(test, "game.golden"), RTK_DIFFERENT, "Q is not allowed");
    shell_exits(1, "test -e game.golden");
}

static void set_up_without_reset(rtk_sim *sim) {
    int presses = arcade.presses;
    set_up_arcade(sim);
    arcade.presses = presses;
}

Test(library, statics_that_carry_over_are_not_blamed_on_the_pacing) {
    rtk_test_destroy(test);
    test = rtk_test_create("game", set_up_without_reset);
    expect_verdict(rtk_test_diff(test), RTK_NO_VERDICT, "reset all of the game's statics");
    expect_verdict(rtk_test_record(test, "game.golden"), RTK_NO_VERDICT, "differs from itself");
}

Test(library, a_bad_option_gives_no_verdict) {
    rtk_test_add_input(test, "soon press Space");
    expect_verdict(rtk_test_diff(test), RTK_NO_VERDICT, "cannot read the input");
    rtk_test_add_pacing(test, "missing.csv");
    expect_verdict(rtk_test_run(test), RTK_NO_VERDICT, "missing.csv");
    rtk_test_set_duration(test, -1);
    expect_verdict(rtk_test_run(test), RTK_NO_VERDICT, "the duration is -1");
    rtk_test_add_pacing(NULL, "60");
    cr_expect_eq(rtk_test_diff(NULL), RTK_NO_VERDICT);
    cr_expect_str_eq(text_of("retick %s\n", rtk_version()), shell("retick --version").out);
}

Test(library, any_allocation_may_fail_with_no_leak_crash_or_wrong_verdict) {
    shell_exits(0, "cc -fsanitize=address,undefined " PUBLIC_HEADERS
                   " $SOURCE/tests/fixtures/starved.c " RETICK_BUILD "/libretick.a -o starved "
                   "-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc "
                   "$(pkg-config --libs sleef jansson zlib) -lm");
    shell_exits(0, "./starved live run diff record verify bug diff verify");
}
