#include "tests/support/shell.h"

SCRATCH_SUITE(fix);

/* A BOM, CRLF, a byte of Latin-1, tabs, and no line end after the last line. */
#define SHIP(step)                                                                                 \
    "\xEF\xBB\xBF-- caf\xE9\r\nlocal s = system 'ship' { view = { x = 0 } }\r\n"                   \
    "function s:update(dt)\r\n\tself.view.x = self.view.x + " step " --[[ right ]] end"

Test(fix, the_patch_is_printed_for_git_and_written_only_when_asked) {
    write_file("my game/s.lua", SHIP("2"));
    expect_contains(shell_exits(1, "retick diff 'my game/s.lua' -d 1").out,
                    "\nFor a patch:   retick fix 'my game/s.lua' --duration 1\n");
    shell_exits(1, "retick fix 'my game/s.lua' -d 1 >patch");
    cr_expect_str_eq(read_file("my game/s.lua"), SHIP("2"));
    shell_exits(0, "git apply patch");
    cr_expect_str_eq(read_file("my game/s.lua"), SHIP("120 * dt"));

    write_file("my game/s.lua", SHIP("2"));
    result done = shell_exits(0, "chmod 640 */s.lua && retick fix */s.lua -d 1 --write");
    expect_contains(done.out, "mended: 1 finding, by rewriting 1 line\n");
    cr_expect_str_eq(read_file("my game/s.lua"), SHIP("120 * dt"));
    cr_expect_str_eq(shell_exits(0, "stat -c %%a */s.lua; ls -A my*").out, "640\ns.lua\n");
    expect_contains(shell_exits(0, "retick fix */s.lua -d 1").out, "nothing to mend");
}

/* A system that has a tick already gets no fixed step, so each file needs a line rewritten. */
static void write_two_files(const char *module) {
    write_file(text_of("%s.lua", module),
               "return function(view, dt)\n  view.y = view.y + 1\nend\n");
    write_file("s.lua",
               text_of("local sink = require '%s'\n"
                       "system 'ship' { view = { x = 0, y = 0 }, update = function(self, dt)\n"
                       "  self.view.x = self.view.x + 2\n"
                       "  sink(self.view, dt)\n"
                       "end, updateFixed = function() end }\n",
                       module));
}

Test(fix, if_one_file_is_read_only_or_has_changed_none_is_written) {
    write_two_files("sink");
    const char *before = read_file("s.lua");
    result done = shell_exits(1, "chmod a-w sink.lua && retick fix s.lua -d 1 --write --json");
    expect_contains(done.err, "sink.lua: it is read-only");
    expect_contains(string_at(done.out, "fix/patch"), "+  view.y = view.y + 60 * dt\n");
    cr_expect(json_is_false(json_at(done.out, "fix/written")));

    done = shell_exits(1, "chmod u+w sink.lua && retick fix s.lua -d 1 --write --no-wall "
                          "--build \"echo '-- edited' >>$PWD/sink.lua\"");
    expect_contains(done.err, "sink.lua: it changed during the check");
    expect_contains(read_file("sink.lua"), "view.y + 1\nend\n-- edited\n");
    cr_expect_str_eq(read_file("s.lua"), before);
}

Test(fix, a_file_with_bare_carriage_returns_is_told_so) {
    write_file("s.lua", "-- A ship.\rlocal s = system 'ship' { view = { x = 0 } }\r"
                        "function s:update(dt) self.view.x = self.view.x + 2 end\r");
    expect_contains(shell_exits(1, "retick fix s.lua -d 1").out,
                    "Not mended: its file has lines that end in CR alone; save it with LF or CRLF");
}

Test(fix, a_line_with_no_patch_is_told_what_stands_in_the_way) {
    write_file("s.lua", "local s = system 'ship' { view = { x = 0 } }\n"
                        "function s:update(dt)\n"
                        "  self.view.x = self.view.x + 2\n"
                        "  if self.view.x == 900 then print('home') end\n"
                        "end\n"
                        "function s:updateFixed() end\n");
    const char *out = shell_exits(1, "retick fix s.lua -d 1 --json").out;
    cr_expect_str_eq(string_at(out, "fix/findings/0/reason"),
                     "its line cannot be rewritten, as s.lua:4 needs it to be a whole number");
    cr_expect_eq(number_at(out, "fix/checks"), 0);
}

Test(fix, no_step_is_played_for_a_fault_that_none_could_mend) {
    write_file("main.lua", "local paused, x, size = false, 0, 5\n"
                           "function love.keypressed() paused = not paused end\n"
                           "function love.update(dt)\n"
                           "  if paused then return end\n"
                           "  x = x + 40 * dt\n"
                           "  if love.timer.getTime() > 2.5 then size = 50 end\n"
                           "end\n"
                           "function love.draw() love.graphics.circle('fill', x, 99, size) end\n");
    const char *out =
        shell_exits(1, "retick fix . -d 3 -f 20,10 --no-autoplay --pause KeyP --json").out;
    cr_expect_str_eq(string_at(out, "fix/findings/0/reason"),
                     "retick has no patch for this kind of fault");
    cr_expect_eq(number_at(out, "fix/checks"), 0);
}

