#include "tests/support/mock_game.h"

SCRATCH_SUITE(early_end);

static const char *const judges[] = {"diff g.lua -f 60,30", "hunt g.lua --runs 1", "record g.lua",
                                     "diff g.lua --against g.lua"};

/* Right at every rate. It runs `ending` when `condition` holds. */
static void write_ending(const char *condition, const char *ending) {
    write_game("x = 0", text_of("x = 90 * t\nif %s:\n  %s\n  sys.exit()", condition, ending), "");
}

static const char CAUGHT[] =
    "try: open('missing.png')\n  except Exception: __import__('traceback').print_exc()";

Test(early_end, a_game_that_quits_at_once_gets_no_verdict_and_no_golden) {
    write_ending("t > 0.41", "print('bye now')");
    for (size_t i = 0; i < sizeof judges / sizeof *judges; i++) {
        const char *err = shell_exits(2, "retick %s -d 10", judges[i]).err;
        expect_contains(err, "the game quit after 400 ms of 10 s, too soon to be checked");
        expect_contains(err, "--duration 0.4; the last that it printed:\n    bye now");
    }
    shell_exits(0, "test ! -e golden/g.golden && retick run g.lua -d 10");
    shell_exits(0, "retick diff g.lua -f 60,30 -d 0.4");
}

Test(early_end, a_caught_crash_is_a_crash_however_late) {
    write_ending("t > 0.9", CAUGHT);
    for (size_t i = 0; i < sizeof judges / sizeof *judges; i++) {
        result judged = shell("retick %s", judges[i]);
        cr_expect_eq(judged.code, 2, "%s", judges[i]);
        expect_contains(judged.err, "caught that itself");
        expect_contains(judged.err, "FileNotFoundError");
    }
    shell_exits(0, "test ! -e golden/g.golden && retick run g.lua -d 0.5");
}

Test(early_end, a_crash_that_is_caught_at_one_rate_only_is_an_error) {
    write_ending("t > 0.5 and d > 0.03", CAUGHT);
    expect_contains(shell_exits(1, "retick diff g.lua -f 60,30").out, "FileNotFoundError");
}

Test(early_end, a_game_over_passes_unless_it_tells_of_an_error_in_the_first_half) {
    write_ending("t > 1.61", "print('Game over. Errors: 3', file=sys.stderr)");
    expect_contains(shell_exits(0, "retick diff g.lua -f 60,30 -d 10").out, "until the game quit");
    write_ending("t > 1.61", "print('Error: no level 2')");
    expect_contains(shell_exits(2, "retick record g.lua -d 10").err, "told of an error");
    shell_exits(0, "retick record g.lua -d 3");
}

Test(early_end, an_old_complaint_and_a_caught_exit_are_no_crash) {
    write_game("x = 0",
               "x = 90 * t\nif n == 2: print('Traceback: no sound', file=sys.stderr)\n"
               "if t > 1.61: sys.exit()",
               "");
    shell_exits(0, "retick record g.lua -d 10");
    write_ending("t > 1.61",
                 "try: sys.exit()\n  except BaseException: __import__('traceback').print_exc()");
    shell_exits(0, "retick record g.lua -d 10");
}

Test(early_end, the_last_of_the_users_input_may_quit) {
    write_ending("'Escape' in keys", "pass");
    shell_exits(0, "retick diff g.lua -f 60,30 -d 10 -i '0.5 press Escape'");
    shell_exits(2, "retick record g.lua -d 10 -i '0.5 press Escape' -i '3 press Space'");
    write_ending("t > 0.41", "pass");
    shell_exits(2, "retick record g.lua -d 10 -i '0.1 press Space'");
}

Test(early_end, a_session_cannot_start_half_way_but_may_end_there) {
    write_game("x = 0", "x += 2 if 'Enter' in keys else 90 * d", "");
    write_file("s.trace", "retick trace 1\n120 x 1/60 s\n");
    write_file("s.input", "duration trace\n1 keydown Enter\n");
    expect_contains(shell_exits(2, "retick run g.lua --from 1.5s -t s.trace -i @s.input").err,
                    "leave out --from");
    shell_exits(1, "retick diff g.lua --recording s --from 0s --to 1.8s");
    shell_exits(0, "retick diff g.lua --recording s --to 0.8s");
    shell_exits(0, "retick run g.lua -t s.trace --from 1.5s -i '0.1 press Enter'");
}
