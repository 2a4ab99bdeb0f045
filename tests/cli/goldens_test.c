#include "tests/support/shell.h"

SCRATCH_SUITE(goldens);

/* `n` counts ticks, and gains `bonus` more in tick 31. */
static void write_counter(const char *path, const char *settings, int bonus) {
    write_file(path, text_of("scenario { %s }\n"
                             "system 'c' { state = { n = 0 }, updateFixed = function(self)\n"
                             "  self.state.n = self.state.n + 1 + (Time.tick == 31 and %d or 0)\n"
                             "end }\n",
                             settings, bonus));
}

static void record_counter(const char *flags) {
    write_counter("c.lua", "duration = 2", 0);
    shell_exits(0, "retick record c.lua %s", flags);
}

Test(goldens, an_unchanged_scenario_passes_and_records_the_same_file) {
    record_counter("");
    expect_contains(shell_exits(0, "retick verify c.lua").out,
                    "c.lua: identical (2 runs, 240 ticks, 180 frames)");
    expect_contains(shell_exits(0, "echo '-- a remark' >> c.lua; retick verify c.lua").out,
                    "identical");
    shell_exits(0, "retick record c.lua");
    expect_contains(shell_exits(0, "retick record c.lua").out, "unchanged");
    /* 120 tick hashes, once, 121 and 61 frame hashes, and 121 of the field's. */
    cr_expect_lt(strlen(read_file("golden/c.golden")), 423 * 4.2 + 700);
}

Test(goldens, a_change_is_bracketed_and_its_field_named) {
    record_counter("");
    write_counter("c.lua", "duration = 2", 5);
    const char *out = shell_exits(1, "retick verify c.lua").out;
    expect_contains(out, "c.lua:1: different from golden/c.golden");
    expect_contains(out, "run 60, 30: state first differs at tick 31");
    expect_contains(out, "c.state.n  60 (golden), 65 (now)");
    expect_contains(out, "the scenario c.lua");
    const char *command = strstr(out, "retick run");
    shell_exits(0, "%.*s", (int)strcspn(command, "\n"), command);

    out = shell_exits(1, "retick verify c.lua --json").out;
    cr_expect_eq(number_at(out, "scenarios/0/runs/1/firstTick/tick"), 31);
    cr_expect_eq(number_at(out, "scenarios/0/runs/1/checkpoint/fields/0/value"), 65);
    cr_expect_str_eq(string_at(out, "verdict"), "different");
}

Test(goldens, a_change_in_the_view_or_at_the_very_end_is_caught) {
    const char *form = "system 'v' { state = { s = 0 }, view = { x = 0 },\n"
                       "  update = function(self) self.view.x = Time.frame < 10 and 0 or %d end,\n"
                       "  onFinish = function(self) self.state.s = %d end }\n";
    write_file("v.lua", text_of(form, 1, 1));
    shell_exits(0, "retick record v.lua -f 60");
    write_file("v.lua", text_of(form, 2, 1));
    const char *out = shell_exits(1, "retick verify v.lua").out;
    expect_contains(out, "the view first differs at frame 10");
    expect_contains(out, "v.view.x  1 (golden), 2 (now)");
    write_file("v.lua", text_of(form, 1, 3));
    expect_contains(shell_exits(1, "retick verify v.lua").out, "v.state.s  1 (golden), 3 (now)");
}

Test(goldens, a_rate_that_was_never_recorded_checks_ticks) {
    record_counter("");
    expect_contains(shell_exits(0, "retick verify c.lua -f 144").out, "120 ticks, 0 frames");
    write_counter("c.lua", "duration = 2", 1);
    shell_exits(1, "retick verify c.lua -f 144");

    write_file("v.lua", "system 'v' { view = { x = 0 } }");
    shell_exits(0, "retick record v.lua");
    expect_contains(shell_exits(2, "retick verify v.lua -f 144").err, "nothing to compare");
}

Test(goldens, a_run_that_freezes_at_a_new_rate_fails) {
    write_file("f.lua", "system 'f' { state = { n = 0 }, update = function(_, dt)\n"
                        "  if dt < 0.01 and Time.tick > 30 then Time.paused = true end end }");
    shell_exits(0, "retick record f.lua");
    expect_contains(shell_exits(1, "retick verify f.lua -f 144").out, "ends after 31 ticks");
}

