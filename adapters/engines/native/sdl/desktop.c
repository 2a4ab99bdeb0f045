/* What a desktop has and the offscreen driver lacks: cursors, a screen's figures, and dialogs. */
#include "adapters/engines/native/sdl/sdl.h"

#include <stdio.h>

typedef struct sdl2_mode {
    int format, width, height, rate;
} sdl2_mode;

typedef struct sdl3_mode {
    int display, format, width, height;
    float density, rate;
    int numerator, denominator;
} sdl3_mode;

typedef struct dialog {
    uint32_t flags;
    void *window;
    const char *title, *message;
    int button_count;
    const struct {
        uint32_t flags;
        int id;
        const char *text;
    } * buttons;
} dialog;

static char default_cursor;
static void *cursor = &default_cursor;

static int set_cursor(void *wanted) {
    cursor = wanted ? wanted : cursor;
    return sdl_succeed();
}

static void *get_cursor(void) {
    return cursor;
}

static void *get_default_cursor(void) {
    return &default_cursor;
}

static void destroy_cursor(void *doomed) {
    cursor = doomed == cursor ? &default_cursor : cursor;
}

static int with_rate(int failure, sdl2_mode *mode) {
    if (!failure && mode && !mode->rate)
        mode->rate = REFRESH_RATE;
    return failure;
}

#define DEFINE_SDL2_MODE(name)                                                                     \
    static int name(void *display_or_window, sdl2_mode *mode) {                                    \
        WITH_REAL(name);                                                                           \
        return with_rate(real(display_or_window, mode), mode);                                     \
    }
DEFINE_SDL2_MODE(sdl2_current_mode)
DEFINE_SDL2_MODE(sdl2_desktop_mode)
DEFINE_SDL2_MODE(sdl2_window_mode)

static int sdl2_listed_mode(int display, int index, sdl2_mode *mode) {
    WITH_REAL(sdl2_listed_mode);
    return with_rate(real(display, index, mode), mode);
}

#define DEFINE_SDL3_MODE(name)                                                                     \
    static sdl3_mode *name(uint32_t display) {                                                     \
        WITH_REAL(name);                                                                           \
        sdl3_mode *mode = real(display);                                                           \
        if (mode && !mode->rate)                                                                   \
            mode->rate = REFRESH_RATE, mode->numerator = REFRESH_RATE, mode->denominator = 1;      \
        return mode;                                                                               \
    }
DEFINE_SDL3_MODE(sdl3_current_mode)
DEFINE_SDL3_MODE(sdl3_desktop_mode)

static int dots_per_inch(int display, float *diagonal, float *across, float *down) {
    (void)display;
    float *figures[] = {diagonal, across, down};
    for (size_t i = 0; i < RTK_COUNT(figures); i++) {
        if (figures[i])
            *figures[i] = 96;
    }
    return sdl_succeed();
}

/* A game often says its last words in a dialog, so they go where retick shows them. */
static int show_message(uint32_t flags, const char *title, const char *message) {
    (void)flags;
    fprintf(stderr, "%s: %s\n", title ? title : "", message ? message : "");
    return sdl_succeed();
}

/* It is answered with the button for Enter, or else the first. */
static int show_dialog(const dialog *shown, int *answer) {
    enum { FOR_ENTER = 1 };
    for (int i = 0; answer && i < shown->button_count; i++) {
        if (i == 0 || shown->buttons[i].flags & FOR_ENTER)
            *answer = shown->buttons[i].id;
    }
    return show_message(shown->flags, shown->title, shown->message);
}

void sdl_desktop_open(void) {
    const hook both[] = {{"SDL_CreateCursor", return_handle},
                         {"SDL_CreateColorCursor", return_handle},
                         {"SDL_CreateSystemCursor", return_handle},
                         {"SDL_SetCursor", set_cursor},
                         {"SDL_GetCursor", get_cursor},
                         {"SDL_GetDefaultCursor", get_default_cursor},
                         {"SDL_ShowSimpleMessageBox", show_message},
                         {"SDL_ShowMessageBox", show_dialog},
                         {"SDL_OpenURL", sdl_succeed}};
    const hook sdl2[] = {{"SDL_FreeCursor", destroy_cursor},
                         {"SDL_GetCurrentDisplayMode", sdl2_current_mode},
                         {"SDL_GetDesktopDisplayMode", sdl2_desktop_mode},
                         {"SDL_GetWindowDisplayMode", sdl2_window_mode},
                         {"SDL_GetDisplayMode", sdl2_listed_mode},
                         {"SDL_GetDisplayDPI", dots_per_inch}};
    const hook sdl3[] = {{"SDL_CreateAnimatedCursor", return_handle},
                         {"SDL_DestroyCursor", destroy_cursor},
                         {"SDL_GetCurrentDisplayMode", sdl3_current_mode},
                         {"SDL_GetDesktopDisplayMode", sdl3_desktop_mode}};
    HOOK_ALL(both);
    if (is_sdl3)
        HOOK_ALL(sdl3);
    else
        HOOK_ALL(sdl2);
}
