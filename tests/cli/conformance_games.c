#include "tests/cli/conformance.h"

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
    .quits = {"x = 0", "    x += 7\n    if x == 21: sys.exit()"},
    .crashes = {.each_frame = "    dt // 0"},
    .error = "ZeroDivisionError",
    .place = "game.py\", line 8",
    .own_code = "runtimes/python"};

const engine love_engine = {
    .file = "game/main.lua",
    .game = "game",
    .start = "",
    .middle = "\nfunction love.update(dt) ",
    .end = " end\n",
    .clock = {.each_frame =
                  "text = ('%.0f,%.0f'):format(1000 * love.timer.getTime(), 1000 * os.clock())"},
    .clock_count = 2,
    .sleeps = {"woke = false\nlove.timer.sleep(0.11)", "woke = true"},
    .input = {"seen = ''\n"
              "function love.keypressed(key) seen = seen .. key end\n"
              "function love.mousepressed(x, y) seen = seen .. x .. y end",
              "held, button = love.keyboard.isDown('up', 'return'), love.mouse.isDown(1)"},
    .key = "Enter",
    .seen = "return2030",
    .devices = {"typed, notches, travel, clicks = '', 0, 0, 0\n"
                "function love.textinput(text) typed = typed .. text end\n"
                "function love.wheelmoved(_, y) notches = notches + y end\n"
                "function love.mousemoved(_, _, dx) travel = travel + dx end\n"
                "function love.mousepressed(_, _, b) clicks = clicks + (b == 2 and 1 or 0) end",
                "right = love.mouse.isDown(2)"},
    .gamepad = {"added, pads = 0, #love.joystick.getJoysticks()\n"
                "function love.joystickadded(new) added, pad = added + 1, new end\n"
                "function love.gamepadaxis(from) stick = from:getGamepadAxis 'righty' end",
                "if pad then fire, up = pad:isGamepadDown 'b', pad:getHat(1) == 'u'\n"
                "trigger = pad:getGamepadAxis 'triggerright' end"},
    .chance = {.set_up =
                   "math.randomseed(os.time())\nroll, own = math.random(), love.math.random()"},
    .names = {.set_up = "score, player = 3, { x = 1.5, name = 'Zoë', alive = true }"},
    .ticks = {"local x, lag = 0, 0.005\nlocal function step() x = x * 0.5 + 1 end",
              "lag = lag + dt; while lag >= 0.01 do lag = lag - 0.01; step() end"},
    .quits = {"x = 0", "x = x + 7; if x == 14 then love.event.quit() end"},
    /* The game's own error screen would wait for ever. */
    .crashes = {"function love.load()\n"
                "  function love.errorhandler() return function() end end\n"
                "end",
                "error 'out of fuel'"},
    .error = "out of fuel",
    .place = "main.lua:4: out of fuel",
    .own_code = "[love "};

const engine browser_engine = {
    .file = "index.html",
    .game = "index.html",
    .start = "<meta charset=utf-8><canvas></canvas><script>\n",
    .middle = "\nrequestAnimationFrame(function frame(now) { ",
    .end = "; requestAnimationFrame(frame); });</script>",
    .clock = {"var text, born = Date.now();",
              "text = [now, performance.now(), Date.now() - born, new Date() - born].join()"},
    .clock_count = 4,
    .sleeps = {.set_up = "var woke = false;\nsetTimeout(() => woke = true, 110);"},
    .input =
        {.set_up =
             "var seen = '', held = false, button = false;\n"
             "onkeydown = e => { held = true; seen += [e.code, e.key, e.keyCode, e.which] + ' '; "
             "};\n"
             "onkeyup = () => held = false;\n"
             "onpointerdown = () => button = true;\n"
             "document.querySelector('canvas').onclick = e => seen += [e.clientX, e.clientY];"},
    .key = "KeyA",
    .seen = "KeyA,a,65,65 20,30",
    .devices = {.set_up = "var typed = '', notches = 0, travel = 0, clicks = 0, right = false;\n"
                          "document.body = document.createElement('body');\n"
                          "document.body.appendChild(document.createElement('input')).focus();\n"
                          "oninput = e => typed = e.target.value;\n"
                          "onwheel = e => notches -= e.deltaY / 120;\n"
                          "onmousemove = e => travel += e.movementX;\n"
                          "oncontextmenu = () => clicks++;\n"
                          "onmousedown = onmouseup = e => right = e.buttons === 2;"},
    .gamepad = {"var added = 0, pads, fire, up, stick, trigger;\n"
                "addEventListener('gamepadconnected', () => added++);",
                "const all = navigator.getGamepads().filter(Boolean), [pad] = all;\n"
                "pads = all.length;\n"
                "if (pad) [fire, up] = [1, 12].map(n => pad.buttons[n].pressed);\n"
                "if (pad) stick = pad.axes[3], trigger = pad.buttons[7].value"},
    .chance = {.set_up = "var roll = Math.random(), own = crypto.randomUUID();"},
    .names = {.set_up = "let score = 3;\nconst player = { x: 1.5, name: 'Zoë', alive: true };"},
    .ticks =
        {"const advance = (() => {\n"
         "  let x = 0, lag = 5, last = 0;\n"
         "  function step() { x += Math.random(); }\n"
         "  return now => { for (lag += now - last, last = now; lag >= 10; lag -= 10) step(); };\n"
         "})();",
         "advance(now)"},
    .quits = {"var x = 0;", "if ((x += 7) == 21) window.close()"},
    .crashes = {"var x = 0;", "x.y.z"},
    .error = "TypeError",
    .place = "index.html:3",
    .own_code = "retick-adapter"};

