/* Xvfb has no window manager, so this does its work. A change shows at once to a game that asks,
 * and reaches the callbacks in the next poll. */
#include "adapters/engines/native/glfw/glfw.h"
#include "adapters/runtimes/native/desktop/display.h"

enum { FOCUSED = 0x20001, ICONIFIED, VISIBLE = 0x20004, MAXIMIZED = 0x20008, HOVERED = 0x2000B };

glfw_window *glfw_front;
static RTK_VECTOR(glfw_window *) windows;
static bool starts_hidden;

/* A wrong handle gets a window that nothing reads. */
glfw_window *glfw_window_of(void *handle) {
    static glfw_window none;
    for (size_t i = 0; handle && i < windows.count; i++) {
        if (windows.items[i]->handle == handle)
            return windows.items[i];
    }
    return &none;
}

void glfw_give(int *first, int *second, int a, int b) {
    if (first)
        *first = a;
    if (second)
        *second = b;
}

static bool can_have_focus(const glfw_window *window) {
    return window && window->state.is_visible && !window->state.is_iconified;
}

/* If `wanted` cannot have the focus, the newest window that can goes to the front in its place. */
static void bring_to_front(glfw_window *wanted) {
    glfw_front = wanted && wanted->handle ? wanted : NULL;
    for (size_t i = windows.count; i-- > 0 && !can_have_focus(glfw_front);) {
        glfw_window *other = windows.items[i];
        if (other->handle && (!glfw_front || can_have_focus(other)))
            glfw_front = other;
    }
    for (size_t i = 0; i < windows.count; i++)
        windows.items[i]->state.is_focused = false;
    if (can_have_focus(glfw_front))
        glfw_front->state.is_focused = true;
}

static void tell_of(glfw_window *window) {
    glfw_state was = window->told, is = window->told = window->state;
    glfw_shape shape = is.shape;
    bool is_resized = shape.width != was.shape.width || shape.height != was.shape.height;
    if (is.is_iconified != was.is_iconified)
        TELL(window, ON_WindowIconify, (void *, int), is.is_iconified);
    if (is.is_maximized != was.is_maximized)
        TELL(window, ON_WindowMaximize, (void *, int), is.is_maximized);
    if (is_resized) {
        TELL(window, ON_FramebufferSize, (void *, int, int), shape.width, shape.height);
        TELL(window, ON_WindowSize, (void *, int, int), shape.width, shape.height);
    }
    if (shape.x != was.shape.x || shape.y != was.shape.y)
        TELL(window, ON_WindowPos, (void *, int, int), shape.x, shape.y);
    if (is.is_focused != was.is_focused) {
        TELL(window, ON_WindowFocus, (void *, int), is.is_focused);
        TELL(window, ON_CursorEnter, (void *, int), is.is_focused);
    }
    if (is.is_visible && (is_resized || !was.is_visible))
        TELL(window, ON_WindowRefresh, (void *));
}

bool glfw_has_news(void) {
    bool found = false;
    for (size_t i = 0; i < windows.count; i++)
        found |= memcmp(&windows.items[i]->state, &windows.items[i]->told, sizeof(glfw_state)) != 0;
    return found;
}

void glfw_tell_of_windows(void) {
    for (size_t i = 0; i < windows.count; i++)
        tell_of(windows.items[i]);
}

static int attribute_of(void *handle, int name) {
    glfw_state state = glfw_window_of(handle)->state;
    switch (name) {
    case FOCUSED:
    case HOVERED:
        return state.is_focused;
    case ICONIFIED:
        return state.is_iconified;
    case VISIBLE:
        return state.is_visible;
    case MAXIMIZED:
        return state.is_maximized;
    default: {
        WITH_REAL(attribute_of);
        return real(handle, name);
    }
    }
}

static void set_hint(int name, int value) {
    starts_hidden = name == VISIBLE ? !value : starts_hidden;
    WITH_REAL(set_hint);
    real(name, value);
}

static void reset_hints(void) {
    starts_hidden = false;
    WITH_REAL(reset_hints);
    real();
}

static void keep_title(glfw_window *window, const char *title) {
    INSIDE_ADAPTER;
    char *old = window->title;
    window->title = MUST(rtk_copy(title));
    free(old);
}

static void add_window(void *handle, glfw_shape shape, const char *title, void *monitor) {
    INSIDE_ADAPTER;
    glfw_window *made = NEW(glfw_window);
    *made = (glfw_window){handle,
                          monitor,
                          .state = {shape, .is_visible = monitor || !starts_hidden},
                          .told.shape = shape,
                          .opacity = 1,
                          .modes[CURSOR] = CURSOR_NORMAL};
    keep_title(made, title);
    PUSH(&windows, made);
    bring_to_front(made->state.is_visible || !glfw_front ? made : glfw_front);
}

static void *create(int width, int height, const char *title, void *monitor, void *shared) {
    WITH_REAL(create);
    void *handle = real(width, height, title, NULL, shared);
    if (handle)
        add_window(handle, (glfw_shape){0, 0, width, height}, title, monitor);
    return handle;
}

