/* Which devices a game's source speaks of. It spares trials of those that it cannot hear. */
#pragma once

#include "replay/game/trunk.h"

typedef struct rtk_hints {
    bool mouse, gamepad;
} rtk_hints;

/* Reads the main file, and those of the functions that the trunk has listed. A game whose source is
 * not all there may use the mouse. */
rtk_hints rtk_read_hints(const rtk_trunk *trunk);
