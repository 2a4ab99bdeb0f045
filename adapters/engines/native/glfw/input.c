/* The keyboard and the mouse, through callbacks and as state. */
#include "adapters/engines/native/glfw/glfw.h"

enum { RELEASE, PRESS, REPEAT };

/* Released since the game last asked, which in a sticky mode reads as one more press. */
static bool stuck_keys[SCANCODES], stuck_buttons[FORWARD + 1];
static bool is_woken;
static double real_x, real_y; /* Of the player's pointer. */

#define DEFINE_SETTER(name)                                                                        \
    static void *set_##name(void *window, void *wanted) {                                          \
        void **kept = &glfw_window_of(window)->callbacks[ON_##name], *old = *kept;                 \
        *kept = wanted;                                                                            \
        return old;                                                                                \
    }
#define LIST_SETTER(name) {"glfwSet" #name "Callback", set_##name},
EACH_CALLBACK(DEFINE_SETTER)

static void deliver(glfw_window *to, const input_event *event) {
    int action = event->repeats ? REPEAT : event->down, modifiers = (int)held.modifiers;
    if (event->kind == KEY) {
        int scancode = event->key->scancode;
        stuck_keys[scancode] = !event->down && to->modes[STICKY_KEYS];
        TELL(to, ON_Key, (void *, int, int, int, int), glfw_keys.numbers[scancode], scancode,
             action, modifiers);
    } else if (event->kind == BUTTON) {
        stuck_buttons[event->index] = !event->down && to->modes[STICKY_BUTTONS];
        TELL(to, ON_MouseButton, (void *, int, int, int), event->index, action, modifiers);
    } else if (event->kind == MOTION) {
        TELL(to, ON_CursorPos, (void *, double, double), event->x + held.moved_x,
             event->y + held.moved_y);
    } else if (event->kind == WHEEL) {
        TELL(to, ON_Scroll, (void *, double, double), event->dx, event->dy);
    }
    for (const char *text = event->text; *text;) {
        unsigned character = next_character(&text);
        TELL(to, ON_CharMods, (void *, unsigned, int), character, modifiers);
        TELL(to, ON_Char, (void *, unsigned), character);
    }
}

static void poll_events(void) {
    timeline_poll();
    is_woken = false;
    glfw_tell_of_windows();
    for (input_event event; input_next(&event);) {
        if (glfw_front)
            deliver(glfw_front, &event);
    }
}

static void wait_events_for(double seconds) {
    double due = (double)now + seconds * 1e9;
    while (!input_is_waiting() && !is_woken && !glfw_has_news() && (double)now < due)
        timeline_wait();
    poll_events();
}

static void wait_events(void) {
    wait_events_for(1e9);
}

static void wake(void) {
    is_woken = true;
}

static bool unstick(bool *stuck) {
    bool was = *stuck;
    *stuck = false;
    return was;
}

static int key_state(void *window, int code) {
    const key *known = key_of_number(&glfw_keys, code);
    return known && glfw_window_of(window) == glfw_front &&
           (unstick(&stuck_keys[known->scancode]) || held.keys[known->scancode]);
}

static int button_state(void *window, int button) {
    return button >= 0 && button <= FORWARD && glfw_window_of(window) == glfw_front &&
           (unstick(&stuck_buttons[button]) || held.buttons >> button & 1);
}

/* Scancodes are USB's here, and not the X server's. */
static int scancode_of(int code) {
    const key *known = key_of_number(&glfw_keys, code);
    return known ? known->scancode : -1;
}

static const char *name_of_key(int code, int scancode) {
    WITH_REAL(name_of_key);
    if (code < 0 && scancode >= 0 && scancode < SCANCODES)
        code = glfw_keys.numbers[scancode];
    return code < 0 ? NULL : real(code, 0);
}

static void cursor_of(void *window, double *x, double *y) {
    (void)window;
    if (x)
        *x = held.x + held.moved_x;
    if (y)
        *y = held.y + held.moved_y;
}

static void move_cursor(void *window, double x, double y) {
    input_warp(x, y);
    if (!held.is_captured) {
        real_x = x, real_y = y;
        IN_PLAY(move_cursor, window, x, y)
    }
}

static int mode_of(void *window, int mode) {
    mode -= FIRST_MODE;
    return mode >= 0 && mode < INPUT_MODES ? glfw_window_of(window)->modes[mode] : 0;
}

/* A cursor that is let go is back where it was caught. */
static void set_mode(void *window, int mode, int value) {
    int index = mode - FIRST_MODE;
    if (index >= 0 && index < INPUT_MODES)
        glfw_window_of(window)->modes[index] = index == CURSOR ? value : value != 0;
    if (index == CURSOR && held.is_captured && value != CURSOR_DISABLED)
        held.moved_x = held.moved_y = 0;
    if (index == CURSOR)
        held.is_captured = value == CURSOR_DISABLED;
    IN_PLAY(set_mode, window, mode, value)
}

static void hear_key(void *window, int code, int scancode, int action) {
    (void)window, (void)scancode;
    if (action != REPEAT)
        player_hear_key(key_of_number(&glfw_keys, code), action);
}

static void hear_button(void *window, int button, int action) {
    (void)window;
    player_hear_button(button, action, real_x, real_y);
}

static void hear_cursor(void *window, double x, double y) {
    (void)window;
    player_hear_pair("pointermove", real_x = x, real_y = y);
}

static void hear_scroll(void *window, double x, double y) {
    (void)window;
    player_hear_pair("wheel", x, y);
}

static void listen_to_window(void) {
    if (!glfw_front)
        return;
    IN_PLAY(set_Key, glfw_front->handle, hear_key)
    IN_PLAY(set_MouseButton, glfw_front->handle, hear_button)
    IN_PLAY(set_CursorPos, glfw_front->handle, hear_cursor)
    IN_PLAY(set_Scroll, glfw_front->handle, hear_scroll)
    WITH_REAL(poll_events);
    real();
}

void glfw_input_open(void) {
    const hook hooks[] = {{"glfwPollEvents", poll_events},
                          {"glfwWaitEvents", wait_events},
                          {"glfwWaitEventsTimeout", wait_events_for},
                          {"glfwPostEmptyEvent", wake},
                          {"glfwGetKey", key_state},
                          {"glfwGetKeyScancode", scancode_of},
                          {"glfwGetKeyName", name_of_key},
                          {"glfwGetMouseButton", button_state},
                          {"glfwGetCursorPos", cursor_of},
                          {"glfwSetCursorPos", move_cursor},
                          {"glfwGetInputMode", mode_of},
                          {"glfwSetInputMode", set_mode},
                          EACH_CALLBACK(LIST_SETTER)};
    HOOK_ALL(hooks);
    if (settings.play)
        player_listen = listen_to_window;
}
