/* Each scenario has one planted fault, on the line that ends in "--!". */
#include "tests/support/shell.h"

#include <string.h>

SCRATCH_SUITE(explain);

static int marked_line(const char *scenario) {
    int line = 1;
    for (const char *c = scenario; c < strstr(scenario, "--!"); c++)
        line += *c == '\n';
    return line;
}

static const char *expect_cause_at(const char *pacings, const char *kind, const char *path,
                                   const char *scenario) {
    write_file("game.lua", scenario);
    const char *out = shell_exits(1, "retick diff game.lua -d 2 --fps %s --json", pacings).out;
    cr_expect_str_eq(string_at(out, "runs/1/cause/kind"), kind, "%s\n%s", scenario, out);
    cr_expect_eq(number_at(out, "runs/1/cause/line"), marked_line(scenario), "%s\n%s", scenario,
                 out);
    if (path)
        cr_expect_str_eq(string_at(out, "runs/1/cause/path"), path, "%s\n%s", scenario, out);
    return out;
}

static void expect_cause(const char *kind, const char *path, const char *scenario) {
    expect_cause_at("60,30", kind, path, scenario);
    expect_cause_at("60,144", kind, path, scenario);
}

/* One system `s`, whose view is `v` in `body`. */
static const char *per_frame(const char *view, const char *body) {
    return text_of("system 's' { view = { %s }, update = function(self, dt)\n"
                   "local v = self.view\n%s\nend }\n",
                   view, body);
}

Test(explain, a_step_without_dt) {
    expect_cause("per-frame-step", "s.view.x", per_frame("x = 0", "v.x = v.x + 3 --!"));
    expect_cause("per-frame-step", "s.view.x", per_frame("x = 90", "v.x = v.x * 0.9 --!"));
    expect_cause("per-frame-step", "s.view.x",
                 per_frame("x = 0", "v.x = v.x + 200 * dt\nv.x = v.x - 0.5 --!\nv.x = v.x + dt"));
    expect_cause("per-frame-step", "s.view.x",
                 per_frame("x = 0", "if Time.now > 1.2 then\nv.x = v.x + 100 * dt + 2 --!\nend"));
    expect_cause("per-frame-step", "s.view.on", per_frame("on = true", "v.on = not v.on --!"));
    expect_cause("per-frame-step", "s.view.x", per_frame("x = 0", "v.x = Time.frame * 2 --!"));
}

Test(explain, a_follower_is_not_the_cause_even_if_it_is_written_first) {
    expect_cause("per-frame-step", "s.view.z",
                 per_frame("a = 0, z = 0", "v.a = v.z * 10\nv.z = v.z + 1 --!"));
    expect_cause(
        "per-frame-step", "s.view.speed",
        per_frame("at = 0, speed = 0", "v.at = v.at + v.speed * dt\nv.speed = v.speed + 9 --!"));
    expect_cause("per-frame-step", "s.view.wait",
                 per_frame("cel = 0, wait = 0", "v.wait = v.wait + 1 --!\nif v.wait == 8 then\n"
                                                "v.wait, v.cel = 0, v.cel + 1 end"));
}

Test(explain, dt_applied_twice) {
    expect_cause("dt-twice", "s.view.x", per_frame("x = 0", "v.x = v.x + 900 * dt * dt --!"));
    expect_cause("dt-twice", "s.view.x",
                 per_frame("x = 0, step = 0", "v.step = 900 * dt\nv.x = v.x + v.step * dt --!"));
    expect_cause(
        "dt-twice", "s.view.vy",
        per_frame("y = 0, vy = 0", "v.vy = v.vy + 9e4 * dt * dt --!\nv.y = v.y + v.vy * dt"));
    expect_cause("dt-twice", "s.view.x",
                 per_frame("x = 0, v = 0", "v.v = v.v + 900 * dt\nv.x = v.x + v.v * dt * dt --!"));
}

