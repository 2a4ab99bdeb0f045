/* The orders of protocol-branches.md, given to each adapter directly. */
#include "tests/support/shell.h"

#include <string.h>

SCRATCH_SUITE(orders);

/* A game has the same statements on the same lines in every language. */
typedef struct language {
    const char *file, *command;
    const char *moves, *shares, *rolls;
    /* By `mode`, a frame uses 0.2 s of the processor, spins for ever, or blocks for ever. */
    const char *stalls;
} language;

static const language python = {
    .file = "game.py",
    .command =
        "SDL_VIDEODRIVER=dummy /usr/bin/python3 -B $SOURCE/adapters/runtimes/python/launch.py "
        "pygame $PWD/game.py",
    .moves = "import pygame; timer = 0; at = pygame.Vector2(); clock = pygame.time.Clock()\n"
             "def wish(dt, way):\n"
             "    dt = dt * 2\n"
             "    return dt * way.x, 7\n"
             "\n"
             "def update():\n"
             "    wx, wy = wish(3, pygame.Vector2(4, 5))\n"
             "    step = pygame.Vector2(wx, 1)\n"
             "    at.x += step.x\n"
             "while True: clock.tick(); update()\n",
    .shares = "import pygame; from types import SimpleNamespace as O; clock = pygame.time.Clock()\n"
              "Box, Other = O(at=O(x=1)), O(at=O(x=5))\n"
              "World = O(ship=O(at=Box.at), aim=Box.at)\n"
              "def update():\n"
              "    World.aim = O(x=5)\n"
              "    World.ship.at = O(x=World.ship.at.x + 9)\n"
              "    World.ship.at.x = 5\n"
              "    Box.at = World.ship.at\n"
              "while True: clock.tick(); update()\n",
    .rolls = "import pygame, random; clock = pygame.time.Clock(); a = b = 0\n"
             "def update():\n"
             "    global a, b; a = random.random()\n"
             "    if pygame.time.get_ticks() > 30: b = random.random()\n"
             "while True:\n"
             "    clock.tick(); update()\n",
    .stalls = "import os, pygame; clock = pygame.time.Clock(); mode = 0\n"
              "while True:\n"
              "    clock.tick(); start = sum(os.times()[:2])\n"
              "    while mode == 1 and sum(os.times()[:2]) < start + 0.2 or mode == 2: pass\n"
              "    if mode == 3: os.read(os.pipe()[0], 1)\n"};

static const language lua = {
    .file = "main.lua",
    .command = "SDL_VIDEODRIVER=offscreen RETICK_GAME=$PWD XDG_DATA_HOME=$PWD/saves "
               "love $SOURCE/adapters/engines/love/boot",
    .moves = "timer, at = 0, { x = 0, y = 0 }\n"
             "local function wish(dt, way)\n"
             "  dt = dt * 2\n"
             "  return dt * way.x, 7\n"
             "end\n"
             "function love.update()\n"
             "  local wx, wy = wish(3, { x = 4, y = 5 })\n"
             "  local step = { wx, 1 }\n"
             "  at.x = at.x + step[1]\n"
             "end\n",
    .shares = "\n"
              "Box = { at = { x = 1 } }\n"
              "World = { ship = { at = Box.at }, aim = Box.at }\n"
              "function love.update()\n"
              "  World.aim = { x = 5 }\n"
              "  World.ship.at = { x = World.ship.at.x + 9 }\n"
              "  World.ship.at.x = 5\n"
              "  Box.at = World.ship.at\n"
              "end\n",
    .rolls = "a, b = 0, 0\n"
             "local function update()\n"
             "  a = math.random()\n"
             "  if love.timer.getTime() > 0.03 then b = love.math.random() end\n"
             "end\n"
             "function love.update() update() end\n",
    .stalls = "local ffi = require 'ffi' ffi.cdef 'long clock(); int pause();' mode = 0\n"
              "function love.update()\n"
              "  local start = ffi.C.clock()\n"
              "  while mode == 1 and ffi.C.clock() < start + 200000 or mode == 2 do end\n"
              "  if mode == 3 then ffi.C.pause() end\n"
              "end\n"};

