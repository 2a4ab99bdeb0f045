/* A golden of a game covers what it draws, also from state that no field shows. */
#include "tests/support/mock_game.h"
#include "tests/support/pictures.h"

SCRATCH_SUITE(goldens_picture);

/* The game's STEP is written as `+ 2`. Its line moves down before that is changed. */
static void expect_guarded(const char *game, const char *source, const char *build,
                           const char *site) {
    shell_exits(0, "%s retick record %s -d 0.1 -f 60", build, game);
    shell_exits(0, "sed -i '1s/^/\\n/' %s && %s retick verify %s", source, build, game);
    shell_exits(0, "sed -i 's/+ 2/+ 5/' %s", source);
    const char *out = shell_exits(1, "%s retick verify %s", build, game).out;
    expect_contains(out, "(drawn).");
    expect_contains(out, text_of("the picture differs in what is drawn at %s\n", site));
}

Test(goldens_picture, love_with_ffi_state) {
    write_file("g/main.lua", "local p = require 'ffi'.new 'struct { double x; }'\n"
                             "function love.update() p.x = p.x + 2 end\n"
                             "function love.draw()\n"
                             "  love.graphics.circle('fill', 50, 50, 9)\n"
                             "  love.graphics.circle('fill', p.x, 300, 9)\n"
                             "end\n");
    shell_exits(0, "cp -R g old && retick diff g --against old -d 0.1");
    expect_guarded("g", "g/main.lua", "", "g/main.lua:6");
    expect_contains(shell_exits(1, "retick diff g --against old -d 0.1").out, "(drawn).circle");
}

Test(goldens_picture, pygame_with_ctypes_state) {
    write_file("g.py", "import ctypes, pygame\n"
                       "screen, clock = pygame.display.set_mode((99, 99)), pygame.time.Clock()\n"
                       "x = ctypes.c_int()\n"
                       "while not pygame.event.get(pygame.QUIT):\n"
                       "    x.value = x.value + 2\n"
                       "    screen.fill('red', (x.value, 5, 9, 9))\n"
                       "    clock.tick(60)\n");
    expect_guarded("g.py", "g.py", "", "g.py:7");
}

Test(goldens_picture, a_page_with_webassembly_memory) {
    write_file(
        "g.html",
        "<canvas id=c></canvas><script>\n"
        "const memory = new WebAssembly.Memory({initial: 1}), image = new Image();\n"
        "image.src = 'dot.svg';\n"
        "requestAnimationFrame(function frame() {\n"
        "  new Uint8Array(memory.buffer)[0] = new Uint8Array(memory.buffer)[0] + 2;\n"
        "  c.getContext('2d').drawImage(image, new Uint8Array(memory.buffer)[0], Math.random());\n"
        "  requestAnimationFrame(frame);\n"
        "});</script>\n");
    write_file("dot.svg", "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'/>");
    expect_guarded("g.html", "g.html", "", "g.html:7");
}

Test(goldens_picture, c_with_state_behind_a_void_pointer) {
    write_file("g.c",
               "#include <SDL.h>\n"
               "int main(void) {\n"
               "    SDL_Renderer *r = SDL_CreateRenderer(SDL_CreateWindow(\"\", 0, 0, 99, 99, 0),"
               " -1, 0);\n"
               "    for (void *x = calloc(1, 4); !SDL_QuitRequested(); SDL_Delay(16)) {\n"
               "        *(int *)x = *(int *)x + 2;\n"
               "        SDL_RenderFillRect(r, &(SDL_Rect){*(int *)x, 5, 9, 9});\n"
               "        SDL_RenderPresent(r);\n"
               "    }\n"
               "}\n");
    expect_guarded("./g", "g.c", "cc -g g.c -o g $(sdl2-config --cflags --libs) &&", "g.c:7");
}

