/* Tells play from a menu. Both answer to input, but a menu's cursor has only a few places, and a
 * drawn pointer forgets where it has been. Neither changes what happens later. */
#pragma once

#include "replay/autoplay/lookahead.h"

/* The moves must each change something, and stay on the screen. Each key is held for `turn` frames.
 */
bool rtk_keys_steer(rtk_lookahead *ahead, const rtk_moves *keys, size_t turn);
bool rtk_pointer_steers(rtk_lookahead *ahead, const rtk_moves *clicks);
