/* The mouse's state, which pushed events leave as it is. */
#include "adapters/engines/native/sdl/events.h"

static double moved_x, moved_y; /* Since the game last asked. */

void sdl_count_motion(const input_event *event) {
    if (event->kind == MOTION)
        moved_x += event->dx, moved_y += event->dy;
}

/* SDL2 has whole numbers where SDL3 has floats. */
static void give(void *into, double value) {
    if (into)
        memcpy(into, is_sdl3 ? (void *)&(float){(float)value} : (void *)&(int){(int)value}, 4);
}

static sdl_rect corner_of_window(void) {
    sdl_rect corner = {0};
    if (sdl_window)
        ENGINE(void, "SDL_GetWindowPosition", void *, int *, int *)
    (sdl_window, &corner.x, &corner.y);
    return corner;
}

static uint32_t state_in_window(void *x, void *y) {
    give(x, held.x), give(y, held.y);
    return sdl_buttons();
}

static uint32_t state_on_desktop(void *x, void *y) {
    sdl_rect corner = corner_of_window();
    give(x, corner.x + held.x), give(y, corner.y + held.y);
    return sdl_buttons();
}

static uint32_t relative_state(void *x, void *y) {
    give(x, moved_x), give(y, moved_y);
    moved_x = moved_y = 0;
    return sdl_buttons();
}

bool sdl_is_mouse_relative(void) {
    return is_sdl3 ? ENGINE(bool, "SDL_GetWindowRelativeMouseMode", void *)(sdl_window)
                   : ENGINE(int, "SDL_GetRelativeMouseMode", void)();
}

/* Whole numbers and floats come in different registers, so one function takes either pair. */
static void warp_in_window(void *window, int whole_x, int whole_y, float fine_x, float fine_y) {
    input_warp(is_sdl3 ? fine_x : (double)whole_x, is_sdl3 ? fine_y : (double)whole_y);
    if (sdl_window && !sdl_is_mouse_relative())
        sdl_push_input(&(input_event){MOTION, .x = held.x, .y = held.y});
    IN_PLAY(warp_in_window, window, whole_x, whole_y, fine_x, fine_y)
}

static int warp_on_desktop(int whole_x, int whole_y, float fine_x, float fine_y) {
    sdl_rect corner = corner_of_window();
    int x = (is_sdl3 ? (int)fine_x : whole_x) - corner.x,
        y = (is_sdl3 ? (int)fine_y : whole_y) - corner.y;
    warp_in_window(sdl_window, x, y, (float)x, (float)y);
    return sdl_succeed();
}

void sdl_mouse_open(void) {
    const hook hooks[] = {{"SDL_GetMouseState", state_in_window},
                          {"SDL_GetGlobalMouseState", state_on_desktop},
                          {"SDL_GetRelativeMouseState", relative_state},
                          {"SDL_WarpMouseInWindow", warp_in_window},
                          {"SDL_WarpMouseGlobal", warp_on_desktop}};
    HOOK_ALL(hooks);
}