static const language javascript = {
    .file = "game.js",
    .command = "echo '<script src=game.js></script>' > index.html; "
               "$SOURCE/tests/browser/adapter.sh index.html",
    .moves = "var timer = 0, at = {x: 0, y: 0};\n"
             "function wish(dt, way) {\n"
             "  dt = dt * 2\n"
             "  return [dt * way.x, 7]\n"
             "}\n"
             "function update() {\n"
             "  const [wx, wy] = wish(3, {x: 4, y: 5})\n"
             "  let step = {x: wx, y: 1}\n"
             "  at.x += step.x\n"
             "} setInterval(() => update(), 20);\n",
    .shares = "\n"
              "var Box = {at: {x: 1}};\n"
              "var World = {ship: {at: Box.at}, aim: Box.at};\n"
              "setInterval(() => {\n"
              "  World.aim = {x: 5};\n"
              "  World.ship.at = {x: World.ship.at.x + 9};\n"
              "  World.ship.at.x = 5;\n"
              "  Box.at = World.ship.at;\n"
              "}, 20);\n",
    .rolls = "var a = 0, b = 0;\n"
             "function update() {\n"
             "  a = Math.random();\n"
             "  if (performance.now() > 30) b = Math.random();\n"
             "}\n"
             "(function f() { update(); requestAnimationFrame(f); })();\n"};

#define SDL_LOOP                                                                                   \
    "int main(void) { SDL_Window *w; SDL_Renderer *r; SDL_Init(SDL_INIT_VIDEO); "                  \
    "SDL_CreateWindowAndRenderer(8, 8, 0, &w, &r); "                                               \
    "for (;;) { SDL_PumpEvents(); update(); SDL_RenderPresent(r); } }\n"

static const language c = {
    .file = "game.c",
    .command = "gcc -g game.c -o game $(sdl2-config --cflags --libs); built=" RETICK_BUILD
               "/adapters/built/engines/native; "
               "RETICK_HEADLESS=1 RETICK_GAME=$PWD/game $built/launch $built/preload.so $PWD/game",
    .rolls = "#include <SDL.h>\n"
             "double a, b; void update(void) {\n"
             "  a = rand();\n"
             "  if (SDL_GetTicks() > 30) b = rand();\n"
             "}\n" SDL_LOOP,
    .stalls = "#include <SDL.h>\n#include <sys/times.h>\n#include <unistd.h>\n"
              "int mode, ends[2]; long used(void) { struct tms t; times(&t); "
              "return t.tms_utime + t.tms_stime; }\n"
              "void update(void) {\n"
              "  for (long start = used(); mode == 1 && used() < start + 20 || mode == 2;);\n"
              "  if (mode == 3 && !pipe(ends)) read(ends[0], &mode, 1);\n"
              "}\n" SDL_LOOP};

/* The replies that match `wanted`, with no file names, and numbers spelt alike. */
static const char *replies(const language *l, const char *game, const char *orders,
                           const char *wanted) {
    write_file(l->file, game);
    write_file("in", text_of("seed 1\noption study on\nstart\n%s", orders));
    shell_exits(0,
                "export HOME=$PWD RETICK_OWN=$PWD RETICK_IN=in RETICK_OUT=/dev/stdout; (%s) | tee "
                "out | grep ^back",
                l->command);
    return shell_exits(0,
                       "grep -E '%s' out | sed 's/%s://g; s/\t/ /g' | python3 -c \"import re, sys; "
                       "print(re.sub(r'0x\\S+', lambda m: '%%g' %% float.fromhex(m[0]), "
                       "sys.stdin.read()), end='')\"",
                       wanted, l->file)
        .out;
}

