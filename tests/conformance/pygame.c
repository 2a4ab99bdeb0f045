#include "tests/conformance/engine.h"

const engine pygame_engine = {
    .file = "game.py",
    .game = "game.py",
    .start = "import datetime, pygame, random, sys, time\n"
             "pygame.display.init()\n"
             "screen = pygame.display.set_mode((64, 64))\n",
    .middle = "\nclock = pygame.time.Clock()\nwhile True:\n    dt = clock.tick()\n",
    .end = "\n",
    .clock = {"def clocks():\n"
              "    return [time.time(), time.perf_counter(), time.monotonic_ns() / 1e9,\n"
              "            datetime.datetime.now().timestamp(), pygame.time.get_ticks() / 1000]\n"
              "start = clocks()",
              "    text = ','.join(f'{1000 * (b - a):.0f}' for a, b in zip(start, clocks()))"},
    .clock_count = 5,
    .sleeps = {.set_up = "woke = False\ntime.sleep(0.11)\nwoke = True"},
    .input = {"seen = ''",
              "    for event in pygame.event.get():\n"
              "        if event.type == pygame.KEYDOWN: seen += event.unicode\n"
              "        if event.type == pygame.MOUSEBUTTONDOWN: seen += str(event.pos)\n"
              "    held = pygame.key.get_pressed()[pygame.K_a]\n"
              "    button = pygame.mouse.get_pressed()[0]"},
    .key = "KeyA",
    .seen = "a(20, 30)",
    .devices = {"typed, notches, travel, clicks = '', 0, 0, 0",
                "    for e in pygame.event.get():\n"
                "        if e.type == pygame.TEXTINPUT: typed += e.text\n"
                "        if e.type == pygame.MOUSEWHEEL: notches += e.y\n"
                "        clicks += e.type == pygame.MOUSEBUTTONDOWN and e.button == 3\n"
                "    travel += pygame.mouse.get_rel()[0]\n"
                "    right = pygame.mouse.get_pressed()[2]"},
    .gamepad = {"pygame.joystick.init()\nadded, pads = 0, pygame.joystick.get_count()",
                "    for e in pygame.event.get(pygame.JOYDEVICEADDED):\n"
                "        added, pad = added + 1, pygame.joystick.Joystick(e.device_index)\n"
                "    if added:\n"
                "        fire, up = pad.get_button(1) == 1, pad.get_hat(0) == (0, 1)\n"
                "        stick, trigger = pad.get_axis(4), (pad.get_axis(5) + 1) / 2"},
    .chance = {"roll = own = None",
               "    if roll is None and pygame.time.get_ticks() > 50:\n"
               "        random.seed(time.time_ns())\n"
               "        roll, own = random.random(), random.Random().random()"},
    .names = {.set_up = "class Player: pass\n"
                        "score, player = 3, Player()\n"
                        "player.x, player.name, player.alive = 1.5, 'Zoë', True"},
    .ticks = {"x = lag = 0\n"
              "def step():\n"
              "    global x\n"
              "    x = x * 0.5 + 1",
              "    lag += dt\n"
              "    while lag >= 10:\n"
              "        lag -= 10\n"
              "        step()"},
    .flies = {"x = 10.0", "    x += 2\n"
                          "    pygame.draw.rect(screen, (255, 0, 0), (x, 20, 8, 6))\n"
                          "    pygame.display.flip()"},
    .quits = {"x = 0", "    x += 7\n    if x == 21: sys.exit()"},
    .crashes = {.each_frame = "    dt // 0"},
    .error = "ZeroDivisionError",
    .place = "game.py\", line 8",
    .own_code = "runtimes/python"};

const runtime python_runtime = {
    .engine = &pygame_engine,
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
              "    if mode == 3: os.read(os.pipe()[0], 1)\n",
    .moves_caller = "10",
    .shares_caller = "9"};