Test(goldens_picture, a_list_laid_out_by_pairs_and_a_meter_verify) {
    write_file(
        "g/main.lua",
        "local stock, x = { hay = 1, oats = 2, figs = 3, salt = 4, tea = 5 }, 0\n"
        "function love.draw()\n"
        "  local y = 0\n"
        "  for name in pairs(stock) do y = y + 20; love.graphics.print(name, 9, y) end\n"
        "  for _, box in pairs { [{ 1 }] = 10, [{ 2 }] = 20, [{ 3 }] = 30 } do\n"
        "    y = y + 9; love.graphics.circle('fill', box, y, 4)\n"
        "  end\n"
        "  love.graphics.print(love.timer.getFPS() .. ' FPS ' .. love.filesystem.getSource())\n"
        "  love.graphics.print('at ' .. tostring(stock), 200, 0)\n"
        "end\n");
    const char *out = shell_exits(0, "retick record g -d 0.1 -f 60").out;
    expect_contains(out, ")\n  note: (drawn).text[\"at table: #\"] is left out");
    expect_lacks(out, "hay");
    expect_lacks(out, "circle");
    shell_exits(0, "retick diff g --against g -d 0.1");
    shell_exits(0, "mkdir moved && mv g golden moved && cd moved && retick verify g");
    shell_exits(1, "cd moved && sed -i 's/name, 9/name, 10/' g/main.lua && retick verify g");
}

Test(goldens_picture, a_command_may_draw_and_a_side_car_may_ignore_it) {
    const char *step =
        "x += 1\nif 'picture' in options: say(f'drew a.py:3\\tbox\\t\\t{n // %d} 0')";
    write_game("x = 0", text_of(step, 9), "watch = 'x'");
    shell_exits(0, "retick record g.lua -f 60");
    write_game("x = 0", text_of(step, 8), "watch = 'x'");
    const char *out = shell_exits(1, "retick verify g.lua --json").out;
    cr_expect_eq(number_at(out, "scenarios/0/runs/0/firstFrame/frame"), 8);
    cr_expect_str_eq(string_at(out, "scenarios/0/drawnAt/0"), "a.py:3");

    write_game("x = 0", text_of(step, 9), "ignore = '(drawn)*'");
    shell_exits(0, "retick record g.lua -f 60");
    write_game("x = 0", text_of(step, 8), "ignore = '(drawn)*'");
    shell_exits(0, "retick verify g.lua");
}

/* Each process draws the sparks in an order of its own, as from a set that goes by address. */
Test(goldens_picture, a_backdrop_on_top_is_seen_though_small_things_keep_no_order) {
    const char *step = "x += 1\nif 'picture' in options: say('\\n'.join(sum([['drew "
                       "a.py:1\\tsky\\t\\t0 0 800 600'],"
                       " sorted([f'drew a.py:2\\tspark\\t\\t5 5 9 9 0 {red}' for red in range(12)],"
                       " key=lambda _: os.urandom(4))][::%d], [])))";
    write_game("x = 0", text_of(step, 1), "");
    const char *out = shell_exits(0, "cp logic first; retick record g.lua -f 60 -d 0.05").out;
    expect_contains(out, "(drawn).order.small is left out");
    shell_exits(0, "retick verify g.lua && mkdir old && cp g.lua logic mock.py old");
    write_game("x = 0", text_of(step, -1), "");
    out = shell_exits(1, "retick verify g.lua").out;
    expect_contains(out, "(drawn).order.large  from frame 1");
    expect_contains(out, "the picture differs in what is drawn at a.py:1\n");
    expect_contains(shell_exits(1, "retick diff g.lua --against old/g.lua -f 60 -d 0.05").out,
                    "(drawn).order.large");
}

/* In the tests that follow, each frame makes one change to the first, which a player can see or,
 * where a letter comes again, cannot. */