static void arguments_and_locals_are_told_in_order(const language *l) {
    const char *told = replies(l, l->moves,
                               "branch 0\nfollow at.x\ntrace on\ninspect on\nframe 20000000\n"
                               "inspect off\nframe 40000000\nleave\nresume\n",
                               "^(given|held|wrote) ");
    const char *caller = l == &lua ? "" : "10";
    cr_expect_str_eq(told, text_of("given 2 7 dt 3\ngiven 2 7 way.x 4\ngiven 2 7 way.y 5\n"
                                   "held 3 7 dt 6\n"
                                   "held 7 %1$s wx 24\nheld 7 %1$s wy 7\n"
                                   "held 8 %1$s step.x 24\nheld 8 %1$s step.y 1\n"
                                   "wrote 0 0 24 9 %1$s\nwrote 0 24 48 9 %1$s\n",
                                   caller));
}

static void a_write_under_another_name_is_the_write(const language *l) {
    const char *told =
        replies(l, l->shares,
                "branch 0\nfollow Box.at.x\ntrace on\nframe 20000000\nleave\nresume\n", "^wrote ");
    const char *caller = l == &python ? "9" : "";
    cr_expect_str_eq(told, text_of("wrote 0 1 10 6 %1$s\nwrote 0 10 5 7 %1$s\n", caller));
}

static void a_whole_number_can_be_nudged_to_a_fraction(const language *l) {
    cr_expect_str_eq(replies(l, l->moves,
                             "branch 0\nfollow timer\nlook followed\nnudge timer\t0.25\n"
                             "frame 20000000\nleave\nresume\n",
                             "^followed "),
                     "followed 0.25\n");
}

static void each_site_can_have_dice_of_its_own(const language *l) {
    const char *branch = "branch 0\nfollow b\nlook none\n%s\n%slook followed\nframe 40000000\n"
                         "leave\nresume\n";
    const char *early = "frame 10000000\nframe 20000000\n";
    const char *orders = "";
    const char *reseeds[] = {"reseed 5 *", "reseed 5 *", "reseed 6 *",
                             text_of("reseed 5 *\nreseed 6 %1$s:4\t%1$s:6", l->file)};
    for (int i = 0; i < 4; i++)
        orders = text_of("%s%s", orders, text_of(branch, reseeds[i], i == 1 ? early : ""));
    double b[4];
    char *rest = (char *)replies(l, l->rolls, orders, "^followed ");
    for (int i = 0; i < 4; i++)
        b[i] = strtod(strchr(rest, ' '), &rest);
    cr_expect_eq(b[0], b[1], "the rolls of another line moved it");
    cr_expect_neq(b[0], b[2]);
    cr_expect_eq(b[3], b[2], "its own seed did not count");
}

/* The command gets at most a fifth of one core. */
static const char *in_a_crowd(const char *command) {
    write_file("command.sh", command);
    return "core=$(grep -oP 'Cpus_allowed_list:\\s*\\K\\d+' /proc/self/status); for n in 1 2 3 4; "
           "do "
           "timeout 60 taskset -c $core yes > /dev/null & crowd=\"$crowd $!\"; done; "
           "taskset -c $core sh command.sh; status=$?; kill $crowd; exit $status";
}

static void only_a_frame_that_spins_or_blocks_has_hung(const language *l) {
    const char *branch = "branch 0.5\nnudge mode\t%d\nframe 20000000\nleave\nresume\n";
    cr_expect_str_eq(
        replies(l, l->stalls, text_of("%s%s", text_of(branch, 2), text_of(branch, 3)), "^back "),
        "back -14\nback -14\n");
    language crowded = *l;
    crowded.command = in_a_crowd(l->command);
    cr_expect_str_eq(replies(&crowded, l->stalls, text_of(branch, 1), "^back "), "back 0\n");
}

Test(orders, pygame_only_a_frame_that_spins_or_blocks_has_hung) {
    only_a_frame_that_spins_or_blocks_has_hung(&python);
}

Test(orders, love_only_a_frame_that_spins_or_blocks_has_hung) {
    only_a_frame_that_spins_or_blocks_has_hung(&lua);
}

Test(orders, native_only_a_frame_that_spins_or_blocks_has_hung) {
    only_a_frame_that_spins_or_blocks_has_hung(&c);
}

