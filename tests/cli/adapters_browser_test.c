/* Real pages in Chromium under the built program. At 50 FPS, frame N ends at 20N ms. */
#include "tests/support/played.h"

SCRATCH_SUITE(browser);

static void write_page(const char *script) {
    write_file("index.html", text_of("<canvas></canvas><script>\n%s</script>", script));
}

Test(browser, the_wrong_example_is_caught_at_the_line_that_writes_the_fuse) {
    result r =
        shell_exits(1, "retick diff $SOURCE/scenarios/games/browser/wrong.html -d 0.5 -f 60,30");
    expect_contains(r.out, "fuse");
    expect_contains(r.out, "wrong.html:9");
}

Test(browser, the_right_example_passes) {
    shell_exits(0, "retick diff $SOURCE/scenarios/games/browser/right.html -d 0.5 -f 60,30");
}

Test(browser, state_is_found_in_modules_closures_and_this) {
    write_file("js/cave.js", "let depth = 0;\nexport function dig() { depth += 2; }");
    write_file("meter.min.js", "{let n = 0; (function f() { n++; requestAnimationFrame(f) })()}");
    write_file("index.html",
               "<script src=meter.min.js></script><script type=module>\n"
               "import { dig } from './js/cave.js';\n"
               "const maker = () => { let sum = 0; return more => sum += more; };\n"
               "const adders = [maker(), maker()];\n"
               "window.bag = { items: new Map([['rope', 3]]), get trap() { throw 1; } };\n"
               "new class {\n"
               "  x = 0;\n"
               "  constructor() { this.next(); }\n"
               "  next() { this.id = requestAnimationFrame(() => this.update()); }\n"
               "  update() { this.x += 5; dig(); adders[0](3); adders[1](4); this.next(); }\n"
               "};</script>");
    result r = play_game("index.html -f 50 -d 0.06");
    expect_field(r, 3, "cave.depth", "6");
    expect_field(r, 3, "this.x", "15");
    expect_field(r, 3, "this.id", "\"timer\"");
    expect_field(r, 3, "index.sum", "9");
    expect_field(r, 3, "index.sum#2", "12");
    expect_field(r, 3, "bag.items.rope", "3");
    expect_lacks(r.out, "meter.");
}

Test(browser, clocks_follow_the_frames_and_a_timer_fires_once_a_frame_at_most) {
    write_page("var fast = 0, slow = 0, text, born = Date.now();\n"
               "setInterval(() => fast += 2, 5);\n"
               "setInterval(() => slow += 2, 50);\n"
               "(function frame(time) {\n"
               "  text = [time, performance.now(), Date.now() - born, new Date() - born].join();\n"
               "  requestAnimationFrame(frame);\n"
               "})();");
    result r = play_game("index.html -f 50 -d 0.2");
    expect_field(r, 3, "text", "\"60,60,60,60\"");
    expect_field(r, 10, "fast", "20");
    expect_field(r, 10, "slow", "8");
}

Test(browser, input_arrives_as_dom_events) {
    write_page("var seen = '';\n"
               "onkeydown = e => seen += [e.code, e.key, e.keyCode, e.which] + ' ';\n"
               "document.querySelector('canvas').onclick = e => seen += [e.clientX, e.clientY];");
    result r = play_game("index.html -f 50 -d 0.1 -i '0.02 press KeyA' -i '0.04 pointerdown 20 30' "
                         "-i '0.06 pointerup 20 30'");
    expect_field(r, 1, "seen", "\"\"");
    expect_field(r, 5, "seen", "\"KeyA,a,65,65 20,30\"");
}

Test(browser, files_arrive_within_the_frame_that_asks_for_them) {
    write_file("level.json", "{\"gold\": 7}");
    write_page("var first, later, failed = false;\n"
               "const load = () => fetch('level.json').then(reply => reply.json());\n"
               "load().then(level => first = level);\n"
               "setTimeout(async () => later = await load(), 40);\n"
               "setTimeout(() => fetch('missing.json').then(r => failed = !r.ok), 40);");
    result r = play_game("index.html -f 50 -d 0.06");
    expect_field(r, 1, "first.gold", "7");
    expect_field(r, 1, "later.gold", "absent");
    expect_field(r, 2, "later.gold", "7");
    expect_field(r, 2, "failed", "true");
}

Test(browser, a_fixed_step_in_a_closure_is_compared_tick_by_tick_with_the_same_dice) {
    write_page("(() => {\n"
               "  let x = 0, lag = 5, last = 0;\n"
               "  function step() { x += Math.random(); }\n"
               "  (function frame(now) {\n"
               "    for (lag += now - last, last = now; lag >= 10; lag -= 10) step();\n"
               "    requestAnimationFrame(frame);\n"
               "  })(0);\n"
               "})();");
    write_file("game.lua", "scenario { game = 'index.html', tick = 'step', duration = 0.2 }");
    result r = shell_exits(0, "retick diff game.lua -f 50,20 --json");
    cr_expect_eq(number_at(r.out, "runs/1/comparedTicks"), 20);
}

Test(browser, a_crash_shows_the_games_own_lines_alone) {
    write_page("var x = 0;\nrequestAnimationFrame(() => x.y.z);");
    result r = shell_exits(2, "retick run index.html");
    expect_contains(r.err, "TypeError");
    expect_contains(r.err, "index.html:3");
    expect_lacks(r.err, "retick-adapter");
}

Test(browser, a_missing_browser_is_named_with_how_to_install_it) {
    write_page("");
    result r = shell_exits(2, "RETICK_BROWSER=./absent retick run index.html");
    expect_contains(r.err, "apt install chromium");
}
