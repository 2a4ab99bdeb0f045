#include "tests/support/scenario.h"

#include <string.h>

SCRATCH_SUITE(run);

static void write_counter(const char *settings) {
    write_scenario(.settings = settings, .state = "n = 0", .view = "x = 0", .tick = "s.n = s.n + 1",
                   .frame = "v.x = v.x + 60 * dt");
}

static const char *run_json(const char *arguments) {
    return shell_exits(0, "retick run game.lua --json %s", arguments).out;
}

/* Counted from 0. */
static const char *line_of(const char *text, int number) {
    for (; number > 0; number--) {
        text = strchr(text, '\n');
        cr_assert_not_null(text++);
    }
    return text_of("%.*s", (int)strcspn(text, "\n"), text);
}

Test(run, ten_seconds_at_60_are_the_default) {
    write_counter("");
    const char *out = run_json("");
    cr_expect_str_eq(line_of(out, 1), "", "rows come only when asked for");
    expect_number(out, "summary/frames", 600);
    expect_number(out, "summary/ticks", 600);
    expect_number(out, "summary/now", 10);
    expect_number(out, "summary/unscaledNow", 10);
    expect_number(out, "summary/lost", 0);
    cr_expect_eq(strlen(string_at(out, "summary/hash")), 16);
}

Test(run, tick_rows_carry_state_and_frame_rows_view) {
    write_counter("");
    const char *out = run_json("--fps 30 -d 1 --watch '*'"), *tick = line_of(out, 1),
               *frame = line_of(out, 5);
    expect_number(tick, "tick", 2);
    expect_number(tick, "fields/s.state.n", 2);
    expect_lacks(tick, "s.view");
    expect_number(frame, "frame", 2);
    expect_number(frame, "ticks", 4);
    expect_number(frame, "dt", 1 / 30.0);
    expect_number(frame, "unscaledDt", 1 / 30.0);
    expect_number(frame, "now", 2 / 30.0);
    expect_number(frame, "unscaledNow", 2 / 30.0);
    expect_number(frame, "fields/s.view.x", 4);
    expect_lacks(frame, "s.state");
    expect_lacks(run_json("-d 0.1 --watch 's.view.*'"), "s.state");
    expect_lacks(run_json("-d 0.1 --rows"), "s.view");
    expect_contains(shell_exits(0, "retick run game.lua -d 0.1 -w nothing").err,
                    "matched no field");
}

Test(run, rows_read_as_text) {
    write_counter("input = { { at = 0.01, press = 'A' } }");
    const char *out = shell_exits(0, "retick run game.lua -d 0.05 -w '*'").out;
    expect_contains(line_of(out, 0), "now 0.0100  dt 0.0100  cut  s.view.x=0.6");
    expect_contains(line_of(out, 1), "s.state.n=1");
    expect_contains(out, "60: 4 frames, 3 ticks, 50 ms of game time, 1 frame cut at input, hash ");
}

Test(run, numbers_round_trip_and_the_others_are_strings) {
    write_scenario(.settings = "allowNaN = true",
                   .state = "a = 0.1 + 0.2, b = 0 / 0, c = -1 / 0, d = math.maxinteger");
    const char *tick = line_of(run_json("-d 0.1 -w '*'"), 0);
    cr_expect_eq(number_at(tick, "fields/s.state.a"), 0.1 + 0.2);
    expect_string(tick, "fields/s.state.b", "NaN");
    expect_string(tick, "fields/s.state.c", "-Infinity");
    expect_contains(tick, "9223372036854775807");
}

Test(run, the_summary_hash_covers_every_row) {
    const char *const blips[] = {"", "s.n = Time.tick == 3 and 1 or 0",
                                 "v.x = Time.tick == 3 and 1 or 0"};
    const char *hashes[3];
    for (int i = 0; i < 3; i++) {
        write_scenario(.state = "n = 0", .view = "x = 0", .tick = blips[i]);
        hashes[i] = string_at(run_json(i == 1 ? "-d 1 -f 30" : "-d 1"), "summary/hash");
    }
    cr_expect_str_neq(hashes[2], hashes[0]);
    write_scenario(.state = "n = 0", .view = "x = 0");
    cr_expect_str_neq(string_at(run_json("-d 1 -f 30"), "summary/hash"), hashes[1]);
    expect_string(run_json("-d 1 --watch '*'"), "summary/hash", hashes[0]);
}

Test(run, time_cut_off_by_the_clamp_is_lost_and_shifts_nothing) {
    write_counter("");
    const char *out = run_json("-d 1 --fps 60+hitch=200ms@0.5s");
    expect_number(out, "summary/lost", 0.15);
    expect_number(out, "summary/unscaledNow", 1.15);
    expect_number(out, "summary/ticks", 60);
    expect_number(out, "summary/frames", 58);
    expect_contains(shell_exits(0, "retick run game.lua -d 1 -f 10").out, "1 s lost to the clamp");
}

