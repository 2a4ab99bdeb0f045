/* C and C++ games, built here and checked as they are. */
#include "tests/support/native_games.h"

SCRATCH_SUITE(native);

#define SDL "$(sdl2-config --cflags --libs)"

/* `set_up` is on line 4, and `each_frame` on line 7. */
static void build_sdl(const char *globals, const char *set_up, const char *each_frame,
                      const char *flags) {
    write_file("game.c",
               text_of("#include <SDL.h>\n%s\n"
                       "int main(void) { SDL_Window *w; SDL_Renderer *r; SDL_Init(SDL_INIT_VIDEO);"
                       " SDL_CreateWindowAndRenderer(640, 480, 0, &w, &r);\n%s\n"
                       "for (Uint32 last = 0;;) { for (SDL_Event e; SDL_PollEvent(&e);) {}\n"
                       "float dt = (SDL_GetTicks() - last) / 1e3f; last = SDL_GetTicks();\n%s\n"
                       "SDL_RenderPresent(r); } }\n",
                       globals, set_up, each_frame));
    build_game(text_of("gcc game.c " SDL " %s", flags));
}

#define QUICK "-d 1 -f 60,30 -i '0.1 press KeyA'"

Test(native, a_wrong_c_game_is_given_its_line_and_a_right_one_passes) {
    build_game("gcc $SOURCE/scenarios/games/native/wrong.c " SDL);
    expect_only_fault(QUICK, "per-frame-step", 10, "main.red.y");
    build_game("gcc $SOURCE/scenarios/games/native/right.c " SDL);
    expect_no_fault(QUICK);
}

Test(native, a_wrong_cpp_game_is_given_its_line_and_a_right_one_passes) {
    build_game("clang++ -DWRONG " NATIVE_FIXTURES "fleet.cpp " SDL);
    expect_only_fault(QUICK, "per-frame-step", 17, "].drift");
    build_game("g++ " NATIVE_FIXTURES "fleet.cpp " SDL);
    expect_no_fault("-d 2 -f 60,30 -i '0.1 press KeyA'");
}

Test(native, a_game_that_watches_for_joysticks_is_judged) {
    build_sdl("float x;", "SDL_Init(SDL_INIT_EVERYTHING);", "x += 2;", "");
    expect_only_fault(QUICK, "per-frame-step", 7, "x");
}

/* 30 ms is two frames at 60 FPS and one at 30, so both fire at 30 Hz; at 50 FPS it is 25 Hz. */
Test(native, an_unsigned_timer_that_starts_from_0_is_found_though_one_rate_agrees) {
    build_sdl("Uint32 waited, rows;", "",
              "waited += dt * 1000 + 0.5; if (waited >= 30) { waited = 0; rows++; }", "");
    expect_only_fault("-d 1 -f 60,30,50 --no-autoplay", "dropped-remainder", 7, "waited");
}

Test(native, a_local_that_a_library_writes_is_put_down_to_the_line_that_calls_it) {
    build_sdl("", "int x = 0;", "SDL_AtomicAdd((SDL_atomic_t *)&x, 2);", "");
    expect_only_fault(QUICK, "per-frame-step", 7, "main.x");
}

static void expect_containers(const char *compiler) {
    static const char *const expected[][2] = {
        {"pet.legs", "4"},         {"pet.wings", "2.5"},
        {"pet.name", "\"short\""}, {"zoo::Bird::hatched", "7"},
        {"shared.second", "2.5"},  {"grid[1][1]", "-3"},
        {"corner[1]", "1.5"},      {"line.length", "2"},
        {"line[1]", "2999"},       {"ripples[1]", "2"},
        {"chain[1]", "6"},         {"stock[\"oats\"]", "9"},
        {"prices[-2]", "0.25"},    {"primes[1]", "3"},
        {"ages[8]", "80"},         {"some", "4"},
        {"none", "absent"},        {"flock[1].name", "\"short\""}};
    build_game(text_of("%s -std=c++17 " NATIVE_FIXTURES "containers.cpp", compiler));
    result r = play_game("./game -f 50 -d 0.04");
    for (size_t i = 0; i < sizeof expected / sizeof *expected; i++)
        expect_field(r, 1, expected[i][0], expected[i][1]);
    cr_expect_eq(strlen(field_after(r, 1, "story")), 42);
    expect_field(r, 2, "grid.length", "1");
    expect_field(r, 2, "grid[1][1]", "absent");

    const char *roll = field_after(r, 1, "roll");
    write_file("side.lua", "scenario { game = 'game', seed = 7 }");
    expect_field(play_game("./game -f 50 -d 0.02"), 1, "roll", roll);
    cr_expect_str_neq(field_after(play_game("side.lua -f 50 -d 0.02"), 1, "roll"), roll);
}