Test(fix, a_link_stays_a_link_and_its_file_is_mended) {
    write_two_files("sink");
    shell_exits(0, "mkdir real && mv sink.lua real && ln -s real/sink.lua . && "
                   "retick fix s.lua -d 1 --write && test -L sink.lua");
    expect_contains(read_file("real/sink.lua"), "view.y + 60 * dt\n");
}

Test(fix, a_file_that_root_mends_stays_its_owners) {
    write_file("s.lua", SHIP("2"));
    if (shell("chown 1234:5678 s.lua").code != 0)
        cr_skip_test("only root may give a file away");
    shell_exits(0, "retick fix s.lua -d 1 --write");
    cr_expect_str_eq(shell_exits(0, "stat -c %%u:%%g s.lua").out, "1234:5678\n");
}

Test(fix, a_library_keeps_its_fault_and_its_advice) {
    write_two_files("vendor/sink");
    result done = shell_exits(1, "retick fix s.lua -d 1 --write");
    expect_contains(done.out, "mended: 1 of 2 findings");
    expect_contains(done.out, "\n  Fix: count time");
    expect_contains(done.out, "\n  Not mended: its file lies in a library");
    expect_contains(read_file("s.lua"), "self.view.x + 120 * dt\n");
    expect_contains(read_file("vendor/sink.lua"), "view.y + 1\n");
}

Test(fix, an_accepted_finding_is_left) {
    write_file("s.lua", SHIP("2"));
    shell_exits(0, "retick diff s.lua -d 1 --baseline known --accept");
    expect_contains(shell_exits(0, "retick fix s.lua -d 1 --baseline known").out,
                    "nothing to mend");
}

Test(fix, an_ignored_line_is_not_listed_though_a_fixed_step_takes_it_in) {
    write_file("main.lua", "local x, y = 0, 0\n"
                           "function love.update()\n"
                           "  x = x + 3\n"
                           "  y = y + 2 -- retick: ignore\n"
                           "end\n"
                           "function love.draw() love.graphics.circle('fill', x, y, 9) end\n");
    const char *out = shell_exits(1, "retick fix . -d 0.6 -f 60,30 --no-autoplay").out;
    expect_contains(out, "can be mended: 1 finding, by a fixed step\n");
    expect_contains(out, "main.lua:3:");
    cr_expect_null(strstr(out, "main.lua:4:"));
}

Test(fix, sarif_has_the_patch_as_fixes) {
    write_two_files("sink");
    shell_exits(1, "retick fix s.lua -d 1 --sarif out.sarif");
    shell_exits(0, "/usr/bin/python3 -W ignore -m jsonschema -i out.sarif "
                   "\"$SOURCE/build/sarif-schema.json\"");
    const char *sarif = read_file("out.sarif");
#define CHANGE "runs/0/results/1/fixes/0/artifactChanges/0/"
    expect_contains(string_at(sarif, CHANGE "artifactLocation/uri"), "s.lua");
    cr_expect_eq(number_at(sarif, CHANGE "replacements/0/deletedRegion/startLine"), 3);
    cr_expect_eq(number_at(sarif, CHANGE "replacements/0/deletedRegion/endLine"), 4);
    cr_expect_str_eq(string_at(sarif, CHANGE "replacements/0/insertedContent/text"),
                     "  self.view.x = self.view.x + 120 * dt\n");
}

/* Its step is right at 60 FPS, and still wrong at 30 once it is scaled. */
Test(fix, a_rewrite_that_leaves_the_fault_is_not_offered) {
    write_file("s.lua", "local s = system 'ship' { view = { x = 0 } }\n"
                        "function s:update(dt)\n"
                        "  self.view.x = self.view.x + Time.frame\n"
                        "end\n"
                        "function s:updateFixed() end\n");
    result done = shell_exits(1, "retick fix s.lua -d 1 --write --json");
    cr_expect_str_eq(string_at(done.out, "fix/verdict"), "no patch");
    cr_expect_gt(number_at(done.out, "fix/checks"), 0);
    expect_contains(read_file("s.lua"), "self.view.x + Time.frame\n");
}

Test(fix, a_game_that_draws_as_it_goes_is_stepped_and_filmed) {
    write_file("main.py",
               "import pygame\n"
               "screen, clock = pygame.display.set_mode((200, 40)), pygame.time.Clock()\n"
               "box = pygame.Rect(0, 9, 9, 9)\n"
               "def move():\n"
               "    if box.x < 200:\n"
               "        box.x += 3  # </pre>\n"
               "        pygame.draw.rect(screen, 'red', box)\n"
               "while not pygame.event.get(pygame.QUIT):\n"
               "    screen.fill('black')\n"
               "    move()\n"
               "    pygame.display.flip()\n"
               "    clock.tick(40)\n");
    result done =
        shell_exits(0, "retick fix main.py -d 0.6 -f 40,20 --no-autoplay --write --html a.html");
    expect_contains(done.out, "by a fixed step that takes in the drawing");
    expect_contains(read_file("main.py"), "STEP = 1000 / 40\n");
    const char *page =
        shell_exits(0, "sed -n 's/.*id=\"data\">\\(.*\\)<.script>/\\1/p' a.html").out;
    expect_contains(string_at(page, "0/patch"), "+    while lag < STEP / 2:\n");
    /* In half a second at 20 FPS it went 10 steps, and now goes 20. */
    const struct {
        const char *film;
        double distance;
    } films[] = {{"before", 30}, {"after", 60}};
    for (size_t i = 0; i < 2; i++) {
        const char *reel = text_of("0/%s/scenes/0/reels/1", films[i].film);
        cr_expect_eq(number_at(page, text_of("%s/10/0", reel)) -
                         number_at(page, text_of("%s/0/0", reel)),
                     films[i].distance);
    }
}

