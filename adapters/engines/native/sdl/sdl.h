#pragma once

#include "adapters/runtimes/native/protocol/engine.h"

extern const engine sdl;
extern bool is_sdl3;
extern void *sdl_window; /* The one with the focus, or NULL. */

/* SDL2 returns 0 for success, and SDL3 true. Only the low byte of SDL3's bool is sure. */
int sdl_succeed(void);
bool sdl_is_true(int value);

void sdl_window_open(void);
void sdl_input_open(void);
void sdl_mouse_open(void);
void sdl_timers_open(void);
void sdl_callbacks_open(void);
void sdl_play_open(void);
/* These stand in for a real desktop. */
void sdl_window_manager_open(void);
void sdl_desktop_open(void);
void sdl_sound_open(void);
void sdl_images_open(void);
void sdl_renderer_open(void);

void sdl_pump_events(void); /* As SDL does for itself: it is no poll of the game's. */

/* The same in both versions. */
enum {
    HIDDEN = 0x8,
    BORDERLESS = 0x10,
    RESIZABLE = 0x20,
    MINIMIZED = 0x40,
    MAXIMIZED = 0x80,
    MOUSE_GRABBED = 0x100,
    INPUT_FOCUS = 0x200,
    MOUSE_FOCUS = 0x400,
    MOUSE_CAPTURE = 0x4000,
    KEYBOARD_GRABBED = 0x100000,
};
uint64_t sdl_flags_of(void *window);
void sdl_overrule_flags(void *window, uint64_t flags, bool on); /* Only of `sdl_window`. */

typedef struct sdl_rect {
    int x, y, w, h;
} sdl_rect;

/* What a surface or texture shows: the digest of its pixels, or else a text. */
/* Of a blend mode. */
unsigned sdl_blend_of(uint32_t mode, uint8_t alpha);
uint64_t sdl_identify(const void *surface_or_texture);
/* The call must have its colour already, which a text's own then tints. */
void sdl_describe_image(const void *image, drawing *call);
window_pixels
sdl_screen_of(void *window); /* Its surface, which the software renderer draws on too. */
box sdl_size_of_texture(void *texture);