Test(explain, decay_that_is_only_nearly_right) {
    expect_cause("approximate-decay", "s.view.x",
                 per_frame("x = 0", "v.x = v.x + (500 - v.x) * math.min(1, 8 * dt) --!"));
    expect_cause("approximate-decay", "s.view.v",
                 per_frame("a = 0, v = 300", "v.a = v.a + v.v * dt\nv.v = v.v / (1 + 5 * dt) --!"));
    expect_cause("approximate-decay", "s.view.v",
                 per_frame("v = 0", "v.v = v.v + 900 * dt\nv.v = v.v * (1 - 3 * dt) --!"));
    expect_cause_at("60,30", "approximate-decay", NULL,
                    per_frame("a = 20, b = 90", "local flow = (v.b - v.a) * 2 * dt\n"
                                                "v.a, v.b = v.a + flow, v.b - flow --!"));
}

Test(explain, a_curve_followed_in_straight_steps) {
    expect_cause("integration-error", "s.view.y",
                 per_frame("y = 0, vy = 0", "v.y = v.y + v.vy * dt --!\nv.vy = v.vy + 700 * dt"));
    /* The decay is exact here; the distance is what is wrong. */
    expect_cause(
        "integration-error", "s.view.x",
        per_frame("x = 0, v = 400", "v.v = v.v * math.exp(-3 * dt)\nv.x = v.x + v.v * dt --!"));
    expect_cause_at("60,30", "integration-error", "s.view.x",
                    per_frame("x = 0", "v.x = v.x + 90 * math.cos(4 * Time.now) * dt --!"));
    /* Exact damping would not mend a spring. */
    expect_cause_at("60,30", "integration-error", "s.view.v",
                    per_frame("x = 100, v = 0", "v.v = v.v - (80 * v.x + 6 * v.v) * dt --!\n"
                                                "v.x = v.x + v.v * dt"));
}

Test(explain, a_rounded_position) {
    expect_cause("dropped-remainder", "s.view.x",
                 per_frame("x = 0", "v.x = v.x + math.floor(170 * dt) --!"));
    expect_cause("dropped-remainder", "s.view.x",
                 per_frame("x = 0", "v.x = v.x + 100 * dt\nv.x = math.floor(v.x) --!"));
    expect_cause("dropped-remainder", "s.view.x",
                 per_frame("x = 0", "v.x = v.x + math.ceil(140 * dt) --!"));
    expect_cause(
        "dropped-remainder", "s.view.x",
        per_frame("x = 0", "v.x = v.x + 12 * dt\nv.x = math.floor(v.x * 8 + 0.5) / 8 --!"));
}

Test(explain, a_timer_that_restarts_from_zero) {
    expect_cause("dropped-remainder", "s.view.t",
                 per_frame("t = 0, beats = 0", "v.t = v.t + dt\nif v.t >= 0.11 then\n"
                                               "v.beats = v.beats + 1\nv.t = 0 --!\nend"));
    expect_cause("dropped-remainder", "s.view.t",
                 per_frame("t = 0.24", "if v.t <= 0 then\nv.t = 0.24 --!\nend\nv.t = v.t - dt"));
    expect_cause("dropped-remainder", "s.view.t",
                 per_frame("t = 0.11", "v.t = math.max(0, v.t - dt)\n"
                                       "if v.t == 0 then v.t = 0.11 end --!"));
    expect_cause(
        "dropped-remainder", "s.view.last",
        per_frame("last = 0", "if Time.now - v.last >= 0.11 then v.last = Time.now end --!"));
}

Test(explain, state_written_between_ticks) {
    expect_cause("state-outside-tick", "s.state.z",
                 "system 's' { state = { a = 0, z = 0 },\n"
                 "updateFixed = function(self) self.state.a = self.state.a + self.state.z end,\n"
                 "updateBefore = function(self, dt)\nself.state.z = self.state.z + dt --!\nend }");
    expect_cause("state-outside-tick", "ball.Transform.x",
                 "local ball = spawn('ball', { Transform = {} })\n"
                 "system 's' { update = function(_, dt)\n"
                 "ball.Transform.x = ball.Transform.x + dt --!\nend }");
    expect_cause("state-outside-tick", NULL,
                 "system 's' { state = { log = {} }, update = function(self)\n"
                 "table.insert(self.state.log, Time.tick) --!\nend }");
}

