/* How diff judges view. */
#include "tests/support/scenario.h"

#include <string.h>

SCRATCH_SUITE(views);

static void expect_agrees(const char *view, const char *frame) {
    write_scenario(.view = view, .frame = frame);
    diff_json(0, "-d 2");
}

Test(views, equal_values_are_identical_and_a_range_is_only_close) {
    write_scenario(.view = "x = 0, still = 1", .frame = "v.x = Time.now");
    const char *out = diff_json(0, "-d 1 -f 60,30,144");
    expect_string(out, "runs/1/verdict", "identical");
    expect_string(out, "runs/2/verdict", "close");
    expect_string(out, "verdict", "close");
    write_scenario(.view = "still = 1");
    expect_string(diff_json(0, "-d 1 -f 144"), "verdict", "close");
}

Test(views, the_default_tolerance_is_rounding_noise) {
    write_scenario(.view = "x = 0", .frame = "v.x = dt > 0.02 and 1000 + 0.9e-6 or 1000");
    expect_string(diff_json(0, "-d 1 -f 30"), "verdict", "close");
    write_scenario(.view = "x = 0", .frame = "v.x = dt > 0.02 and 1000 + 1.1e-6 or 1000");
    diff_json(1, "-d 1 -f 30");
}

/* From 100 to 300, with a bump in long frames: of 2 at 0.2 s and 0.8 s, and of 10 at 0.5 s. */
static void write_bump(const char *settings) {
    write_scenario(
            .settings = settings, .view = "x = 100, y = 0",
            .frame =
                "local bump = dt > 0.02 and ({ [12] = 2, [30] = 10, [48] = 2 })[Time.tick] or 0 "
                "v.x = 100 + 200 * Time.now + bump");
}

Test(views, the_widest_gap_is_reported_with_the_line_that_accepts_it) {
    write_bump("");
    const char *out = diff_json(1, "-d 1 -f 30");
    cr_assert_eq(count_at(out, "runs/1/gaps"), 1);
    expect_string(out, "runs/1/gaps/0/path", "s.view.x");
    expect_number(out, "runs/1/gaps/0/gap", 10);
    expect_number(out, "runs/1/gaps/0/at", 0.5);
    const char *report = shell_exits(1, "retick diff game.lua -d 1 -f 30").out;
    expect_contains(report, "s.view.x is off by 10 (5% of its range) at 0.5 s");
    const char *line = strstr(report, "tolerance = ");
    cr_assert_not_null(line);
    write_bump(text_of("%.*s", (int)strcspn(line, "\n"), line));
    expect_string(diff_json(0, "-d 1 -f 30"), "verdict", "close");
}

Test(views, a_tolerance_is_an_amount_or_a_share_of_the_range) {
    write_bump("duration = 1, runs = { 60, 30 }");
    diff_json(0, "--tolerance s.view.x=10");
    diff_json(1, "--tolerance s.view.x=9.99");
    diff_json(0, "--tolerance s.view.x=5%");
    diff_json(1, "--tolerance s.view.x=4.99%");
    diff_json(1, "--tolerance s.view.y=inf");
    write_scenario(.view = "x = 0", .frame = "v.x = Time.now + dt * 12");
    diff_json(1, "-d 1 -f 30 --tolerance s.view.x=5%");
}

Test(views, the_longest_pattern_wins_and_a_flag_replaces_its_equal) {
    write_bump("duration = 1, runs = { 60, 30 }, tolerance = { ['*'] = math.huge, ['s.*.x'] = 1 }");
    diff_json(1, "");
    diff_json(1, "--tolerance 's.*=50'");
    diff_json(0, "--tolerance 's.*.x=50'");
}

Test(views, a_tolerance_that_matches_no_view_field_is_an_error) {
    write_scenario(.settings = "tolerance = { ['s.view.heigth'] = 1 }", .view = "height = 0");
    const char *err = shell_exits(2, "retick diff game.lua -d 1 -f 30").err;
    expect_contains(err, "game.lua:1: ");
    expect_contains(err, "did you mean 's.view.height'?");
    write_scenario(.state = "n = 0", .frame = "v.late = Time.tick == 30 or nil");
    expect_contains(shell_exits(2, "retick diff game.lua -d 1 -f 30 --tolerance s.state.n=1").err,
                    "state is always compared exactly");
    diff_json(0, "-d 1 -f 30 --tolerance s.view.late=1");
}

