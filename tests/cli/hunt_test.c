#include "tests/support/shell.h"

#include <stdio.h>
#include <string.h>

SCRATCH_SUITE(hunt);

/* `body` runs each frame, where `began` is the frame's start. No field gives its timing away. */
static void write_scenario(const char *settings, const char *body) {
    write_file("s.lua", text_of("scenario { %s, tolerance = { ['*'] = math.huge } }\n"
                                "system 's' { view = { n = 0 }, update = function(self, dt)\n"
                                "  local v, began = self.view, Time.now - dt\n"
                                "  %s\n"
                                "end }\n",
                                settings, body));
}

/* It takes a frame of over 37.5 ms that starts near 1.2 s, straight after a normal one. */
static const char one_hitch[] =
    "if began > 1.19 and began < 1.21 and v.n > 0.016 and v.n < 0.017 then "
    "expect(dt < 0.0375, 'fell short') end; v.n = dt";

/* Frames of about 60 FPS, none exactly, with two of 45 ms. */
static void write_log(int frames, int first_long, int second_long) {
    FILE *log = fopen("log.csv", "w");
    fputs("ms\n", log);
    for (int i = 0; i < frames; i++)
        fputs(i == first_long || i == second_long ? "45\n" : i % 2 ? "16.5\n" : "16.8\n", log);
    fclose(log);
}

static const char *hunt_and_repeat(int code, const char *flags) {
    const char *found = shell_exits(code, "retick hunt s.lua --json %s", flags).out;
    shell_exits(code, "%s", string_at(found, "command"));
    return found;
}

Test(hunt, one_hitch_is_shrunk_to_its_mildest_and_named) {
    write_scenario("duration = 2", one_hitch);
    shell_exits(0, "retick diff s.lua");
    const char *out = shell_exits(1, "retick hunt s.lua").out;
    expect_contains(out, "60 FPS with one 38 ms frame at 1.2 s");
    expect_contains(out, "fell short");
    expect_contains(out, "retick diff s.lua --fps 60,60+hitch=38ms@1.2s\n");
    shell_exits(1, "retick diff s.lua --fps 60,60+hitch=38ms@1.2s");
}

Test(hunt, any_number_of_jobs_gives_the_same_output_and_file) {
    write_scenario("duration = 2", one_hitch);
    const char *alone = shell_exits(1, "retick hunt s.lua -j 1 -o f.csv").out;
    const char *saved = read_file("f.csv");
    cr_expect_str_eq(shell_exits(1, "retick hunt s.lua -j 5 -o f.csv").out, alone);
    cr_expect_str_eq(read_file("f.csv"), saved);
}

Test(hunt, the_printed_command_carries_duration_input_and_tolerance) {
    write_file("s.lua", "system 's' { view = { x = 0, noise = 0 }, update = function(self, dt)\n"
                        "  self.view.noise = dt\n"
                        "  if Input.down('KeyA') and dt == 0 then self.view.x = 1 end\n"
                        "end }\n");
    const char *flags = "-d 11 --input '10.5 keydown KeyA' --tolerance 's.view.noise=inf'";
    const char *found = hunt_and_repeat(1, text_of("%s -o 'my find.csv'", flags));
    cr_expect_str_eq(string_at(found, "fault"), "difference");
    cr_expect_eq(number_at(found, "oddFrames"), 1);
    const char *again = shell_exits(1, "%s --json", string_at(found, "command")).out;
    cr_expect_str_eq(string_at(again, "runs/1/gaps/0/path"), "s.view.x");
    hunt_and_repeat(1, flags);
}

Test(hunt, a_fault_that_a_cut_hides_is_found_in_whole_frames) {
    write_scenario("duration = 1, input = { { at = 0.51, press = 'Space' } }",
                   "expect(not (began < 0.509 and Time.now > 0.511 and dt > 0.04))");
    const char *found = hunt_and_repeat(1, "");
    cr_expect(json_is_true(json_at(found, "wholeFrames")));
    expect_contains(string_at(found, "command"), "--whole-frames");
}

