/* retick's side of games, against a mock whose whole logic is one line of Python. */
#include "tests/support/shell.h"

SCRATCH_SUITE(games);

/* Runs STEP on each frame, and reports every variable that it or START makes. */
static const char mock[] =
    "import os, sys\n"
    "out = open(os.environ['RETICK_OUT'], 'w')\n"
    "def say(line): print(line, file=out, flush=True)\n"
    "def row(end):\n"
    "    say(''.join(f'set {k}\\t{v!r}\\n' for k, v in own.items()) + end)\n"
    "say('hello 1 mock')\n"
    "own, env = {}, dict(os=os, sys=sys, say=say, row=row, keys=set(), t=0, n=0, options=[])\n"
    "start, step = (compile(text, 'game', 'exec') for text in open('logic').read().split('@'))\n"
    "for line in open(os.environ['RETICK_IN']):\n"
    "    verb, *rest = line.split()\n"
    "    if verb == 'option': env['options'] += rest\n"
    "    if verb == 'keydown': env['keys'].add(rest[0])\n"
    "    if verb == 'keyup': env['keys'].remove(rest[0])\n"
    "    if verb == 'frame':\n"
    "        t = int(rest[0]) / 1e9\n"
    "        env.update(d=t - env['t'], t=t, n=env['n'] + 1)\n"
    "    if verb in ('start', 'frame'):\n"
    "        exec(start if verb == 'start' else step, env, own)\n"
    "        row('done')\n";

static void write_game(const char *start, const char *step, const char *settings) {
    write_file("mock.py", mock);
    write_file("logic", text_of("%s@%s", start, step));
    write_file("g.lua", text_of("scenario { command = { '/usr/bin/python3', '-SE', 'mock.py' },"
                                " duration = 1, %s }",
                                settings));
}

static result diff(int code, const char *start, const char *step, const char *settings) {
    write_game(start, step, settings);
    return shell_exits(code, "retick diff g.lua -f 60,30");
}

Test(games, the_manuals_adapter_works) {
    shell_exits(0,
                "block() { sed -n \"/^\\`\\`\\`$1/,/^\\`\\`\\`/p\" \"$SOURCE/docs/reference/protocol.md\" |"
                " grep -v '^```'; }; block python > ship.py; block lua > ship.lua");
    const char *out = shell_exits(1, "retick diff ship.lua -f 60,30").out;
    expect_contains(out, "ship.fuel moves at half speed at 30 FPS");
    expect_lacks(out, "ship.x");
}

Test(games, correct_motion_passes_and_its_noise_is_listed) {
    write_game("x = frames = dt = 0", "x += 90 * d; frames += 1; dt = d", "");
    const char *out = shell_exits(0, "retick diff g.lua").out;
    expect_contains(out, "frames (a frame counter), dt (the frame's length)");
    out = shell_exits(0, "retick run g.lua --fields").out;
    expect_contains(out, "frames  view   0 to 60  (ignored: a frame counter)");
    expect_contains(out, "x       view   0 to 90\n");
}

Test(games, a_step_per_frame_is_told_as_a_player_sees_it_with_its_line) {
    write_game("x = 0", "x += 2\nif 'trace' in options: say('where x\\tlogic:1')", "");
    const char *out = shell_exits(1, "retick diff g.lua -f 60,30").out;
    expect_contains(out, "x moves at half speed at 30 FPS");
    expect_contains(out, "logic:1: per-frame-step");
    /* 60 at 1 s, against the reference's 116 two of its frames earlier. */
    out = shell_exits(1, "retick diff g.lua -f 60,30 --json").out;
    cr_expect_eq(number_at(out, "runs/1/gaps/0/gap"), 56);
    shell_exits(0, "retick diff g.lua -f 60,30 --tolerance x=56");
    shell_exits(1, "retick diff g.lua -f 60,30 --tolerance x=53");
}

Test(games, naming_noise_in_watch_keeps_it) {
    diff(0, "count = x = 0", "count += 1", "watch = '*'");
    diff(1, "count = x = 0", "count += 1", "watch = 'count'");
}

Test(games, noise_must_be_noise_in_both_runs) {
    diff(1, "q = x = 0", "q = d if d < 0.02 else 5", "");
}

Test(games, a_value_may_be_one_frame_late_but_not_two) {
    diff(0, "on = 0", "on = int(t > (0.51 if d < 0.02 else 0.54))", "");
    diff(1, "on = 0", "on = int(t > (0.51 if d < 0.02 else 0.58))", "");
}

