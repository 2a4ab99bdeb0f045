/* Reports in a real browser, by keyboard, and the films that they hold. */
#include "tests/support/shell.h"

#include <string.h>

SCRATCH_SUITE(pages);
SCRATCH_SUITE(films);

#define VIEW "python3 -B $SOURCE/tests/browser/pages.py "
#define FILM " -d 0.2 -f 60,30 --no-autoplay --html r.html"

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

Test(pages, a_pygame_game_plays_in_its_own_pixels_and_pages_fit_a_phone) {
    write_squares(1, 0);
    shell_exits(1, "retick diff game.py" FILM);
    shell_exits(0, VIEW "film r.html");
    write_file("s.lua", walker);
    shell_exits(1, "retick diff s.lua --html s.html");
    write_file("a.esanim", "{\"frames\": [{\"texture\": \"hero_attack_raise.png\"}]}");
    shell_exits(0, "retick clip a.esanim --html clip.html");
    shell_exits(0, VIEW "layout r.html s.html clip.html");
}

Test(pages, a_love_game_plays_in_its_own_pixels) {
    write_file("game/conf.lua",
               "function love.conf(t) t.window.width, t.window.height = 400, 300 end");
    write_file("game/main.lua", "local x = 20\nfunction love.update() x = x + 4 end\n"
                                "function love.draw() love.graphics.setColor(1, 0, 0)\n"
                                "  love.graphics.rectangle('fill', x, 9, 16, 16) end\n");
    shell_exits(1, "retick diff game" FILM);
    shell_exits(0, VIEW "film r.html");
}

Test(pages, a_canvas_game_plays_in_its_own_pixels) {
    write_file("index.html",
               "<canvas id=c width=400 height=300></canvas><script>\n"
               "let x = 20; const pen = c.getContext('2d'); pen.fillStyle = 'red';\n"
               "(function frame() { x += 4; pen.clearRect(0, 0, 400, 300);\n"
               "  pen.fillRect(x, 9, 16, 16); requestAnimationFrame(frame); })()</script>");
    shell_exits(1, "retick diff index.html" FILM);
    shell_exits(0, VIEW "film r.html");
}

Test(pages, each_run_has_its_own_result_and_back_keeps_picker_and_plot_together) {
    write_file("s.lua", walker);
    shell_exits(1, "retick diff s.lua -f 60,30,60/1 --html r.html");
    shell_exits(0, VIEW "runs r.html");
}

Test(pages, a_hitch_is_read_under_the_cursor_and_a_spike_has_its_height) {
    write_file("s.lua", walker);
    shell_exits(1, "retick diff s.lua -f 60,60+hitch=40ms@0.5s,60+hitch=2s@1s --html r.html");
    shell_exits(0, VIEW "spike r.html");
}

Test(pages, the_frame_that_fails_is_in_the_plot) {
    shell_exits(1, "retick hunt $SOURCE/scenarios/hunt/throw.lua --html r.html");
    shell_exits(0, VIEW "failure r.html");
}

Test(films, ten_findings_fit_in_5_mb_however_busy_the_picture) {
    write_squares(11, 1);
    shell_exits(1, "retick diff game.py -d 0.9 -f 60,30 --no-autoplay --html r.html");
    const char *data = page_data();
    cr_expect_lt(strlen(read_file("r.html")), 5000000);
    cr_expect_eq(json_array_size(json_at(data, "0/scenes")), 10);
    cr_expect_lt(number_at(data, "0/films/0/width"), 400);
    cr_expect_eq(number_at(data, "0/films/0/windowWidth"), 400);
}

Test(films, a_game_with_no_pixels_has_outlines_and_its_object_marked) {
    write_file("game.c",
               "#include <SDL.h>\n"
               "int main(void) { SDL_Window *w; SDL_Renderer *r; SDL_Rect box = {20, 9, 16, 16};\n"
               "SDL_CreateWindowAndRenderer(400, 300, 0, &w, &r);\n"
               "for (;;) { for (SDL_Event e; SDL_PollEvent(&e);) {}\n"
               "box.x += 4; SDL_RenderFillRect(r, &box);\n"
               "SDL_RenderFillRect(r, &(SDL_Rect){0, 200, 400, 100}); SDL_RenderPresent(r); } }\n");
    shell_exits(0, "gcc -g game.c -o game $(sdl2-config --cflags --libs)");
    shell_exits(1, "retick diff ./game" FILM);
    const char *data = page_data();
    cr_expect_eq(json_array_size(json_at(data, "0/films/0/sides/0/shots/29")), 1 + 2 * 4);
    double x = number_at(data, "0/scenes/0/sides/0/29/0");
    cr_expect_eq(number_at(data, "0/scenes/0/sides/0/29/1"), x);
    cr_expect_eq(number_at(data, "0/scenes/0/sides/1/29/1"), x - 4 * 30);
    cr_expect_eq(number_at(data, "0/scenes/0/sides/1/29/3"), 16);
}