const engine native_engine = {
    .file = "game.c",
    .game = "./game",
    .build = "gcc -g game.c -o game $(sdl2-config --cflags --libs)",
    .start =
        "#include <SDL.h>\n#include <stdbool.h>\n#include <sys/random.h>\n#include <time.h>\n"
        "void set_up(void) __attribute__((weak)); SDL_Event e; SDL_Window *w; SDL_Renderer *r;\n",
    .middle = "\nint main(void) {\n"
              "  SDL_Init(SDL_INIT_EVERYTHING); SDL_CreateWindowAndRenderer(64, 64, 0, &w, &r);\n"
              "  if (set_up) set_up();\n"
              "  for (;; SDL_RenderPresent(r)) { SDL_PumpEvents();\n",
    .end = "\n} }\n",
    .clock =
        {"char text[40];",
         "struct timespec t; timespec_get(&t, TIME_UTC);\n"
         "sprintf(text, \"%u,%ld,%ld\", SDL_GetTicks(), t.tv_nsec / 1000000, clock() / 1000);"},
    .clock_count = 3,
    .sleeps = {.set_up = "bool woke; void set_up(void) { SDL_Delay(110); woke = true; }"},
    .input =
        {"char seen[40]; bool held, button;",
         "while (SDL_PollEvent(&e)) { char *end = seen + strlen(seen);\n"
         "  if (e.type == SDL_KEYDOWN) sprintf(end, \"%c\", e.key.keysym.sym);\n"
         "  if (e.type == SDL_MOUSEBUTTONDOWN) sprintf(end, \"%d,%d\", e.button.x, e.button.y); }\n"
         "held = SDL_GetKeyboardState(0)[SDL_SCANCODE_A];\n"
         "button = SDL_GetMouseState(0, 0) & SDL_BUTTON_LMASK;"},
    .key = "KeyA",
    .seen = "a20,30",
    .devices =
        {"char typed[40]; int notches, travel, clicks; bool right;",
         "while (SDL_PollEvent(&e)) {\n"
         "  if (e.type == SDL_TEXTINPUT) strcat(typed, e.text.text);\n"
         "  if (e.type == SDL_MOUSEWHEEL) notches += e.wheel.y;\n"
         "  if (e.type == SDL_MOUSEMOTION) travel += e.motion.xrel;\n"
         "  clicks += e.type == SDL_MOUSEBUTTONDOWN && e.button.button == SDL_BUTTON_RIGHT; }\n"
         "right = SDL_GetMouseState(0, 0) & SDL_BUTTON_RMASK;"},
    .gamepad = {"int pads, added; bool fire, up; double stick, trigger; SDL_GameController *pad;",
                "pads = SDL_NumJoysticks();\n"
                "while (SDL_PollEvent(&e)) if (e.type == SDL_CONTROLLERDEVICEADDED)\n"
                "  added++, pad = SDL_GameControllerOpen(e.cdevice.which);\n"
                "fire = SDL_GameControllerGetButton(pad, SDL_CONTROLLER_BUTTON_B);\n"
                "up = SDL_GameControllerGetButton(pad, SDL_CONTROLLER_BUTTON_DPAD_UP);\n"
                "stick = SDL_GameControllerGetAxis(pad, SDL_CONTROLLER_AXIS_RIGHTY) / 32768.0;\n"
                "trigger = (SDL_GameControllerGetAxis(pad, 5) + 64) / 128 / 256.0;"},
    .chance = {.set_up = "unsigned roll, own;\n"
                         "void set_up(void) { srand(time(0)); roll = rand(); getrandom(&own, "
                         "sizeof own, 0); }"},
    .names = {.set_up =
                  "int score = 3;\n"
                  "struct { float x; const char *name; bool alive; } player = {1.5, \"Zoë\", 1};"},
    .ticks = {"double x; int steps; void step(void) { x = x * 0.5 + 1; steps++; }",
              "while (10 * steps + 10 <= SDL_GetTicks()) step();"},
    .quits = {"int x;", "if (SDL_GetTicks() && (x += 7) == 21) return 0;"},
    .crashes = {"int *nothing;", "*nothing = 1;"},
    .error = "Segmentation fault",
    .place = "game.c:11",
    .own_code = "preload"};
