#pragma once

#include "adapters/runtimes/native/protocol/engine.h"

extern const engine sdl;
extern bool is_sdl3;

void sdl_input_open(void);
void sdl_timers_open(void);
void sdl_sound_open(void);
void sdl_images_open(void);
void sdl_renderer_open(void);
void sdl_play_open(void);

typedef struct sdl_rect {
    int x, y, w, h;
} sdl_rect;

/* What a surface or texture shows: the digest of its pixels, or else a text. */
void sdl_describe_image(const void *image, drawing *call);
box sdl_size_of_texture(void *texture);