/* Its record stays, emptied, as a callback that is running may be the caller. */
static void destroy(void *handle) {
    *glfw_window_of(handle) = (glfw_window){0};
    bring_to_front(glfw_front);
    WITH_REAL(destroy);
    real(handle);
}

static void terminate(void) {
    for (size_t i = 0; i < windows.count; i++)
        *windows.items[i] = (glfw_window){0};
    glfw_front = NULL;
    starts_hidden = false;
    WITH_REAL(terminate);
    real();
}

static void size_of(void *handle, int *width, int *height) {
    glfw_shape shape = glfw_window_of(handle)->state.shape;
    glfw_give(width, height, shape.width, shape.height);
}

static void set_size(void *handle, int width, int height) {
    glfw_shape *shape = &glfw_window_of(handle)->state.shape;
    shape->width = width, shape->height = height;
    IN_PLAY(set_size, handle, width, height)
}

static void position_of(void *handle, int *x, int *y) {
    glfw_shape shape = glfw_window_of(handle)->state.shape;
    glfw_give(x, y, shape.x, shape.y);
}

static void set_position(void *handle, int x, int y) {
    glfw_shape *shape = &glfw_window_of(handle)->state.shape;
    shape->x = x, shape->y = y;
    IN_PLAY(set_position, handle, x, y)
}

static void *monitor_of(void *handle) {
    return glfw_window_of(handle)->monitor;
}

/* The real window only takes the size, so that the player's screen keeps its mode. */
static void set_monitor(void *handle, void *monitor, int x, int y, int width, int height,
                        int rate) {
    glfw_window *window = glfw_window_of(handle);
    window->monitor = monitor;
    window->state.shape = (glfw_shape){monitor ? 0 : x, monitor ? 0 : y, width, height};
    IN_PLAY(set_monitor, handle, NULL, x, y, width, height, rate)
}

static void maximize(void *handle) {
    glfw_window *window = glfw_window_of(handle);
    if (window->state.is_maximized || window->monitor)
        return;
    window->restored = window->state.shape;
    window->state.shape = (glfw_shape){0, 0, XVFB_WIDTH, XVFB_HEIGHT};
    window->state.is_maximized = true;
    IN_PLAY(maximize, handle)
}

static void iconify(void *handle) {
    glfw_window_of(handle)->state.is_iconified = true;
    bring_to_front(glfw_front);
    IN_PLAY(iconify, handle)
}

/* A window that was maximized before it was iconified goes back one step at a time. */
static void restore(void *handle) {
    glfw_window *window = glfw_window_of(handle);
    if (window->state.is_maximized && !window->state.is_iconified)
        window->state.shape = window->restored, window->state.is_maximized = false;
    window->state.is_iconified = false;
    bring_to_front(window);
    IN_PLAY(restore, handle)
}

static void show(void *handle) {
    glfw_window_of(handle)->state.is_visible = true;
    bring_to_front(glfw_window_of(handle));
    IN_PLAY(show, handle)
}

static void hide(void *handle) {
    glfw_window_of(handle)->state.is_visible = false;
    bring_to_front(glfw_front);
    IN_PLAY(hide, handle)
}

static void focus(void *handle) {
    bring_to_front(glfw_window_of(handle));
    IN_PLAY(focus, handle)
}

static const char *title_of(void *handle) {
    return glfw_window_of(handle)->title;
}

static void set_title(void *handle, const char *title) {
    keep_title(glfw_window_of(handle), title);
    IN_PLAY(set_title, handle, title)
}

static float opacity_of(void *handle) {
    return glfw_window_of(handle)->opacity;
}

static void set_opacity(void *handle, float opacity) {
    glfw_window_of(handle)->opacity = opacity;
    IN_PLAY(set_opacity, handle, opacity)
}

void glfw_windows_open(void) {
    const hook hooks[] = {{"glfwWindowHint", set_hint},
                          {"glfwDefaultWindowHints", reset_hints},
                          {"glfwCreateWindow", create},
                          {"glfwDestroyWindow", destroy},
                          {"glfwTerminate", terminate},
                          {"glfwGetWindowAttrib", attribute_of},
                          {"glfwGetWindowSize", size_of},
                          {"glfwGetFramebufferSize", size_of},
                          {"glfwSetWindowSize", set_size},
                          {"glfwGetWindowPos", position_of},
                          {"glfwSetWindowPos", set_position},
                          {"glfwGetWindowMonitor", monitor_of},
                          {"glfwSetWindowMonitor", set_monitor},
                          {"glfwMaximizeWindow", maximize},
                          {"glfwIconifyWindow", iconify},
                          {"glfwRestoreWindow", restore},
                          {"glfwShowWindow", show},
                          {"glfwHideWindow", hide},
                          {"glfwFocusWindow", focus},
                          {"glfwGetWindowTitle", title_of},
                          {"glfwSetWindowTitle", set_title},
                          {"glfwGetWindowOpacity", opacity_of},
                          {"glfwSetWindowOpacity", set_opacity}};
    HOOK_ALL(hooks);
}
