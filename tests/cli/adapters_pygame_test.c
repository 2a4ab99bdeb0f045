/* Real pygame games, beyond conformance_test.c. At 50 FPS, frame N ends at 20N ms. */
#include "tests/support/played.h"

#include <stdlib.h>

SCRATCH_SUITE(pygame);

static void write_game(const char *set_up, const char *each_frame) {
    write_file("game.py", text_of("import pygame\n"
                                  "pygame.display.init()\n"
                                  "screen = pygame.display.set_mode((64, 64))\n"
                                  "%s\n"
                                  "clock = pygame.time.Clock()\n"
                                  "while True:\n"
                                  "    dt = clock.tick()\n"
                                  "%s\n",
                                  set_up, each_frame));
}

Test(pygame, the_wrong_example_is_caught_at_the_line_that_writes_x) {
    result r = shell_exits(1, "retick diff $SOURCE/scenarios/games/pygame/wrong.py -d 1 -f 60,30");
    expect_contains(r.out, "half speed");
    expect_contains(r.out, "wrong.py:10");
}

Test(pygame, the_line_that_writes_a_local_objects_field_is_found) {
    write_file("game.py", "import pygame\n"
                          "def main():\n"
                          "    at, clock = pygame.Vector2(), pygame.time.Clock()\n"
                          "    while True:\n"
                          "        at.x += 3\n"
                          "        clock.tick()\n"
                          "main()\n");
    expect_contains(shell_exits(1, "retick diff game.py -d 0.5 -f 60,30").out, "game.py:5");
}

Test(pygame, the_right_example_passes_under_the_default_pacings) {
    shell_exits(0, "retick diff $SOURCE/scenarios/games/pygame/right.py -d 2");
}

Test(pygame, a_millisecond_clock_does_not_drift) {
    write_game("lengths = ''", "    lengths += f'{dt} '");
    expect_field(play_game("game.py -f 60 -d 0.1"), 6, "lengths", "\"16 17 17 16 17 17 \"");
}

Test(pygame, fields_are_named_as_the_source_names_them) {
    write_file("rules.py", "lives = 3\n");
    write_file("game.py", "import enum, pygame, rules\n"
                          "from pygame.locals import *\n"
                          "from math import *\n"
                          "Mode = enum.Enum('Mode', 'MENU PLAY')\n"
                          "class Enemy(pygame.sprite.Sprite):\n"
                          "    alive_now = 2\n"
                          "    def __init__(self, x):\n"
                          "        super().__init__()\n"
                          "        self.rect = pygame.Rect(x, 0, 8, 8)\n"
                          "    @property\n"
                          "    def trap(self): raise SystemExit(9)\n"
                          "class Dot:\n"
                          "    __slots__ = ('at', 'unset')\n"
                          "def main():\n"
                          "    enemies = pygame.sprite.Group(Enemy(5), Enemy(7))\n"
                          "    dots, mode, cells = [Dot()], Mode.PLAY, {(1, 2): 'wall'}\n"
                          "    for dot in dots: dot.at = pygame.Vector2(3, 4)\n"
                          "    clock, boss = pygame.time.Clock(), Enemy(9)\n"
                          "    while True: clock.tick()\n"
                          "main()\n");
    result r = play_game("game.py -f 50 -d 0.02");
    expect_field(r, 1, "rules.lives", "3");
    expect_field(r, 1, "Enemy.alive_now", "2");
    expect_field(r, 1, "Enemy#2.rect.x", "7");
    expect_field(r, 1, "main.boss.rect.x", "9");
    expect_field(r, 1, "main.enemies.length", "2");
    expect_field(r, 1, "main.dots[0].at.y", "4");
    expect_field(r, 1, "main.mode", "\"PLAY\"");
    expect_field(r, 1, "main.cells[(1,2)]", "\"wall\"");
    expect_field(r, 1, "K_SPACE", "absent");
    expect_field(r, 1, "pi", "absent");
    expect_lacks(r.out, "main.clock");
}

