/* GLFW, and raylib above it. What a game calls in every frame stays away from the X server, to
 * which a branch cannot talk. */
#include "adapters/engines/native/glfw/glfw.h"

enum { RELEASE, PRESS, REPEAT, FOCUSED = 0x20001, VISIBLE = 0x20004, HOVERED = 0x2000B };

static const key_run key_runs[] = {
    {32, "Space"},
    {39, "Quote"},
    {44, "Comma Minus Period Slash Digit0 " DIGIT_KEYS "- Semicolon - Equal"},
    {65, LETTER_KEYS "BracketLeft Backslash BracketRight - - Backquote"},
    {256, "Escape Enter Tab Backspace Insert Delete ArrowRight ArrowLeft ArrowDown ArrowUp PageUp "
          "PageDown Home End"},
    {280, "CapsLock ScrollLock NumLock PrintScreen Pause"},
    {290, FUNCTION_KEYS},
    {320, "Numpad0 " NUMPAD_KEYS
          "NumpadDecimal NumpadDivide NumpadMultiply NumpadSubtract NumpadAdd NumpadEnter"},
    {340, "ShiftLeft ControlLeft AltLeft MetaLeft ShiftRight ControlRight AltRight MetaRight "
          "ContextMenu"}};

static numbering keys;
static void *window;
static int width, height;
static void (*on_key)(void *, int, int, int, int);
static void (*on_character)(void *, unsigned);
static void (*on_button)(void *, int, int, int);
static void (*on_cursor)(void *, double, double);
static void (*on_scroll)(void *, double, double);

#define DEFINE_SETTER(callback)                                                                    \
    static void *set_##callback(void *of, void *wanted) {                                          \
        void *old = callback;                                                                      \
        window = of;                                                                               \
        (callback) = wanted;                                                                       \
        return old;                                                                                \
    }
DEFINE_SETTER(on_key)
DEFINE_SETTER(on_character)
DEFINE_SETTER(on_button)
DEFINE_SETTER(on_cursor)
DEFINE_SETTER(on_scroll)

static void *create_window(int wide, int high, const char *title, void *monitor, void *shared) {
    (void)monitor;
    WITH_REAL(create_window);
    return window = real(width = wide, height = high, title, NULL, shared);
}

static void size_of(void *of, int *wide, int *high) {
    (void)of;
    if (wide)
        *wide = width;
    if (high)
        *high = height;
}

static int attribute_of(void *of, int name) {
    if (name > FOCUSED && name < FOCUSED + 12)
        return name == VISIBLE || name == HOVERED;
    WITH_REAL(attribute_of);
    return name == FOCUSED ? 1 : real(of, name);
}

static void poll_events(void) {
    timeline_poll();
    for (input_event event; input_next(&event);) {
        int action = event.repeats ? REPEAT : event.down;
        if (event.kind == KEY && on_key)
            on_key(window, keys.numbers[event.key->scancode], event.key->scancode, action,
                   (int)held.modifiers);
        for (const char *text = event.text; *text && on_character;)
            on_character(window, next_character(&text));
        if (event.kind == BUTTON && on_button)
            on_button(window, event.index, action, (int)held.modifiers);
        if (event.kind == MOTION && on_cursor)
            on_cursor(window, event.x + held.moved_x, event.y + held.moved_y);
        if (event.kind == WHEEL && on_scroll)
            on_scroll(window, event.dx, event.dy);
    }
}

static void wait_events_for(double seconds) {
    for (double due = (double)now + seconds * 1e9; !input_is_waiting() && (double)now < due;)
        timeline_wait();
    poll_events();
}

static void wait_events(void) {
    wait_events_for(1e9);
}

static int key_state(void *of, int code) {
    (void)of;
    const key *known = key_of_number(&keys, code);
    return known && held.keys[known->scancode];
}

static int button_state(void *of, int button) {
    (void)of;
    return button >= 0 && button <= FORWARD && held.buttons >> button & 1;
}

