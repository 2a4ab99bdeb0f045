/* What a window manager does for a window, and the offscreen driver refuses. */
#include "adapters/engines/native/sdl/events.h"

enum { SDL2_ON_TOP = 0x8000, SDL3_RELATIVE_MOUSE = 0x8000, SDL3_ON_TOP = 0x10000 };
enum { SPECIAL_PLACE = ~0xFFFF, ANY_PLACE = 0x1FFF0000, CENTRED = 0x2FFF0000 };

static bool is_relative;
static float opacity = 1;
static sdl_rect restored, moved_to;
static void *moved_window;

#define DEFINE_SWITCH(name, flag, means_on)                                                        \
    static int name(void *window, int on) {                                                        \
        sdl_overrule_flags(window, flag, sdl_is_true(on) == (means_on));                           \
        return sdl_succeed();                                                                      \
    }
DEFINE_SWITCH(set_bordered, BORDERLESS, false)
DEFINE_SWITCH(set_resizable, RESIZABLE, true)
DEFINE_SWITCH(set_on_top, is_sdl3 ? SDL3_ON_TOP : SDL2_ON_TOP, true)
DEFINE_SWITCH(grab_mouse, MOUSE_GRABBED, true)
DEFINE_SWITCH(grab_keyboard, KEYBOARD_GRABBED, true)
DEFINE_SWITCH(set_relative_in_window, SDL3_RELATIVE_MOUSE, true)

#define DEFINE_QUERY(name, flags)                                                                  \
    static int name(void *window) {                                                                \
        return window && sdl_flags_of(window) & (flags);                                           \
    }
DEFINE_QUERY(has_mouse, MOUSE_GRABBED)
DEFINE_QUERY(has_keyboard, KEYBOARD_GRABBED)
DEFINE_QUERY(has_either, MOUSE_GRABBED | KEYBOARD_GRABBED)
DEFINE_QUERY(is_relative_in_window, SDL3_RELATIVE_MOUSE)

static void *grabbed_window(void) {
    return has_either(sdl_window) ? sdl_window : NULL;
}

static int capture_mouse(int on) {
    sdl_overrule_flags(sdl_window, MOUSE_CAPTURE, sdl_is_true(on));
    return sdl_succeed();
}

static int set_relative(int on) {
    is_relative = on;
    return sdl_succeed();
}

static int get_relative(void) {
    return is_relative;
}

static sdl_rect screen(void) {
    sdl_rect bounds = {0};
    uint32_t display = is_sdl3 ? ENGINE(uint32_t, "SDL_GetPrimaryDisplay", void)() : 0;
    ENGINE(int, "SDL_GetDisplayBounds", uint32_t, sdl_rect *)(display, &bounds);
    return bounds;
}

static int get_position(void *window, int *x, int *y) {
    WITH_REAL(get_position);
    int result = real(window, x, y);
    if (window == moved_window && x)
        *x = moved_to.x;
    if (window == moved_window && y)
        *y = moved_to.y;
    return result;
}

static sdl_rect rect_of(void *window) {
    sdl_rect at = {0};
    get_position(window, &at.x, &at.y);
    ENGINE(int, "SDL_GetWindowSize", void *, int *, int *)(window, &at.w, &at.h);
    return at;
}

static int resolve(int wanted, int present, int spare_room) {
    int kind = wanted & SPECIAL_PLACE;
    return kind == CENTRED ? spare_room / 2 : kind == ANY_PLACE ? present : wanted;
}

static int set_position(void *window, int x, int y) {
    sdl_rect was = rect_of(window), room = screen();
    moved_window = window;
    moved_to =
        (sdl_rect){.x = resolve(x, was.x, room.w - was.w), .y = resolve(y, was.y, room.h - was.h)};
    if (moved_to.x != was.x || moved_to.y != was.y)
        sdl_push_window_news(window, WAS_MOVED, moved_to.x, moved_to.y);
    return sdl_succeed();
}