Test(games, absence_is_a_value) {
    expect_contains(diff(1, "x = 0", "x = t * 3\nif d > 0.02: say('set ghost\\t0')", "").out,
                    "ghost");
}

Test(games, a_step_error_passes_only_if_it_is_small_and_shrinks) {
    const char *step = "v *= %s; x += v * d";
    const char *out = diff(0, "x = 0; v = 300", text_of(step, "0.95 ** (d * 60)"), "").out;
    expect_contains(out, "Step error:    x by");
    diff(1, "x = 0", "x += (100 * d + 0.05) * (t < 0.501)", "");
}

Test(games, faults_are_told_apart) {
    expect_contains(diff(1, "x = 0", "x += 6000 * d * d", "").out, "dt-twice");
    write_game("x = 0", "x = int(x + 230 * d)", "");
    expect_contains(shell_exits(1, "retick diff g.lua -f 60,30").out, "dropped-remainder");
    expect_contains(diff(1, "x = 0", "x = n * n * 7919 % 101 + t; say(f'draws {n}')", "").out,
                    "random = \"perFrame\"");
}

Test(games, a_press_is_held_for_a_tenth_of_a_second) {
    write_game("held = 0", "held += 1000 * d * ('KeyA' in keys)", "");
    const char *out = shell_exits(0, "retick run g.lua -f 7 -i '0.5 press KeyA' --fields").out;
    expect_contains(out, "0 to 100\n");
}

Test(games, a_game_that_seems_stuck_gets_a_warning) {
    expect_contains(diff(0, "x = 0", "", "").err, "no watched field ever changed");
    expect_contains(diff(0, "x = 0", "x = 2 * t", "input = { { at = 0.5, press = 'Enter' } }").err,
                    "the input changed no watched field");
    expect_contains(diff(2, "dt = 0", "dt = d", "").err, "nothing to compare");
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
}

Test(games, a_tick_that_is_taken_once_a_frame_runs_slow) {
    expect_contains(diff(1, "x = 0", "x += 2; row('tick')", "").out, "30: ");
    expect_contains(diff(1, "x = 0", "if d > 0.01: x += 2; row('tick')", "").out,
                    "takes 30 ticks in 1 s, but the reference 60 ticks");
    shell_exits(1, "retick record g.lua -f 60 && retick verify g.lua -f 30");
}

Test(games, a_golden_guards_all_but_the_noise) {
    write_game("x = dt = 0; size = 16", "x += 90 * d; dt = d", "");
    expect_contains(shell_exits(0, "retick record g.lua -f 60").err, "dt (the frame's length)");
    write_game("x = dt = 0; size = 16", "x += 90 * d; dt = 1000 * d", "");
    shell_exits(0, "retick verify g.lua");
    write_game("x = dt = 0; size = 17", "x += 90 * d; dt = d", "");
    expect_contains(shell_exits(1, "retick verify g.lua").out, "size  16 (golden), 17 (now)");
}

Test(games, a_crash_is_trouble_in_the_reference_and_a_difference_elsewhere) {
    const char *err = diff(2, "x = 0", "x = 1 / (5 - n)", "").err;
    expect_contains(err, "run 60, in frame 5: the game crashed");
    expect_contains(err, "ZeroDivisionError");
    shell_exits(2, "retick run g.lua");
    const char *out = diff(1, "x = 0", "x = 2 * t; assert d < 0.02, 'too slow'", "").out;
    expect_contains(out, "30: in frame 1: the game crashed");
    expect_contains(out, "\n    AssertionError: too slow\n");
}