Test(hunt, a_steady_rate_is_the_simplest_answer) {
    write_file("s.lua", "system 's' { view = { x = 0 },\n"
                        "  update = function(self) self.view.x = self.view.x + 1 end }\n");
    const char *found = hunt_and_repeat(1, "");
    cr_expect_str_eq(string_at(found, "pacing"), "30");
    cr_expect_eq(number_at(found, "tried"), 1);
    hunt_and_repeat(1, "-o f.csv");
}

Test(hunt, a_reference_that_fails_is_found_at_once) {
    write_scenario("duration = 1", "expect(Time.now < 0.5)");
    const char *found = hunt_and_repeat(1, "--fps 144");
    cr_expect_eq(number_at(found, "tried"), 0);
    cr_expect_str_eq(string_at(found, "pacing"), "144");
}

Test(hunt, a_script_error_is_shrunk_and_exits_2) {
    write_scenario("duration = 1",
                   "if dt == 0 and began > 0.49 and began < 0.51 then v.n = v.no.such end");
    result r = shell_exits(2, "retick hunt s.lua --junit r.xml");
    expect_contains(r.out, "60 FPS with one 0 ms frame at 0.5 s");
    expect_contains(r.err, "s.lua:4:");
    expect_contains(read_file("r.xml"), "<error");
    hunt_and_repeat(2, "-o f.csv");
}

Test(hunt, a_burst_of_tiny_frames_is_shrunk_to_as_many_as_it_takes) {
    write_scenario("duration = 1", "v.n = dt < 0.0005 and v.n + 1 or 0; expect(v.n < 6)");
    cr_expect_eq(number_at(hunt_and_repeat(1, "-o f.csv"), "oddFrames"), 6);
    expect_contains(shell_exits(1, "retick hunt s.lua").out, "add -o FILE");
}

Test(hunt, a_long_log_is_shrunk_to_the_frames_that_matter) {
    write_scenario("seed = 1", "if dt > 0.04 then v.n = v.n + 1 end; expect(v.n < 2)");
    write_log(20000, 600, 6000);
    const char *found = hunt_and_repeat(1, "--trace log.csv");
    cr_expect_eq(number_at(found, "oddFrames"), 2);
    cr_expect_eq(number_at(found, "tried"), 1);
    /* 600 frames of 16.65 ms end at 9.99 s; the last frame of 60 FPS before that, at 9.983 s. */
    expect_contains(string_at(found, "description"), "one 41 ms frame at 9.983 s and one 41 ms");
}

Test(hunt, shrinking_keeps_to_the_fault_that_was_found) {
    write_scenario("duration = 2", "expect(dt < 0.04, 'long')\n expect(dt < 0.02, 'another')");
    write_log(200, 50, -1);
    const char *out = shell_exits(1, "retick hunt s.lua --trace log.csv").out;
    expect_contains(out, "long");
    expect_lacks(out, "another");
}

Test(hunt, a_log_that_passes_is_not_followed_by_a_search) {
    write_scenario("duration = 2", one_hitch);
    write_log(200, -1, -1);
    expect_contains(shell_exits(0, "retick hunt s.lua -t log.csv -o f.csv").out, "1 given pacing.");
    shell_exits(1, "test -e f.csv");
    expect_contains(shell_exits(2, "retick hunt s.lua -t log.csv -o ./log.csv").err,
                    "would be lost");
}

Test(hunt, correct_code_survives_and_the_result_says_how_much_was_tried) {
    write_file("s.lua",
               "scenario { duration = 0.5, input = { { at = 0.21, press = 'Space' } } }\n"
               "system 's' { state = { jumps = 0 }, view = { x = 0, goal = 0, turn = 0 },\n"
               "  updateFixed = function(self)\n"
               "    if Input.pressed('Space') then self.state.jumps = self.state.jumps + 1 end\n"
               "  end,\n"
               "  update = function(self, dt)\n"
               "    local v = self.view\n"
               "    if Input.pressed('Space') then v.goal = 100 end\n"
               "    v.x = v.goal + (v.x - v.goal) * math.exp(-6 * dt)\n"
               "    v.turn = (v.turn + 1000 * dt) % 360\n"
               "  end }\n");
    const char *out = shell_exits(0, "retick hunt s.lua --runs 300 --junit r.xml").out;
    expect_contains(out, "Nothing found in 300 runs of 0.5 s against 60 FPS: 22 steady rates, ");
    expect_lacks(read_file("r.xml"), "<failure");
    cr_expect_gt(number_at(shell_exits(0, "retick hunt s.lua --time 50ms --json").out, "tried"), 0);
}