Test(native, classes_and_containers_are_read_from_gcc) {
    expect_containers("g++");
}

Test(native, classes_and_containers_are_read_from_clang) {
    expect_containers("clang++");
}

Test(native, classes_and_containers_are_read_from_libcxx) {
    expect_containers("clang++ -stdlib=libc++");
}

Test(native, wild_freed_and_circular_pointers_are_survived) {
    const char *compilers[] = {"gcc", "gcc -gdwarf-4 -no-pie", "clang"};
    for (size_t i = 0; i < sizeof compilers / sizeof *compilers; i++) {
        build_game(text_of("%s " NATIVE_FIXTURES "pointers.c", compilers[i]));
        result r = play_game("./game -f 50 -d 0.06");
        expect_field(r, 1, "bits.low", "5");
        expect_field(r, 1, "bits.high", "-9");
        expect_field(r, 1, "bits.on", "true");
        expect_field(r, 1, "board[1][2]", "6");
        expect_field(r, 1, "title", "\"a \"b\"\"");
        expect_field(r, 1, "samples[3]", "absent");
        expect_field(r, 2, "samples[3]", "0.5");
        expect_field(r, 3, "count.calls", "3");
        expect_field(r, 3, "main.lap", "3");
        expect_contains(shell_exits(0, "retick run ./game -f 50 -d 0.02 --fields").out, "Link#3");
        const char *last = strstr(r.out, "\"frame\":3");
        cr_assert(last);
        expect_lacks(last, "wild");
        int links = 0;
        for (const char *at = last; (at = strstr(at + 1, "Link#"));)
            links++;
        cr_expect_eq(links, 2, "%s", last);
    }
}

static void expect_refusal(const char *flags, const char *remedy) {
    write_file("game.c", "int x;\nint main(void) { return x; }\n");
    shell_exits(0, "gcc game.c -o game %s", flags);
    expect_contains(shell_exits(2, "retick diff ./game").err, remedy);
}

Test(native, a_build_that_cannot_be_checked_is_refused_with_the_remedy) {
    expect_refusal("", "build it with -g -O0");
    expect_refusal("-g -static", "link it without -static");
    expect_refusal("-g -fsanitize=address", "without -fsanitize=address");
    expect_refusal("-g -c", "name the program");
    expect_refusal("-g1", "build it with -g -O0");
}

#define DRAW_X "SDL_RenderFillRectF(r, &(SDL_FRect){x, 0, 8, 8});"

Test(native, an_optimised_build_and_a_thread_are_caveats_on_the_verdict) {
    build_sdl("float x, y; int work(void *p) { y = 1; return 0; }",
              "SDL_WaitThread(SDL_CreateThread(work, \"\", 0), 0);", "x += 60 * dt;" DRAW_X, "-O2");
    const char *out = shell_exits(0, "retick diff ./game --json " QUICK).out;
    expect_contains(out, "game.c is built with optimisation");
    expect_contains(out, "starts a thread at game.c:4");
}

Test(native, a_cap_is_found_in_sleeps_and_in_spins) {
    const char *waits[] = {"SDL_Delay(25);", "while (SDL_GetTicks() < last + 25) {}",
                           "while (SDL_GetTicks() < last + 25) SDL_Delay(1);"};
    for (size_t i = 0; i < sizeof waits / sizeof *waits; i++) {
        build_sdl("float x;", "", text_of("x += 60 * dt; %s" DRAW_X, waits[i]), "");
        const char *out = shell_exits(0, "retick diff ./game --json -d 0.5 -i '0 press KeyA'").out;
        cr_expect_str_eq(string_at(out, "runs/0/name"), "40", "%s: %s", waits[i], out);
    }
}