Test(orders, native_each_site_can_have_dice_of_its_own) {
    each_site_can_have_dice_of_its_own(&c);
}

Test(orders, browser_a_frame_that_spins_has_hung) {
    cr_expect_str_eq(replies(&javascript, "var mode = 0; setInterval(() => { while (mode); }, 20);",
                             "branch 0.5\nnudge mode\t1\nframe 20000000\nleave\nresume\n",
                             "^back "),
                     "back -14\n");
}

Test(orders, pygame_the_timeout_leaves_out_the_wait_for_a_core) {
    write_file("game.py", python.stalls);
    const char *run = "sed -i 's/mode = ./mode = %d/' game.py; retick run game.py -f 50 -d 0.04 "
                      "--timeout 0.5";
    shell_exits(0, "%s", in_a_crowd(text_of(run, 1)));
    for (int mode = 2; mode <= 3; mode++)
        expect_contains(shell("%s", text_of(run, mode)).err, "in frame 1: the game hung");
}

/* The sort of code that a probe must not disturb: results of any number, loops, and jumps. */
Test(orders, love_each_line_that_runs_is_told_once) {
    const char *game = "local function some(...) return ... end\n"
                       "function love.update()\n"
                       "  local list, sum = { some(1, 2,\n"
                       "    some(3, 4)) }, 0\n"
                       "  for _, n in pairs(list) do\n"
                       "    if n > 9 then\n"
                       "      sum = 0\n"
                       "    elseif n > 1 then\n"
                       "      sum = sum + (function() return n end)()\n"
                       "    end\n"
                       "  end\n"
                       "  total = sum .. tostring(pcall(function() return true ^ 2 end))\n"
                       "end\n";
    cr_expect_str_eq(replies(&lua, game,
                             "branch 0\ncover on\nframe 20000000\nframe 40000000\nleave\nresume\n",
                             "^(ran|set total)"),
                     "ran 3\nran 4\nran 1\nran 5\nran 6\nran 8\nran 10\nran 9\nran 12\nran 13\n"
                     "set total \"9false\"\n");
}

Test(orders, pygame_a_member_of_a_set_is_traced) {
    cr_expect_str_eq(
        replies(&python,
                "import pygame; clock = pygame.time.Clock()\n"
                "class Rock: x = 0\n"
                "rocks = {Rock()}; next(iter(rocks)).x = 1\n"
                "while True:\n"
                "    clock.tick()\n"
                "    for rock in rocks: rock.x = 5\n",
                "branch 0\nfollow rocks[0].x\ntrace on\nframe 20000000\nleave\nresume\n",
                "^wrote "),
        "wrote 0 1 5 6 \n");
}

#define IN_EACH_LANGUAGE(test)                                                                     \
    Test(orders, pygame_##test) {                                                                  \
        test(&python);                                                                             \
    }                                                                                              \
    Test(orders, love_##test) {                                                                    \
        test(&lua);                                                                                \
    }                                                                                              \
    Test(orders, browser_##test) {                                                                 \
        test(&javascript);                                                                         \
    }

IN_EACH_LANGUAGE(arguments_and_locals_are_told_in_order)
IN_EACH_LANGUAGE(a_write_under_another_name_is_the_write)
IN_EACH_LANGUAGE(a_whole_number_can_be_nudged_to_a_fraction)
IN_EACH_LANGUAGE(each_site_can_have_dice_of_its_own)

Test(orders, browser_a_setter_is_called_by_the_line_that_assigns) {
    cr_expect_str_eq(replies(&javascript,
                             "var ship = {at: 0, set x(to) {\n  this.at = to; }};\n"
                             "setInterval(() => {\n  ship.x = 3;\n}, 20);\n",
                             "branch 0\nfollow ship.at\ntrace on\ninspect on\nframe 20000000\n"
                             "leave\nresume\n",
                             "^(given|held|wrote) "),
                     "given 1 4 to 3\nwrote 0 0 3 2 4\n");
}