Test(games, runs_must_quit_together) {
    diff(0, "x = 0", "x = 2 * t\nif t > 0.51: sys.exit()", "");
    expect_contains(diff(1, "x = 0", "x = 2 * t\nif n > 40: sys.exit()", "").out,
                    "the game still runs at 1 s, but the reference quits at 0.667 s");
    expect_contains(diff(2, "sys.exit()", "", "").err, "before its first frame");
    diff(2, "x = 0", "sys.exit()", "");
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

/* The child leaves the game's process group, and holds a lock for as long as it lives. */
static const char daemon_start[] = "x = 0\n"
                                   "import fcntl, time\n"
                                   "fd = os.open('lock', os.O_CREAT | os.O_WRONLY)\n"
                                   "fcntl.flock(fd, fcntl.LOCK_EX)\n"
                                   "if not os.fork(): os.setsid(); time.sleep(60); os._exit(0)\n"
                                   "del fcntl, time; open(os.environ['HOME'] + '/save', 'w')";

Test(games, a_hang_is_stopped_and_leaves_nothing_behind) {
    write_game(daemon_start, "while n == 1: pass", "timeout = 2");
    expect_contains(shell_exits(2, "mkdir tmp; TMPDIR=tmp retick run g.lua").err,
                    "in frame 1: the game hung");
    shell_exits(0, "flock -n lock true && rmdir tmp");
}

Test(games, even_killing_retick_leaves_nothing_behind) {
    write_game(daemon_start, "open('started', 'w')\nwhile True: pass", "");
    shell_exits(
        0, "mkdir tmp; TMPDIR=tmp retick run g.lua & "
           "while [ ! -e started ] && kill -0 $!; do sleep 0.02; done; kill -9 $!; "
           "flock -w 20 lock true || exit 1; "
           "for i in $(seq 500); do rmdir tmp 2>/dev/null && exit 0; sleep 0.02; done; exit 1");
}

Test(games, hunt_and_the_page_take_games_too) {
    write_game("x = y = 0", "x += 90 * d; y += 0.045 < d < 0.055", "");
    shell_exits(1, "retick hunt g.lua --runs 5 --html page.html");
    cr_expect_gt(strlen(read_file("page.html")), 1000);

    write_game("x = y = 0; say('limit 40')", "x += 90 * d; y += d < 0.024", "");
    shell_exits(0, "retick hunt g.lua --runs 8");
    shell_exits(1, "retick hunt g.lua --runs 8 -f 40");
}

Test(games, a_time_stamp_may_be_a_frame_late_but_no_more) {
    diff(0, "x = 0", "if t > 0.51 and not x: x = 1; last_shot = t * 1000", "");
    diff(0, "x = 0", "if t > 0.51 and not x: x = 1; next_shot = t + 0.25", "");
    diff(1, "x = 0", "if t > 0.51 and not x: x = 1; next_shot = t + 15 * d", "");
    diff(1, "x = 0", "if t > 0.51 and not x: x = 1; score = t * 1000", "");
}

Test(games, a_state_that_lasts_less_than_a_reference_frame_is_no_gap) {
    write_game("x = 0", "x = 99 if 0.501 < t < 0.516 else 0", "");
    shell_exits(0, "retick diff g.lua -f 60,240");
    write_game("x = 0", "x = 99 if 0.501 < t < 0.54 and d < 0.01 else 0", "");
    shell_exits(1, "retick diff g.lua -f 60,240");
}

Test(games, a_distance_for_one_frame_is_compared_as_a_speed) {
    diff(0, "x = dx = 0", "dx = 200 * d; x += dx", "");
    diff(1, "dx = 0", "dx = 200 * d * d", "");
    diff(1, "dx = 100", "dx *= 0.9", "");
    diff(1, "height = 0", "height = 200 * d", "");
}

Test(games, a_field_that_is_rolled_on_every_frame_blames_the_dice) {
    const char *step = "\nrandom = n * 7919 % 101; say(f'draws {n}')\n"
                       "if 'trace' in options: say('where random\\tlogic:2')";
    const char *out = diff(1, "random = 0", step, "").out;
    expect_contains(out, "logic:2: random-per-frame");
    expect_lacks(out, "half speed");
}

Test(games, a_games_own_clamp_is_allowed_for_but_a_step_per_frame_is_not) {
    const char *hitch = "retick diff g.lua -f 60,60+hitch=400ms@0.3s";
    write_game("x = 0", "x += 300 * min(d, 0.1)", "");
    expect_contains(shell_exits(0, "%s", hitch).out, "the game seems to clamp them");
    write_game("x = 0", "x += 5", "");
    shell_exits(1, "%s", hitch);
}

Test(games, a_value_may_wrap_between_the_references_frames) {
    write_game("phase = 0", "phase = (phase + 17 * d) % 2", "");
    shell_exits(0, "retick diff g.lua -f 30,60,144");
    write_game("phase = 0", "phase = (phase + 0.3) % 2", "");
    shell_exits(1, "retick diff g.lua -f 60,50");
}

Test(games, less_than_a_pixel_of_a_long_way_is_no_gap) {
    diff(0, "x = 0", "x = min(400 * t, 200) + 0.9 * (d > 0.02 or d < 0.003)", "");
    diff(1, "x = 0", "x = min(400 * t, 200) + 1.8 * (d > 0.02 or d < 0.003)", "");
}

Test(games, a_constant_that_appears_late_is_not_taken_for_the_frames_length) {
    write_game("x = 0", "if t > 0.1: tile = 16", "");
    expect_lacks(shell_exits(0, "retick diff g.lua -f 60,59.94").out, "tile");
}
