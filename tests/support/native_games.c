#include "tests/support/native_games.h"

void build_game(const char *command) {
    shell_exits(0, "%s -g -o game", command);
}

void expect_only_fault(const char *flags, const char *kind, int line, const char *path) {
    const char *out = shell_exits(1, "retick diff ./game --json %s", flags).out;
    cr_expect_eq(json_array_size(json_at(out, "findings")), 1, "%s", out);
    cr_expect_str_eq(string_at(out, "findings/0/kind"), kind);
    cr_expect_eq(number_at(out, "findings/0/line"), line);
    expect_contains(string_at(out, "findings/0/path"), path);
}

void expect_no_fault(const char *flags) {
    const char *out = shell_exits(0, "retick diff ./game --json %s", flags).out;
    cr_expect_eq(json_array_size(json_at(out, "findings")), 0, "%s", out);
}

#define EXPECT_FIELDS(rows, frame, ...)                                                            \
    do {                                                                                           \
        const char *const pairs[][2] = {__VA_ARGS__};                                              \
        for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++)                                  \
            expect_field(rows, frame, pairs[i][0], pairs[i][1]);                                   \
    } while (0)

/* The offscreen driver's screen is 1024 wide, and the window 320. */
void expect_sdl_window(const char *flags) {
    build_game(text_of("gcc " NATIVE_FIXTURES "sdl_window.c %s", flags));
    write_file("events", "0.02 press Space\n0.04 text Zoë\n"
                         "0.02 pointerdown 20 30\n0.04 pointerup 20 30\n0.06 pointerdown 20 30\n"
                         "0.14 wheel 0 -2\n");
    result r = play_game("./game -f 50 -d 0.24 -i @events");
    EXPECT_FIELDS(r, 6, {"has_focus", "1"}, {"is_hovered", "1"}, {"gains", "1"}, {"entries", "1"},
                  {"exposures", "1"}, {"has_cursor", "1"}, {"is_relative", "1"},
                  {"is_grabbed", "1"}, {"rate", "60"}, {"left", "352"}, {"typed", "\" Zoë\""},
                  {"clicks", "2"}, {"x", "20"}, {"resizes", "0"});
    EXPECT_FIELDS(r, 12, {"notches", "-2"}, {"x", "7"}, {"y", "9"}, {"width", "1024"},
                  {"resizes", "1"});
}

/* The tap of J falls between two polls, so only a sticky key shows it. */
void expect_glfw_window(const char *flags) {
    build_game(text_of("gcc " NATIVE_FIXTURES "glfw_window.c %s", flags));
    write_file("events", "0.02 keydown KeyJ\n0.02 keyup KeyJ\n0.02 pointermove 20 30\n"
                         "0.02 paddown dpleft\n0.1 wheel 0 1\n0.14 motion 500 0\n");
    result r = play_game("./game -f 50 -d 0.2 -i @events");
    EXPECT_FIELDS(r, 4, {"has_focus", "1"}, {"is_hovered", "1"}, {"is_resizable", "1"},
                  {"rate", "60"}, {"width", "64"}, {"x", "20"}, {"hat", "8"}, {"buttons", "15"},
                  {"is_captured", "0"});
    EXPECT_FIELDS(r, 10, {"taps", "1"}, {"is_captured", "1"}, {"is_fullscreen", "1"},
                  {"width", "800"}, {"told_width", "800"}, {"x", "520"});
}

result expect_sfml_window(const char *flags) {
    build_game(text_of(
        "g++ -std=c++17 " NATIVE_FIXTURES "sfml_window.cpp %s -lsfml-window -lsfml-system", flags));
    write_file(
        "events",
        "0.02 keydown ShiftLeft\n0.04 press ArrowUp\n0.06 keydown Backspace\n"
        "0.08 pointermove 20 30\n0.08 wheel 0 2\n0.1 paddown start\n0.1 padaxis rightx -0.5\n");
    result r = play_game("./game -f 50 -d 0.2 -i @events");
    EXPECT_FIELDS(r, 2, {"gains", "1"}, {"entries", "1"}, {"width", "80"}, {"x", "5"});
    EXPECT_FIELDS(r, 10, {"presses", "1"}, {"shifts", "1"}, {"held", "100"}, {"typed", "8"},
                  {"x", "20"}, {"notches", "2"}, {"buttons", "7"}, {"stick", "-50"});
    return r;
}