Test(views, a_field_may_follow_any_one_of_the_three_clocks) {
    const char *slow = "if Time.tick == 31 then Time.scale = 0.25 end";
    write_scenario(.view = "game = 0, play = 0, wall = 0", .tick = slow,
                   .frame = "v.game, v.wall = Time.now, Time.unscaledNow "
                            "v.play = v.play + Time.unscaledDt");
    diff_json(0, "-d 2 -f 60,20,144,60+hitch=500ms@1s");
    write_scenario(.view = "mixed = 0", .tick = slow,
                   .frame = "v.mixed = Time.now + Time.unscaledNow");
    expect_string(diff_json(1, "-d 2 -f 60+hitch=500ms@1s"), "runs/1/gaps/0/clock", "game");
}

Test(views, play_time_counts_under_fast_forward_too) {
    write_scenario(.view = "play = 0", .tick = "if Time.tick == 31 then Time.scale = 2 end",
                   .frame = "v.play = v.play + Time.unscaledDt");
    diff_json(0, "-d 1 -f 20");
}

/* On the wall clock, all that follows such a hitch lies past the reference's end. */
Test(views, another_clock_excuses_only_what_it_could_compare) {
    write_scenario(.view = "x = 0", .frame = "if dt > 0.04 then v.x = 1 end");
    diff_json(1, "-d 1 -f 60+hitch=2s@0.5s");
    diff_json(1, "-d 1 -f 60+hitch=2s@0s");
}

Test(views, frames_of_length_0_are_not_compared) {
    write_scenario(.view = "x = 0", .frame = "v.x = dt > 0 and Time.now or 99");
    expect_number(diff_json(0, "-d 1 -f 20+hitch=0ms@0.5s"), "runs/1/comparedFrames", 20);
}

Test(views, a_range_is_that_of_the_whole_reference) {
    write_file("log.txt", "ms\n50\n50\n50\n");
    write_scenario(.view = "x = 0", .frame = "v.x = Time.now * 100 + dt");
    expect_number(diff_json(1, "-d 1 -t log.txt"), "runs/1/gaps/0/range", 100 + 1 / 60.0);
}

Test(views, paused_frames_are_matched_by_the_time_since_the_stop) {
    const char *pause = "Time.paused = Time.tick == 30";
    write_scenario(.view = "fade = 0", .tick = pause,
                   .frame = "if dt == 0 then v.fade = v.fade + Time.unscaledDt end");
    expect_number(diff_json(0, "-d 1 -f 60,30,144"), "runs/1/comparedFrames", 30);
    write_scenario(.view = "fade = 0", .tick = pause,
                   .frame = "if dt == 0 then v.fade = v.fade + 0.5 end");
    const char *out = diff_json(1, "-d 1 -f 30");
    expect_number(out, "runs/1/gaps/0/reference", 15);
    expect_number(out, "runs/1/gaps/0/value", 7.5);
}

Test(views, pauses_at_other_game_times_and_frames_past_the_end_are_not_compared) {
    write_scenario(.view = "x = 0", .tick = "if Time.tick == 31 then Time.paused = true end",
                   .frame = "v.x = Time.now");
    expect_number(diff_json(0, "-d 1 -f 30,60"), "runs/1/comparedFrames", 31);
    write_file("log.txt", "ms\n50\n50\n");
    write_scenario(.view = "x = 0", .frame = "v.x = Time.now");
    expect_number(diff_json(0, "-d 1 -t log.txt -f 60"), "runs/1/comparedFrames", 6);
}

Test(views, a_gap_in_the_last_frame_alone_does_not_count) {
    write_scenario(.view = "x = 0", .frame = "v.x = Time.now == 1 and dt or 0");
    expect_string(diff_json(0, "-d 1 -f 30"), "verdict", "close");
    diff_json(1, "-d 1.1 -f 30");
    write_scenario(.view = "x = 0", .frame = "v.x = v.x + 1.5");
    diff_json(1, "-d 0.02 -f 50,100");
    write_scenario(.view = "x = 0",
                   .frame = "v.x = Time.now == 1 and dt * 900 or Time.now * 10 + dt");
    diff_json(0, "-d 1 -f 30 --tolerance s.view.x=1%");
}

Test(views, a_flag_of_one_frame_passes_only_if_the_reference_raised_it_too) {
    expect_agrees("hit = false, harm = 0, wait = 0.1",
                  "v.wait = v.wait - dt v.hit = v.wait < 0 v.harm = v.hit and 50 or 0 "
                  "if v.hit then v.wait = v.wait + 0.3 end");
    write_scenario(.view = "hit = false", .frame = "v.hit = dt > 0.02 and Time.tick == 30");
    diff_json(1, "-d 1 -f 30");
    write_scenario(.view = "hit = false", .frame = "v.hit = Time.tick == (dt > 0.02 and 30 or 20)");
    diff_json(1, "-d 1 -f 30");
    write_scenario(.view = "hit = false",
                   .frame = "v.hit = Time.tick == 30 or dt > 0.02 and Time.tick == 32");
    diff_json(1, "-d 1 -f 30");
    write_scenario(.view = "harm = 0", .frame = "v.harm = Time.tick == 30 and dt * 3000 or 0");
    diff_json(1, "-d 1 -f 30");
}

