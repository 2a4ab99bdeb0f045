/* The window that was last shown has the keyboard and the mouse, for as long as it is shown. */
#include "adapters/engines/native/sdl/events.h"

void *sdl_window;
static bool has_focus;
static uint64_t overruled, overruling; /* Flags that the game finds in place of SDL's own. */

static uint64_t own_flags(void *window) {
    WITH_REAL(sdl_flags_of);
    return is_sdl3 ? real(window) : (uint32_t)real(window);
}

uint64_t sdl_flags_of(void *window) {
    uint64_t flags = own_flags(window);
    if (!window || window != sdl_window)
        return flags;
    flags = (flags & ~overruled) | overruling;
    return flags & (HIDDEN | MINIMIZED) ? flags & ~(uint64_t)(INPUT_FOCUS | MOUSE_FOCUS)
                                        : flags | INPUT_FOCUS | MOUSE_FOCUS;
}

void sdl_overrule_flags(void *window, uint64_t flags, bool on) {
    if (window == sdl_window) {
        overruled |= flags;
        overruling = on ? overruling | flags : overruling & ~flags;
    }
}

/* The offscreen driver of SDL3 sends some of a new window's events, and that of SDL2 sends none. */
static void announce(void *window) {
    uint64_t flags = own_flags(window);
    if (!(flags & MOUSE_FOCUS))
        sdl_push_window_news(window, WAS_ENTERED, 0, 0);
    if (!(flags & INPUT_FOCUS))
        sdl_push_window_news(window, GAINED_FOCUS, 0, 0);
    sdl_push_window_news(window, WAS_EXPOSED, 0, 0);
}

static void *offer_focus(void *window) {
    bool is_shown = window && !(own_flags(window) & HIDDEN);
    if (!window || (has_focus && (!is_shown || window == sdl_window)))
        return window;
    if (window != sdl_window)
        overruled = overruling = 0;
    sdl_window = window;
    has_focus = is_shown;
    if (is_shown && !settings.play)
        announce(window);
    return window;
}

/* Both versions take at most six whole arguments. */
static void *create_window(const char *title, long a, long b, long c, long d, long e) {
    WITH_REAL(create_window);
    return offer_focus(real(title, a, b, c, d, e));
}

static void *create_window_with_properties(uint32_t properties) {
    WITH_REAL(create_window_with_properties);
    return offer_focus(real(properties));
}

static int create_window_and_renderer(void *a, void *b, void *c, void *d, void *e, void *f) {
    WITH_REAL(create_window_and_renderer);
    int result = real(a, b, c, d, e, f);
    void **made = is_sdl3 ? e : d;
    offer_focus(made ? *made : NULL);
    return result;
}

static int show_window(void *window) {
    WITH_REAL(show_window);
    int result = real(window);
    offer_focus(window);
    return result;
}

/* Windows are numbered as they are made, so the focus goes back to the newest of the others. */
static void destroy_window(void *window) {
    uint32_t id = ENGINE(uint32_t, "SDL_GetWindowID", void *)(window);
    WITH_REAL(destroy_window);
    real(window);
    if (window != sdl_window)
        return;
    sdl_window = NULL;
    for (has_focus = false; id > 1 && !has_focus;)
        offer_focus(ENGINE(void *, "SDL_GetWindowFromID", uint32_t)(--id));
}

static void *focus(void) {
    return sdl_window && sdl_flags_of(sdl_window) & INPUT_FOCUS ? sdl_window : NULL;
}

void sdl_window_open(void) {
    const hook hooks[] = {{"SDL_CreateWindow", create_window},
                          {"SDL_CreateWindowWithProperties", create_window_with_properties},
                          {"SDL_CreateWindowAndRenderer", create_window_and_renderer},
                          {"SDL_ShowWindow", show_window},
                          {"SDL_DestroyWindow", destroy_window},
                          {"SDL_GetWindowFlags", sdl_flags_of},
                          {"SDL_GetKeyboardFocus", focus},
                          {"SDL_GetMouseFocus", focus}};
    HOOK_ALL(hooks);
}
