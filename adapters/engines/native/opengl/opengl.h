#pragma once

#include "adapters/runtimes/native/protocol/engine.h"

extern const engine opengl;

/* ---- screen.c ---- */

void opengl_screen_open(void);
void opengl_present(int width, int height); /* As pixels_present. */
