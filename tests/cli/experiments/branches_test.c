/* A branch changes nothing outside itself, and one that is lost gives no pass. */
#include "tests/support/marked.h"

#include <stdlib.h>
#include <string.h>

SCRATCH_SUITE(experiments_branches);

Test(experiments_branches, branches_leave_no_mark_and_a_hang_in_one_ends_nothing) {
    write_file("best.txt", "7");
    write_file("tune.txt", "0123456789");
    write_file("game.py", "import os, pygame\n"
                          "clock, x, tune = pygame.time.Clock(), 0, open('tune.txt', 'rb', 0)\n"
                          "while True:\n"
                          "    dt = clock.tick() / 1000\n"
                          "    while dt == 0.004 and x < 1: pass\n"
                          "    x += 50 * dt\n"
                          "    open('best.txt', 'w').write(str(x))\n"
                          "    assert open('best.txt').read() == str(x)\n"
                          "    assert tune.tell() == 0 or dt < 0.016\n"
                          "    if dt < 0.002: tune.read(1); os.mkdir(f'at{x}')\n"
                          "    elif tune.tell(): raise SystemExit\n");
    result r = shell_exits(0, "mkdir tmp; TMPDIR=$PWD/tmp retick diff game.py -d 0.3 -f 60,30 "
                              "--timeout 1 --no-autoplay --json");
    cr_expect_eq(number_at(r.out, "runs/0/frames"), 18);
    cr_expect_str_eq(shell_exits(0, "rmdir tmp; ls; cat best.txt").out,
                     "best.txt\ngame.py\ntune.txt\n7");
}

Test(experiments_branches, a_large_map_hides_nothing) {
    const char *source =
        "map = {} for y = 1, 240 do map[y] = {} for x = 1, 240 do map[y][x] = 0 end end\n"
        "level = { rooms = { { hero = { at = { x = 0 } } } } }\n"
        "function love.update()\n"
        "  local at = level.rooms[1].hero.at\n"
        "  at.x = at.x + 1 -- error: per-frame-step\n"
        "end\n";
    expect_marked_findings("game/main.lua", source, "-d 0.1 -f 60,30 --no-autoplay");
}

/* The steps grow as play goes on, so a finding's figures show which lane's measurement was kept.
 * `starts` gets how often the game was started. */
static const char *diff_growing_steps(const char *flags, size_t *starts) {
    const char *source = "do local f = io.open(os.getenv 'STARTS', 'a') f:write 'x' f:close() end\n"
                         "local t, x = 0, 0\n"
                         "function love.update(dt)\n"
                         "  t = t + dt\n"
                         "  x = x + 1 + math.floor(t) -- error: per-frame-step\n"
                         "end\n"
                         "function love.draw() love.graphics.circle('fill', x / 9, 9, 9) end\n";
    write_file("log/starts", "");
    setenv("STARTS", shell_exits(0, "printf %%s $PWD/log/starts").out, 1);
    const char *report = expect_marked_findings(
        "game/main.lua", source, text_of("%s -f 60,30 --no-autoplay --allow-write log", flags));
    *starts = strlen(read_file("log/starts"));
    return report;
}

Test(experiments_branches, jobs_change_nothing) {
    size_t brief, alone, shared;
    diff_growing_steps("-d 0.2 -j 1", &brief);
    cr_expect_str_eq(diff_growing_steps("-d 11 -j 1", &alone),
                     diff_growing_steps("-d 11 -j 3", &shared));
    cr_expect_gt(alone, brief, "the play is too short for more than one lane");
    cr_expect_eq(alone, shared);
}

Test(experiments_branches, copies_that_are_lost_give_no_pass) {
    write_file("game.py", "import os, pygame\n"
                          "first = os.readlink('/proc/self')\n"
                          "pygame.display.set_mode((99, 99))\n"
                          "x = 0\n"
                          "while os.readlink('/proc/self') == first or os._exit(3):\n"
                          "    x += 1\n"
                          "    pygame.display.flip()\n");
    expect_contains(shell_exits(2, "retick diff game.py -d 0.2 --no-autoplay").err,
                    "copies of the game crashed outside its own code");
}

Test(experiments_branches, a_copy_that_quits_has_not_hung) {
    expect_marked_findings("game/main.lua",
                           "local x = 0\n"
                           "function love.update(dt)\n"
                           "  x = x + 100 * dt\n"
                           "  if dt > 0.5 then love.event.quit() end\n"
                           "end\n",
                           "-d 0.1 --no-autoplay");
}

/* Each copy learns that it is one, and then fails in the game's own code, whatever its frames. */
Test(experiments_branches, copies_that_all_crash_or_hang_give_no_pass) {
    const char *const failures[] = {"raise ValueError", "while True: pass"};
    for (size_t i = 0; i < sizeof failures / sizeof *failures; i++) {
        write_file("game.py", text_of("import os, pygame\n"
                                      "pygame.display.set_mode((99, 99))\n"
                                      "x, first = 0, os.getpid()\n"
                                      "while True:\n"
                                      "    if os.getpid() != first:\n"
                                      "        %s\n"
                                      "    x += 1\n"
                                      "    pygame.display.flip()\n",
                                      failures[i]));
        expect_contains(
            shell_exits(2, "retick diff game.py -d 0.1 -f 60,30 --timeout 0.5 --no-autoplay").err,
            "there is no verdict");
    }
}

/* An hour of play would outlast the test, so only the signal can end it. */
Test(experiments_branches, a_finding_is_told_at_once_and_a_signal_prints_those_so_far) {
    write_file("main.lua", "local x = 0\nfunction love.update()\n  x = x + 2\nend\n");
    result r = shell_exits(1, ": > log; retick diff main.lua -d 3600 --no-autoplay 2> log & "
                              "until grep -q 'found at' log || ! kill -0 $!; do sleep 0.1; done; "
                              "kill -TERM $!; wait $!");
    expect_contains(r.out, "main.lua:3");
    expect_contains(shell_exits(0, "cat log").out, "found at main.lua line 3: ");
}