Test(pygame, state_is_found_in_closures_and_generators) {
    write_game("def mover(x):\n"
               "    def move():\n"
               "        nonlocal x\n"
               "        x += 2\n"
               "    return move\n"
               "def patrol(y):\n"
               "    while True: y += 3; yield\n"
               "move, guard = mover(0), patrol(0)",
               "    move(); next(guard)");
    result r = play_game("game.py -f 50 -d 0.06");
    expect_field(r, 3, "move.x", "6");
    expect_field(r, 3, "guard.y", "9");
}

Test(pygame, no_kind_of_change_is_missed) {
    write_game("class Box: pass\n"
               "box, items, table, at = Box(), [1], {'a': 1}, pygame.Vector2()\n"
               "box.flag = 1\n"
               "steps = iter(['box.flag = True', 'items.append(5)',\n"
               "              'table[\"b\"] = table.pop(\"a\")', 'at.x = 2',\n"
               "              'box.__dict__ = {\"flag\": 7}', 'items[0] = [8]', 'del items'])",
               "    exec(next(steps))");
    result r = play_game("game.py -f 50 -d 0.14");
    expect_field(r, 1, "box.flag", "true");
    expect_field(r, 2, "items[1]", "5");
    expect_field(r, 3, "table.a", "absent");
    expect_field(r, 3, "table.b", "1");
    expect_field(r, 4, "at.x", "2");
    expect_field(r, 5, "box.flag", "7");
    expect_field(r, 6, "items[0]", "absent");
    expect_field(r, 6, "items[0][0]", "8");
    expect_field(r, 7, "items[1]", "absent");
}

Test(pygame, an_object_made_anew_is_followed) {
    write_game("class Label:\n"
               "    def __init__(self, n): self.at, self.lines = (n, 0), [n] * (n // 6)\n"
               "n, label = 0, Label(0)",
               "    n += 2\n"
               "    if n == 10: other = label\n"
               "    label = Label(n)");
    result r = play_game("game.py -f 50 -d 0.12");
    expect_field(r, 2, "label.at[0]", "4");
    expect_field(r, 2, "label.lines[0]", "absent");
    expect_field(r, 3, "label.lines[0]", "6");
    expect_field(r, 4, "label.lines[0]", "8");
    expect_field(r, 6, "label.lines[1]", "12");
    expect_field(r, 6, "other.at[0]", "8");
}

Test(pygame, the_pressed_keys_are_a_snapshot) {
    write_game("before = pygame.key.get_pressed()",
               "    pygame.event.pump()\n"
               "    held, stale = pygame.key.get_pressed()[pygame.K_a], before[pygame.K_a]");
    result r = play_game("game.py -f 50 -d 0.04 -i '0.02 press KeyA'");
    expect_field(r, 2, "held", "true");
    expect_field(r, 2, "stale", "false");
}

Test(pygame, a_long_frame_finds_every_beat_of_a_timer) {
    write_game("pygame.time.set_timer(pygame.USEREVENT, 30)\nbeats = 0",
               "    beats += len(pygame.event.get(pygame.USEREVENT))");
    result r = play_game("game.py -f 10 -d 0.3");
    expect_field(r, 1, "beats", "3");
    expect_field(r, 3, "beats", "10");
}

Test(pygame, a_loop_with_no_clock_still_has_frames) {
    const char *waits[] = {"pygame.event.pump(); pygame.display.flip(); pygame.display.flip()",
                           "time.sleep(0.01)", "asyncio.run(asyncio.sleep(0.01))",
                           "t = time.time()\n    while time.time() == t: pass"};
    for (size_t i = 0; i < sizeof waits / sizeof *waits; i++) {
        write_file("game.py", text_of("import asyncio, pygame, time\n"
                                      "pygame.display.set_mode((8, 8))\n"
                                      "while True:\n"
                                      "    text = str(pygame.time.get_ticks())\n"
                                      "    %s\n",
                                      waits[i]));
        expect_field(play_game("game.py -f 50 -d 0.1"), 4, "text", "\"80\"");
    }
}

Test(pygame, waiting_for_an_event_spans_frames) {
    write_file("game.py", "import pygame\n"
                          "pygame.display.set_mode((8, 8))\n"
                          "started = False\n"
                          "while pygame.event.wait().type != pygame.KEYDOWN: pass\n"
                          "started = True\n"
                          "pygame.time.wait(10000)\n");
    result r = play_game("game.py -f 50 -d 0.2 -i '0.1 press Enter'");
    expect_field(r, 5, "started", "false");
    expect_field(r, 6, "started", "true");
}

