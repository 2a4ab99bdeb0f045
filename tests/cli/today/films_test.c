/* Films that `./dev test` has no libraries or no time for. The browser is this machine's. */
#include "tests/support/godot.h"
#include "tests/support/shell.h"

SCRATCH_SUITE(today_films);

#define INSIDE "$SOURCE/tests/today/inside.sh "
#define FILM " -d 0.2 -f 12,6 --no-autoplay --html "
#define VIEW "python3 -B $SOURCE/tests/browser/pages.py "

static void film(const char *name, const char *library) {
    shell_exits(0, INSIDE "gcc -g %s.c -o %s -l%s", name, name, library);
    shell_exits(1, INSIDE "retick diff ./%s" FILM "%s.html", name, name);
}

Test(today_films, sdl3_in_a_logical_size_and_raylib_play_in_their_own_pixels) {
    write_file(
        "sdl.c",
        "#include <SDL3/SDL.h>\n"
        "int main(void) { SDL_Window *w; SDL_Renderer *r; SDL_FRect box = {20, 9, 16, 16};\n"
        "SDL_CreateWindowAndRenderer(\"\", 500, 300, 0, &w, &r);\n"
        "SDL_SetRenderLogicalPresentation(r, 400, 300, SDL_LOGICAL_PRESENTATION_LETTERBOX);\n"
        "for (;; SDL_RenderPresent(r)) { SDL_PumpEvents();\n"
        "box.x += 4;\n"
        "SDL_SetRenderDrawColor(r, 0, 0, 255, 255); SDL_RenderClear(r);\n"
        "SDL_SetRenderDrawColor(r, 255, 0, 0, 255); SDL_RenderFillRect(r, &box); } }\n");
    film("sdl", "SDL3");
    write_file("ray.c", "#include <raylib.h>\n"
                        "int main(void) { InitWindow(400, 300, \"\");\n"
                        "for (int x = 20; !WindowShouldClose(); EndDrawing()) {\n"
                        "x += 4;\n"
                        "BeginDrawing(); ClearBackground(BLUE);\n"
                        "DrawRectangle(x, 9, 16, 16, (Color){255, 0, 0, 255}); } }\n");
    film("ray", "raylib");
    shell_exits(0, VIEW "film,mark:sdl.html film,mark:ray.html");
}

Test(today_films, pyglet_plays_in_its_own_pixels) {
    write_file("game.py", "import pyglet\n"
                          "window = pyglet.window.Window(400, 300)\n"
                          "box = pyglet.shapes.Rectangle(20, 9, 16, 16, color=(255, 0, 0))\n"
                          "window.on_draw = lambda: window.clear() or box.draw()\n"
                          "def update(dt):\n"
                          "    box.x += 4\n"
                          "pyglet.clock.schedule(update)\n"
                          "pyglet.app.run()\n");
    shell_exits(1, INSIDE "retick diff game.py" FILM "r.html");
    shell_exits(0, VIEW "film,mark:r.html");
}

Test(today_films, godot_plays_in_its_own_pixels) {
    write_godot_game("extends Node2D\n"
                     "func _draw(): draw_rect(Rect2(20, 9, 16, 16), Color.RED)\n"
                     "func _process(_delta):\n"
                     "\tposition.x += 4\n");
    shell_exits(0, "sed -i 's/=320$/=400/; s/=240$/=300/' game/project.godot");
    shell_exits(1, "XDG_CACHE_HOME=$PWD/cache " INSIDE "retick diff game" FILM "r.html");
    shell_exits(0, VIEW "film,mark:r.html");
}

/* A screenshot has text that the game never changes, and so never draws. */
Test(today_films, a_page_that_shows_a_secret_has_outlines) {
    write_file("game.html",
               "<div style='position: relative; width: 400px; height: 300px'>x9k2m4q7"
               "<div id=b style='position: absolute; padding: 8px; background: red'></div></div>\n"
               "<script>let x = 20; (function frame() { x += 4;\n"
               "  b.style.left = x + 'px'; requestAnimationFrame(frame); })()</script>");
    shell_exits(1, "API_TOKEN=x9k2m4q7 retick diff game.html -d 0.2 -f 12,6 -j 1 --no-autoplay "
                   "--html r.html");
    expect_lacks(read_file("r.html"), "x9k2m4q7");
    shell_exits(0, VIEW "outlines:r.html");
}
