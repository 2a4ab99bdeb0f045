/* C and C++ games on today's engines. */
#include "tests/support/native_games.h"

#include <stdlib.h>

TODAY_SUITE(today_native);

#define SDL2 "$(pkgconf --cflags --libs sdl2)"
#define QUICK "-d 1 -f 60,30 -i '0.1 keydown ArrowRight'"

Test(today_native, sdl2_over_sdl3_has_a_window_and_gets_text) {
    expect_sdl_window(SDL2);
}

Test(today_native, sdl3_has_a_window_with_the_focus) {
    expect_sdl_window("-DTHREE -lSDL3");
}

static void build_callbacks(const char *step) {
    write_file(
        "game.c",
        text_of(
            "#define SDL_MAIN_USE_CALLBACKS\n#include <SDL3/SDL.h>\n#include <SDL3/SDL_main.h>\n"
            "typedef struct { SDL_Window *w; SDL_Renderer *r; float x; Uint64 last; bool on; } "
            "Game;\n"
            "SDL_AppResult SDL_AppIterate(void *state) { Game *g = state;\n"
            "float dt = (SDL_GetTicksNS() - g->last) / 1e9f; g->last = SDL_GetTicksNS();\n"
            "if (g->on) g->x += %s;\n"
            "SDL_RenderFillRect(g->r, &(SDL_FRect){g->x, 0, 8, 8}); SDL_RenderPresent(g->r); "
            "return 0; }\n"
            "SDL_AppResult SDL_AppInit(void **state, int count, char **words) {\n"
            "Game *g = *state = SDL_calloc(1, sizeof *g); SDL_SetHint(SDL_HINT_MAIN_CALLBACK_RATE, "
            "\"50\");\n"
            "return SDL_CreateWindowAndRenderer(\"\", 320, 200, 0, &g->w, &g->r) ? 0 : "
            "SDL_APP_FAILURE; }\n"
            "SDL_AppResult SDL_AppEvent(void *state, SDL_Event *e) {\n"
            "((Game *)state)->on |= e->type == SDL_EVENT_KEY_DOWN; return 0; }\n"
            "void SDL_AppQuit(void *state, SDL_AppResult result) {}\n",
            step));
    build_game("gcc game.c -lSDL3");
}

Test(today_native, sdl3_callbacks_with_a_rate_have_fields_and_that_cap) {
    build_callbacks("2");
    expect_only_fault("-d 1 -f 50,25 -i '0.1 press KeyA'", "per-frame-step", 7, "g.x");
    build_callbacks("100 * dt");
    const char *out = shell_exits(0, "retick diff ./game --json -d 0.5 -i '0.1 press KeyA'").out;
    cr_expect_str_eq(string_at(out, "runs/0/name"), "50");
}

Test(today_native, glew_starts_in_an_sdl_window) {
    write_file("game.c",
               "#include <GL/glew.h>\n#include <SDL3/SDL.h>\nunsigned failure = 9, buffer;\n"
               "int main(void) { SDL_Init(SDL_INIT_VIDEO);\n"
               "SDL_Window *w = SDL_CreateWindow(\"\", 64, 64, SDL_WINDOW_OPENGL); "
               "SDL_GL_CreateContext(w);\n"
               "if (!(failure = glewInit())) glGenBuffers(1, &buffer);\n"
               "for (;; SDL_GL_SwapWindow(w)) SDL_PumpEvents(); }\n");
    build_game("gcc game.c -lSDL3 -lGLEW");
    result r = play_game("./game -f 50 -d 0.02");
    expect_field(r, 1, "failure", "0");
    expect_field(r, 1, "buffer", "1");
}

Test(today_native, glfw_has_a_window_with_the_focus) {
    expect_glfw_window("-lglfw");
}

/* The game is its own compositor, since the wall would stop it from reaching any other. */
Test(today_native, glfw_leaves_a_wayland_desktop_alone) {
    write_file("game.c",
               "#include <GLFW/glfw3.h>\n#include <stdio.h>\n#include <stdlib.h>\n"
               "#include <sys/socket.h>\n#include <sys/un.h>\n#include <unistd.h>\nint on_x11, "
               "was_called;\n"
               "int main(void) { struct sockaddr_un at = {AF_UNIX};\n"
               "sprintf(at.sun_path, \"%s/wayland-0\", getenv(\"RETICK_OWN\"));\n"
               "setenv(\"XDG_RUNTIME_DIR\", getenv(\"RETICK_OWN\"), 1);\n"
               "int desk = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0);\n"
               "if (bind(desk, (void *)&at, sizeof at) || listen(desk, 1)) return 1;\n"
               "alarm(20); on_x11 = glfwInit() && glfwGetPlatform() == GLFW_PLATFORM_X11;\n"
               "was_called = accept(desk, 0, 0) >= 0; for (;;) usleep(20000); }\n");
    build_game("gcc game.c -lglfw");
    setenv("XDG_SESSION_TYPE", "wayland", 1);
    setenv("WAYLAND_DISPLAY", "wayland-0", 1);
    result r = play_game("./game -f 50 -d 0.02");
    expect_field(r, 1, "on_x11", "1");
    expect_field(r, 1, "was_called", "0");
}