Test(goldens_picture, all_that_shows_in_love) {
    write_file(
        "g/main.lua",
        "local g, n = love.graphics, 0\n"
        "local big, plain, canvas = g.newFont(24), g.newFont(12), g.newCanvas(9, 9)\n"
        "local label = g.newText(big, 'Hi')\n"
        "local shader = g.newShader 'extern vec2 at; vec4 effect(vec4 c, Image i, vec2 t, vec2 s)"
        " { return c * at.x * at.y; }'\n"
        "local function box(red, side, mode) g.setColor(red, 0, 1)\n"
        "  g.rectangle(mode or 'fill', 0, 0, side, side) end\n"
        "local function aside() canvas:renderTo(function() box(0.7, 9) end) end\n"
        "function love.draw()\n"
        "  n = n + 1; g.push 'all'\n"
        "  if n == 2 then aside() end\n"
        "  if n == 5 then box(1, 20) box(0, 400) else box(0, 400) box(1, 20) end\n"
        "  if n ~= 2 then aside() end\n"
        "  for _, red in pairs(n == 3 and { b = 0.2, a = 0.4 } or { a = 0.2, b = 0.4 }) do\n"
        "    box(red, 30) end g.setColor(1, 1, 1)\n"
        "  if n == 4 then g.setFont(plain) elseif n == 6 then g.setFont(big) end\n"
        "  g.printf('Hi', 500, 0, 99, n == 7 and 'right' or 'left')\n"
        "  g.setLineWidth(n == 8 and 3 or 1); g.line(500, 50, 600, 50)\n"
        "  g.setPointSize(n == 9 and 3 or 1); g.points(500, 70)\n"
        "  shader:send('at', { 1, n == 10 and 2 or 1 })\n"
        "  if n == 11 then g.setBlendMode 'add' elseif n == 12 then g.setShader(shader) end\n"
        "  g.circle(n == 13 and 'line' or 'fill', 500, 500, 9)\n"
        "  if n == 14 then g.print('Hi', big, 9, 9) elseif n == 15 then g.draw(label, 9, 9) end\n"
        "  if n == 16 then g.arc('line', 'open', 9, 9, 9, 0, 1) end\n"
        "  if n == 17 then g.polygon('line', 0, 0, 9, 0, 9, 9) elseif n == 18 then g.clear() end\n"
        "  g.pop()\n"
        "end\n");
    expect_pictures("g", "aaaabcdefghijklmno");
}

Test(goldens_picture, all_that_shows_in_pygame) {
    write_file(
        "g.py",
        "import pygame\n"
        "pygame.font.init()\n"
        "screen, clock = pygame.display.set_mode((400, 400)), pygame.time.Clock()\n"
        "class Spark:\n"
        "    def __init__(self, red): self.red = red\n"
        "def aside(): pygame.Surface((9, 9)).fill('green')\n"
        "sparks = {Spark(red) for red in range(12)}\n"
        "assert [spark.red for spark in sparks] == list(range(12))\n"
        "for n in range(1, 99):\n"
        "    aside() if n == 2 else screen.fill('black')\n"
        "    for red, side in [(0, 300), (255, 20)][::-1 if n == 3 else 1]:\n"
        "        pygame.draw.rect(screen, (red, 0, 9), (0, 0, side, side))\n"
        "    if n != 2: aside()\n"
        "    font = pygame.font.Font(None, 30 if n == 4 else 20); font.set_italic(n == 5)\n"
        "    screen.blit(font.render('Hi', True, 'red'), (350, 0),\n"
        "                special_flags=pygame.BLEND_ADD if n == 6 else 0)\n"
        "    pygame.draw.circle(screen, 'red', (350, 99), 9, width={7: 1, 8: 3}.get(n, 0))\n"
        "    pygame.draw.line(screen, 'red', (350, 50), (399, 50), 3 if n == 9 else 1)\n"
        "    pygame.draw.rect(screen, 'red', (350, 150, 9, 9), border_radius=4 * (n == 10))\n"
        "    pygame.display.flip()\n"
        "    if n == 2: screen.fill('black')\n"
        "    clock.tick(50)\n");
    expect_pictures("g.py", "aabcdefghi");
}