Test(pygame, skipped_drawing_changes_nothing_that_the_game_can_see) {
    write_game("", "    area = screen.blit(pygame.Surface((20, 20)), (50, 10))");
    expect_field(play_game("game.py -f 50 -d 0.02"), 1, "area.width", "14");
    write_game("", "    screen.fill('red')\n    red = screen.get_at((9, 9)).r");
    expect_field(play_game("game.py -f 50 -d 0.02"), 1, "red", "255");
}

Test(pygame, an_unstable_object_is_named_and_can_be_ignored) {
    write_game("import os\nx, token = 0, [os.urandom(8).hex()]", "    x += dt * 3");
    write_file("game.lua", "scenario { game = 'game.py', ignore = { 'token*' }, duration = 0.2 }");
    shell_exits(0, "retick diff game.lua -f 50,25");
    expect_contains(shell_exits(0, "retick diff game.py -d 0.2 -f 50,25").out, "token[0]");
    expect_contains(shell_exits(2, "retick record game.py -d 0.2 -f 50").err, "token[0]");
}

Test(pygame, a_sprites_rect_is_found_where_pygame_ce_keeps_it) {
    write_game("pygame.sprite.Sprite.rect = property(\n"
               "    lambda self: self._Sprite__rect, lambda self, it: setattr(self, "
               "'_Sprite__rect', it))\n"
               "ship = pygame.sprite.Sprite()\n"
               "ship.rect = pygame.Rect(0, 0, 4, 4)",
               "    ship.rect.x += 2");
    expect_field(play_game("game.py -f 50 -d 0.06"), 3, "ship.rect.x", "6");
}

Test(pygame, a_button_is_just_pressed_for_one_frame) {
    write_game(
        "",
        "    down, up = pygame.mouse.get_just_pressed()[2], pygame.mouse.get_just_released()[2]");
    result r =
        play_game("game.py -f 50 -d 0.06 -i '0 mousedown right 1 1' -i '0.04 mouseup right 1 1'");
    expect_field(r, 1, "down", "true");
    expect_field(r, 2, "down", "false");
    expect_field(r, 2, "up", "false");
    expect_field(r, 3, "up", "true");
}

/* By 590 ms: the key at 0, 100, 150 and so on to 550; its text at 0, 500, 533 and 567. */
Test(pygame, a_held_key_repeats_as_the_game_asks_and_its_text_as_the_desktop_does) {
    write_game("pygame.key.set_repeat(100, 50)\nkeys = texts = 0",
               "    keys += len(pygame.event.get(pygame.KEYDOWN))\n"
               "    texts += len(pygame.event.get(pygame.TEXTINPUT))");
    result r = play_game("game.py -f 100 -d 0.8 -i '0 keydown KeyA' -i '0.59 keyup KeyA'");
    expect_field(r, 80, "keys", "11");
    expect_field(r, 80, "texts", "4");
}

Test(pygame, a_sound_lasts_its_length_and_a_queued_one_follows_with_no_gap) {
    write_game("pygame.mixer.init(8000, 8, 1)\n"
               "beep = pygame.mixer.Sound(buffer=bytes(8 * 45))\n"
               "beep.play().queue(beep)",
               "    busy = pygame.mixer.get_busy()");
    result r = play_game("game.py -f 50 -d 0.1");
    expect_field(r, 4, "busy", "true");
    expect_field(r, 5, "busy", "false");
}

Test(pygame, record_refuses_a_title_screen) {
    write_game(
        "x = 0; playing = False",
        "    now = pygame.time.get_ticks() + 5000\n"
        "    playing |= any(e.key == pygame.K_RETURN for e in pygame.event.get(pygame.KEYDOWN))\n"
        "    if playing: x += dt / 5");
    expect_contains(shell_exits(2, "retick record game.py -d 1 -f 60").err, "as on a title screen");
    shell_exits(1, "test -e golden/game.golden");
    shell_exits(0, "retick record game.py -d 1 -f 60 -i '0.1 press Enter'");
}