static void build_raylib(const char *step) {
    write_file(
        "game.c",
        text_of(
            "#include <raylib.h>\n"
            "int main(void) { InitWindow(320, 200, \"\"); SetWindowSize(400, 300); float x = 0;\n"
            "while (!WindowShouldClose()) { SetMouseCursor(MOUSE_CURSOR_CROSSHAIR);\n"
            "if (IsWindowFocused() && IsCursorOnScreen() && GetScreenWidth() == 400 && "
            "IsKeyDown(KEY_RIGHT))\n"
            "x += %s;\n"
            "BeginDrawing(); DrawRectangleRec((Rectangle){x, 0, 8, 8}, RED); EndDrawing(); } }\n",
            step));
    build_game("gcc game.c -lraylib");
}

Test(today_native, a_wrong_raylib_game_is_given_its_line_and_a_right_one_passes) {
    build_raylib("2");
    expect_only_fault(QUICK, "per-frame-step", 5, "main.x");
    build_raylib("120 * GetFrameTime()");
    expect_no_fault(QUICK);
}

Test(today_native, a_raylib_game_is_stepped_and_loses_no_press) {
    write_file("game.c", "#include <raylib.h>\n"
                         "float x, y;\n"
                         "void update(void) {\n"
                         "    if (IsKeyPressed(KEY_SPACE)) y += 20;\n"
                         "    x += 2;\n"
                         "}\n"
                         "int main(void) {\n"
                         "    for (InitWindow(320, 200, \"\"); !WindowShouldClose();) {\n"
                         "        update();\n"
                         "        BeginDrawing(); DrawRectangle(x, y, 8, 8, RED);\n"
                         "        DrawFPS(9, 9); EndDrawing();\n"
                         "    }\n"
                         "}\n");
    build_game("gcc game.c -lraylib");
    result r = shell_exits(1, "retick fix game -d 1.5 -f 60,20,90 -i '0.2 press Space' "
                              "--build 'gcc -g game.c -o game -lraylib'");
    expect_contains(r.out, "can be mended: 1 finding, by a fixed step\n");
    expect_contains(r.out, "\n+    if (key_space_pressed) y += 20;\n");
}

static result expect_scancodes(const char *flags) {
    result r = expect_sfml_window(flags);
    expect_field(r, 10, "scans", "1");
    expect_field(r, 10, "held_by_place", "100");
    return r;
}

Test(today_native, sfml_2_6_gets_scancodes) {
    if (shell("test -d $SOURCE/build-sfml/lib").code != 0)
        cr_skip_test("SFML 2.6 is not installed");
    expect_scancodes(
        "-I$SOURCE/build-sfml/include -L$SOURCE/build-sfml/lib -Wl,-rpath,$SOURCE/build-sfml/lib");
}

/* The pointer goes from 5 to 20. */
Test(today_native, sfml_3_has_a_window_with_the_focus) {
    expect_field(expect_scancodes(""), 10, "raw", "15");
}

Test(today_native, a_wrong_sfml_3_game_is_given_its_line) {
    write_file("game.cpp",
               "#include <SFML/Graphics.hpp>\n"
               "int main() { sf::RenderWindow window(sf::VideoMode({320, 200}), \"\");\n"
               "std::vector<sf::CircleShape> balls(2, sf::CircleShape(4));\n"
               "for (sf::Clock clock;; window.display()) { while (window.pollEvent()) {}\n"
               "balls[0].move({0, 60 * clock.restart().asSeconds()});\n"
               "if (sf::Keyboard::isKeyPressed(sf::Keyboard::Scan::Right)) balls[1].move({2, 0});\n"
               "window.clear(); for (auto &ball : balls) window.draw(ball); } }\n");
    build_game("g++ game.cpp -lsfml-graphics -lsfml-window -lsfml-system");
    expect_only_fault(QUICK, "per-frame-step", 6, "main.balls[1].m_position.x");
}
