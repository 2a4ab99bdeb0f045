/* retick's side of games: starting them, their settings, and their endings. */
#include "tests/support/mock_game.h"

#include <signal.h>

SCRATCH_SUITE(games);

Test(games, the_manuals_adapter_works) {
    shell_exits(
        0,
        "block() { sed -n \"/^\\`\\`\\`$1/,/^\\`\\`\\`/p\" \"$SOURCE/docs/reference/protocol.md\" |"
        " grep -v '^```'; }; block python > ship.py; block lua > ship.lua");
    const char *out = shell_exits(1, "retick diff ship.lua -f 60,30").out;
    expect_contains(out, "ship.fuel changes at half speed at 30 FPS");
    expect_lacks(out, "ship.x");
}

Test(games, a_press_is_held_for_a_tenth_of_a_second) {
    write_game("held = 0", "held += 1000 * d * ('KeyA' in keys)", "");
    const char *out = shell_exits(0, "retick run g.lua -f 7 -i '0.5 press KeyA' --fields").out;
    expect_contains(out, "0 to 100\n");
}

Test(games, an_unstable_field_is_named_until_it_is_ignored) {
    const char *start = "x = 0; pid = os.getpid()";
    expect_contains(diff(2, start, "x = 2 * t", "").err, "ignore = { \"pid\" }");
    expect_contains(shell_exits(2, "retick record g.lua").err, "unstable");
    diff(0, start, "x = 2 * t", "ignore = 'pid'");
}

Test(games, mistaken_settings_are_named) {
    expect_contains(diff(2, "speed = 0", "", "ignore = 'sped'").err, "did you mean 'speed'?");
    expect_contains(shell_exits(2, "retick run g.lua").err, "g.lua:1: the ignore pattern 'sped'");
    expect_contains(diff(2, "x = 0", "", "watch = { 'x', 'y*' }").err, "'y*' matches no field");
    expect_contains(diff(2, "x = 0", "", "random = 'yes'").err, "perFrame");
    expect_contains(diff(2, "x = 0", "", "tick = 'step'").err, "never called 'step'");
    expect_contains(diff(2, "x = 0", "", "input = { { tick = 3, press = 'KeyA' } }").err, "`at`");
    write_file("s.lua", "scenario { watch = 'x' }");
    expect_contains(shell_exits(2, "retick run s.lua").err, "only for games");
}

Test(games, a_rate_cap_sets_the_reference_and_the_spread) {
    write_game("x = 0; say('limit 40')", "x += 90 * d", "");
    const char *out = shell_exits(0, "retick diff g.lua --json").out;
    const char *const names[] = {"40", "20", "13.33", "30", "33.33", "35.33+jitter=3ms"};
    for (int i = 0; i < 6; i++)
        cr_expect_str_eq(string_at(out, text_of("runs/%d/name", i)), names[i]);
    out = shell_exits(0, "retick record g.lua --json").out;
    cr_expect_str_eq(string_at(out, "scenarios/0/runs/1/name"), "20");
}

Test(games, ticks_are_state_and_what_changes_between_them_is_view) {
    const char *step = "dt = d; drawn = 50 * t\n"
                       "while (steps + 1) / 50 <= t: steps += 1; x += %s; row('tick')";
    write_game("dt = drawn = steps = x = 0", text_of(step, "0.1"), "");
    const char *out = shell_exits(0, "retick diff g.lua -f 50,30,144 --json").out;
    cr_expect_eq(number_at(out, "runs/2/comparedTicks"), 50);
    shell_exits(0, "retick record g.lua -f 50 && retick verify g.lua -f 30");

    write_game("dt = drawn = steps = x = 0", text_of(step, "d * 3"), "");
    out = shell_exits(1, "retick diff g.lua -f 50,30 --json").out;
    cr_expect_eq(number_at(out, "runs/1/firstTick/tick"), 1);
    cr_expect_str_eq(string_at(out, "runs/1/firstTick/fields/0/path"), "x");
    cr_expect_str_eq(string_at(out, "runs/1/cause/path"), "x");
}

Test(games, a_golden_guards_every_field_whatever_its_name) {
    write_game("acc = dt = 0", "acc = min(acc + 0.02 * d, 0.05); dt = d", "");
    shell_exits(0, "retick record g.lua -f 60 && retick verify g.lua");
    const char *hash = string_at(shell_exits(0, "retick run g.lua --json").out, "summary/hash");
    expect_lacks(shell_exits(0, "retick run g.lua --fields").out, "ignored");

    write_game("acc = dt = 0; say('note sprites were not walked')",
               "acc = min(acc + 0.04 * d, 0.05); dt = d", "");
    const char *out = shell_exits(1, "retick verify g.lua").out;
    expect_contains(out, "  fields changed:\n    acc  from frame 1 of run 60\n  changed");
    expect_contains(out, "  note: sprites were not walked\n");
    expect_lacks(out, "adapter's clock");
    expect_lacks(shell_exits(0, "retick run g.lua --json").out, hash);

    shell_exits(0, "retick record g.lua -f 60");
    expect_contains(shell_exits(0, "retick verify g.lua").out, "  note: sprites were not walked");
    cr_expect_str_eq(
        string_at(shell_exits(0, "retick verify g.lua --json").out, "scenarios/0/unseen/0"),
        "sprites were not walked");
}

