/* SDL in a real window: it draws by itself, and the player's events go round by retick. */
#include "adapters/engines/native/sdl/events.h"

static void hear(uint32_t type, int scancode, bool repeats, int button, box mouse) {
    bool is_captured = type == MOUSE_MOTION && sdl_is_mouse_relative();
    int known = LEFT;
    while (known <= FORWARD && button_numbers[known] != button)
        known++;
    if ((type == KEY_DOWN || type == KEY_DOWN + 1) && !repeats)
        player_hear_key(key_of_scancode(scancode), type == KEY_DOWN);
    else if (type == MOUSE_DOWN || type == MOUSE_DOWN + 1)
        player_hear_button(known, type == MOUSE_DOWN, mouse.x, mouse.y);
    else if (type == MOUSE_WHEEL)
        player_hear_pair("wheel", mouse.width, mouse.height);
    else if (is_captured)
        player_hear_pair("motion", mouse.width, mouse.height);
    else if (type == MOUSE_MOTION)
        player_hear_pair("pointermove", mouse.x, mouse.y);
}

/* The box has the pointer's place, and how far it or the wheel went. */
#define HEAR(event)                                                                                \
    hear((event)->type, (event)->key.scancode, (event)->key.repeats, (event)->button.button,       \
         (event)->type == MOUSE_WHEEL ? (box){0, 0, (event)->wheel.dx, (event)->wheel.dy}          \
                                      : (box){(event)->motion.x, (event)->motion.y,                \
                                              (event)->motion.dx, (event)->motion.dy})

static int filter(void *unused, void *event) {
    (void)unused;
    uint32_t type = *(uint32_t *)event;
    if (type == QUIT)
        player_quit();
    if (is_pushing_input || type < KEY_DOWN || type > MOUSE_WHEEL)
        return 1;
    if (is_sdl3)
        HEAR((sdl3_event *)event);
    else
        HEAR((sdl2_event *)event);
    return 0;
}

static void listen_to_window(void) {
    static bool is_filtered;
    if (!sdl_window)
        return;
    const char *driver = ENGINE(const char *, "SDL_GetCurrentVideoDriver", void)();
    if (driver && (strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0))
        give_up("there is no display to open a window on; check DISPLAY");
    if (!is_filtered)
        ENGINE(void, "SDL_SetEventFilter", void *, void *)(filter, NULL);
    is_filtered = true;
    ENGINE(void, "SDL_PumpEvents", void)();
}

/* A wait for the screen is a real one. */
#define DEFINE_PRESENT(name)                                                                       \
    static int name(void *target, const void *rects, int count) {                                  \
        WITH_REAL(name);                                                                           \
        inside++;                                                                                  \
        int result = real(target, rects, count);                                                   \
        inside--;                                                                                  \
        timeline_present();                                                                        \
        return result;                                                                             \
    }
DEFINE_PRESENT(present_renderer)
DEFINE_PRESENT(swap_window)
DEFINE_PRESENT(show_surface)
DEFINE_PRESENT(show_rects)

void sdl_play_open(void) {
    const hook hooks[] = {{"SDL_RenderPresent", present_renderer},
                          {"SDL_GL_SwapWindow", swap_window},
                          {"SDL_UpdateWindowSurface", show_surface},
                          {"SDL_UpdateWindowSurfaceRects", show_rects}};
    HOOK_ALL(hooks);
    player_listen = listen_to_window;
}
