/* Input for a raylib that was stripped, so that the GLFW inside it cannot be found. raylib's own
 * functions answer from the state at the last two polls, and so do these. */
#include "adapters/engines/native/glfw/glfw.h"
#include "adapters/engines/native/opengl/opengl.h"
#include "adapters/engines/native/raylib/raylib.h"

#include <math.h>

enum { QUEUE_LENGTH = 16, ESCAPE = 256, RAYLIB_PAD_BUTTONS = 18 };

typedef struct polled {
    input_state devices;
    bool repeated[SCANCODES];
    vector pointer, wheel;
    struct queue {
        int items[QUEUE_LENGTH], count, given;
    } keys, characters;
    bool is_closing;
} polled;

static polled last, before;
static vector offset, scale = {1, 1};
static int exit_key = ESCAPE;

static void add(struct queue *to, int item) {
    if (to->count < QUEUE_LENGTH)
        to->items[to->count++] = item;
}

static int take(struct queue *from) {
    return from->given < from->count ? from->items[from->given++] : 0;
}

static void poll_input(void) {
    timeline_poll();
    before = last;
    last =
        (polled){held, .pointer = {(float)(held.x + held.moved_x), (float)(held.y + held.moved_y)}};
    for (input_event event; input_next(&event);) {
        if (event.kind == KEY && event.repeats) {
            last.repeated[event.key->scancode] = true;
        } else if (event.kind == KEY && event.down) {
            add(&last.keys, glfw_keys.numbers[event.key->scancode]);
            last.is_closing |= glfw_keys.numbers[event.key->scancode] == exit_key;
        } else if (event.kind == WHEEL) {
            last.wheel = (vector){(float)event.dx, (float)event.dy};
        }
        for (const char *text = event.text; *text;)
            add(&last.characters, (int)next_character(&text));
    }
}

static bool has_key(const polled *in, int code) {
    const key *known = key_of_number(&glfw_keys, code);
    return known && in->devices.keys[known->scancode];
}

static bool has_button(const polled *in, int button) {
    return button >= 0 && button <= FORWARD && in->devices.buttons >> button & 1;
}

/* A trigger, here minus its axis, is a button too. */
static bool has_pad_button(const polled *in, int pad, int button) {
    static const int order[RAYLIB_PAD_BUTTONS] = {0, 11, 14, 12, 13, 3, 1, 0, 2,
                                                  9, -4, 10, -5, 4,  5, 6, 7, 8};
    if (!joystick_is_plugged_in(pad) || button < 1 || button >= RAYLIB_PAD_BUTTONS)
        return false;
    int own = order[button];
    return own < 0 ? 2 * in->devices.pad_axes[-own] - 1 > 0.1 : in->devices.pad_buttons[own];
}

#define DEFINE_QUERIES(name, parameters, ...)                                                      \
    static bool name##_down parameters {                                                           \
        return has_##name(&last, __VA_ARGS__);                                                     \
    }                                                                                              \
    static bool name##_up parameters {                                                             \
        return !has_##name(&last, __VA_ARGS__);                                                    \
    }                                                                                              \
    static bool name##_pressed parameters {                                                        \
        return has_##name(&last, __VA_ARGS__) && !has_##name(&before, __VA_ARGS__);                \
    }                                                                                              \
    static bool name##_released parameters {                                                       \
        return !has_##name(&last, __VA_ARGS__) && has_##name(&before, __VA_ARGS__);                \
    }
#define LIST_QUERIES(name, start)                                                                  \
    {start "Down", name##_down}, {start "Up", name##_up}, {start "Pressed", name##_pressed}, {     \
        start "Released", name##_released                                                          \
    }
DEFINE_QUERIES(key, (int code), code)
DEFINE_QUERIES(button, (int button), button)
DEFINE_QUERIES(pad_button, (int pad, int button), pad, button)

static bool is_repeated(int code) {
    const key *known = key_of_number(&glfw_keys, code);
    return known && last.repeated[known->scancode];
}

static int next_key(void) {
    return take(&last.keys);
}

static int next_typed(void) {
    return take(&last.characters);
}