Test(goldens_picture, all_that_shows_in_a_page) {
    write_file(
        "g.html",
        "<canvas id=c></canvas><style>p { position: absolute; top: 200px; padding: 9px }</style>\n"
        "<p id=a style='background: red'></p><p id=b style='background: blue'></p><script>\n"
        "const pen = c.getContext('2d'), other = new OffscreenCanvas(9, 9).getContext('2d');\n"
        "const box = (style, side) => { pen.fillStyle = style; pen.fillRect(0, 0, side, side) };\n"
        "let n = 0;\n"
        "requestAnimationFrame(function frame() {\n"
        "  if (++n === 2) other.fillRect(0, 0, 5, 5);\n"
        "  n === 3 ? [box('red', 9), box('blue', 99)] : [box('blue', 99), box('red', 9)];\n"
        "  if (n !== 2) other.fillRect(0, 0, 5, 5);\n"
        "  pen.font = n === 4 ? '20px sans-serif' : n === 5 ? '10px serif' : '10px sans-serif';\n"
        "  pen.textAlign = n === 6 ? 'right' : 'left'; pen.fillText('Hi', 200, 20);\n"
        "  pen.globalCompositeOperation = n === 7 ? 'lighter' : 'source-over';\n"
        "  pen.strokeStyle = pen.fillStyle = 'red'; pen.lineWidth = n === 8 ? 3 : 1;\n"
        "  pen.beginPath(); pen.rect(200, 50, 9, 9); n === 9 ? pen.fill() : pen.stroke();\n"
        "  b.style.zIndex = 2; a.style.zIndex = n === 10 ? 3 : n === 2 ? 0 : 1;\n"
        "  requestAnimationFrame(frame);\n"
        "});</script>\n");
    expect_pictures("g.html", "aabcdefghi");
}

Test(goldens_picture, all_that_shows_in_sdl) {
    write_file(
        "g.c",
        "#include <SDL.h>\n"
        "SDL_Renderer *r; SDL_Texture *other;\n"
        "void box(int red, int side) { SDL_SetRenderDrawColor(r, red, 0, 9, 255);\n"
        "    SDL_RenderFillRect(r, &(SDL_Rect){0, 0, side, side}); }\n"
        "void aside(void) { SDL_SetRenderTarget(r, other); box(7, 9); SDL_SetRenderTarget(r, 0); "
        "}\n"
        "int main(void) {\n"
        "    r = SDL_CreateRenderer(SDL_CreateWindow(\"\", 0, 0, 99, 99, 0), -1, 0);\n"
        "    other = SDL_CreateTexture(r, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_TARGET, 9, "
        "9);\n"
        "    for (int n = 1; !SDL_QuitRequested(); SDL_Delay(20), n++) {\n"
        "        SDL_SetRenderDrawBlendMode(r, n == 2 ? SDL_BLENDMODE_BLEND : "
        "SDL_BLENDMODE_NONE);\n"
        "        if (n == 2) aside();\n"
        "        if (n == 3) box(255, 9), box(0, 50); else box(0, 50), box(255, 9);\n"
        "        if (n != 2) aside();\n"
        "        SDL_SetRenderDrawColor(r, 9, 9, 9, 255);\n"
        "        if (n == 4) SDL_SetRenderDrawBlendMode(r, SDL_BLENDMODE_ADD);\n"
        "        (n == 5 ? SDL_RenderDrawRect : SDL_RenderFillRect)(r, &(SDL_Rect){70, 0, 9, 9});\n"
        "        SDL_Point ends[] = {{70, 20}, {90, 20}};\n"
        "        (n == 6 ? SDL_RenderDrawPoints : SDL_RenderDrawLines)(r, ends, 2);\n"
        "        SDL_RenderPresent(r);\n"
        "    }\n"
        "}\n");
    shell_exits(0, "cc -g g.c -o g $(sdl2-config --cflags --libs)");
    expect_pictures("./g", "aabcde");
}