Test(games, a_crash_is_trouble_in_the_reference_and_a_difference_elsewhere) {
    const char *err = diff(2, "x = 0", "x = 1 / (5 - n)", "").err;
    expect_contains(err, "run 60, in frame 5: the game crashed");
    expect_contains(err, "ZeroDivisionError");
    shell_exits(2, "retick run g.lua");
    const char *out = diff(1, "x = 0", "x = 2 * t; assert d < 0.02, 'too slow'", "").out;
    expect_contains(out, "the game crashes at 30 FPS");
    expect_contains(out, "\n    AssertionError: too slow\n");
}

Test(games, quitting_at_another_time_is_no_fault_by_itself) {
    expect_contains(
        diff(0, "x = 0", "x = 90 * t\nif t > (0.5 if d < 0.02 else 0.55): sys.exit()", "").out,
        "close");
    expect_contains(diff(2, "sys.exit()", "", "").err, "before its first frame");
    diff(2, "x = 0", "sys.exit()", "");
}

Test(games, record_warns_of_a_game_that_seems_stuck) {
    write_game("x = 0", "", "");
    expect_contains(shell_exits(0, "retick record g.lua -f 60").err,
                    "no watched field ever changed");
    write_game("x = 0", "x = 2 * t", "input = { { at = 0.5, press = 'Enter' } }");
    expect_contains(shell_exits(0, "retick record g.lua -f 60").err,
                    "the input changed no watched field");
}

Test(games, a_broken_protocol_and_a_missing_program_are_named) {
    expect_contains(diff(2, "x = 0", "if d > 0.02: say('oops')", "").err, "line \"oops\"");
    write_file("g.lua", "scenario { command = './nowhere' }");
    expect_contains(shell_exits(2, "retick run g.lua").err, "nowhere': No such file");
    write_file("game/main.lua", "");
    expect_contains(shell_exits(2, "r=$(command -v retick); PATH= $r diff game").err,
                    "apt install love");
}

Test(games, a_game_that_prints_a_lot_is_cut_short) {
    write_game("x = 0", "x = 2 * t; print('chatter\\n' * 20000)", "");
    result run = shell_exits(0, "retick run g.lua");
    expect_contains(run.err, "chatter\n");
    cr_expect_lt(strlen(run.err), 2000);
    expect_lacks(run.out, "chatter");
}

/* The child leaves the game's process group. The game prints its id, as the wall hides files. */
static const char daemon_start[] = "x = os.fork()\n"
                                   "if not x: os.setsid(); os.execlp('sleep', 'sleep', '60')\n"
                                   "open(os.environ['HOME'] + '/save', 'w')\n"
                                   "print('daemon', x, flush=True)";

/* It fails until the daemon named in `log` has ended, and the run's folder is gone. */
#define NOTHING_IS_LEFT                                                                            \
    "grep -q '^daemon [1-9]' log && [ ! -e /proc/$(sed -n 's/^daemon //p' log | head -n 1) ] && "  \
    "rmdir tmp"

Test(games, a_hang_is_stopped_and_leaves_nothing_behind) {
    write_game(daemon_start, "while n == 1: pass", "timeout = 1");
    shell_exits(2, "mkdir tmp; TMPDIR=tmp retick run g.lua 2>log");
    expect_contains(read_file("log"), "in frame 1: the game hung");
    shell_exits(0, NOTHING_IS_LEFT);
}

Test(games, even_killing_retick_leaves_nothing_behind) {
    write_game(daemon_start, "while True: pass", "");
    shell_exits(
        128 + SIGKILL,
        "mkdir tmp; : >log; TMPDIR=tmp retick run g.lua 2>log & "
        "until grep -q daemon log || ! kill -0 $!; do sleep 0.02; done; kill -9 $!; wait $!");
    shell_exits(0, "for i in $(seq 500); do " NOTHING_IS_LEFT " && exit; sleep 0.02; done; exit 1");
}

/* With one job, the first run has ended before the second starts. */
Test(games, what_an_adapter_keeps_is_given_to_the_commands_later_runs_alone) {
    write_file("g.lua", "scenario { command = { 'sh', 'g.sh' } }");
    write_file("g.sh", "exec <$RETICK_IN >$RETICK_OUT; echo 'hello 1 shell'; x=0\n"
                       "while read -r order; do case $order in\n"
                       "  'option kept a b') exit 7;;\n"
                       "  start) echo 'keep a b'; echo 'set x 0'; echo done;;\n"
                       "  frame*) x=$((x + 1)); echo \"set x $x\"; echo done;;\n"
                       "esac; done\n");
    shell_exits(0, "retick run g.lua -d 0.1 && retick run g.lua -d 0.1");
    expect_contains(shell_exits(2, "retick diff g.lua -d 0.1 -f 60,30 --jobs 1").err,
                    "exit status 7");
}
