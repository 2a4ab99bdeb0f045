/* Says where autoplay was stuck, if it was. */
#pragma once

#include "replay/autoplay/player.h"
#include "replay/game/stepper.h"

/* All zero if the game was played, or takes no input. */
rtk_stuck rtk_where_stuck(const rtk_player *player);
