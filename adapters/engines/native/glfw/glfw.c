/* GLFW. What a game calls in every frame stays away from the X server, to which a branch cannot
 * talk. */
#include "adapters/engines/native/glfw/glfw.h"

#include "adapters/engines/native/opengl/opengl.h"
#include "adapters/runtimes/native/desktop/display.h"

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

numbering glfw_keys;

typedef struct video_mode {
    int width, height, bits[3], rate;
} video_mode;

void glfw_number_keys(void) {
    numbering_fill(&glfw_keys, key_runs, RTK_COUNT(key_runs));
}

static void swap_buffers(void *window) {
    if (settings.play) {
        INSIDE_ADAPTER;
        WITH_REAL(swap_buffers);
        real(window);
    }
    glfw_shape shape = glfw_window_of(window)->state.shape;
    opengl_present(shape.width, shape.height);
    picture_present();
}

/* Xvfb is the only display, whichever kind the game would prefer. */
static void set_init_hint(int hint, int value) {
    enum { PLATFORM = 0x50003 };
    WITH_REAL(set_init_hint);
    if (hint != PLATFORM)
        real(hint, value);
}

/* Xvfb has one screen, which never changes, and gives it no rate. */
static const video_mode *mode_of(void) {
    static const video_mode only = {XVFB_WIDTH, XVFB_HEIGHT, {8, 8, 8}, REFRESH_RATE};
    return &only;
}

static const video_mode *modes_of(void *monitor, int *count) {
    (void)monitor;
    *count = 1;
    return mode_of();
}

static void work_area_of(void *monitor, int *x, int *y, int *width, int *height) {
    (void)monitor;
    glfw_give(x, y, 0, 0);
    glfw_give(width, height, XVFB_WIDTH, XVFB_HEIGHT);
}

static void corner_of(void *monitor, int *x, int *y) {
    work_area_of(monitor, x, y, NULL, NULL);
}

static bool open_glfw(void) {
    const hook headless[] = {{"glfwInitHint", set_init_hint},
                             {"glfwGetVideoMode", mode_of},
                             {"glfwGetVideoModes", modes_of},
                             {"glfwGetMonitorWorkarea", work_area_of},
                             {"glfwGetMonitorPos", corner_of},
                             {"glfwCreateCursor", return_handle},
                             {"glfwCreateStandardCursor", return_handle},
                             {"glfwDestroyCursor", return_zero},
                             {"glfwSetCursor", return_zero},
                             {"glfwSetWindowIcon", return_zero},
                             {"glfwRequestWindowAttention", return_zero},
                             {"glfwSwapInterval", return_zero}};
    if (!symbol("glfwPollEvents"))
        return false;
    glfw_number_keys();
    hook_at(symbol("glfwSwapBuffers"), swap_buffers);
    glfw_windows_open();
    glfw_input_open();
    glfw_joystick_open();
    if (!settings.play)
        HOOK_ALL(headless);
    return true;
}

const engine glfw = {
    .open = open_glfw,
    .landmarks = NAMES("glfwInit"),
    .key_prefixes = NAMES("KEY_"),
};