Test(native, timers_and_sound_run_in_game_time) {
    build_sdl(
        "int rings, bytes; Uint32 ring(Uint32 wait, void *p) { return ++rings < 3 ? wait : 0; }"
        "void mix(void *p, Uint8 *to, int size) { bytes += size; }",
        "SDL_AddTimer(30, ring, 0); SDL_PauseAudioDevice(SDL_OpenAudioDevice(0, 0, "
        "&(SDL_AudioSpec){8000, AUDIO_S16, 1, .samples = 80, .callback = mix}, 0, 0), 0);",
        "", "");
    result r = play_game("./game -f 50 -d 0.2");
    expect_field(r, 1, "rings", "0");
    expect_field(r, 3, "rings", "2");
    expect_field(r, 10, "rings", "3");
    expect_field(r, 10, "bytes", "3200");
}

Test(native, autoplay_finds_the_key_and_no_file_is_changed) {
    write_file("score", "old");
    build_sdl("float x;", "",
              "if (SDL_GetKeyboardState(0)[SDL_SCANCODE_J]) {\nx += 2;\n"
              "FILE *f = fopen(\"score\", \"w\"); fputs(\"new\", f); fclose(f); }" DRAW_X,
              "");
    const char *out = shell_exits(1, "retick diff ./game --json -d 1 -f 60,30").out;
    cr_expect_eq(number_at(out, "findings/0/line"), 8);
    cr_expect_str_eq(read_file("score"), "old");
}

Test(native, a_golden_notices_a_rebuilt_game) {
    build_sdl("float x;", "", "x += 60 * dt;", "");
    shell_exits(0, "retick record ./game -d 0.2 && retick verify ./game");
    build_sdl("float x;", "", "x += 61 * dt;", "");
    shell_exits(1, "retick verify ./game");
}

Test(native, glfw_gets_a_display_time_and_keys) {
    write_file("game.c",
               "#include <GLFW/glfw3.h>\ndouble x, last;\n"
               "int main(void) { glfwInit(); glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);\n"
               "GLFWwindow *w = glfwCreateWindow(64, 64, \"\", 0, 0);\n"
               "while (w) { glfwPollEvents(); double now = glfwGetTime();\n"
               "x += glfwGetKey(w, GLFW_KEY_UP) * (int)(1000 * (now - last) + 0.5);\n"
               "last = now; glfwSwapBuffers(w); } return 1; }\n");
    build_game("gcc game.c -lglfw");
    expect_field(play_game("./game -f 50 -d 0.2 -i '0.04 press ArrowUp'"), 10, "x", "100");
}

Test(native, sdl_has_a_window_with_the_focus) {
    expect_sdl_window(SDL);
}

Test(native, glfw_has_a_window_with_the_focus) {
    expect_glfw_window("-lglfw");
}

Test(native, sfml_has_a_window_with_the_focus) {
    expect_sfml_window("");
}

/* This stands in for raylib. Found by way of /usr/lib, it counts as installed. */
Test(native, an_installed_raylib_gets_input_through_the_glfw_that_it_hides) {
    write_file("raylib.c",
               "static int presses;\n"
               "static void on_key(void *w, int key, int code, int action) { presses += action; }\n"
               "static void *glfwCreateWindow(void) { return &presses; }\n"
               "static int glfwGetWindowAttrib(void) { return 1; }\n"
               "static void glfwSetKeyCallback(void *window, void *callback) {}\n"
               "static void glfwPollEvents(void) {}\n"
               "void rlglInit(void) { void *(*create)() = glfwCreateWindow;\n"
               "  glfwSetKeyCallback(create(8, 8, \"\", 0, 0), on_key); }\n"
               "int poll_presses(void) { glfwPollEvents(); return presses; }\n");
    write_file("game.c",
               "#include <unistd.h>\nint presses, poll_presses(void); void rlglInit(void);\n"
               "int main(void) { for (rlglInit();; usleep(20000)) presses = poll_presses(); }\n");
    shell_exits(0, "gcc -shared -fPIC raylib.c -o libinstalled.so");
    build_game("gcc game.c -L. -linstalled -Wl,-rpath,/usr/lib/../..$PWD");
    expect_field(play_game("./game -f 50 -d 0.1 -i '0.02 press KeyA'"), 5, "presses", "1");
}