/* The game ends if the count in its shared memory is not its own. */
Test(pygame, no_branch_writes_to_the_references_shared_memory) {
    static const char *const ways[] = {
        "ram = mmap.mmap(-1, 1)",
        "f = os.memfd_create('ram') if hasattr(os, 'memfd_create') else -1; "
        "f < 0 or os.ftruncate(f, 1); ram = mmap.mmap(f, 1)"};
    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
        write_game(text_of("import mmap, os; x = 0; %s", ways[i]),
                   "    assert ram[0] == x % 256\n    x += dt; ram[0] = x % 256; y = 3 * x");
        shell_exits(0, "retick diff game.py -d 0.3 -f 60,30 --no-autoplay");
    }
}

static void expect_error_at(const char *site) {
    result r = shell_exits(1, "retick diff game.py -d 0.5 -f 60,30 --no-autoplay");
    expect_contains(r.out, site);
}

Test(pygame, a_branch_keeps_the_loop_of_asyncio) {
    write_file("game.py", "import asyncio, pygame\n"
                          "async def main(x=0):\n"
                          "    while True:\n"
                          "        x += 2\n"
                          "        await asyncio.sleep(1 / 60)\n"
                          "asyncio.run(main())\n");
    expect_error_at("game.py:4");
}

Test(pygame, a_deadline_of_asyncio_does_not_overtake_a_thread) {
    write_file("game.py", "import asyncio, pygame, time\n"
                          "async def main():\n"
                          "    await asyncio.wait_for(asyncio.to_thread(time.sleep, 0.2), 2)\n"
                          "    while True:\n"
                          "        await asyncio.sleep(1 / 60)\n"
                          "asyncio.run(main())\n");
    expect_contains(shell_exits(0, "retick run game.py -d 3").out, "180 frames");
}

Test(pygame, a_surface_that_scrolls_on_each_frame_is_caught) {
    write_game("sky = pygame.Surface((64, 64))", "    sky.scroll(2, 0)\n"
                                                 "    screen.blit(sky, (0, 0))");
    expect_contains(shell_exits(1, "retick diff game.py -d 2 -f 60,30 --no-autoplay").out,
                    "game.py:8");
}

/* Only the text is drawn in a way that the adapter sees. */
Test(pygame, what_only_opengl_draws_is_judged_by_its_fields) {
    write_game("pygame.display.set_mode((8, 8), pygame.OPENGL); x = 0; "
               "hud = pygame.Surface((8, 8))",
               "    x += 2\n"
               "    hud.fill('red', (0, 0, 4, 4))");
    expect_error_at("game.py:8");
}

Test(pygame, gfxdraw_and_freetype_are_in_the_picture) {
    write_game("from pygame import freetype, gfxdraw; freetype.init(); t = 0\n"
               "font = freetype.Font(None, 9)",
               "    t += dt * dt\n"
               "    gfxdraw.filled_circle(screen, 11, 9, 4, (9, 9, 9))\n"
               "    font.render_to(screen, (22, 9), 'a')");
    shell_exits(0, "retick record game.py -d 0.1 -f 50; cp game.py first");
    shell_exits(1, "sed s/11/12/ first > game.py; retick verify game.py");
    shell_exits(1, "sed s/22/23/ first > game.py; retick verify game.py");
}

/* The pool is closed, not terminated: SDL swallows the SIGTERM, and pygame alone hangs on that. */
Test(pygame, waits_for_other_processes_and_threads_take_real_time_and_no_frame) {
    write_game("import multiprocessing, queue, subprocess, time\n"
               "def nap(seconds): time.sleep(seconds)\n"
               "pool = multiprocessing.get_context('fork').Pool(2)\n"
               "naps = len(pool.map(nap, [0.06, 0.06]))\n"
               "pool.close(); pool.join()\n"
               "subprocess.Popen(['sleep', '0.1']).wait(20)\n"
               "try: queue.Queue().get(timeout=0.01)\n"
               "except queue.Empty: began = pygame.time.get_ticks()",
               "");
    result r = play_game("game.py -f 50 -d 0.02");
    expect_field(r, 1, "naps", "2");
    expect_field(r, 1, "began", "0");
}