Test(views, a_value_that_flips_on_every_frame_differs) {
    write_scenario(.view = "on = false", .frame = "v.on = not v.on");
    expect_string(diff_json(1, "-d 1 -f 30"), "runs/1/gaps/0/gap", "Infinity");
}

Test(views, whole_pixels_counts_and_labels_agree) {
    expect_agrees("x = 0, pixel = 0, label = ''",
                  "v.x = v.x + 100 * dt v.pixel = math.floor(v.x) v.label = 'Score ' .. v.pixel");
    expect_agrees(
        "t = 0, cel = 0",
        "v.t = v.t + dt while v.t >= 1 / 30 do v.t, v.cel = v.t - 1 / 30, (v.cel + 1) % 4 end");
}

Test(views, what_wall_timers_and_pointer_moves_write_may_wait_for_a_frame) {
    write_scenario(.view = "shown = true, beats = 0",
                   .setup = "setTimeout(function() v.shown = false end, 710) "
                            "setInterval(function() v.beats = v.beats + 1 end, 110)");
    diff_json(0, "-d 2");
    write_scenario(.view = "x = 0", .setup = "Input.on('pointermove', function(e) v.x = e.x end)");
    diff_json(0, "-d 2 -i '0.91 pointermove 50 10'");
}

Test(views, a_change_that_lags_differs_if_nothing_waits_for_a_frame) {
    write_scenario(.view = "t = 0, on = false", .frame = "v.on = v.t > 0.71 v.t = Time.now");
    diff_json(1, "-d 1 -f 20");
}

Test(views, motion_that_lags_a_frame_differs_even_beside_a_wall_timer) {
    write_scenario(.view = "x = 0, camera = 0", .setup = "setTimeout(function() end, 100)",
                   .frame = "v.camera = v.x v.x = Time.now * 90");
    expect_number(diff_json(1, "-d 1 -f 30"), "runs/1/gaps/0/gap", 1.5);
}

Test(views, a_field_that_only_one_run_has_differs) {
    write_scenario(.view = "x = 0", .frame = "v.slow = dt > 0.02 or nil");
    diff_json(1, "-d 1 -f 60,30");
    diff_json(1, "-d 1 -f 30,60");
}

Test(views, a_generator_in_view_is_not_compared) {
    write_scenario(.view = "x = 0, sparks = newRandom(1)", .frame = "v.sparks()");
    diff_json(0, "-d 1 -f 30");
}

Test(views, a_fault_is_remembered_while_thousands_of_fields_come_and_go) {
    const char *churn = "v.at = {} for i = 1, 2000 do v.at[Time.tick * 2000 + i] = %s end";
    write_scenario(.frame = text_of(churn, "i"));
    diff_json(0, "-d 0.4 -f 30");
    write_scenario(.frame = text_of(churn, "Time.tick == 4 and i == 7 and dt or i"));
    const char *out = diff_json(1, "-d 0.4 -f 30");
    cr_expect_eq(count_at(out, "runs/1/gaps"), 1);
    expect_string(out, "runs/1/gaps/0/path", "s.view.at[8007]");
}

Test(views, fields_that_replace_a_crowd_of_others_are_still_followed) {
    write_scenario(.frame = "local from = Time.tick < 5 and 0 or Time.tick > 20 and 1000 v.at = {} "
                            "for i = 1, from and 400 or 0 do "
                            "v.at[from + i] = Time.tick == 40 and dt or 0 end");
    const char *out = diff_json(1, "-d 1 -f 30");
    cr_expect_eq(count_at(out, "runs/1/gaps"), 400);
    expect_number(out, "runs/1/gaps/399/gap", 1 / 60.0);
}

static void write_finish(const char *settings, const char *finish) {
    write_file("game.lua", text_of("scenario { duration = 1, %s }\n"
                                   "system 's' { view = { x = 0, total = 0 },\n"
                                   "update = function(self) self.view.x = Time.now end,\n"
                                   "onFinish = function(self) %s end }",
                                   settings, finish));
}