Test(explain, a_tick_that_reads_the_frame) {
    const char *const reads[] = {"Time.dt", "Time.now", "Time.frame", "self.view.t"};
    for (size_t i = 0; i < 4; i++)
        expect_cause("tick-reads-frame", "s.state.z",
                     text_of("system 's' { state = { a = 0, z = 0 }, view = { t = 0 },\n"
                             "update = function(self) self.view.t = Time.now end,\n"
                             "updateFixed = function(self)\nlocal seen = %s\n"
                             "self.state.z = self.state.z + seen --!\n"
                             "self.state.a = self.state.z * 2 end }",
                             reads[i]));
}

Test(explain, the_line_that_draws_on_each_frame_is_blamed) {
    expect_cause("random-per-frame", "s.state.coin",
                 "system 's' { state = { coin = 0 },\n"
                 "updateFixed = function(self) if Time.tick > 20 then\n"
                 "self.state.coin = math.random(2) end end,\n"
                 "update = function()\nmath.random() --!\nend }");
    expect_cause("random-per-frame", "s.view.x", per_frame("x = 0", "v.x = math.random() --!"));
}

Test(explain, a_roll_from_a_generator_in_view_is_no_step) {
    expect_cause("random-per-frame", "s.view.x",
                 per_frame("x = 0, dice = newRandom(1)", "v.x = 4 * v.dice() --!"));
    expect_cause("per-frame-step", "s.view.x",
                 per_frame("x = 0, dice = newRandom(1)", "v.dice()\nv.x = v.x + 1 --!"));
}

Test(explain, dice_drawn_nearby_are_not_blamed) {
    expect_cause("per-frame-step", "s.view.x",
                 per_frame("x = 0", "math.random()\nv.x = v.x + 1 --!"));
}

Test(explain, the_first_nan) {
    expect_cause("not-finite", "s.view.z",
                 per_frame("a = 0, z = 0", "if Time.now > 1 then\nv.z = math.sqrt(-dt) --!\nend\n"
                                           "v.a = v.z + 1"));
}

Test(explain, what_fits_no_kind_is_unknown) {
    /* Exact smoothing towards a moving target is not approximate decay. */
    expect_cause_at(
        "60,30", "unknown", "s.view.x",
        per_frame("x = 0", "v.x = v.x + (99 * Time.now - v.x) * (1 - math.exp(-6 * dt)) --!"));
    expect_cause_at(
        "60,30", "unknown", "s.view.won",
        per_frame("won = 0", "if v.won <= 0 and Time.now > 0.51 then v.won = Time.now end --!"));
    expect_cause_at("60,30", "unknown", "s.view.slow",
                    per_frame("slow = false", "v.slow = dt > 0.02 --!"));
    expect_cause_at("60,30", "unknown", "Time.effectiveScale",
                    per_frame("x = 0", "Time.paused = dt > 0.02 --!"));
    expect_cause_at("60,30", "unknown", NULL, per_frame("x = 0", "expect(dt < 0.02, 'slow') --!"));
}

Test(explain, a_fault_in_a_module_is_found_there) {
    write_file("lib/move.lua", "return function(at)\n  at.x = at.x + 1\nend\n");
    write_file("game.lua", "local move = require 'lib.move'\n"
                           "system 'hero' { view = { at = { x = 0 } },\n"
                           "update = function(self) move(self.view.at) end }");
    const char *out = shell_exits(1, "retick diff game.lua -d 1").out;
    expect_contains(out, "\nlib/move.lua:2: per-frame-step: hero.view.at.x, in hero.update\n");
    expect_contains(out, "2 | at.x = at.x + 1\n");
    cr_expect_eq(strstr(strstr(out, "per-frame-step") + 1, "per-frame-step"), NULL, "told twice");
}

Test(explain, every_differing_run_has_a_cause) {
    write_file("game.lua", per_frame("x = 0", "v.x = v.x + 1"));
    const char *out = shell_exits(1, "retick diff game.lua -d 1 --fps 60,30,60,240 --json").out;
    cr_expect_str_eq(string_at(out, "runs/3/cause/system"), "s");
    cr_expect_str_eq(string_at(out, "runs/3/cause/callback"), "update");
    cr_expect_str_eq(string_at(out, "runs/3/cause/file"), "game.lua");
    cr_expect_null(json_object_get(json_at(out, "runs/2"), "cause"));
    expect_lacks(shell_exits(1, "retick diff game.lua -d 1 --no-explain").out, "per-frame-step");
}
