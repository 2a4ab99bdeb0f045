/* A golden of a game covers what it draws, also from state that no field shows. */
#include "tests/support/mock_game.h"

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
