#include "tests/support/shell.h"

SCRATCH_SUITE(alike);

/* A game that speaks the protocol itself, in a window of 200 by 200. Its logic has `n`, the frame's
 * number, `dt`, `keys`, `dice`, `say` and `draw`. The line that calls `draw` is the site. */
static const char runner[] =
    "import os, sys, _random\n"
    "out = open(os.environ['RETICK_OUT'], 'w')\n"
    "def say(line): print(line, file=out)\n"
    "def draw(what, x, y=0, text='', red=0):\n"
    "    site = f'logic:{sys._getframe(1).f_lineno}'\n"
    "    call = f'\\t{what}\\t{text}\\t{x} {y} 10 10 0 {red}' if x <= 200 else ''\n"
    "    if pictured: say(f'drew {site}{call}')\n"
    "print('hello 1 mock', file=out, flush=True)\n"
    "start, step = (compile(text, 'logic', 'exec') for text in open('logic').read().split('@'))\n"
    "own, pictured, now = dict(say=say, draw=draw, keys=set(), n=0), False, 0\n"
    "for line in open(os.environ['RETICK_IN']):\n"
    "    verb, *rest = line.split()\n"
    "    pictured |= 'picture' in rest\n"
    "    if verb == 'seed': own['dice'] = _random.Random(int(rest[0])).random\n"
    "    if verb == 'keydown': own['keys'].add(rest[0])\n"
    "    if verb == 'keyup': own['keys'].remove(rest[0])\n"
    "    if verb == 'frame':\n"
    "        own.update(dt=(int(rest[0]) - now) / 1e9, n=own['n'] + 1)\n"
    "        now = int(rest[0])\n"
    "    if verb in ('start', 'frame'):\n"
    "        exec(start if verb == 'start' else step, own)\n"
    "        print('done', file=out, flush=True)\n";

static void write_version(const char *folder, const char *logic) {
    write_file(text_of("%s/run.py", folder), runner);
    write_file(text_of("%s/logic", folder), logic);
    write_file(text_of("%s/g.lua", folder),
               "scenario { command = { '/usr/bin/python3', '-SE', 'run.py' }, duration = 2 }");
}

static result try_version(int code, const char *logic, const char *flags) {
    write_version("new", logic);
    return shell_exits(code, "retick diff new/g.lua --against old/g.lua --alike -f 60 %s", flags);
}

static const char *judge(int code, const char *logic) {
    return try_version(code, logic, "--json").out;
}

Test(alike, two_pixels_and_two_frames_go_unseen_and_no_more) {
    const char *form = "@draw('post', 50 + %d)\ndraw('ball', 0, 20 * (n - %d))";
    write_version("old", text_of(form, 0, 0));
    cr_expect_str_eq(
        try_version(0, text_of(form, 2, 2), "").out,
        "new/g.lua: alike: a player could not tell it from old/g.lua (run 60, 120 frames)\n");
    expect_contains(try_version(1, text_of(form, 3, 0), "").out,
                    "at 16.67 ms, post (new/logic:1): x is 50 (old), 53 (new), off by 3 px\n");
    const char *out = judge(1, text_of(form, 0, 3));
    cr_expect_str_eq(string_at(out, "differences/0/measure"), "y");
    cr_expect_eq(number_at(out, "differences/0/widest"), 60);
    cr_expect_eq(json_array_size(json_at(out, "differences")), 1);
}

Test(alike, names_units_lines_and_a_fixed_step_that_lags_are_not_heeded) {
    write_version("old", "x = 0; shots = []@x += 1 + 2 * ('KeyA' in keys)\n"
                         "shots = [y + 9 for y in shots + [0] * (n % 20 == 0) if y < 150]\n"
                         "draw('ship', x)\nfor y in shots: draw('shot', 7, y)");
    const char *out =
        try_version(0,
                    "left = lag = ticks = 0; ys = []@lag += dt\nwhile lag > 0.02:\n"
                    "    lag -= 1 / 60; ticks += 1; left += (60 + 120 * ('KeyA' in keys)) / 60\n"
                    "    ys = [y + 9 for y in ys + [0] * (ticks % 20 == 0) if y < 150]\n"
                    "for y in ys[::-1]: draw('shot', 7, y)\ndraw('ship', left)",
                    "--json -i '0.51 press KeyA'")
            .out;
    cr_expect_eq(number_at(out, "plays"), 1);
    cr_expect_str_eq(string_at(out, "basis"), "picture");
}