Test(views, what_on_finish_writes_is_compared) {
    write_finish("", "self.view.total = Time.frame");
    const char *out = shell_exits(1, "retick diff game.lua --json -f 60,20").out;
    expect_string(out, "runs/1/gaps/0/path", "s.view.total");
    expect_number(out, "runs/1/gaps/0/reference", 60);
    expect_number(out, "runs/1/gaps/0/value", 20);
    expect_string(out, "runs/1/cause/kind", "finish-reads-frame");
    expect_number(out, "runs/1/cause/line", 4);
    write_finish("", "if Time.frame > 30 then self.view.late = true end");
    expect_number(shell_exits(1, "retick diff game.lua --json -f 60,20").out, "runs/1/cause/line",
                  4);
    write_finish("tolerance = { ['*.total'] = 40 }", "self.view.total = Time.frame");
    expect_string(diff_json(0, "-f 60,20"), "verdict", "close");
    write_finish("", "self.view.total = self.view.x + Time.unscaledNow");
    expect_string(diff_json(0, ""), "runs/1/verdict", "identical");
}

Test(views, on_finish_sees_the_clock_even_with_no_update_method) {
    write_file("game.lua",
               "system 's' { view = {}, onFinish = function(s) s.view.n = Time.frame end }");
    expect_number(diff_json(1, "-d 1 -f 60,30"), "runs/1/gaps/0/value", 30);
}

Test(views, a_golden_of_release_1_0_0_keeps_its_stopped_clock_and_guards_on_finish) {
    write_file("game.lua", "system 's' { state = {}, view = {},\n"
                           "onFinish = function(s) s.state.n, s.view.n = Time.frame, 1 end }");
    write_file("golden/game.golden", "retick golden 1\n"
                                     "scenario ../game.lua\n"
                                     "duration 450000000 flag\n"
                                     "every 60\n"
                                     "source game.lua 8~z+u1e<5W\n"
                                     "\n"
                                     "rate 20\n"
                                     "end 450000000 450000000 0 y4qN_({IxU\n"
                                     "state 0\n"
                                     "state end\n"
                                     "  s.state.n = 0\n"
                                     "view 0\n"
                                     "view end\n"
                                     "  s.view.n = 1\n"
                                     "ticks 3 shared 0\n"
                                     "b|T_Xs23cCb|T_Xs23cCb|T_Xs23cC\n"
                                     "frames 1\n"
                                     "?}2(faZGGC>TkTXVt;8F\n"
                                     "\n"
                                     "checksum 13248e31ab080b34\n");
    shell_exits(0, "retick verify game.lua");
    shell_exits(0, "sed -i 's/, 1 end/, 2 end/' game.lua");
    expect_contains(shell_exits(1, "retick verify game.lua").out, "s.view.n  1 (golden), 2 (now)");
}

Test(views, verify_notices_what_on_finish_writes) {
    static const char *const endings[] = {"", "self.view.total = 1", "self.view.total = 2"};
    for (int recorded = 0; recorded < 3; recorded++) {
        write_finish("", endings[recorded]);
        shell_exits(0, "retick record game.lua");
        for (int now = 0; now < 3; now++) {
            write_finish("", endings[now]);
            const char *out = shell_exits(now != recorded, "retick verify game.lua").out;
            expect_contains(out, now == recorded ? "identical" : "s.view.total");
        }
    }
}

Test(views, a_head_start_for_what_a_tick_spawns_is_named) {
    write_scenario(
            .tick = "if Time.tick == 4 then spawn('dot', { view = true, Body = { vx = 45 } }) end");
    const char *out = shell_exits(1, "retick diff game.lua --json -d 1 -f 60,30").out;
    expect_number(out, "runs/1/gaps/0/gap", 45.0 / 60);
    expect_string(out, "runs/1/cause/kind", "spawned-mid-frame");
    expect_number(out, "runs/1/cause/line", 5);
    write_scenario(.tick = "if Time.tick == 4 then v.x = 0 end",
                   .frame = "v.x = v.x and v.x + 45 * dt");
    expect_string(shell_exits(1, "retick diff game.lua --json -d 1 -f 30,60").out,
                  "runs/1/cause/kind", "spawned-mid-frame");
}

Test(views, a_field_that_goes_and_comes_back_among_many_has_one_gap_the_widest) {
    write_scenario(
            .frame =
                "local t = Time.tick "
                "for i = 1, 20 do v[t * 20 + i], v[(t - 2) * 20 + i], v[(t - 1) * 20 + i] = 0 end "
                "v.x = t <= 20 and (dt > 0.02 and 3.5 or 0) or t > 100 and (dt > 0.02 and 7.5 or "
                "0) or nil");
    const char *out = diff_json(1, "-d 2 -f 60,30");
    cr_expect_eq(count_at(out, "runs/1/gaps"), 1);
    expect_number(out, "runs/1/gaps/0/gap", 7.5);
}