static void cursor_of(void *of, double *x, double *y) {
    (void)of;
    if (x)
        *x = held.x + held.moved_x;
    if (y)
        *y = held.y + held.moved_y;
}

static void move_cursor(void *of, double x, double y) {
    (void)of;
    held.moved_x = x - held.x, held.moved_y = y - held.y;
}

static int is_plugged_in(int number) {
    return settings.gamepad && number == 0;
}

typedef struct pad_state {
    unsigned char buttons[PAD_BUTTONS];
    float axes[PAD_AXES];
} pad_state;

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

static double real_x, real_y;

static void hear_key(void *of, int code, int scancode, int action) {
    (void)of, (void)scancode;
    if (action != REPEAT)
        player_hear_key(key_of_number(&keys, code), action);
}

static void hear_button(void *of, int button, int action) {
    (void)of;
    player_hear_button(button, action, real_x, real_y);
}

static void hear_cursor(void *of, double x, double y) {
    (void)of;
    player_hear_pair("pointermove", real_x = x, real_y = y);
}

static void hear_scroll(void *of, double x, double y) {
    (void)of;
    player_hear_pair("wheel", x, y);
}

#define SET_REAL(callback, listener)                                                               \
    {                                                                                              \
        WITH_REAL(set_##callback);                                                                 \
        real(window, listener);                                                                    \
    }

static void listen_to_window(void) {
    if (!window)
        return;
    SET_REAL(on_key, hear_key)
    SET_REAL(on_button, hear_button)
    SET_REAL(on_cursor, hear_cursor)
    SET_REAL(on_scroll, hear_scroll)
    WITH_REAL(poll_events);
    real();
}

static void swap_buffers(void *of) {
    if (settings.play) {
        INSIDE_ADAPTER;
        WITH_REAL(swap_buffers);
        real(of);
    }
    picture_present();
}

static bool open_glfw(void) {
    const hook hooks[] = {{"glfwCreateWindow", create_window},
                          {"glfwGetWindowSize", size_of},
                          {"glfwGetFramebufferSize", size_of},
                          {"glfwGetWindowAttrib", attribute_of},
                          {"glfwSwapBuffers", swap_buffers},
                          {"glfwPollEvents", poll_events},
                          {"glfwWaitEvents", wait_events},
                          {"glfwWaitEventsTimeout", wait_events_for},
                          {"glfwSetKeyCallback", set_on_key},
                          {"glfwSetCharCallback", set_on_character},
                          {"glfwSetMouseButtonCallback", set_on_button},
                          {"glfwSetCursorPosCallback", set_on_cursor},
                          {"glfwSetScrollCallback", set_on_scroll},
                          {"glfwGetKey", key_state},
                          {"glfwGetMouseButton", button_state},
                          {"glfwGetCursorPos", cursor_of},
                          {"glfwSetCursorPos", move_cursor},
                          {"glfwJoystickPresent", is_plugged_in},
                          {"glfwJoystickIsGamepad", is_plugged_in},
                          {"glfwGetJoystickName", name_of_pad},
                          {"glfwGetGamepadName", name_of_pad},
                          {"glfwGetGamepadState", read_pad}};
    const hook headless[] = {{"glfwSetWindowTitle", return_zero},
                             {"glfwSetInputMode", return_zero},
                             {"glfwSetCursor", return_zero},
                             {"glfwSwapInterval", return_zero}};
    if (!symbol("glfwPollEvents"))
        return false;
    numbering_fill(&keys, key_runs, RTK_COUNT(key_runs));
    HOOK_ALL(hooks);
    if (settings.play)
        player_listen = listen_to_window;
    else
        HOOK_ALL(headless);
    return true;
}

const engine glfw = {
    .open = open_glfw, .landmarks = NAMES("glfwInit"), .key_prefixes = NAMES("KEY_")};
