/* The diff command: its pacings, its verdicts on state, and its reports. */
#include "tests/support/scenario.h"

#include <string.h>

SCRATCH_SUITE(diff);

#define COUNTER .state = "n = 0", .tick = "s.n = s.n + 1"

static const char *run_names(const char *arguments) {
    const char *out = diff_json(0, arguments), *names = "";
    for (size_t i = 0; i < count_at(out, "runs"); i++)
        names = text_of("%s%s ", names, string_at(out, text_of("runs/%zu/name", i)));
    return names;
}

Test(diff, pacings_come_from_the_flags_or_the_scenario_or_the_spread) {
    write_file("log.txt", "ms\n20\n20\n");
    write_scenario(COUNTER);
    cr_expect_str_eq(run_names("-d 2"),
                     "60 30 20 59.94 120 144 240 1000 60+jitter=2ms 60+hitch=200ms@1.5s ");
    expect_contains(run_names("-d 0.5"), " 60+hitch=200ms@0.25s ");
    cr_expect_str_eq(run_names("-d 1 -f 144"), "60 144 ");
    cr_expect_str_eq(run_names("-f 30,60000/1001 -t log.txt -f 90"), "30 60000/1001 log.txt 90 ");
    write_scenario(COUNTER, .settings = "runs = { 50, 'log.txt' }");
    cr_expect_str_eq(run_names(""), "50 log.txt ");
    cr_expect_str_eq(run_names("-d 1 -f 20,40"), "20 40 ");
}

Test(diff, the_longest_log_sets_the_duration) {
    write_file("short.txt", "ms\n50\n50\n");
    write_file("long.txt", "ms\n50\n50\n50\n50\n");
    write_scenario(COUNTER);
    const char *out = diff_json(0, "-f 60 -t long.txt -t short.txt");
    expect_number(out, "duration", 0.2);
    expect_number(out, "runs/1/comparedTicks", 12);
    expect_number(out, "runs/2/comparedTicks", 6);
}

Test(diff, fixed_step_logic_is_identical) {
    write_scenario(COUNTER);
    const char *out = diff_json(0, "-d 3 -f 60,30,10");
    expect_string(out, "verdict", "identical");
    expect_string(out, "runs/1/verdict", "identical");
    expect_number(out, "runs/1/comparedTicks", 180);
    expect_number(out, "runs/1/comparedFrames", 90);
    expect_number(out, "runs/1/lost", 0);
    expect_number(out, "runs/2/lost", 3);
    cr_expect(json_is_null(json_at(out, "runs/1/firstTick")));
    cr_expect_eq(count_at(out, "runs/1/gaps"), 0);
    cr_expect_str_eq(shell_exits(0, "retick diff game.lua -d 1 -f 60,30,20").out,
                     "identical: 30, 20 agree with 60 (120 ticks and 50 frames compared)\n");
}

Test(diff, state_that_differs_in_one_tick_is_named_with_both_values) {
    write_scenario(.state = "same = 1, y = 0",
                   .tick = "s.y = Time.tick == 31 and Time.frame or 0 "
                           "s.odd = Time.tick == 31 and Time.frame < 31 or nil");
    const char *out = diff_json(1, "-d 1 -f 60,60,30,60");
    expect_string(out, "verdict", "different");
    expect_string(out, "runs/1/verdict", "identical");
    expect_number(out, "runs/2/firstTick/tick", 31);
    cr_assert_eq(count_at(out, "runs/2/firstTick/fields"), 2);
    expect_string(out, "runs/2/firstTick/fields/0/path", "s.state.odd");
    cr_expect(json_is_null(json_at(out, "runs/2/firstTick/fields/0/reference")));
    expect_string(out, "runs/2/firstTick/fields/1/path", "s.state.y");
    expect_number(out, "runs/2/firstTick/fields/1/reference", 31);
    expect_number(out, "runs/2/firstTick/fields/1/value", 16);
}

Test(diff, state_has_no_tolerance_in_the_first_tick_or_the_last) {
    const int ticks[] = {1, 60};
    for (size_t i = 0; i < 2; i++) {
        write_scenario(.state = "y = 1", .view = "x = 0",
                       .tick =
                           text_of("s.y = Time.tick == %d and 1 + Time.dt * 1e-13 or 1", ticks[i]));
        const char *out = diff_json(1, "-d 1 -f 60,30 --tolerance '*=inf'");
        expect_number(out, "runs/1/firstTick/tick", ticks[i]);
        cr_expect(json_is_false(json_at(out, "runs/1/firstTick/atEnd")));
    }
}