/* This stands in for raylib too, with functions that never see any input. */
Test(native, a_stripped_raylib_gets_input_through_its_own_functions) {
    write_file(
        "raylib.c",
        "#define NOTHING(name) int name(void) { return 0; }\n"
        "NOTHING(rlglInit) NOTHING(PollInputEvents) NOTHING(SwapScreenBuffer) NOTHING(IsKeyDown)\n"
        "NOTHING(IsKeyPressed) NOTHING(GetCharPressed) NOTHING(GetMouseX) "
        "NOTHING(IsGamepadButtonDown)\n");
    write_file("game.c",
               "enum { KEY_J = 74, RIGHT_TRIGGER = 12 }; int downs, presses, typed, x, fires;\n"
               "int main(void) { for (;; SwapScreenBuffer()) { PollInputEvents();\n"
               "downs += IsKeyDown(KEY_J) & 1; presses += IsKeyPressed(KEY_J) & 1; typed += "
               "GetCharPressed();\n"
               "x = GetMouseX(); fires = IsGamepadButtonDown(0, RIGHT_TRIGGER) & 1; } }\n");
    shell_exits(0, "gcc -shared -fPIC -s raylib.c -o libstripped.so");
    build_game("gcc -std=gnu99 -w game.c -L. -lstripped -Wl,-rpath,$PWD");
    result r = play_game("./game -f 50 -d 0.2 -i '0.02 press KeyJ' -i '0.02 pointermove 20 30' "
                         "-i '0.02 padaxis triggerright 1'");
    expect_field(r, 10, "downs", "5");
    expect_field(r, 10, "presses", "1");
    expect_field(r, 10, "typed", "106");
    expect_field(r, 10, "x", "20");
    expect_field(r, 10, "fires", "1");
}

/* As in Rust, no function of the game's returns a value. */
Test(native, a_file_is_a_librarys_only_by_its_whole_name) {
    static const char *const own[] = {"gladiator.c", "imgui_menu.c", "stb_helpers.c",
                                      "include/SDLGame.h", "vendors/shop.c"};
    static const char *const others[] = {"glad.c", "lib/stb_image.h", "vendor/zip.c",
                                         "/rustc/90b35a62/library/core/src/num.rs",
                                         "/opt/rust/.cargo/registry/src/dice/lib.rs"};
    const char *source = "#include <unistd.h>\nstruct SDL_Game { int lives; } game = {3};\n"
                         "void main(void) { for (;;) usleep(20000); }\n";
    for (int i = 0; i < 5; i++)
        source = text_of("%s#line 1 \"%s\"\nint own%d = 1;\n#line 1 \"%s\"\nint other%d = 1;\n",
                         source, own[i], i, others[i], i);
    write_file("game.c", source);
    build_game("gcc game.c");
    result r = play_game("./game -f 50 -d 0.02");
    expect_field(r, 1, "game.lives", "3");
    for (int i = 0; i < 5; i++) {
        expect_field(r, 1, text_of("own%d", i), "1");
        expect_field(r, 1, text_of("other%d", i), "absent");
    }
}

Test(native, no_branch_writes_to_the_references_shared_memory) {
    build_sdl("#include <sys/mman.h>\nfloat x, *ram;",
              "ram = mmap(0, 4, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);",
              "if (*ram != x) abort(); *ram = x += 90 * dt; SDL_Delay(1);", "");
    expect_no_fault("-d 0.3 -f 60,30 --no-autoplay");
}