Test(pygame, the_gamepad_is_a_controller_too) {
    write_game("from pygame._sdl2 import controller; controller.init()\n"
               "pad = controller.Controller(0); presses = 0",
               "    presses += len(pygame.event.get(pygame.CONTROLLERBUTTONDOWN))\n"
               "    stick = pad.get_axis(pygame.CONTROLLER_AXIS_RIGHTY)");
    result r = play_game("game.py -f 50 -d 0.04 -i '0 paddown dpup' -i '0 padaxis righty -0.5'");
    expect_field(r, 2, "presses", "1");
    expect_field(r, 2, "stick", "-16384");
}

/* Debian has no pygame-ce, so its Window is stood in for, as it is with no display. */
Test(pygame, a_window_of_pygame_ce_has_the_focus_and_its_flip_ends_a_frame) {
    write_file("ce/sitecustomize.py", "import pygame, types\n"
                                      "class Window:\n"
                                      "    focused = False\n"
                                      "    def flip(self): pass\n"
                                      "pygame.window = types.SimpleNamespace(Window=Window)\n");
    write_file("game.py", "import pygame\n"
                          "pygame.display.init(); window = pygame.Window(); flips = 0\n"
                          "while window.focused:\n"
                          "    pygame.event.get(); flips += 1; window.flip()\n");
    write_file("game.lua", "scenario { game = 'game.py', interpreter = './python' }");
    write_file("python", "#!/bin/sh\nPYTHONPATH=$PWD/ce exec /usr/bin/python3 \"$@\"\n");
    shell_exits(0, "chmod +x python");
    result r = play_game("game.lua -f 50 -d 0.06");
    cr_expect_eq(atoi(field_after(r, 3, "flips")) - atoi(field_after(r, 1, "flips")), 2);
}

