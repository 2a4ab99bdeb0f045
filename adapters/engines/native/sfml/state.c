/* What a game may ask at any time, of the keys, the mouse, the joystick and its window. */
#include "adapters/engines/native/sfml/sfml.h"

static sfml_point corner; /* Of the window, on the desktop. */

static bool is_pressed(const numbering *in, int number) {
    bool pressed = false;
    for (int i = 0; number >= 0 && i < SCANCODES; i++)
        pressed |= in->numbers[i] == number && held.keys[i];
    return pressed;
}

static bool is_key_pressed(int code) {
    return is_pressed(&sfml_keys, code);
}

static bool is_scancode_pressed(int code) {
    return is_pressed(&sfml_scancodes, code);
}

static bool is_button_pressed(int button) {
    return button >= 0 && button <= FORWARD && held.buttons >> button & 1;
}

/* SFML 2 passes a point by reference, and SFML 3 by value. */
typedef union point_argument {
    const sfml_point *reference;
    sfml_point value;
} point_argument;

static sfml_point point_in(point_argument given) {
    return sfml_version >= SFML_3_0 ? given.value : *given.reference;
}

sfml_point sfml_pointer(void) {
    return (sfml_point){(int)(held.x + held.moved_x), (int)(held.y + held.moved_y)};
}

static sfml_point pointer_on_desktop(void) {
    return (sfml_point){corner.x + sfml_pointer().x, corner.y + sfml_pointer().y};
}

static void warp_in_window(point_argument argument, void *window) {
    sfml_point was = sfml_pointer(), to = point_in(argument);
    input_warp(to.x, to.y);
    if (to.x != was.x || to.y != was.y)
        sfml_tell_of_pointer();
    if (window) {
        IN_PLAY(warp_in_window, argument, window)
    }
}

static void warp_on_desktop(point_argument argument) {
    sfml_point to = {point_in(argument).x - corner.x, point_in(argument).y - corner.y};
    warp_in_window(sfml_version >= SFML_3_0 ? (point_argument){.value = to} : (point_argument){&to},
                   sfml_window);
}

static sfml_point corner_of(void) {
    return corner;
}

static void move_window(void *window, point_argument to) {
    corner = point_in(to);
    IN_PLAY(move_window, window, to)
}

sfml_point sfml_size_of(void *window) {
    return ENGINE(sfml_point,
                  sfml_version == SFML_2_5 ? "_ZNK2sf6Window7getSizeEv"
                                           : "_ZNK2sf10WindowBase7getSizeEv",
                  void *)(window);
}

static void resize_window(void *window, point_argument to) {
    sfml_point was = sfml_size_of(window);
    WITH_REAL(resize_window);
    real(window, to);
    sfml_point size = sfml_size_of(window);
    if (size.x != was.x || size.y != was.y)
        sfml_tell_of_size(size);
}

/* SFML's order is X, Y, Z, R, U, V and the hat's two. */
float sfml_axis(int axis) {
    static const int order[JOYSTICK_AXES] = {0, 1, 2, 5, 3, 4, HAT_X, HAT_Y};
    return axis >= 0 && axis < JOYSTICK_AXES ? (float)(100 * joystick_axis(order[axis])) : 0;
}

static float axis_of(int joystick, int axis) {
    return joystick_is_plugged_in(joystick) ? sfml_axis(axis) : 0;
}

static bool is_joystick_pressed(int joystick, int button) {
    return joystick_is_plugged_in(joystick) && joystick_button(button);
}

static int count_buttons(int joystick) {
    return joystick_is_plugged_in(joystick) ? JOYSTICK_BUTTONS : 0;
}

void sfml_state_open(void) {
    const hook hooks[] = {
        {"_ZN2sf8Keyboard12isKeyPressedENS0_3KeyE", is_key_pressed},
        {"_ZN2sf8Keyboard12isKeyPressedENS0_4Scan8ScancodeE", is_scancode_pressed},
        {"_ZN2sf8Keyboard12isKeyPressedENS0_4ScanE", is_scancode_pressed},
        {"_ZN2sf5Mouse15isButtonPressedENS0_6ButtonE", is_button_pressed},
        {"_ZN2sf5Mouse11getPositionEv", pointer_on_desktop},
        {"_ZN2sf5Mouse11getPositionERKNS_6WindowE", sfml_pointer},
        {"_ZN2sf5Mouse11getPositionERKNS_10WindowBaseE", sfml_pointer},
        {"_ZN2sf5Mouse11setPositionERKNS_7Vector2IiEE", warp_on_desktop},
        {"_ZN2sf5Mouse11setPositionENS_7Vector2IiEE", warp_on_desktop},
        {"_ZN2sf5Mouse11setPositionERKNS_7Vector2IiEERKNS_6WindowE", warp_in_window},
        {"_ZN2sf5Mouse11setPositionERKNS_7Vector2IiEERKNS_10WindowBaseE", warp_in_window},
        {"_ZN2sf5Mouse11setPositionENS_7Vector2IiEERKNS_10WindowBaseE", warp_in_window},
        {"_ZN2sf8Joystick11isConnectedEj", joystick_is_plugged_in},
        {"_ZN2sf8Joystick7hasAxisEjNS0_4AxisE", joystick_is_plugged_in},
        {"_ZN2sf8Joystick14getButtonCountEj", count_buttons},
        {"_ZN2sf8Joystick15getAxisPositionEjNS0_4AxisE", axis_of},
        {"_ZN2sf8Joystick15isButtonPressedEjj", is_joystick_pressed},
        WINDOW_METHOD("K", "8hasFocusEv", return_one),
        WINDOW_METHOD("K", "11getPositionEv", corner_of),
        WINDOW_METHOD("", "11setPositionERKNS_7Vector2IiEE", move_window),
        WINDOW_METHOD("", "11setPositionENS_7Vector2IiEE", move_window),
        WINDOW_METHOD("", "7setSizeERKNS_7Vector2IjEE", resize_window),
        WINDOW_METHOD("", "7setSizeENS_7Vector2IjEE", resize_window)};
    HOOK_ALL(hooks);
}