Test(alike, a_flash_a_colour_a_number_and_a_word_can_be_told) {
    const char *form =
        "@draw('ball', n, red=%d)\ndraw('text', 9, 9, '\"%s %%d\"' %% (%d * (n > 30)))\n"
        "if n == %d: draw('flash', 99)";
    write_version("old", text_of(form, 100, "Score", 10, 60));
    judge(0, text_of(form, 108, "Score", 10, 62));
    const char *out = try_version(1, text_of(form, 120, "Score", 11, 999), "").out;
    expect_contains(out, "ball (new/logic:1): red is 100 (old), 120 (new), off by 20\n");
    expect_contains(out,
                    "text \"Score #\" (new/logic:2): number is 10 (old), 11 (new), off by 1\n");
    expect_contains(out, "at 1 s, only the old version has flash (old/logic:3)\n");
    expect_contains(try_version(1, text_of(form, 100, "Points", 10, 60), "").out,
                    "has text \"Points #\" (new/logic:2) in place of text \"Score #\"\n");
}

Test(alike, a_pixel_at_the_windows_edge_is_no_difference) {
    write_version("old", "@draw('ship', min(150 + n, 200))");
    judge(0, "@draw('ship', min(150 + n, 201))");
    judge(1, "@draw('ship', min(150 + n, 201) + 999 * (20 < n < 30))");
}

/* The old version counts 30 frames, and the new one's clock gets there a frame later. By then the
 * dice have moved on, so the rock starts elsewhere. */
static const char *rocks(const char *is_due, int rock_speed, int clock_speed) {
    return text_of("t = 0; rock = None@t += dt; luck = dice()\n"
                   "if rock is None and %s: rock = [180 * luck, 0]\n"
                   "if rock: rock[1] += %d; draw('rock', *rock)\n"
                   "draw('clock', 5, n + %d * max(n - 100, 0))",
                   is_due, rock_speed, clock_speed);
}

Test(alike, scatter_excuses_what_rounding_moves_and_nothing_else) {
    write_version("old", rocks("n >= 30", 1, 0));
    const char *out = judge(0, rocks("t > 0.50001", 1, 0));
    cr_expect_float_eq(number_at(out, "scatterFrom"), 0.5, 0.02);
    out = judge(1, rocks("t > 0.50001", 1, 1));
    cr_expect_str_eq(string_at(out, "differences/0/new/what"), "clock");
    /* Now neither version's rock is steady, so only its speed can be held against it. */
    write_version("old", rocks("t > 0.49999", 1, 0));
    out = judge(1, rocks("t > 0.50001", 2, 0));
    cr_expect_str_eq(string_at(out, "differences/0/kind"), "overall");
    cr_expect_float_eq(number_at(out, "differences/0/new/value"), 120, 0.01);
}

Test(alike, what_has_scattered_keeps_its_colour) {
    write_version("old", rocks("t > 0.49999", 1, 0));
    write_version("new", rocks("t > 0.50001", 1, 0));
    const char *out = shell_exits(1, "sed -i 's/.rock)/*rock, red=99)/' new/logic\n"
                                     "retick diff new/g.lua --against old/g.lua --alike -f 60")
                          .out;
    expect_contains(out, "red is 0 (old), 99 (new)");
}

/* The versions differ by half a pixel while the key is down. If that comes up a frame later, the
 * sled stays 5 px further on. The new one then jumps 25 aside. */
Test(alike, a_small_perturbation_excuses_no_large_change) {
    const char *form = "x = 0@x += 5 * ('KeyA' in keys); draw('sled', %s)";
    write_version("old", text_of(form, "9, x"));
    const char *out = try_version(1, text_of(form, "9 + 25 * (n > 100), x + 0.5 * (n > 20)"),
                                  "-i '0 keydown KeyA' -i '1.5 keyup KeyA'")
                          .out;
    expect_contains(out, "sled (new/logic:1): x is 9 (old), 34 (new)");
}

/* Rounding throws the old version's puck 20 px to either side. The new one heeds no clock. */
Test(alike, a_fixed_step_is_held_to_the_scatter_of_the_other_version) {
    write_version("old", "t = 0; x = 100@t += dt\n"
                         "if n == 30: x += 20 * ((t > 0.50001) - (t < 0.49999))\n"
                         "draw('puck', x, 3 * n)");
    const char *form = "@draw('puck', 100 if n < 30 else %d if n < 60 else %d, 3 * n)";
    judge(0, text_of(form, 120, 110));
    cr_expect_eq(number_at(judge(1, text_of(form, 120, 125)), "differences/0/new/value"), 125);
    cr_expect_eq(number_at(judge(1, text_of(form, 101, 110)), "differences/0/new/value"), 110);
}

