#pragma once

#include "adapters/runtimes/native/protocol/engine.h"

extern const engine glfw;

extern numbering glfw_keys;
void glfw_number_keys(void);

/* As in glfwSetKeyCallback. */
#define EACH_CALLBACK(apply)                                                                       \
    apply(Key) apply(Char) apply(CharMods) apply(MouseButton) apply(CursorPos) apply(CursorEnter)  \
        apply(Scroll) apply(WindowPos) apply(WindowSize) apply(FramebufferSize) apply(WindowFocus) \
            apply(WindowIconify) apply(WindowMaximize) apply(WindowRefresh)
#define NAME_CALLBACK(name) ON_##name,
typedef enum callback { EACH_CALLBACK(NAME_CALLBACK) CALLBACKS } callback;

/* Calls one, if it is set, as in TELL(window, ON_Char, (void *, unsigned), character). */
#define TELL(window, which, types, ...)                                                            \
    ((window)->callbacks[which]                                                                    \
         ? ((void(*) types)(window)->callbacks[which])((window)->handle, ##__VA_ARGS__)            \
         : (void)0)

typedef struct glfw_shape {
    int x, y, width, height;
} glfw_shape;

/* What GLFW would learn from the window manager. */
typedef struct glfw_state {
    glfw_shape shape;
    bool is_visible, is_focused, is_iconified, is_maximized;
} glfw_state;

/* Of glfwSetInputMode, less FIRST_MODE. */
enum { CURSOR, STICKY_KEYS, STICKY_BUTTONS, INPUT_MODES = 6, FIRST_MODE = 0x33001 };
enum { CURSOR_NORMAL = 0x34001, CURSOR_DISABLED = 0x34003 };

typedef struct glfw_window {
    void *handle, *monitor, *callbacks[CALLBACKS];
    glfw_state state, told; /* The second is as the callbacks last had it. */
    glfw_shape restored;
    char *title;
    float opacity;
    int modes[INPUT_MODES];
} glfw_window;

extern glfw_window *glfw_front; /* It gets the input. NULL while there is no window. */
glfw_window *glfw_window_of(void *handle);
bool glfw_has_news(void);
void glfw_tell_of_windows(void); /* Calls the callbacks for what has changed. */
void glfw_give(int *first, int *second, int a, int b); /* Either may be NULL. */

void glfw_windows_open(void);
void glfw_input_open(void);
void glfw_joystick_open(void);
