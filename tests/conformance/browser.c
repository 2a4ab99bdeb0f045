#include "tests/conformance/engine.h"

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
    .flies = {"var x = 10;\n"
              "const pen = document.querySelector('canvas').getContext('2d');\n"
              "document.body.style.margin = 0;",
              "x += 2;\n"
              "pen.fillStyle = 'red';\n"
              "pen.fillRect(x, 20, 8, 6)"},
    .quits = {"var x = 0;", "if ((x += 7) == 21) window.close()"},
    .crashes = {"var x = 0;", "x.y.z"},
    .error = "TypeError",
    .place = "index.html:3",
    .own_code = "retick-adapter"};

const runtime javascript_runtime = {
    .engine = &browser_engine,
    .moves = "<script>var timer = 0, at = {x: 0, y: 0};\n"
             "function wish(dt, way) {\n"
             "  dt = dt * 2\n"
             "  return [dt * way.x, 7]\n"
             "}\n"
             "function update() {\n"
             "  const [wx, wy] = wish(3, {x: 4, y: 5})\n"
             "  let step = {x: wx, y: 1}\n"
             "  at.x += step.x\n"
             "} setInterval(() => update(), 20);</script>",
    .shares = "<script>\n"
              "var Box = {at: {x: 1}};\n"
              "var World = {ship: {at: Box.at}, aim: Box.at};\n"
              "setInterval(() => {\n"
              "  World.aim = {x: 5};\n"
              "  World.ship.at = {x: World.ship.at.x + 9};\n"
              "  World.ship.at.x = 5;\n"
              "  Box.at = World.ship.at;\n"
              "}, 20);</script>",
    .rolls = "<script>var a = 0, b = 0;\n"
             "function update() {\n"
             "  a = Math.random();\n"
             "  if (performance.now() > 30) b = Math.random();\n"
             "}\n"
             "(function f() { update(); requestAnimationFrame(f); })();</script>",
    .moves_caller = "10",
    .shares_caller = ""};
