/* A scenario's list of findings. Each faulty line ends in "--! KIND", and no other may be named. */
#include "tests/support/scenario.h"

#include <stdlib.h>
#include <string.h>

SCRATCH_SUITE(findings);

static const char *marked_faults(const char *scenario) {
    const char *faults = "";
    for (int line = 1; *scenario; line++) {
        size_t length = strcspn(scenario, "\n");
        const char *mark = strstr(text_of("%.*s", (int)length, scenario), "--! ");
        faults = mark ? text_of("%s%d %s\n", faults, line, mark + 4) : faults;
        scenario += length + (scenario[length] != '\0');
    }
    return faults;
}

static const char *named_faults(const char *out) {
    enum { MOST_LINES = 40 };
    const char *faults = "";
    for (int line = 0; line < MOST_LINES; line++) {
        for (size_t i = 0; i < count_at(out, "findings"); i++) {
            if (number_at(out, text_of("findings/%zu/line", i)) == line)
                faults = text_of("%s%d %s\n", faults, line,
                                 string_at(out, text_of("findings/%zu/kind", i)));
        }
    }
    return faults;
}

static const char *expect_faults(const char *scenario) {
    write_file("game.lua", scenario);
    const char *out = shell_exits(1, "retick diff game.lua --json -d 2 -f 60,30,144").out;
    cr_expect_str_eq(named_faults(out), marked_faults(scenario), "%s\nnamed:\n%s", scenario,
                     named_faults(out));
    return out;
}

static const char *per_frame(const char *view, const char *body) {
    return text_of("system 's' { view = { %s }, update = function(self, dt)\n"
                   "local v = self.view\n%s\nend }\n",
                   view, body);
}

Test(findings, each_root_is_named_and_its_copies_are_its_symptoms) {
    const char *out = expect_faults(per_frame("x = 0, fuel = 0, shadow = 0, gauge = 0",
                                              "v.x = v.x + 2 --! per-frame-step\n"
                                              "v.fuel = v.fuel + 6000 * dt * dt --! dt-twice\n"
                                              "v.gauge = math.floor(v.fuel)\n"
                                              "v.shadow = v.x + 5"));
    for (int i = 0; i < 2; i++) {
        bool is_x = strcmp(string_at(out, text_of("findings/%d/path", i)), "s.view.x") == 0;
        cr_expect_eq(count_at(out, text_of("findings/%d/symptoms", i)), 1);
        expect_string(out, text_of("findings/%d/symptoms/0", i),
                      is_x ? "s.view.shadow" : "s.view.gauge");
        expect_string(out, text_of("findings/%d/severity", i), "error");
        expect_string(out, text_of("findings/%d/runs/1", i), "144");
    }
    expect_number(out, "runs/2/cause/line", number_at(out, "findings/0/line"));
}

Test(findings, a_follower_is_named_only_for_a_fault_of_its_own) {
    expect_faults(per_frame("x = 0, camera = 0, exact = 0, way = 0",
                            "v.x = v.x + 2 --! per-frame-step\n"
                            "v.camera = v.camera + (v.x - v.camera) * 0.1 --! per-frame-step\n"
                            "v.exact = v.exact + (v.x - v.exact) * (1 - math.exp(-6 * dt))\n"
                            "v.way = v.way + v.x * dt"));
    expect_faults(per_frame("t = 0, beats = 0, even = true",
                            "if v.t <= 0 then\nv.t = 0.11 --! dropped-remainder\n"
                            "v.beats = v.beats + 1\nend\n"
                            "v.t = v.t - dt\nv.even = v.beats % 2 == 0"));
}

Test(findings, a_fault_of_no_known_kind_does_not_hide_behind_another) {
    expect_faults(per_frame("x = 0, slow = false, label = ''",
                            "v.x = v.x + 2 --! per-frame-step\n"
                            "v.slow = dt > 0.02 --! unknown\n"
                            "v.label = v.slow and 'slow' or 'fine'"));
}

Test(findings, one_line_is_one_finding_and_one_field_may_have_two) {
    const char *out = expect_faults(
        per_frame("", "for i = 1, 50 do v[i] = (v[i] or 0) + i end --! per-frame-step"));
    cr_expect_eq(count_at(out, "findings/0/symptoms"), 49);
    expect_faults(per_frame("x = 0", "v.x = v.x + 2 --! per-frame-step\nv.x = v.x + 9 * dt\n"
                                     "v.x = v.x + 3 --! per-frame-step"));
    expect_faults(per_frame("x = 0, y = 0", "v.x = math.random() --! random-per-frame\n"
                                            "v.y = math.random() --! random-per-frame"));
}

