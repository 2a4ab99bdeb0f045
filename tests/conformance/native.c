#include "tests/conformance/engine.h"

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
    .flies = {"double x = 10;", "if (SDL_GetTicks()) x += 2;\n"
                                "SDL_SetRenderDrawColor(r, 255, 0, 0, 255);\n"
                                "SDL_RenderFillRect(r, &(SDL_Rect){x, 20, 8, 6});"},
    .quits = {"int x;", "if (SDL_GetTicks() && (x += 7) == 21) return 0;"},
    .crashes = {"int *nothing;", "*nothing = 1;"},
    .error = "Segmentation fault",
    .place = "game.c:11",
    .own_code = "preload"};

#define SDL_LOOP                                                                                   \
    "int main(void) { SDL_Window *w; SDL_Renderer *r; SDL_Init(SDL_INIT_VIDEO); "                  \
    "SDL_CreateWindowAndRenderer(8, 8, 0, &w, &r); "                                               \
    "for (;;) { SDL_PumpEvents(); update(); SDL_RenderPresent(r); } }\n"

const runtime native_runtime = {
    .engine = &native_engine,
    .rolls = "#include <SDL.h>\n"
             "double a, b; void update(void) {\n"
             "  a = rand();\n"
             "  if (SDL_GetTicks() > 30) b = rand();\n"
             "}\n" SDL_LOOP,
    .stalls = "#include <SDL.h>\n#include <sys/times.h>\n#include <unistd.h>\n"
              "int mode, ends[2]; long used(void) { struct tms t; times(&t); "
              "return t.tms_utime + t.tms_stime; }\n"
              "void update(void) {\n"
              "  for (long start = used(); mode == 1 && used() < start + 20 || mode == 2;);\n"
              "  if (mode == 3 && !pipe(ends)) read(ends[0], &mode, 1);\n"
              "}\n" SDL_LOOP};
