/* The gamepad, both mapped and raw. The machine's own are never seen. */
#include "adapters/engines/native/glfw/glfw.h"

enum { HAT_UP = 1, HAT_RIGHT = 2, HAT_DOWN = 4, HAT_LEFT = 8, HAT_BUTTONS = 4 };

typedef struct pad_state {
    unsigned char buttons[PAD_BUTTONS];
    float axes[PAD_AXES];
} pad_state;

static int is_plugged_in(int number) {
    return joystick_is_plugged_in(number);
}

static int read_pad(int number, pad_state *state) {
    static const int order[PAD_BUTTONS] = {0, 1, 2, 3, 9, 10, 4, 6, 5, 7, 8, 11, 14, 12, 13};
    for (int i = 0; i < PAD_BUTTONS; i++)
        state->buttons[i] = is_plugged_in(number) && held.pad_buttons[order[i]];
    for (int i = 0; i < PAD_AXES; i++)
        state->axes[i] = (float)(i >= FIRST_TRIGGER ? 2 * held.pad_axes[i] - 1 : held.pad_axes[i]);
    return is_plugged_in(number);
}

static const char *name_of_pad(int number) {
    return is_plugged_in(number) ? "Xbox 360 Controller" : NULL;
}

static const char *guid_of(int number) {
    return is_plugged_in(number) ? "030000005e0400008e02000014010000" : NULL;
}

static const void *if_plugged_in(int number, const void *values, int length, int *count) {
    *count = is_plugged_in(number) ? length : 0;
    return *count ? values : NULL;
}

static unsigned char hat(void) {
    double x = joystick_axis(HAT_X), y = joystick_axis(HAT_Y);
    return HAT_UP * (y < 0) | HAT_RIGHT * (x > 0) | HAT_DOWN * (y > 0) | HAT_LEFT * (x < 0);
}

static const void *hats_of(int number, int *count) {
    static unsigned char only;
    only = hat();
    return if_plugged_in(number, &only, 1, count);
}

static const void *axes_of(int number, int *count) {
    static float axes[HAT_X];
    for (int i = 0; i < HAT_X; i++)
        axes[i] = (float)joystick_axis(i);
    return if_plugged_in(number, axes, HAT_X, count);
}

/* The hat's four ways follow the buttons. */
static const void *buttons_of(int number, int *count) {
    static unsigned char buttons[JOYSTICK_BUTTONS + HAT_BUTTONS];
    for (int i = 0; i < (int)sizeof buttons; i++)
        buttons[i] =
            i < JOYSTICK_BUTTONS ? joystick_button(i) : hat() >> (i - JOYSTICK_BUTTONS) & 1;
    return if_plugged_in(number, buttons, sizeof buttons, count);
}

void glfw_joystick_open(void) {
    const hook hooks[] = {
        {"glfwJoystickPresent", is_plugged_in}, {"glfwJoystickIsGamepad", is_plugged_in},
        {"glfwGetJoystickName", name_of_pad},   {"glfwGetGamepadName", name_of_pad},
        {"glfwGetJoystickGUID", guid_of},       {"glfwGetGamepadState", read_pad},
        {"glfwGetJoystickAxes", axes_of},       {"glfwGetJoystickButtons", buttons_of},
        {"glfwGetJoystickHats", hats_of}};
    HOOK_ALL(hooks);
}