/* Each shot of one version is within two frames of one of the other's. */
Test(alike, a_denser_stream_and_a_blink_can_be_told) {
    const char *form = "ys = []@ys = [y + 9 for y in ys + [0] * (n %% %d == 1) if y < 400]\n"
                       "for y in ys: draw('shot', 7, y)\n"
                       "if %s: draw('ship', 99)";
    write_version("old", text_of(form, 5, "True"));
    expect_contains(try_version(1, text_of(form, 4, "True"), "").out,
                    "shot (new/logic:2): count is");
    expect_contains(try_version(1, text_of(form, 5, "not 60 < n < 80 or n % 4 < 2"), "").out,
                    "at 1.033 s, ship (old/logic:3): count is 1 (old), 0 (new)");
}

Test(alike, the_order_of_calls_counts_where_one_thing_covers_another) {
    const char *form = "@for what, x in [('sky', 5), ('bird', 7), ('far', 20 + n)][::%s]: "
                       "draw(what, x)";
    write_version("old", text_of(form, "1"));
    judge(0, "@draw('far', 20 + n); draw('sky', 5); draw('bird', 7)");
    judge(0, text_of(form, "-1 if 9 < n < 12 else 1"));
    const char *out = judge(1, text_of(form, "-1"));
    cr_expect_str_eq(string_at(out, "differences/0/kind"), "order");
    cr_expect_str_eq(string_at(out, "differences/0/notice"),
                     "at 50 ms, sky (new/logic:1) now covers bird (old/logic:1), which was on top");
    form = "@for red in [0, 99][::-1 if n < %d else 1]: draw('spark', 5, n, red=red)";
    write_version("old", text_of(form, 0));
    judge(0, text_of(form, 50));
    judge(1, text_of(form, 70));
}

Test(alike, the_order_of_calls_that_a_player_cannot_see_does_not_count) {
    const char *form =
        "@draw('ball', 50 + n)\nfor call in ['circle\\t\\t0 0 9 9 0 7', 'rect\\t\\t0 0 9 9 0 7',"
        " 'rect\\t\\t0 0 9 9 0 99\\t\\tcanvas'][::%d]: say('drew l:1\\t' + call)";
    write_version("old", text_of(form, 1));
    judge(0, text_of(form, -1));
}

Test(alike, a_pen_is_seen_to_half_a_pixel) {
    const char *form = "@draw('ball', n); say('drew logic:1\\trect%s\\t\\t0 0 9 9\\t%g')";
    write_version("old", text_of(form, " outline", 1.0));
    judge(0, text_of(form, " outline", 1.5));
    expect_contains(try_version(1, text_of(form, " outline", 2.0), "").out,
                    "rect [outline] (new/logic:1): pen size is 1 (old), 2 (new), off by 1 px");
}

/* One line sets a share, and a place that stays at 0 for a second. */
Test(alike, a_uniform_is_seen_by_the_scale_of_its_own_values) {
    const char *form =
        "@for name, value in ('glow', %g), ('x', %d + 300 * (n > 60)):\n"
        "    say(f'drew logic:2\\tuniform\\t\\t0 0 0 0 0 {255 * value}\\t\\t{name}')";
    write_version("old", text_of(form, 0.5, 0));
    judge(0, text_of(form, 0.52, 2));
    expect_contains(try_version(1, text_of(form, 0.5, 3), "").out, "value is 0 (old), 3 (new)");
    expect_contains(try_version(1, text_of(form, 0.6, 0), "").out, "value is 0.5 (old), 0.6 (new)");
}

Test(alike, a_crash_an_early_end_and_a_lower_cap_can_be_told) {
    write_version("old", "@draw('ball', n)");
    expect_contains(string_at(judge(1, "@draw('ball', n + 0 / (n - 70))"), "failure"),
                    "ZeroDivisionError");
    expect_contains(try_version(1, "@draw('ball', n)\nif n > 60: raise SystemExit", "").out,
                    "length is 2 (old), 1 (new)");
    expect_contains(try_version(1, "say('limit 30')@draw('ball', n)", "").out,
                    "frame rate is 60 (old), 30 (new)");
    write_version("old", "say('limit 60')@draw('ball', n)");
    expect_contains(try_version(0, "@draw('ball', n)", "").out, "no longer holds itself to 60 FPS");
}

Test(alike, each_version_starts_in_its_own_copy_of_the_folder) {
    write_version("old", "@draw('ball', n)");
    try_version(1, "@draw('ball', 2 * n)", "--cwd new");
}