Test(goldens, another_duration_or_other_runs_never_pass) {
    record_counter("");
    write_counter("c.lua", "duration = 1", 0);
    expect_contains(shell_exits(1, "retick verify c.lua").out, "the duration, from 2 s to 1 s");
    write_counter("c.lua", "", 0);
    expect_contains(shell_exits(1, "retick verify c.lua").out, "from 2 s to 10 s");
    write_counter("c.lua", "duration = 2, runs = { 60 }", 0);
    expect_contains(shell_exits(1, "retick verify c.lua").out, "the runs, from {} to {60}");
}

Test(goldens, recorded_flags_are_repeated) {
    write_file("k.lua", "system 'k' { state = { at = 0 }, updateFixed = function(self)\n"
                        "  if Input.pressed('KeyA') then self.state.at = Time.tick end end }");
    write_file("log.csv", "a,b\n20,9\n45,9\n");
    shell_exits(0, "retick record k.lua -d 1 -i '0.51 press KeyA' --whole-frames -t log.csv "
                   "--column a --unit ms --loop -g deep/er");
    shell_exits(0, "cd deep && retick verify ../k.lua -g er");
    expect_contains(shell_exits(1, "retick verify k.lua -g deep/er -i '0.7 press KeyA'").out,
                    "the --input flags");
}

Test(goldens, a_log_that_changed_or_went_missing_is_named) {
    write_file("log.csv", "seconds\n0.02\n0.03\n");
    record_counter("-t log.csv");
    write_file("log.csv", "seconds\n0.02\n0.04\n");
    expect_contains(shell_exits(1, "retick verify c.lua").out, "recorded: the trace log.csv");
    expect_contains(shell_exits(2, "rm log.csv; retick verify c.lua").err, "log.csv");
}

Test(goldens, a_changed_clip_is_named) {
    write_file("a.lua", "spawn('e', { Sprite = {}, SpriteAnimator = { clip = 'w.esanim' } })");
    const char *clip = "{\"fps\": %d, \"frames\": [{\"texture\": \"a\"}, {\"texture\": \"b\"}]}";
    write_file("w.esanim", text_of(clip, 12));
    shell_exits(0, "retick record a.lua");
    write_file("w.esanim", text_of(clip, 7));
    expect_contains(shell_exits(1, "retick verify a.lua").out, "recorded: the clip w.esanim\n");
}

Test(goldens, a_log_from_standard_input_is_kept) {
    write_counter("a.lua", "", 0);
    write_counter("b.lua", "", 0);
    shell_exits(0, "printf 'seconds\\n0.02\\n0.03\\n' | retick record . -t -");
    expect_contains(shell_exits(0, "retick verify . </dev/null").out, "3 ticks, 2 frames");
}

Test(goldens, runs_that_disagree_are_each_recorded) {
    write_file("d.lua", "system 'd' { state = { n = 0 },\n"
                        "  update = function(self) self.state.n = self.state.n + 1 end }");
    expect_contains(shell_exits(0, "retick record d.lua").out, "differs from the first at tick 2");
    shell_exits(0, "retick verify d.lua");
}

Test(goldens, a_failed_run_neither_records_nor_passes) {
    record_counter("");
    const char *before = read_file("golden/c.golden");
    shell_exits(0,
                "echo \"system 'e' { onFinish = function() expect(false, 'no') end }\" >> c.lua");
    expect_contains(shell_exits(1, "retick verify c.lua").out, "c.lua:5: ");
    expect_contains(shell_exits(1, "retick record c.lua").out, "no golden was written");
    cr_expect_str_eq(read_file("golden/c.golden"), before);
}

Test(goldens, nothing_to_check_is_an_error) {
    write_counter("c.lua", "", 0);
    expect_contains(shell_exits(2, "retick verify c.lua").err, "golden/c.golden");
    expect_contains(shell_exits(2, "mkdir none; retick verify none").err, "no scenarios");
    expect_contains(shell_exits(2, "retick verify").err, "no scenarios");
    expect_contains(shell_exits(2, "retick verify c.lua --shard 2/2").err, "no scenarios");
    expect_contains(shell_exits(2, ": > e.lua; retick record e.lua").err, "no state or view");
    shell_exits(1, "test -e golden");
}