Test(run, it_lasts_as_the_flag_says_or_the_scenario_or_the_log) {
    write_file("log.txt", "ms\n20\n20\n100\n20\n20\n");
    write_counter("");
    expect_number(run_json("--trace log.txt"), "summary/now", 0.13);
    write_counter("duration = 0.05");
    result cut_short = shell_exits(0, "retick run game.lua --json --trace log.txt");
    expect_number(cut_short.out, "summary/frames", 3);
    expect_contains(cut_short.err, "the last 2 frames of log.txt went unplayed");
    result too_long = shell_exits(0, "retick run game.lua --json --trace log.txt -d 2");
    expect_number(too_long.out, "summary/frames", 5);
    expect_contains(too_long.err, "log.txt ends after 130 ms");
    expect_number(run_json("-d 0.04 -f 50"), "summary/frames", 2);
    expect_number(run_json("-d 0.041 -f 50"), "summary/frames", 3);
}

Test(run, it_takes_the_first_of_the_scenarios_runs) {
    write_counter("duration = 1, runs = { 25, 60 }");
    expect_number(run_json(""), "summary/frames", 25);
    expect_number(run_json("-f 40"), "summary/frames", 40);
    expect_contains(shell_exits(2, "retick run game.lua -f 60,30").err, "retick diff");
}

static void write_listener(const char *event) {
    write_scenario(.settings = text_of("duration = 1, input = { { %s } }", event), .view = "at = 0",
                   .setup = "local function note() v.at = Time.now end "
                            "Input.on('keydown', note) Input.on('pointermove', note)");
}

static void expect_heard(const char *arguments, double at, int cuts) {
    const char *out = run_json(text_of("--watch s.view.at %s", arguments));
    expect_number(out, "summary/cuts", cuts);
    expect_number(
        shell_exits(0, "retick run game.lua --json -w '*' %s | tail -2 | head -1", arguments).out,
        "fields/s.view.at", at);
}

Test(run, an_event_cuts_the_frame_that_it_falls_in) {
    write_listener("at = 0.51, press = 'A'");
    expect_heard("-f 20", 0.51, 1);
    expect_heard("-f 100", 0.51, 0);
    expect_heard("-f 20 --whole-frames", 0.55, 0);
    expect_number(run_json("-f 20 -d 0.505"), "summary/cuts", 0);
    write_listener("at = 0.51, pointermove = { 1, 2 }");
    expect_heard("-f 20", 0.55, 0);
}

Test(run, the_cut_comes_after_the_clamp) {
    write_listener("at = 0.52, press = 'A'");
    result hitch = shell_exits(0, "retick run game.lua --json -f 60+hitch=200ms@0.5s");
    expect_number(hitch.out, "summary/lost", 0.15);
    expect_number(hitch.out, "summary/ticks", 60);
    expect_heard("-f 60+hitch=200ms@0.5s", 0.52, 1);
    expect_contains(hitch.err, "input cut the longest frame");
}

Test(run, many_cuts_bring_a_warning) {
    write_counter("duration = 1");
    const char *two = "retick run game.lua -f 20 -i '0.11 press A' -i '0.21 press A'";
    cr_expect_str_eq(shell_exits(0, "%s", two).err, "");
    expect_contains(shell_exits(0, "%s -i '0.31 press A'", two).err, "over a tenth of the frames");
}

Test(run, a_failed_check_exits_1_and_a_broken_script_2) {
    write_scenario(.state = "n = 0", .tick = "expect(Time.tick < 5, 'too late')");
    expect_contains(shell_exits(1, "retick run game.lua").out, "game.lua:5: ");
    expect_contains(string_at(shell_exits(1, "retick run game.lua --json").out, "summary/failure"),
                    "too late");
    write_scenario(.state = "n = 0", .tick = "s.n = 0 / 0");
    expect_contains(shell_exits(1, "retick run game.lua").out, "s.state.n is NaN");
    write_scenario(.state = "n = 0", .tick = "s.n = s.n + nil");
    result broken = shell_exits(2, "retick run game.lua");
    expect_contains(broken.err, "game.lua:5: ");
    cr_expect_str_eq(broken.out, "");
}

Test(run, what_a_script_prints_goes_to_standard_error_once) {
    write_scenario(.state = "n = 0", .setup = "print('hello')");
    result ran = shell_exits(0, "retick run game.lua -d 1");
    cr_expect_str_eq(ran.err, "hello\n");
    expect_lacks(ran.out, "hello");
}