Test(pygame, the_adapter_shadows_no_module_of_the_games) {
    const char *names[] = {"engines", "runtimes", "clock", "engine", "launch", "picture"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        write_file(text_of("%s.py", names[i]), "own = 1\n");
    write_game("import engines, runtimes, clock, engine, launch, picture\n"
               "n = sum(m.own for m in (engines, runtimes, clock, engine, launch, picture))",
               "");
    expect_field(play_game("game.py -f 50 -d 0.02"), 1, "n", "6");
}

/* The original has read the first byte of an é, and its copy takes the second. */
Test(pygame, a_branch_may_take_the_rest_of_a_character) {
    write_game("", "");
    write_file("orders.sh", "printf 'seed 1\\nstart\\nbranch 0\\ntext \\303'\n"
                            "until grep -q . /proc/$1/task/$1/children; do sleep 0.05; done\n"
                            "printf '\\251\\nleave\\n'\n"
                            "until grep -q ^back out; do sleep 0.05; done\n"
                            "printf '\\nresume\\nframe 20000000\\n'\n");
    shell_exits(0, "mkfifo in; SDL_VIDEODRIVER=dummy RETICK_IN=in RETICK_OUT=out /usr/bin/python3 "
                   "-B $SOURCE/adapters/runtimes/python/launch.py pygame $PWD/game.py & "
                   "timeout 60 sh orders.sh $! > in; wait $!");
    expect_contains(read_file("out"), "set dt\t20");
}

Test(pygame, full_screen_is_told_by_the_screens_flags) {
    write_game("", "    full = bool(screen.get_flags() & pygame.FULLSCREEN)\n"
                   "    pygame.display.toggle_fullscreen()");
    result r = play_game("game.py -f 50 -d 0.06");
    expect_field(r, 2, "full", "true");
    expect_field(r, 3, "full", "false");
}

/* Of the module's 14 lines of code, the two of the first case never run. The game has 8 more. */
Test(pygame, every_kind_of_statement_is_covered_and_keeps_its_meaning) {
    write_file("rules.py", "'''The rules.'''\n"
                           "from __future__ import annotations\n"
                           "def speed(kind):\n"
                           "    '''In pixels a second.'''\n"
                           "    try:\n"
                           "        raise KeyError(kind)\n"
                           "    except KeyError:\n"
                           "        match kind:\n"
                           "            case 'still':\n"
                           "                return 0\n"
                           "            case _:\n"
                           "                pass\n"
                           "    assert __doc__ and speed.__doc__\n"
                           "    return (90 +\n"
                           "            len(kind))\n");
    write_game("import rules; x = 0", "    x += rules.speed('fast') * dt / 1000");
    result r = shell_exits(0, "retick diff game.py -d 0.2 -f 60,30 --no-autoplay");
    expect_contains(r.out, "90% of the game's 22 lines ran");
}

Test(pygame, a_new_threads_short_job_ends_before_the_game_goes_on) {
    write_game("import _thread, threading\n"
               "done = []\n"
               "_thread.start_new_thread(done.append, (1,))\n"
               "first = len(done)\n"
               "threading.Thread(target=done.append, args=(2,)).start()\n"
               "second = len(done)",
               "");
    result r = play_game("game.py -f 50 -d 0.02");
    expect_field(r, 1, "first", "1");
    expect_field(r, 1, "second", "2");
}

/* By 0.5 s, a sleep of 30 ms has ended 16 times, and the second timer is due at 0.25 + 0.11 s. */
Test(pygame, a_thread_sleeps_by_the_games_clock) {
    write_game("import threading, time\n"
               "beats = 0; rang = []\n"
               "def beat():\n"
               "    global beats\n"
               "    while True: time.sleep(0.03); beats += 1\n"
               "def ring(): rang.append(pygame.time.get_ticks())\n"
               "threading.Thread(target=beat).start()\n"
               "threading.Timer(0.25, threading.Timer(0.11, ring).start).start()\n"
               "stopped = threading.Timer(0.1, ring); stopped.start(); stopped.cancel()",
               "");
    result r = play_game("game.py -f 10 -d 0.5");
    expect_field(r, 5, "beats", "16");
    expect_field(r, 5, "rang[0]", "400");
}

Test(pygame, a_game_that_waits_for_a_sleeping_thread_gets_its_answer) {
    write_game("import queue, threading, time\n"
               "answers = queue.Queue()\n"
               "def work(): time.sleep(0.1); answers.put(7)\n"
               "threading.Thread(target=work).start()\n"
               "first = answers.get()\n"
               "threading.Thread(target=work).start()\n"
               "while answers.empty(): pass\n"
               "began = pygame.time.get_ticks()",
               "");
    result r = play_game("game.py -f 50 -d 0.02");
    expect_field(r, 1, "first", "7");
    expect_field(r, 1, "began", "0");
}

static bool is_copied_beside(const char *thread) {
    write_game(text_of("import threading, time\n%s.start()", thread), "");
    write_file("in", "seed 1\noption study on\nstart\n");
    shell_exits(0, "SDL_VIDEODRIVER=dummy RETICK_IN=in RETICK_OUT=out /usr/bin/python3 -B "
                   "$SOURCE/adapters/runtimes/python/launch.py pygame $PWD/game.py");
    return strstr(read_file("out"), " branch\n");
}

Test(pygame, a_game_is_copied_while_its_threads_are_in_a_long_sleep) {
    cr_expect(is_copied_beside("threading.Timer(30, print)"));
    cr_expect(!is_copied_beside("threading.Thread(target=threading.Event().wait)"));
    expect_contains(read_file("out"), "can look");
    write_game("import threading; x = 0; threading.Timer(30, print).start()",
               "    x += 2; screen.fill('red', (x, 0, 4, 4))");
    expect_contains(shell_exits(1, "retick diff game.py -f 60,30 -d 1 --no-autoplay").out,
                    "game.py:8");
}

Test(pygame, a_font_is_reused_only_if_it_is_free_and_unchanged) {
    write_game("pygame.font.init(); Font = pygame.font.Font\n"
               "held = Font(None, 20); is_shared = Font(None, 20) is held\n"
               "Font(None, 21).set_underline(1); Font(None, 22).italic = True\n"
               "is_styled = Font(None, 21).underline or Font(None, 22).italic\n"
               "first = id(Font(None, 23)); other = Font(None, 46)\n"
               "is_reused = id(Font(None, 23)) == first and id(other) != first\n"
               "del held, other; pygame.font.quit(); pygame.font.init()\n"
               "is_open = Font(None, 23).size('a')[0] > 0",
               "");
    result r = play_game("game.py -f 50 -d 0.02");
    expect_field(r, 1, "is_shared", "false");
    expect_field(r, 1, "is_styled", "false");
    expect_field(r, 1, "is_reused", "true");
    expect_field(r, 1, "is_open", "true");
}
