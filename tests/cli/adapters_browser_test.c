/* Real pages in Chromium, beyond conformance_test.c. At 50 FPS, frame N ends at 20N ms. */
#include "tests/support/played.h"
#include "tests/support/scenario.h"

#include <stdlib.h>

SCRATCH_SUITE(browser);

static void write_page(const char *script) {
    write_file("index.html", text_of("<canvas></canvas><script>\n%s</script>", script));
}

Test(browser, the_wrong_example_is_caught_at_the_line_that_writes_the_fuse) {
    result r = shell_exits(
        1, "retick diff $SOURCE/scenarios/games/browser/wrong.html -d 0.2 -f 60,30 --no-autoplay");
    expect_contains(r.out, "fuse");
    expect_contains(r.out, "wrong.html:9");
}

Test(browser, the_right_example_passes) {
    shell_exits(
        0, "retick diff $SOURCE/scenarios/games/browser/right.html -d 0.2 -f 60,30 --no-autoplay");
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

/* The page works out its own story, so that Chromium can tell it with no adapter too. */
Test(browser, timers_and_events_come_in_the_order_of_a_real_browser) {
    write_page(
        "var story = '';\n"
        "const say = word => document.title = story += word + '-';\n"
        "say(setTimeout(() => say('late'), 3000) < 10);\n"
        "setTimeout(() => Promise.resolve().then(() => say('promise')), 1000);\n"
        "setTimeout(() => say('second'), 1000);\n"
        "clearTimeout(String(setTimeout(() => say('cleared'), 5)));\n"
        "let beats = 0, links = 0;\n"
        "const id = setInterval(() => say(++beats) && beats == 2 && clearInterval(id), 1200);\n"
        "(function link() { ++links < 900 ? setTimeout(link) : say('chain'); })();\n"
        "addEventListener('ring', () => say('once'), {once: true});\n"
        "[1, 2].forEach(() => dispatchEvent(new Event('ring')));\n"
        "say(new Date().constructor === Date);");
    const char *story = "true-once-true-promise-second-1-2-late-chain-";
    expect_field(play_game("index.html -f 1 -d 5"), 5, "story", text_of("\"%s\"", story));
    expect_contains(shell_exits(0,
                                "chromium-headless-shell --no-sandbox --user-data-dir=profile "
                                "--virtual-time-budget=5000 --dump-dom \"file://$PWD/index.html\"")
                        .out,
                    text_of("<title>%s</title>", story));
}

Test(browser, timers_animations_and_sound_follow_the_clock) {
    write_file("index.html",
               "<style>@keyframes slide { to { margin-left: 100px } }\n"
               "p { animation: slide 100ms linear }</style><p id=p></p><script>\n"
               "var fast = 0, chain = 0, left, slid = 0, faded = 0, sang = 0, age, held;\n"
               "var year = Temporal.Now.plainDateISO().year;\n"
               "setInterval(() => fast++, 5);\n"
               "(function link() { chain++; setTimeout(link, 30); })();\n"
               "p.onanimationend = () => slid = performance.now();\n"
               "p.animate({opacity: 0}, 50).onfinish = () => faded = performance.now();\n"
               "setTimeout(() => {\n"
               "  const audio = new AudioContext(), song = audio.createBufferSource();\n"
               "  song.buffer = audio.createBuffer(1, 400, 8000);\n"
               "  song.onended = () => { sang = performance.now(); age = audio.currentTime; };\n"
               "  song.start();\n"
               "}, 25);\n"
               "onkeydown = down => onkeyup = up => held = up.timeStamp - down.timeStamp;\n"
               "(function frame() {\n"
               "  left = getComputedStyle(p).marginLeft; requestAnimationFrame(frame);\n"
               "})();</script>");
    result r = play_game("index.html -f 50 -d 0.2 -i '0.02 keydown KeyA' -i '0.08 keyup KeyA'");
    expect_field(r, 2, "left", "\"40px\"");
    const char *const last[][2] = {{"fast", "40"}, {"chain", "7"}, {"slid", "100"}, {"faded", "60"},
                                   {"sang", "75"}, {"held", "60"}, {"year", "2000"}};
    for (size_t i = 0; i < sizeof last / sizeof *last; i++)
        expect_field(r, 10, last[i][0], last[i][1]);
    cr_expect_float_eq(strtod(field_after(r, 10, "age"), NULL), 0.05, 1e-9);
}

Test(browser, state_is_found_in_an_engine_a_private_field_and_the_document) {
    write_file("lib/engine.min.js",
               "class Stage { ticks = 0; sky = new class { drift = 0; cache = 0 }; play() {"
               "requestAnimationFrame(() => { this.ticks++; this.update(); this.play() }) } }");
    write_file("game/index.html",
               "<p id=ship></p><script src=../lib/engine.min.js></script><script>\n"
               "new class Level extends Stage {\n"
               "  #fuel = 9;\n"
               "  update() {\n"
               "    this.sky.drift += 4\n"
               "    ship.style.left = --this.#fuel + 'px'\n"
               "  }\n"
               "}().play()</script>");
    result r = play_game("game -f 50 -d 0.04");
    expect_field(r, 2, "Level.sky.drift", "8");
    expect_field(r, 2, "Level.#fuel", "7");
    expect_field(r, 2, "dom.ship.left", "7");
    expect_field(r, 2, "Level.ticks", "absent");
    expect_field(r, 2, "Level.sky.cache", "absent");
}

Test(browser, an_engines_crowd_that_is_left_out_is_said_and_its_buffer_is_not) {
    write_file("engine.min.js", "class Layer { mesh = new Float32Array(2001);\n"
                                "  crowd = Array.from(this.mesh, () => ({x: 0})) }");
    write_file("index.html", "<script src=engine.min.js></script><script>\n"
                             "const layer = new Layer();\n"
                             "let x = layer.mesh.length + layer.crowd.length;\n"
                             "requestAnimationFrame(() => x++)</script>");
    const char *said = shell_exits(0, "retick run index.html -d 0.05 2>&1").out;
    expect_contains(said, "layer.crowd has over 2000 values");
    cr_expect_null(strstr(said, "layer.mesh has"));
}

Test(browser, a_source_tree_is_told_to_build) {
    write_file("index.html", "<script type=module src=/src/main.ts></script>");
    write_file("vite.config.js", "export default { build: { outDir: 'site' } };");
    write_file("package.json", "{}");
    const char *message = shell_exits(2, "retick run .").err;
    expect_contains(message, "npm run build");
    expect_contains(message, "the folder site");
}

static void expect_only_fault(const char *script, int line) {
    write_page(script);
    result r = shell_exits(1, "retick diff index.html -d 0.1 -f 60,30 --no-autoplay --json");
    cr_expect_eq(json_array_size(json_at(r.out, "findings")), 1, "%s", r.out);
    expect_number(r.out, "findings/0/line", line);
}

Test(browser, state_that_no_walk_reaches_is_found_in_the_picture) {
    expect_only_fault("const pen = document.querySelector('canvas').getContext('2d');\n"
                      "const places = new WeakMap([[pen, 0]]);\n"
                      "(function frame() {\n"
                      "  places.set(pen, places.get(pen) + 1);\n"
                      "  pen.fillRect(places.get(pen), 0, 5, 5);\n"
                      "  requestAnimationFrame(frame);\n"
                      "})();",
                      6);
}

Test(browser, a_meters_panel_is_no_part_of_the_picture_and_no_getter_is_called) {
    write_file(
        "stats.min.js",
        "function Stats() { const c = document.createElement('canvas'), pen = c.getContext('2d');\n"
        "  const [panel, graph, bar] = ['p', 'b', 'i'].map(tag => document.createElement(tag));\n"
        "  graph.append(bar); panel.append(graph); document.body.append(c, panel); let x = 0;\n"
        "  this.update = () => { pen.fillRect(x++, 0, 1, 9); bar.innerHTML = x;\n"
        "    graph.appendChild(graph.firstChild).style.height = x + 'px'; }; }");
    write_file("index.html",
               "<body><script src=stats.min.js></script><script>\n"
               "const stats = new Stats(); let x = 0, hero = {hp: 1};\n"
               "requestAnimationFrame(function frame(now) { x = now / 9; stats.update();\n"
               "  hero = now < 50 ? hero : {get hp() { throw new Error('read'); }};\n"
               "  requestAnimationFrame(frame); })</script>");
    const char *report = shell_exits(0, "retick diff . -d 0.3 -f 60,30 --no-autoplay --json").out;
    cr_expect_eq(json_array_size(json_at(report, "findings")), 0, "%s", report);
}

Test(browser, a_webgl_target_that_is_made_during_play_is_complete) {
    write_file(
        "index.html",
        "<canvas id=c></canvas><script>let whole; requestAnimationFrame(() => {\n"
        "const gl = c.getContext('webgl'), t = gl.createTexture(); gl.bindTexture(gl.TEXTURE_2D, "
        "t);\n"
        "gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 8, 8, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);\n"
        "gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());\n"
        "gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, t, 0);\n"
        "whole = gl.checkFramebufferStatus(gl.FRAMEBUFFER) === gl.FRAMEBUFFER_COMPLETE; "
        "})</script>");
    expect_contains(shell_exits(0, "retick run . -f 60 -d 0.02 --watch whole").out, "whole=true");
}

Test(browser, a_branch_leaves_the_page_as_it_was) {
    shell_exits(0, "python3 $SOURCE/tests/browser/rewind.py");
}

Test(browser, the_scripts_hold_their_properties) {
    shell_exits(0, "node --test $SOURCE/tests/browser/rewriter_test.js");
}

Test(browser, a_walk_loses_nothing_by_passing_over_what_stands_still) {
    shell_exits(0, "node --test $SOURCE/tests/browser/walk_test.js");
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

Test(browser, a_missing_browser_is_named_with_how_to_install_it) {
    write_page("");
    result r = shell_exits(2, "RETICK_BROWSER=./absent retick run index.html");
    expect_contains(r.err, "apt install chromium");
}