/* SDL2 tells of a resize only when the window manager is its cause. */
static void reshape(void *window, sdl_rect to) {
    set_position(window, to.x, to.y);
    ENGINE(int, "SDL_SetWindowSize", void *, int, int)(window, to.w, to.h);
    if (!is_sdl3)
        sdl_push_window_news(window, WAS_RESIZED, to.w, to.h);
}

static int maximize(void *window) {
    if ((sdl_flags_of(window) & (RESIZABLE | MAXIMIZED)) == RESIZABLE) {
        restored = rect_of(window);
        sdl_overrule_flags(window, MAXIMIZED, true);
        sdl_push_window_news(window, WAS_MAXIMIZED, 0, 0);
        reshape(window, screen());
    }
    return sdl_succeed();
}

static int minimize(void *window) {
    if (!(sdl_flags_of(window) & MINIMIZED))
        sdl_push_window_news(window, WAS_MINIMIZED, 0, 0);
    sdl_overrule_flags(window, MINIMIZED, true);
    return sdl_succeed();
}

/* A window that was maximized before it was minimized goes back one step at a time. */
static int restore(void *window) {
    uint64_t flags = sdl_flags_of(window),
             undone = flags & MINIMIZED ? MINIMIZED : flags & MAXIMIZED;
    sdl_overrule_flags(window, undone, false);
    if (undone)
        sdl_push_window_news(window, WAS_RESTORED, 0, 0);
    if (undone == MAXIMIZED && restored.w)
        reshape(window, restored);
    return sdl_succeed();
}

static int set_opacity(void *window, float wanted) {
    (void)window;
    opacity = RTK_MAX(0, RTK_MIN(wanted, 1));
    return sdl_succeed();
}

static int give_opacity(void *window, float *into) {
    (void)window;
    if (into)
        *into = opacity;
    return sdl_succeed();
}

static float get_opacity(void) {
    return opacity;
}

void sdl_window_manager_open(void) {
    const hook both[] = {{"SDL_SetWindowBordered", set_bordered},
                         {"SDL_SetWindowResizable", set_resizable},
                         {"SDL_SetWindowAlwaysOnTop", set_on_top},
                         {"SDL_SetWindowMouseGrab", grab_mouse},
                         {"SDL_GetWindowMouseGrab", has_mouse},
                         {"SDL_SetWindowKeyboardGrab", grab_keyboard},
                         {"SDL_GetWindowKeyboardGrab", has_keyboard},
                         {"SDL_GetGrabbedWindow", grabbed_window},
                         {"SDL_CaptureMouse", capture_mouse},
                         {"SDL_SetWindowPosition", set_position},
                         {"SDL_GetWindowPosition", get_position},
                         {"SDL_MaximizeWindow", maximize},
                         {"SDL_MinimizeWindow", minimize},
                         {"SDL_RestoreWindow", restore},
                         {"SDL_SetWindowOpacity", set_opacity},
                         {"SDL_SetWindowIcon", sdl_succeed},
                         {"SDL_SetWindowHitTest", sdl_succeed},
                         {"SDL_FlashWindow", sdl_succeed}};
    const hook sdl2[] = {
        {"SDL_SetWindowGrab", grab_mouse},          {"SDL_GetWindowGrab", has_either},
        {"SDL_SetRelativeMouseMode", set_relative}, {"SDL_GetRelativeMouseMode", get_relative},
        {"SDL_GetWindowOpacity", give_opacity},     {"SDL_SetWindowInputFocus", sdl_succeed},
        {"SDL_SetWindowBrightness", sdl_succeed},   {"SDL_SetWindowGammaRamp", sdl_succeed}};
    const hook sdl3[] = {{"SDL_SetWindowRelativeMouseMode", set_relative_in_window},
                         {"SDL_GetWindowRelativeMouseMode", is_relative_in_window},
                         {"SDL_GetWindowOpacity", get_opacity},
                         {"SDL_SetWindowMouseRect", sdl_succeed}};
    HOOK_ALL(both);
    if (is_sdl3)
        HOOK_ALL(sdl3);
    else
        HOOK_ALL(sdl2);
}
