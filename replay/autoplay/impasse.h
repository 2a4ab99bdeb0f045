/* Says where autoplay was stuck, if it was. */
#pragma once

#include "replay/autoplay/choice.h"
#include "replay/game/stepper.h"

/* All zero if the game was played, or takes no input. */
rtk_impasse rtk_describe_impasse(const rtk_mind *mind);