Test(diff, of_many_ticks_that_differ_the_first_is_named) {
    write_scenario(.state = "y = 0", .tick = "if Time.tick >= 7 then s.y = Time.dt end");
    expect_number(diff_json(1, "-d 1 -f 30"), "runs/1/firstTick/tick", 7);
}

Test(diff, a_write_during_a_last_pause_is_found_at_the_end) {
    write_scenario(.state = "gold = 0", .tick = "Time.paused = Time.tick == 30",
                   .frame = "if dt == 0 then s.gold = s.gold + 1 end");
    const char *out = diff_json(1, "-d 1 -f 60,30");
    cr_expect(json_is_true(json_at(out, "runs/1/firstTick/atEnd")));
    expect_number(out, "runs/1/firstTick/fields/0/reference", 30);
    expect_number(out, "runs/1/firstTick/fields/0/value", 15);
}

Test(diff, ends_that_had_other_ticks_or_other_input_are_not_compared) {
    write_scenario(COUNTER);
    diff_json(0, "-d 0.51 -f 60,20");
    write_file("log.txt", "ms\n50\n50\n");
    write_scenario(.state = "keys = 0", .tick = "Time.paused = Time.tick == 3",
                   .setup = "Input.on('keydown', function() s.keys = 1 end)");
    diff_json(0, "-d 1 -t log.txt -i '0.5 press A'");
    write_scenario(.settings = "unscaled = { 'bodies' }", .tick = "Time.paused = Time.tick == 3",
                   .setup = "spawn('ball', { Transform = {}, Body = { vx = 1 } })");
    diff_json(0, "-d 0.51 -f 60,20");
}

/* Long frames stop the game from 0.5 s until `resume`. */
static void write_freezer(double resume) {
    write_scenario(COUNTER, .frame = text_of("Time.paused = Time.unscaledDt > 0.03 and "
                                             "Time.unscaledNow >= 0.5 and Time.unscaledNow < %g",
                                             resume));
}

/* The last frames and another 0.1 s explain 0.15 s. */
Test(diff, a_run_that_falls_behind_has_frozen) {
    write_freezer(0.62);
    diff_json(0, "-d 1 -f 60,30");
    write_freezer(0.65);
    cr_expect(json_is_true(json_at(diff_json(1, "-d 1 -f 60,30"), "runs/1/froze")));
    write_freezer(9);
    expect_contains(shell_exits(1, "retick diff game.lua -d 1 -f 30,60").out, "one of them froze");
}

Test(diff, stops_that_end_on_a_wall_timer_are_no_freeze) {
    const char *stop = "if Time.tick %% %d == 0 then Time.scale = 0 "
                       "setTimeout(function() Time.scale = 1 end, %d) end";
    write_scenario(.state = "n = 0", .tick = text_of(stop, 20, 60));
    diff_json(0, "-f 60,20,1000");
    write_scenario(.state = "n = 0", .tick = text_of(stop, 61, 1000));
    diff_json(0, "-d 3 -f 60,60+hitch=400ms@1.5s");
}

Test(diff, a_short_log_a_high_scale_and_a_long_frame_are_no_freeze) {
    write_file("log.txt", "ms\n50\n50\n");
    write_scenario(.state = "n = 0", .setup = "Time.scale = 0.5");
    diff_json(0, "-d 2 -t log.txt");
    write_scenario(.state = "n = 0", .tick = "if Time.tick == 31 then Time.scale = 20 end");
    diff_json(0, "-d 1 -f 20");
    write_scenario(.settings = "maxDt = false", .state = "n = 0",
                   .tick = "if Time.tick == 31 then Time.paused = true end");
    diff_json(0, "-d 2 -f 60+hitch=500ms@0.5s");
}

Test(diff, a_freeze_shows_after_many_hit_stops) {
    write_scenario(.state = "n = 0",
                   .tick = "if Time.tick % 20 == 0 then Time.scale = 0 "
                           "setTimeout(function() Time.scale = 1 end, 100) end",
                   .frame = "if dt > 0.03 and Time.unscaledNow > 2 then Time.paused = true end");
    cr_expect(json_is_true(json_at(diff_json(1, "-d 3 -f 30"), "runs/1/froze")));
}