Test(goldens, two_scenarios_cannot_share_a_golden) {
    write_counter("a/c.lua", "", 0);
    write_counter("b/c.lua", "", 0);
    expect_contains(shell_exits(2, "retick record a b").err, "a/c.lua and b/c.lua");
    shell_exits(0, "retick record a ./a/c.lua");
}

Test(goldens, a_scenario_that_depends_on_addresses_is_refused) {
    write_file("h.lua", "local t = {}\n"
                        "system 'h' { state = { sum = 0 }, onAttach = function(self)\n"
                        "  for i = 1, 20000 do\n"
                        "    t[math.random(64)] = math.random(2) == 1 or nil\n"
                        "    t['k' .. math.random(40)] = math.random(2) == 1 or nil\n"
                        "    self.state.sum = self.state.sum + #t * i\n"
                        "  end\n"
                        "end }");
    expect_contains(shell_exits(2, "retick record h.lua -f 60 -d 0.1").err, "differs from itself");
    shell_exits(1, "test -e golden");
}

Test(goldens, large_state_gives_a_small_golden_that_still_names_the_group) {
    const char *form = "local s = { list = {} }\n"
                       "for i = 1, 10000 do s.list[i] = { x = i, y = 0 } end\n"
                       "s.list[5000].y = %d\n"
                       "system 'big' { state = s }";
    write_file("big.lua", text_of(form, 0));
    shell_exits(0, "retick record big.lua -d 0.1");
    cr_expect_lt(strlen(read_file("golden/big.golden")), 2000);
    write_file("big.lua", text_of(form, 1));
    expect_contains(shell_exits(1, "retick verify big.lua").out,
                    "big.state.list[*].y  one or more of these, from tick 0");
}

Test(goldens, fast_forward_keeps_the_checkpoints_few) {
    write_counter("c.lua", "duration = 2", 0);
    shell_exits(0, "echo 'Time.scale = 50' >> c.lua; retick record c.lua && retick verify c.lua");
    cr_expect_leq(strtol(shell("grep -c '^state ' golden/c.golden").out, NULL, 10), 14);
}

Test(goldens, a_suite_reports_every_scenario_alike_at_any_width) {
    for (const char *name = "abcd"; *name; name++)
        write_counter(text_of("s/%c.lua", *name), "duration = 1", 0);
    shell_exits(0, "retick record s");
    write_file("s/a.lua", "\nnot Lua");
    write_counter("s/c.lua", "duration = 1", 1);

    result one = shell_exits(2, "retick verify s -j 1 --junit out.xml");
    cr_expect_str_eq(shell_exits(2, "retick verify s -j 3").out, one.out);
    expect_contains(one.err, "s/a.lua:2:");
    expect_contains(one.out, "4 scenarios: 2 identical, 1 different, 1 could not be run");
    expect_contains(read_file("out.xml"), "tests=\"4\" failures=\"1\" errors=\"1\"");
    const char *json = shell_exits(2, "retick verify s --json").out;
    cr_expect_str_eq(string_at(json, "scenarios/0/verdict"), "error");
    cr_expect_str_eq(string_at(json, "scenarios/3/verdict"), "identical");

    const char *even = shell_exits(0, "retick verify s --shard 2/2").out;
    expect_contains(even, "s/b.lua: identical");
    expect_contains(even, "s/d.lua: identical");
    expect_contains(shell_exits(2, "retick verify s --shard 3/2").err, "K from 1 to N");
}

/* At 23 FPS the last frame ends at 1.087 s, and the ball takes two more steps than at 60. */
Test(goldens, unscaled_engines_may_run_on_in_a_longer_last_frame) {
    write_file("u.lua", "scenario { duration = 1.05, unscaled = { 'bodies' },\n"
                        "  input = { { at = 0.5, press = 'Escape' } } }\n"
                        "Input.on('keydown', function() Time.paused = true end)\n"
                        "spawn('ball', { Body = { vx = 60 } })");
    shell_exits(0, "retick record u.lua --fps 60 && retick verify u.lua --fps 23");
}