Test(alike, from_leaves_out_what_came_before) {
    write_version("old", "@draw('ball', n); say(f'set x\\t{n}')");
    const char *logic = "@x = n + 50 * (n < 50); draw('ball', x); say(f'set x\\t{x}')";
    try_version(0, logic, "--from 1");
    try_version(1, logic, "--from 0.5");
    shell_exits(0, "retick diff new/g.lua --against old/g.lua -f 60 --from 1");
    shell_exits(1, "retick diff new/g.lua --against old/g.lua -f 60 --from 0.5");
}

Test(alike, a_game_that_draws_nothing_goes_by_its_fields) {
    write_version("old", "@say(f'set x\\t{2 * n}')");
    cr_expect_str_eq(
        string_at(judge(0, "@say(f'set left\\t{2 * n}\\nset new\\t{n * n}')"), "basis"), "fields");
    cr_expect_str_eq(string_at(judge(1, "@say(f'set x\\t{3 * n}')"), "differences/0/old/what"),
                     "x");
    write_version("old", "@draw('title', 5); say('set x\\t1')");
    expect_contains(try_version(2, "@draw('title', 5); say('set x\\t1')", "").err,
                    "nothing to compare");
}

static const char *judge_scenario(int code, const char *state, const char *step) {
    write_file("new.lua", text_of("system 'p' { state = { %s }, updateFixed = function(self, dt)\n"
                                  "  local s = self.state; %s end }",
                                  state, step));
    return shell_exits(code, "retick diff new.lua --against old.lua --alike -d 2").out;
}

Test(alike, a_scenario_may_rename_a_field_and_give_a_speed_another_unit) {
    write_file("old.lua", "system 'p' { state = { x = 0, v = 5, drag = 0.99, lives = 3 }, "
                          "updateFixed = function(self)\n"
                          "  local s = self.state; s.v = s.v * s.drag; s.x = s.x + s.v\n"
                          "  if Time.tick == 60 then s.lives = 2 end end }");
    const char *step = "s.v = s.v * s.drag ^ dt; s.left = s.left + s.v * %s; s.age = Time.tick\n"
                       "if Time.tick == 61 then s.lives = %d end";
    const char *state = "left = 0, v = 300, drag = 0.99 ^ 60, lives = 3, age = 0";
    judge_scenario(0, state, text_of(step, "dt", 2));
    expect_contains(judge_scenario(1, state, text_of(step, "dt", 1)),
                    "p.state.lives: value is 2 (old), 1 (new)");
    expect_contains(judge_scenario(1, state, text_of(step, "1", 2)), "p.state.x");
    expect_contains(shell_exits(2, "retick diff new.lua --alike").err, "needs --against");
}

Test(alike, two_versions_that_autoplay_cannot_get_into_do_not_pass) {
    write_file("g/main.lua",
               "t = 0\n"
               "function love.update(dt) t = t + dt end\n"
               "function love.keypressed(key) if key == 'return' then error 'no level' end end\n"
               "function love.draw() love.graphics.circle('fill', 9 * t, 9, 9) end\n"
               "function play()\n  a = 1\n  b = 2\n  c = 3\n  d = 4\n  e = 5\nend\n");
    expect_contains(shell_exits(2, "retick diff g --against g --alike -d 0.5").err,
                    "did not get into play");
}

Test(alike, a_page_has_both_versions_with_the_thing_that_differs_marked_and_plotted) {
    write_file("old/main.lua",
               "x = 0\nfunction love.update() x = x + 2 end\nfunction love.draw()\n"
               "  for i = 0, 1 do love.graphics.rectangle('fill', x * i, 50 * i, 9, 9) end end\n");
    shell_exits(1,
                "mkdir new; sed 's/+ 2/+ 4/' old/main.lua > new/main.lua\n"
                "retick diff new --against old --alike -d 0.2 -f 60 --no-autoplay --html p.html");
    const char *data =
        shell_exits(0, "sed -n 's/.*id=\"data\">\\(.*\\)<.script>/\\1/p' p.html").out;
    cr_expect_str_eq(string_at(data, "0/scenes/0/label"), "rectangle: x");
    for (int side = 0; side < 2; side++) {
        cr_expect_str_eq(string_at(data, text_of("0/films/0/reels/%d/name", side)),
                         side ? "new" : "old");
        cr_expect_not_null(string_at(data, text_of("0/films/0/reels/%d/pixels", side)));
        cr_expect_eq(number_at(data, text_of("0/scenes/0/reels/%d/10/0", side)), side ? 40 : 20);
    }
}