Test(diff, a_run_that_fails_is_different_even_if_all_do) {
    write_scenario(.state = "n = 0", .frame = "expect(dt < 0.03, 'too slow')");
    expect_contains(string_at(diff_json(1, "-d 1 -f 60,30"), "runs/1/failure"), "too slow");
    expect_string(diff_json(1, "-d 1 -f 30,60"), "runs/1/verdict", "different");
    write_scenario(.state = "n = 0", .tick = "if Time.tick == 9 then s.n = 0 / 0 end");
    expect_contains(shell_exits(1, "retick diff game.lua -d 1").out, "the reference run fails");
}

Test(diff, with_nothing_to_compare_there_is_no_verdict) {
    write_scenario(.frame = "");
    expect_contains(shell_exits(2, "retick diff game.lua -d 1").err, "nothing to compare");
    write_file("log.txt", "ms\n1\n1\n");
    write_scenario(COUNTER);
    expect_contains(shell_exits(2, "retick diff game.lua -t log.txt").err,
                    "no tick or frame in common");
}

Test(diff, input_that_reached_the_runs_at_different_ticks_is_pointed_out) {
    const char *slow_down = "if Time.tick == 10 then Time.scale = 0.25 end "
                            "if Input.pressed('A') then s.n = Time.tick end";
    write_scenario(.settings = "input = { { at = 1, press = 'A' } }", .state = "n = 0",
                   .tick = slow_down);
    const char *out = shell_exits(1, "retick diff game.lua -d 2 -f 60,20").out;
    /* By then, 10 + 50 / 4 ticks of game time have passed at 60, and 12 + 48 / 4 at 20. */
    expect_contains(out, "reached the reference at tick 23 and this run at tick 25");
    expect_contains(out, "`tick = 23`");
    write_scenario(.settings = "input = { { tick = 23, press = 'A' } }", .state = "n = 0",
                   .tick = slow_down);
    diff_json(0, "-d 2 -f 60,20");
}

Test(diff, late_input_is_not_blamed_for_an_earlier_difference) {
    write_scenario(.settings = "input = { { at = 1, press = 'A' } }", .state = "n = 0",
                   .tick = "if Time.tick == 10 then s.n, Time.scale = Time.dt, 0.25 end");
    expect_lacks(shell_exits(1, "retick diff game.lua -d 2 -f 60,20").out, "`tick = ");
}

static size_t lines_in(const char *text) {
    size_t lines = 0;
    for (; *text; text++)
        lines += *text == '\n';
    return lines;
}

Test(diff, a_report_stays_short_when_thousands_of_fields_differ) {
    const char *const parts[] = {"s", "v"};
    for (size_t i = 0; i < 2; i++) {
        write_scenario(.frame = text_of("for i = 1, 2000 do %s[i] = Time.frame * i end", parts[i]));
        const char *out = shell_exits(1, "retick diff game.lua -d 0.2 -f 60,30,20").out;
        cr_expect_lt(lines_in(out), 30, "%s", out);
        expect_contains(out, "at least 97 more\n");
        expect_contains(out, "retick run game.lua --fps 30 --duration 0.2 --watch ");
    }
}

Test(diff, the_output_is_the_same_at_any_number_of_jobs) {
    const char *const frames[] = {"v.x = v.x + 1", "if dt < 0.01 then error('too fast') end"};
    for (size_t i = 0; i < 2; i++) {
        write_scenario(COUNTER, .view = "x = 0", .frame = frames[i]);
        result one = shell("retick diff game.lua -d 0.5 -j 1"),
               many = shell("retick diff game.lua -d 0.5 -j 7");
        cr_expect_eq(one.code, (int)i + 1);
        cr_expect_eq(many.code, one.code);
        cr_expect_str_eq(many.out, one.out);
        cr_expect_str_eq(many.err, one.err);
    }
}

Test(diff, names_and_values_from_a_scenario_stay_text) {
    write_file("game.lua", "system 'a\\27[2J' { view = { ['\"\\n\\255'] = '' },\n"
                           "update = function(self)\n"
                           "self.view['\"\\n\\255'] = ('\\27]0;'):rep(Time.frame) -- \033[H\n"
                           "expect(Time.now < 0.4, '\\27[31m') end }");
    const char *const commands[] = {"diff game.lua -d 0.3 -f 60,30", "diff game.lua -f 60,30",
                                    "run game.lua -w '*'"};
    for (size_t i = 0; i < 3; i++) {
        expect_lacks(shell_exits(1, "retick %s 2>&1", commands[i]).out, "\033");
        cr_expect(json_is_object(json_at(shell_exits(1, "retick %s --json", commands[i]).out, "")));
    }
}
