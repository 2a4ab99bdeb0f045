/* Reports in a real browser, by keyboard, and the films that they hold. */
#include "tests/support/shell.h"

#include <string.h>

SCRATCH_SUITE(pages);
SCRATCH_SUITE(films);

#define VIEW "python3 -B $SOURCE/tests/browser/pages.py "
#define FILM " -d 0.2 -f 12,6 -j 1 --no-autoplay --html "

static const char walker[] =
    "scenario { duration = 2 }\n"
    "local hero = spawn('hero', { Transform = { x = 0, y = 5 }, view = true })\n"
    "system 'walk' { update = function() hero.Transform.x = hero.Transform.x + 2 end }\n";

/* On a background of noise, if `noise` is not 0, which does not pack. */
static void write_squares(int count, int noise) {
    const char *steps = "";
    for (int i = 0; i < count; i++)
        steps = text_of("%s    if frame > %d: xs['x%c'] += 4\n", steps, 4 * i, 'a' + i);
    write_file("game.py",
               text_of("import os, pygame\n"
                       "screen = pygame.display.set_mode((400, 300))\n"
                       "xs = {f'x{letter}': 20 for letter in 'abcdefghijkl'[:%d]}\n"
                       "while not pygame.event.get(pygame.QUIT):\n"
                       "    frame = 1 + pygame.time.get_ticks() // 17\n%s"
                       "    screen.fill('blue')\n"
                       "    if %d: screen.blit(pygame.image.frombuffer(os.urandom(120000), (200, "
                       "150), 'RGBA'), (0, 0))\n"
                       "    for row, x in enumerate(xs.values()): screen.fill('red', (x, 20 * row "
                       "+ 9, 16, 16))\n"
                       "    pygame.display.flip()\n",
                       count, steps, noise));
}

static const char *page_data(void) {
    const char *start = strstr(read_file("r.html"), "id=\"data\">") + strlen("id=\"data\">");
    return text_of("%.*s", (int)(strstr(start, "</script>") - start), start);
}

Test(pages, a_film_follows_the_chosen_run_and_fits_a_phone) {
    write_squares(1, 0);
    shell_exits(1, "retick diff game.py -d 2 -f 60,30,75,60+hitch=500ms@1.5s --no-autoplay "
                   "--html r.html");
    shell_exits(0, VIEW "film,choice,phone,layout,plots,card:r.html");
}

Test(pages, words_colours_and_figures_agree_and_a_patch_has_its_films) {
    write_file("game.py", "import pygame\n"
                          "screen, x = pygame.display.set_mode((64, 16)), 0\n"
                          "while not pygame.event.get(pygame.QUIT):\n"
                          "    x += 2\n"
                          "    screen.fill('red', (x / 8, 0, 8, 8))\n"
                          "    pygame.display.flip()\n");
    result done = shell_exits(1, "retick diff game.py -d 2 --no-autoplay --html r.html");
    expect_contains(done.out, "60+hitch=200ms@1.5s differs from 60, but by no error");
    shell_exits(1, "retick fix game.py -d 0.3 -f 60,30 --no-autoplay --html fix.html");
    shell_exits(0, VIEW "colours:r.html patch:fix.html");
}

