#include "tests/support/shell.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

SCRATCH_SUITE(html);

static const char per_frame[] =
    "scenario { duration = 2, input = { { at = 0.5, press = 'Space' } } }\n"
    "local hero = spawn('hero', { Transform = { x = 0, y = 5 }, view = true })\n"
    "system 'walk' { update = function() hero.Transform.x = hero.Transform.x + 2 end }\n";

/* The sections that r.html holds. */
static const char *page_data(void) {
    const char *start = strstr(read_file("r.html"), "id=\"data\">") + strlen("id=\"data\">");
    return text_of("%.*s", (int)(strstr(start, "</script>") - start), start);
}

/* The content of r.html in a browser, after it and then `script` have run. */
static const char *render(const char *script) {
    write_file("shown.html",
               text_of("%s<script>const $ = (s, i = 0) => document.querySelectorAll(s)[i];\n%s;\n"
                       "$('main').append('the end')</script>",
                       read_file("r.html"), script));
    const char *dom = shell_exits(0,
                                  "chromium-headless-shell --disable-gpu "
                                  "--user-data-dir=profile %s --dump-dom shown.html",
                                  geteuid() == 0 ? "--no-sandbox" : "")
                          .out;
    const char *start = strstr(dom, "</noscript>"), *end = strstr(dom, "the end</main>");
    cr_assert(start && end, "a script failed");
    return text_of("%.*s", (int)(end - start), start);
}

Test(html, the_scrubber_shows_each_run_at_the_chosen_time) {
    write_file("s.lua", per_frame);
    shell_exits(1, "retick diff s.lua -f 60,30,120 --html r.html");
    const char *dom = render("$('[type=radio]', 1).click();"
                             "const slider = $('[type=range]');"
                             "slider.value = slider.max; slider.dispatchEvent(new Event('input'))");
    expect_contains(dom, "2 of 2 runs differ from the reference, 60 FPS.");
    expect_contains(dom, "<strong>120 FPS: </strong>");
    expect_contains(dom, "first difference");
    expect_contains(dom, "<output>2 s, tick 120</output>");
    expect_contains(dom, "<title>0.5 s: press Space</title>");
    for (int x = 120; x <= 480; x *= 2) {
        expect_contains(dom, text_of("title=\"%d at 2 s\">%d<small>", x, x));
        expect_contains(dom, text_of("<title>hero: %d, 5</title>", x));
    }
    expect_lacks(dom, "NaN");
}

Test(html, names_and_strings_stay_text) {
    write_file("<b>{{data}}.lua",
               "system '</script><img src=x>' { view = { say = '' }, update = function(self)\n"
               "  self.view.say = '<!--<i>\\255' .. Time.frame end }\n");
    shell_exits(1, "retick diff '<b>{{data}}.lua' -d 1 -f 30 --html r.html");
    expect_lacks(read_file("r.html"), "<img");
    const char *dom = render("if ($('img, b, i')) throw new Error()");
    expect_contains(dom, "&lt;/script&gt;&lt;img src=x&gt;");
    expect_contains(dom, "&lt;b&gt;{{data}}.lua</h1>");
}

Test(html, a_long_run_stays_small_and_keeps_its_spikes) {
    write_file("s.lua", "system 's' { state = { y = 0 }, updateFixed = function(self)\n"
                        "  local spikes = { [7777] = 500, [7779] = -300 }\n"
                        "  self.state.y = spikes[Time.tick] or math.sin(Time.tick) end }\n");
    shell_exits(0, "retick diff s.lua -d 10m -f 60,30+hitch=90ms@400s --html r.html");
    cr_expect_lt(strlen(read_file("r.html")), 400000);
    const char *data = page_data();
    expect_contains(data, "129.61667,500,129.65,-300");
    expect_contains(data, ",90,12001,");
    expect_contains(data, "[\"clamp\",400.05,1,0.04]");
}

Test(html, many_long_strings_still_fit) {
    write_file("s.lua", "system 's' { view = {}, update = function(self)\n"
                        "  for i = 1, 9 do self.view[i] = Time.frame .. ('<'):rep(50) end end }\n");
    shell_exits(1, "retick diff s.lua -d 5 --html r.html");
    cr_expect_lt(strlen(read_file("r.html")), 2000000);
}