Test(hunt, a_last_frame_that_runs_over_is_no_fault_of_an_unscaled_engine) {
    write_file("s.lua",
               "scenario { duration = 0.2, unscaled = { 'bodies' } }\n"
               "spawn('ball', { Transform = {}, Body = { vx = 120 } })\n"
               "system 's' { updateFixed = function() Time.paused = Time.tick >= 6 end }\n");
    shell_exits(0, "retick diff s.lua --fps 60,60+hitch=50ms@0.18s");
    shell_exits(0, "echo 'Time.paused = true' >> s.lua; retick hunt s.lua --runs 60");
}

Test(hunt, a_hang_is_reported_with_its_pacing) {
    write_scenario("duration = 0.1", "while dt == 0 do end");
    result r = shell_exits(2, "retick hunt s.lua --timeout 0.2 --runs 1 --fps 60,60+hitch=0ms@0s");
    expect_contains(r.out, "one 0 ms frame at 0 s");
    expect_contains(r.err, "s.lua:4:");
}

Test(hunt, a_mistyped_tolerance_is_refused_before_any_search) {
    write_scenario("duration = 1", "");
    expect_contains(shell_exits(2, "retick hunt s.lua --tolerance s.view.m=1").err,
                    "matches no view");
}

Test(hunt, a_scenario_with_nothing_to_compare_is_refused) {
    write_file("s.lua", "");
    result r = shell_exits(2, "retick hunt s.lua");
    expect_contains(r.err, "nothing to compare");
    cr_expect_str_empty(r.out);
}

/* It lands 0.8 s after the jump at 10 a frame, on a floor that is 12 thick. */
Test(hunt, a_log_is_slid_against_the_input) {
    write_file("jump.lua", "scenario { duration = 3, tolerance = { ['*'] = math.huge } }\n"
                           "system 'p' { view = { y = 0, vy = 0 }, update = function(self, dt)\n"
                           "local v = self.view\n"
                           "if Input.pressed('KeyW') then v.y, v.vy = 480, -600 end\n"
                           "v.y = v.y + v.vy * dt\n"
                           "if v.y < 0 and v.y > -12 then v.y, v.vy = 0, 0 end\n"
                           "expect(v.y > -50, 'fell') end }");
    shell_exits(0, "(echo ms; yes 16 | head -150; echo 45; yes 16 | head -40) > log.csv");
    shell_exits(0, "retick diff jump.lua -t log.csv -i '0.5 press KeyW'");
    expect_contains(shell_exits(0, "retick hunt jump.lua -t log.csv").out, "in 1 run of");

    const char *out =
        shell_exits(1, "retick hunt jump.lua -t log.csv -i '0.5 press KeyW' --json").out;
    cr_expect_eq(number_at(out, "oddFrames"), 1);
    /* Frame 151 must start within 45 ms of 1.3 s, which is 79 to 82 frames of 16 ms in. */
    double first = number_at(out, "slid/firstFrame");
    cr_expect(first >= 151 - 82 && first <= 151 - 79, "%g", first);
    expect_contains(shell_exits(1, "%s", string_at(out, "command")).out, "fell");

    shell_exits(0, "(echo ms; yes 16 | head -150; echo 17; yes 16 | head -40) > log.csv");
    expect_contains(shell_exits(0, "retick hunt jump.lua -t log.csv -i '0.5 press KeyW'").out,
                    "slid logs.");
}
