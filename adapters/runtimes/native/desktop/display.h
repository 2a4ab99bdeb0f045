#pragma once

#include <stdbool.h>

enum { XVFB_WIDTH = 1920, XVFB_HEIGHT = 1080 };

/* Starts Xvfb and sets DISPLAY, if it can. It ends with the run, as every process that a game
 * starts does. */
bool start_display(void);