Test(html, a_pause_is_marked_with_its_length) {
    write_file("s.lua", "scenario { duration = 2, input = { { at = 0.5, press = 'P' }, { at = "
                        "1.25, press = 'P' } } }\n"
                        "system 's' { state = { n = 0 }, updateFixed = function(self) self.state.n "
                        "= Time.tick end }\n"
                        "Input.on('keydown', function() Time.paused = not Time.paused end)\n");
    shell_exits(0, "retick diff s.lua -f 60,30 --html r.html");
    const char *data = page_data();
    expect_contains(data, "[\"pause\",0.5,1,0.75]");
    cr_expect_str_eq(string_at(data, "0/plots/paths/0"), "s.state.n");
}

Test(html, verify_plots_the_golden_against_the_present_and_lists_failures_first) {
    const char *walker = "scenario { duration = 2 }\n"
                         "system 's' { state = { x = 0 }, updateFixed = function(self)\n"
                         "  self.state.x = self.state.x + %s end }\n";
    write_file("all/a.lua", text_of(walker, "1"));
    write_file("all/b.lua", text_of(walker, "1"));
    shell_exits(0, "retick record all");
    write_file("all/b.lua", text_of(walker, "(Time.tick > 90 and 2 or 1)"));
    write_file("all/c.lua", "oops(");
    shell_exits(2, "retick verify all --html r.html");
    expect_contains(page_data(), "\"golden\":[[[0,0,1,60,2,120,2,120]],[[0,0,1,60,2,120,2,120]]]");
    const char *dom = render("const slider = $('[type=range]');"
                             "slider.value = slider.max; slider.dispatchEvent(new Event('input'))");
    expect_contains(dom, "1 of 3 scenarios passed.");
    expect_contains(dom, "<td class=\"bad\" title=\"150 at 2 s\">");
    cr_expect_lt(strstr(dom, "c.lua</h1>"), strstr(dom, "a.lua</h1>"));
}

Test(html, hunt_shows_its_find_or_says_what_it_tried) {
    write_file("s.lua", per_frame);
    shell_exits(1, "retick hunt s.lua --html r.html");
    expect_contains(string_at(page_data(), "0/preface"), "a steady 30 FPS");
    shell_exits(0, "retick hunt s.lua --runs 2 --tolerance '*=inf' --html r.html");
    expect_contains(string_at(page_data(), "0/preface"), "Nothing found in 2 runs");
}

Test(html, diff_writes_junit_beside_it_even_when_the_scenario_breaks) {
    write_file("s.lua", per_frame);
    shell_exits(1, "retick diff s.lua -f 60,30,60 --html r.html --junit r.xml");
    expect_contains(read_file("r.xml"), "tests=\"3\" failures=\"1\"");
    write_file("s.lua", "oops(");
    shell_exits(2, "retick diff s.lua --junit r.xml");
    expect_contains(read_file("r.xml"), "<error");
    expect_contains(shell_exits(2, "retick diff s.lua --html s.lua").err, "would be lost");
}

Test(html, a_page_that_cannot_be_written_is_an_error) {
    write_file("s.lua", per_frame);
    expect_contains(shell_exits(2, "retick diff s.lua -f 30 --html s.lua/r.html").err,
                    "s.lua/r.html");
}

Test(html, only_a_terminal_gets_a_plot_in_text) {
    write_file("s.lua", per_frame);
    expect_lacks(shell_exits(1, "retick diff s.lua -f 30").out, "over game time");
    const char *out =
        shell_exits(1, "NO_COLOR=1 script -qec 'retick diff s.lua -f 30 2>/dev/null' /dev/null")
            .out;
    expect_contains(out, "hero.Transform.x over game time:  o 60  x 30  * both");
    /* The top row is the reference's last sixteenth: 4 of 60 columns. */
    expect_contains(out, text_of("240 |%60s", "oooo"));
    expect_lacks(out, "\033[");
}