/* With a step around the update alone, a frame that has no step would draw nothing. */
Test(fix, a_game_whose_drawing_empties_a_queue_gets_a_loop_of_its_own) {
    write_file("main.lua",
               "local x, queue = 0, {}\n"
               "function love.update()\n"
               "  x = x + 3\n"
               "  queue[#queue + 1] = x\n"
               "end\n"
               "function love.draw()\n"
               "  while queue[1] do love.graphics.circle('fill', table.remove(queue), 9, 9) end\n"
               "end\n");
    result done = shell_exits(1, "retick fix . -d 0.6 -f 60,30,144 --no-autoplay");
    expect_contains(done.out,
                    "can be mended: 1 finding, by a fixed step that takes in the drawing");
    expect_contains(done.out, "\n+function love.run()\n");
}

Test(fix, a_compiled_game_is_built_in_the_copy_and_after_writing) {
    static const char fix[] = "retick fix ball -d 0.6 -f 60,30 --no-autoplay";
    shell_exits(0, "cp \"$SOURCE\"/scenarios/games/native/wrong.c ball.c && "
                   "echo 'touch '$PWD'/built; cc -g ball.c -o ball $(sdl2-config --cflags --libs)' "
                   ">make.sh && sh make.sh && rm built && cp ball old");
    expect_contains(shell_exits(1, "%s", fix).out, "give the command with --build");
    expect_contains(shell_exits(1, "%s --build 'sh make.sh'", fix).out,
                    "\n+    moved->y += 120 * dt;\n");
    shell_exits(0, "cmp ball old && test ! -e built");
    shell_exits(0, "%s --build 'sh make.sh' --write && ! cmp ball old", fix);
}

Test(fix, a_bundled_page_is_mended_in_its_source) {
    write_file("src/game.js", "const pen = view.getContext('2d'), kite = {x: 0};\n"
                              "function fly() {\n"
                              "  pen.clearRect(0, 0, 300, 150);\n"
                              "  pen.fillRect(kite.x += 3, 9, 9, 9);\n"
                              "}\n"
                              "requestAnimationFrame(function frame() {\n"
                              "  fly();\n"
                              "  requestAnimationFrame(frame);\n"
                              "});\n");
    write_file("dist/index.html", "<canvas id=view></canvas><script src=all.js></script>");
    write_file("make.sh", "{ cat src/game.js; echo '//# sourceMappingURL=all.map'; } >dist/all.js\n"
                          "lines=$(sed 's/.*/;AACA/' src/game.js | tr -d '\\n')\n"
                          "echo '{\"version\": 3, \"sources\": [\"../src/game.js\"], \"names\": [],"
                          " \"mappings\": \"AAAA'$lines'\"}' >dist/all.map\n");
    result done = shell_exits(1, "sh make.sh && retick fix dist -d 0.6 -f 60,30 --no-autoplay "
                                 "--build 'sh make.sh'");
    expect_contains(done.out, "can be mended: 1 finding");
    expect_contains(done.out, "\n+++ b/src/game.js\n");
    expect_contains(done.out, "\n+  requestStep(frame);\n");
}

Test(fix, a_game_that_wipes_its_buffer_after_showing_it_is_stepped) {
    write_file("game.py",
               "import pygame\n"
               "screen, clock = pygame.display.set_mode((200, 40)), pygame.time.Clock()\n"
               "buffer, box = pygame.Surface((200, 40)), pygame.Rect(0, 9, 9, 9)\n"
               "def play():\n"
               "    if box.x < 200:\n"
               "        box.x += 2\n"
               "        pygame.draw.rect(buffer, 'red', box)\n"
               "    screen.blit(buffer, (0, 0))\n"
               "    buffer.fill('black')\n"
               "while not pygame.event.get(pygame.QUIT):\n"
               "    play()\n"
               "    pygame.display.flip()\n"
               "    clock.tick(60)\n");
    result r = shell_exits(1, "retick fix game.py -d 0.5 -f 60,30 --no-autoplay");
    expect_contains(r.out, "by a fixed step that takes in the drawing");
}

Test(fix, a_suffix_in_capitals_is_mended_too) {
    result r =
        shell_exits(1, "cp $SOURCE/scenarios/ease_per_frame.lua EASE.LUA && retick fix EASE.LUA");
    expect_contains(r.out, "+++ b/EASE.LUA");
}
