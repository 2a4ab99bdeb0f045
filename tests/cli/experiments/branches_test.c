/* A branch changes nothing outside itself, and one that is lost gives no pass. */
#include "tests/support/marked.h"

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

/* The play is long enough to be shared out among workers. The steps change as it goes on, so the
 * figures of a finding show which worker's measurement was kept. */
Test(experiments_branches, jobs_change_nothing) {
    const char *source = "local t, x, y = 0, 0, 0\n"
                         "function love.update(dt)\n"
                         "  t = t + dt\n"
                         "  x = x + 1 + math.floor(t) -- error: per-frame-step\n"
                         "  if t > 4 then\n"
                         "    y = y + math.floor(t) -- error: per-frame-step\n"
                         "  end\n"
                         "end\n"
                         "function love.draw() love.graphics.circle('fill', x / 9, y / 9, 9) end\n";
    cr_expect_str_eq(
        expect_marked_findings("game/main.lua", source, "-d 11 -f 60,30 -j 1 --no-autoplay"),
        expect_marked_findings("game/main.lua", source, "-d 11 -f 60,30 -j 3 --no-autoplay"));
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