static void set_exit_key(int code) {
    exit_key = code;
}

static bool is_closing(void) {
    return last.is_closing;
}

static vector pointer(void) {
    return (vector){(last.pointer.x + offset.x) * scale.x, (last.pointer.y + offset.y) * scale.y};
}

static int pointer_x(void) {
    return (int)pointer().x;
}

static int pointer_y(void) {
    return (int)pointer().y;
}

static vector motion(void) {
    return (vector){last.pointer.x - before.pointer.x, last.pointer.y - before.pointer.y};
}

static void warp(int x, int y) {
    input_warp(x, y);
    last.pointer = before.pointer = (vector){(float)x, (float)y};
}

static void set_offset(int x, int y) {
    offset = (vector){(float)x, (float)y};
}

static void set_scale(float x, float y) {
    scale = (vector){x, y};
}

static void capture(void) {
    WITH_REAL(capture);
    real();
    held.is_captured = true;
}

static void let_go(void) {
    held.is_captured = false;
    WITH_REAL(let_go);
    real();
}

static vector wheel(void) {
    return last.wheel;
}

static float notches(void) {
    return fabsf(last.wheel.x) > fabsf(last.wheel.y) ? last.wheel.x : last.wheel.y;
}

static int last_pad_button(void) {
    int button = RAYLIB_PAD_BUTTONS - 1;
    while (button && !pad_button_down(0, button))
        button--;
    return button;
}

static int count_axes(int pad) {
    return joystick_is_plugged_in(pad) ? PAD_AXES : 0;
}

static float axis_of(int pad, int axis) {
    double value = axis >= 0 && axis < count_axes(pad) ? last.devices.pad_axes[axis] : 0;
    return (float)(axis >= FIRST_TRIGGER ? 2 * value - 1 : value);
}

static int no_gesture(void) {
    INSIDE_ADAPTER;
    note("the game looks for gestures, which a stripped raylib cannot be given; link it with one "
         "that is not stripped");
    return 0;
}

static void swap_buffers(void) {
    if (settings.pixels)
        opengl_present(ENGINE(int, "GetScreenWidth", void)(),
                       ENGINE(int, "GetScreenHeight", void)());
    picture_present();
}

void raylib_input_open(void) {
    const hook hooks[] = {{"PollInputEvents", poll_input},
                          {"SwapScreenBuffer", swap_buffers},
                          {"WindowShouldClose", is_closing},
                          {"SetExitKey", set_exit_key},
                          LIST_QUERIES(key, "IsKey"),
                          {"IsKeyPressedRepeat", is_repeated},
                          {"GetKeyPressed", next_key},
                          {"GetCharPressed", next_typed},
                          LIST_QUERIES(button, "IsMouseButton"),
                          {"GetMousePosition", pointer},
                          {"GetMouseX", pointer_x},
                          {"GetMouseY", pointer_y},
                          {"GetTouchPosition", pointer},
                          {"GetTouchX", pointer_x},
                          {"GetTouchY", pointer_y},
                          {"GetMouseDelta", motion},
                          {"SetMousePosition", warp},
                          {"SetMouseOffset", set_offset},
                          {"SetMouseScale", set_scale},
                          {"GetMouseWheelMove", notches},
                          {"GetMouseWheelMoveV", wheel},
                          {"DisableCursor", capture},
                          {"EnableCursor", let_go},
                          {"IsCursorOnScreen", return_one},
                          {"SetMouseCursor", return_zero},
                          {"SetWindowTitle", return_zero},
                          LIST_QUERIES(pad_button, "IsGamepadButton"),
                          {"IsGamepadAvailable", joystick_is_plugged_in},
                          {"GetGamepadButtonPressed", last_pad_button},
                          {"GetGamepadAxisCount", count_axes},
                          {"GetGamepadAxisMovement", axis_of},
                          {"IsGestureDetected", no_gesture},
                          {"GetGestureDetected", no_gesture}};
    if (settings.play)
        give_up("retick cannot hear the window of a stripped raylib; link the game with one that "
                "is not stripped, or statically");
    glfw_number_keys();
    HOOK_ALL(hooks);
}
