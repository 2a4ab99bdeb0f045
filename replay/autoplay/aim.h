/* Fires at what moves, so that hits, deaths and explosions run. */
#pragma once

#include "replay/autoplay/knowledge.h"

/* Tries two volleys, which `number` chooses. Returns the first that runs new lines, up to the last
 * of those; or an empty plan. */
rtk_plan rtk_fire_at_movers(rtk_knowledge *knowledge, rtk_lookahead *ahead, uint64_t number);