Test(findings, more_roots_than_one_round_of_experiments_takes) {
    const char *body = "";
    for (int i = 0; i < 13; i++)
        body = text_of("%sv.x%d = (v.x%d or 0) + 1 --! per-frame-step\n", body, i, i);
    expect_faults(per_frame("", body));
}

Test(findings, state_that_has_parted_masks_no_later_fault) {
    const char *out =
        expect_faults("system 's' { state = { x = 0, twice = 0, y = 0, z = 0, far = false },\n"
                      "view = { spin = 0, drawn = 0 }, updateFixed = function(self)\n"
                      "local s = self.state\n"
                      "s.x = s.x + Time.dt --! tick-reads-frame\n"
                      "s.twice = s.x * 2\n"
                      "s.far = s.x > 0.7\n"
                      "if Time.tick > 50 then s.y = s.y + Time.frame end --! tick-reads-frame\n"
                      "end, update = function(self)\n"
                      "if Time.tick > 80 then self.state.z = self.state.z + 1 end "
                      "--! state-outside-tick\n"
                      "self.view.drawn = self.state.z\n"
                      "self.view.spin = self.view.spin + 3 --! per-frame-step\n"
                      "end }");
    expect_string(out, "runs/1/cause/path", "s.state.x");
    expect_string(out, "findings/0/symptoms/0", "s.state.twice");
}

Test(findings, a_count_of_a_faulty_list_is_not_accused) {
    expect_faults("system 's' { state = { log = {} }, view = { n = 0 }, update = function(self)\n"
                  "table.insert(self.state.log, 1) --! state-outside-tick\n"
                  "self.view.n = #self.state.log\nend }");
}

Test(findings, the_line_that_reads_the_clock_is_related) {
    const char *out = expect_faults("system 's' { state = { x = 0 }, updateFixed = function(self)\n"
                                    "local dt = Time.dt\n"
                                    "self.state.x = self.state.x + dt --! tick-reads-frame\nend }");
    expect_number(out, "findings/0/related/0/line", 2);
}

Test(findings, a_key_survives_edits_elsewhere_and_tells_twin_lines_apart) {
    const char *twins = "do local p = v.a\np.x = p.x + 1\nend do local p = v.b\np.x = p.x + 1\nend";
    write_file("game.lua", per_frame("a = { x = 0 }, b = { x = 0 }", twins));
    const char *before = shell_exits(1, "retick diff game.lua --json -d 1 -f 30").out;
    cr_expect_str_neq(string_at(before, "findings/0/key"), string_at(before, "findings/1/key"));
    write_file("game.lua", text_of("-- A title.\n\n%s", read_file("game.lua")));
    const char *after = shell_exits(1, "retick diff game.lua --json -d 1 -f 30").out;
    expect_number(after, "findings/1/line", number_at(before, "findings/1/line") + 2);
    expect_string(after, "findings/1/key", string_at(before, "findings/1/key"));
}

/* At 24 FPS most frames end between two of the reference's, where the judged gap is narrower. */
Test(findings, the_two_values_shown_differ_by_the_gap_stated) {
    write_file("game.lua", per_frame("x = 400", "v.x = v.x - 7.3217"));
    const char *out = shell_exits(1, "retick diff game.lua -d 1.02 -f 60,23.7").out;
    const char *stated = strstr(out, "off by "), *values = strchr(stated, '\n');
    double gap = strtod(stated + strlen("off by "), NULL), first = strtod(values, NULL);
    double second = strtod(strstr(values, "), ") + 3, NULL);
    cr_expect_gt(gap, 100);
    cr_expect_float_eq(second - first, gap, 1e-9, "%s", out);
}

Test(findings, each_prints_a_command_that_shows_it_again) {
    write_file("game.lua", per_frame("x = 0, y = 0", "v.x = v.x + 1\n"
                                                     "if dt < 0.005 then v.y = v.y + 1 end"));
    const char *out = shell_exits(1, "retick diff game.lua -d 1 --junit out.xml").out;
    expect_contains(out, "  Again: retick diff game.lua --fps 60,30 --duration 1\n");
    expect_contains(out, "  Again: retick diff game.lua --fps 60,240 --duration 1\n");
    expect_contains(out, "Findings:      2 errors\n");
    expect_contains(read_file("out.xml"), "file=\"game.lua\" line=\"4\"");
}
