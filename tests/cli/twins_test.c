/* The programs in tests/twins print the same under an adapter as on the engine itself. */
#include "tests/support/shell.h"

#include <stdlib.h>

static void set_up(void) {
    enter_scratch();
    shell_exits(0, "cp -r $SOURCE/tests/twins .");
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    setenv("ALSOFT_DRIVERS", "null", 1);
    setenv("PYGAME_HIDE_SUPPORT_PROMPT", "1", 1);
    setenv("PYTHONWARNINGS", "ignore", 1);
    setenv("HOME", shell_exits(0, "printf %%s $PWD").out, 1);
}

TestSuite(twins, .init = set_up, .fini = leave_scratch);

/* As retick chooses it. */
#define PYTHON                                                                                     \
    "$(python3 -c 'import pygame, sys; print(sys.executable)' 2>&- || echo /usr/bin/python3)"

/* pygame renumbers the mouse's buttons in an event filter, and sdl2-compat drops what a filter
 * changes. There the back button stays 4, and the wheel keeps a flag of 128. The adapter gives the
 * numbers that pygame means, on any SDL. */
static const char *with_pygames_buttons(const char *real) {
    if (!strstr(real, "MouseButtonDown 132 "))
        return real;
    write_file("real", real);
    return shell_exits(0, "sed '/^MouseButton/ { s/ 4 / 6 /; s/ 132 / 4 /; s/ 133 / 5 /; }' real")
        .out;
}

static void expect_twins(const char *engine, const char *game, const char *flags) {
    const char *real = with_pygames_buttons(shell_exits(0, "%s %s", engine, game).out);
    expect_contains(real, "done\n");
    shell_exits(0, "retick run %s -f 50 --whole-frames %s 2>said", game, flags);
    cr_expect_str_eq(shell_exits(0, "grep -v '^note: ' said").out, real);
}

#define PYGAME_TWINS(name)                                                                         \
    Test(twins, pygame_##name) {                                                                   \
        expect_twins("SDL_VIDEODRIVER=dummy timeout 100 " PYTHON, "twins/pygame/" #name ".py",     \
                     "");                                                                          \
    }
#define LOVE_TWINS(name)                                                                           \
    Test(twins, love_##name) {                                                                     \
        expect_twins("SDL_VIDEODRIVER=offscreen timeout 100 love", "twins/love/" #name, "");       \
    }

PYGAME_TWINS(clock)
PYGAME_TWINS(events)
PYGAME_TWINS(drawing)
PYGAME_TWINS(masks)
PYGAME_TWINS(sound)
LOVE_TWINS(timer)
LOVE_TWINS(sound)
LOVE_TWINS(video)
LOVE_TWINS(drawing)
LOVE_TWINS(threads)

Test(twins, pygame_window) {
    expect_twins("xvfb-run -a timeout 100 " PYTHON, "twins/pygame/window.py", "");
}

static void expect_input_twins(const char *engine, const char *game) {
    write_file("events",
               "0.1 press KeyA\n0.11 keydown ShiftLeft\n0.12 press Digit1\n0.13 press KeyB\n"
               "0.14 press Quote\n0.25 keyup ShiftLeft\n0.26 press Backquote\n0.27 press Space\n"
               "0.28 press Enter\n0.29 press NumpadAdd\n0.3 keydown ControlLeft\n0.31 press KeyC\n"
               "0.42 keyup ControlLeft\n"
               "0.5 pointerdown 20 30\n0.5 pointerup 20 30\n0.5 mousedown right 20 30\n"
               "0.5 mouseup right 20 30\n0.5 mousedown middle 20 30\n0.5 mouseup middle 20 30\n"
               "0.5 mousedown back 20 30\n0.5 mouseup back 20 30\n0.5 wheel 0 1\n0.5 wheel 0 -1\n"
               "0.6 keydown ArrowLeft\n0.7 press Escape\n");
    /* Keys with no window named are real ones, and 86 is the keypad's plus. */
    const char *on_a_display =
        "$SOURCE/tests/support/on_a_display.sh 'mousemove --window %1 20 30 "
        "key --window 0 a keydown --window 0 Shift_L key --window 0 10 b apostrophe "
        "keyup --window 0 Shift_L key --window 0 grave space Return 86 Control_L+c "
        "click --window 0 1 click --window 0 3 click --window 0 2 click --window 0 8 "
        "click --window 0 4 click --window 0 5 keydown --window 0 Left key --window 0 Escape'";
    expect_twins(text_of("%s %s", on_a_display, engine), game, "-i @events");
}

Test(twins, pygame_input) {
    expect_input_twins(PYTHON, "twins/pygame/input.py");
}

Test(twins, love_window) {
    expect_twins("$SOURCE/tests/support/on_a_display.sh 'mousemove --window %1 20 30' love",
                 "twins/love/window", "");
}

Test(twins, love_input) {
    expect_input_twins("love", "twins/love/input");
}
