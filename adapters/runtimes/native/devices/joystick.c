#include "adapters/runtimes/native/devices/devices.h"

enum { DPAD_UP = 11, DPAD_DOWN, DPAD_LEFT, DPAD_RIGHT };

bool joystick_is_plugged_in(int number) {
    return settings.gamepad && number == 0;
}

/* A, B, X, Y, the shoulders, back, start, guide, and the sticks. */
bool joystick_button(int index) {
    static const int buttons[JOYSTICK_BUTTONS] = {0, 1, 2, 3, 9, 10, 4, 6, 5, 7, 8};
    return index >= 0 && index < JOYSTICK_BUTTONS && held.pad_buttons[buttons[index]];
}

/* The left stick and trigger, the right stick and trigger, and the hat. */
double joystick_axis(int index) {
    const double *axes = held.pad_axes;
    const bool *buttons = held.pad_buttons;
    const double values[JOYSTICK_AXES] = {axes[0],
                                          axes[1],
                                          2 * axes[FIRST_TRIGGER] - 1,
                                          axes[2],
                                          axes[3],
                                          2 * axes[FIRST_TRIGGER + 1] - 1,
                                          buttons[DPAD_RIGHT] - buttons[DPAD_LEFT],
                                          buttons[DPAD_DOWN] - buttons[DPAD_UP]};
    return index >= 0 && index < JOYSTICK_AXES ? values[index] : 0;
}
