#include "tests/conformance/engine.h"

/* An interval that every frame outlasts is called once in each. */
const engine pyglet_engine = {
    .file = "game.py",
    .game = "game.py",
    .start = "import datetime, pyglet, random, time\n"
             "window = pyglet.window.Window(64, 64)\n",
    .middle = "\ndef update(dt):\n"
              "    global text, held, button, right, fire, up, trigger, roll, own, lag, x\n",
    .end = "\npyglet.clock.schedule_interval(update, 0.001)\npyglet.app.run(0.001)\n",
    .clock = {"def clocks():\n"
              "    return [time.time(), datetime.datetime.now().timestamp(),\n"
              "            pyglet.clock.get_default().time()]\n"
              "start = clocks()",
              "    text = ','.join(f'{1000 * (b - a):.0f}' for a, b in zip(start, clocks()))"},
    .clock_count = 3,
    .sleeps = {.set_up =
                   "woke = False\n"
                   "pyglet.clock.schedule_once(lambda dt: globals().update(woke=True), 0.11)"},
    .input = {"seen = ''\n"
              "keys, mouse = pyglet.window.key.KeyStateHandler(), "
              "pyglet.window.mouse.MouseStateHandler()\n"
              "window.push_handlers(keys, mouse)\n"
              "def see(what): global seen; seen += str(what)\n"
              "window.push_handlers(on_text=see, on_mouse_press=lambda x, y, *_: see((x, y)))",
              "    held, button = keys[pyglet.window.key.A], mouse[pyglet.window.mouse.LEFT]"},
    .key = "KeyA",
    .seen = "a(20, 33)",
    .devices = {"typed, notches, travel, clicks = '', 0, 0, 0\n"
                "def add(name, more): globals()[name] += more\n"
                "mouse = pyglet.window.mouse.MouseStateHandler()\n"
                "window.push_handlers(mouse)\n"
                "window.push_handlers(\n"
                "    on_text=lambda text: add('typed', text),\n"
                "    on_mouse_scroll=lambda x, y, across, up: add('notches', up),\n"
                "    on_mouse_motion=lambda x, y, dx, dy: add('travel', dx),\n"
                "    on_mouse_press=lambda x, y, button, _: add('clicks', button == 4))",
                "    right = mouse[pyglet.window.mouse.RIGHT]"},
    .gamepad = {"found = pyglet.input.ControllerManager().get_controllers()\n"
                "sticks = pyglet.input.get_joysticks()\n"
                "added, pads = len(sticks), len(found)\n"
                "for pad in found + sticks: pad.open()",
                "    if pads:\n"
                "        fire, up = found[0].b, sticks[0].hat_y == 1\n"
                "        globals()['stick'], trigger = found[0].righty, found[0].righttrigger"},
    .chance = {"roll = own = None",
               "    if roll is None and time.monotonic() > 0.05:\n"
               "        random.seed(time.time_ns())\n"
               "        roll, own = random.random(), random.Random().random()"},
    .names = {.set_up = "class Player(pyglet.shapes.Circle): pass\n"
                        "score, player = 3, Player(1.5, 0, 4)\n"
                        "player.name, player.alive = 'Zoë', True"},
    .ticks = {"x = lag = 0\n"
              "def step():\n"
              "    global x\n"
              "    x = x * 0.5 + 1",
              "    lag += round(1000 * dt)\n"
              "    while lag >= 10:\n"
              "        lag -= 10\n"
              "        step()"},
    .flies = {"x = 10.0", "    x += 2\n"
                          "    pyglet.shapes.Rectangle(x, 38, 8, 6, color=(255, 0, 0)).draw()"},
    .quits = {"x = 0", "    x += 7\n    if x == 21: pyglet.app.exit()"},
    .crashes = {.each_frame = "    dt // 0"},
    .error = "ZeroDivisionError",
    .place = "game.py\", line 6",
    .own_code = "runtimes/python"};