Test(pages, a_fault_in_a_pause_and_one_with_no_field_have_plots) {
    write_file("game.py", "import pygame\n"
                          "screen, clock = pygame.display.set_mode((64, 16)), pygame.time.Clock()\n"
                          "x, fuse, paused = 0.0, 0.0, False\n"
                          "while True:\n"
                          "    dt = clock.tick() / 1000\n"
                          "    paused ^= bool(pygame.event.get(pygame.KEYDOWN))\n"
                          "    x += 0 if paused else 9 * dt\n"
                          "    fuse += 9 * dt\n"
                          "    screen.fill('red', (x, 0, 8, 8))\n"
                          "    screen.fill('blue', (fuse, 8, 8, 8))\n"
                          "    pygame.display.flip()\n");
    shell_exits(1, "retick diff game.py -d 1 -f 60,30 --no-autoplay --pause KeyP --html r.html");
    write_file("hidden.py", "import itertools, pygame\n"
                            "screen, rows = pygame.display.set_mode((16, 99)), itertools.count()\n"
                            "while not pygame.event.get(pygame.QUIT):\n"
                            "    screen.fill('red', (4, next(rows), 8, 8))\n"
                            "    pygame.display.flip()\n");
    shell_exits(1, "retick diff hidden.py -d 0.3 -f 60,30 --no-autoplay --html hidden.html");
    shell_exits(0, VIEW "pause:r.html fall:hidden.html");
}

Test(pages, love_c_and_cpp_games_play_in_their_own_pixels) {
    write_file("game/conf.lua",
               "function love.conf(t) t.window.width, t.window.height = 400, 300 end");
    write_file("game/main.lua", "local x = 20\nfunction love.update() x = x + 4 end\n"
                                "function love.draw() love.graphics.setColor(1, 0, 0)\n"
                                "  love.graphics.rectangle('fill', x, 9, 16, 16) end\n");
    shell_exits(1, "retick diff game" FILM "love.html");

    write_file("sdl.c",
               "#include <SDL.h>\n"
               "int main(void) { SDL_Window *w; SDL_Renderer *r; SDL_Rect box = {20, 9, 16, 16};\n"
               "SDL_CreateWindowAndRenderer(400, 300, 0, &w, &r);\n"
               "SDL_Texture *red = SDL_CreateTexture(r, SDL_PIXELFORMAT_RGB888, 0, 1, 1);\n"
               "SDL_UpdateTexture(red, 0, (Uint32[]){0xFF0000}, 4);\n"
               "for (;; SDL_RenderPresent(r)) { SDL_PumpEvents();\n"
               "box.x += 4;\n"
               "SDL_RenderClear(r); SDL_RenderCopyEx(r, red, 0, &box, 0, 0, 0); } }\n");
    shell_exits(0, "gcc -g sdl.c -o sdl $(sdl2-config --cflags --libs)");
    shell_exits(1, "retick diff ./sdl" FILM "sdl.html");

    write_file(
        "glfw.c",
        "#include <GLFW/glfw3.h>\n"
        "int main(void) { glfwInit(); GLFWwindow *w = glfwCreateWindow(64, 64, \"\", 0, 0);\n"
        "glfwMakeContextCurrent(w); glfwSetWindowSize(w, 400, 300); glColor3f(1, 0, 0);\n"
        "glOrtho(0, 400, 300, 0, -1, 1); glViewport(0, 0, 400, 300);\n"
        "for (int x = 20;; glfwSwapBuffers(w)) { glfwPollEvents();\n"
        "x += 4;\n"
        "glClear(GL_COLOR_BUFFER_BIT); glRecti(x, 9, x + 16, 25); } }\n");
    shell_exits(0, "gcc -g glfw.c -o glfw -lglfw -lGL");
    shell_exits(1, "retick diff ./glfw" FILM "glfw.html");

    write_file("sfml.cpp",
               "#include <SFML/Graphics.hpp>\n"
               "int main() { sf::RenderWindow window(sf::VideoMode(400, 300), \"\"); sf::Event e;\n"
               "sf::RectangleShape box({16, 16}); box.setFillColor(sf::Color::Red);\n"
               "for (float x = 20;; window.display()) { while (window.pollEvent(e)) {}\n"
               "x += 4;\n"
               "box.setPosition(x, 9); window.clear(); window.draw(box); } }\n");
    shell_exits(0, "g++ -g sfml.cpp -o sfml -lsfml-graphics -lsfml-window -lsfml-system");
    shell_exits(1, "retick diff ./sfml" FILM "sfml.html");
    shell_exits(0, VIEW "film:love.html film,mark:sdl.html film:glfw.html film,mark:sfml.html");
}

Test(pages, a_canvas_and_elements_play_in_their_own_pixels) {
    write_file("canvas.html",
               "<canvas id=c width=400 height=300></canvas><script>\n"
               "let x = 20; const pen = c.getContext('2d'); pen.fillStyle = 'red';\n"
               "(function frame() { x += 4; pen.clearRect(0, 0, 400, 300);\n"
               "  pen.fillRect(x, 9, 16, 16); requestAnimationFrame(frame); })()</script>");
    shell_exits(1, "retick diff canvas.html" FILM "of_canvas.html");
    write_file("dom.html",
               "<div style='position: relative; margin: auto; width: 400px; height: 300px'>"
               "<div id=b style='position: absolute; padding: 8px; background: red'></div></div>\n"
               "<script>let x = 20; (function frame() { x += 4;\n"
               "  b.style.left = x + 'px'; requestAnimationFrame(frame); })()</script>");
    shell_exits(1, "retick diff dom.html" FILM "of_dom.html");
    shell_exits(0, VIEW "film:of_canvas.html film,mark:of_dom.html");
}

Test(pages, those_of_scenarios_clips_and_logs) {
    write_file("s.lua", walker);
    shell_exits(1, "retick diff s.lua -f 60,30,60/1 --html runs.html");
    shell_exits(1, "retick diff s.lua -f 60,60+hitch=40ms@0.5s,60+hitch=2s@1s --html spike.html");
    shell_exits(1, "retick hunt $SOURCE/scenarios/hunt/throw.lua --html failure.html");

    const char *many = "scenario { duration = 1 }\n";
    for (int i = 1; i <= 10; i++)
        many = text_of("%ssystem 's%d' { view = { x = 0 }, update = function(self) "
                       "self.view.x = self.view.x + %d end }\n",
                       many, i, i);
    write_file("many.lua", many);
    shell_exits(1, "retick diff many.lua -f 60,30 --html many.html");

    write_file("a.esanim", "{\"loop\": false, \"frames\": ["
                           "{\"texture\": \"hero_attack_raise.png\", \"duration\": 0.06},"
                           "{\"texture\": \"hero_attack_slash.png\", \"duration\": 0.01},"
                           "{\"texture\": \"hero_attack_recover.png\", \"duration\": 0.2}]}");
    shell_exits(0, "retick clip a.esanim -f 60,12 --html clip.html");

    shell_exits(0, "seq 10000 | sed 's/^7001$/250/;t;s/^9001$/80/;t;s/.*/10/' >'<b>.txt'");
    shell_exits(0, "retick trace '<b>.txt' --unit ms --html log.html");
    const char *hunt = "retick hunt s.lua -t '<b>.txt' --unit ms --tolerance '*=inf'";
    expect_contains(shell_exits(0, "%s --html hunt.html", hunt).out, "Only the first 2 s of the");
    cr_expect_float_eq(number_at(shell_exits(0, "%s --json", hunt).out, "cutLogs/0/length"), 100.31,
                       1e-9);

    shell_exits(0,
                VIEW "runs,layout,scrubber:runs.html spike:spike.html failure,plots:failure.html "
                     "plots:many.html clip,layout:clip.html log,layout:log.html cut_log:hunt.html");
}

Test(films, ten_findings_fit_in_5_mb_however_busy_the_picture) {
    write_squares(11, 1);
    shell_exits(1, "retick diff game.py -d 0.9 -f 30,15 --no-autoplay --html r.html");
    const char *data = page_data();
    cr_expect_lt(strlen(read_file("r.html")), 5000000);
    cr_expect_eq(json_array_size(json_at(data, "0/scenes")), 10);
    cr_expect_lt(number_at(data, "0/films/0/reels/0/width"), 400);
    cr_expect_eq(number_at(data, "0/films/0/reels/0/windowWidth"), 400);
}
