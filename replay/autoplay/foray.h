/* Searches from the present moment for lines that have never run, as a coverage-guided fuzzer does:
 * it tries a few plans, and keeps the one that runs most of them. */
#pragma once

#include "replay/autoplay/lore.h"
#include "replay/autoplay/plan.h"

/* Each returns a plan that ends with its last new line; or an empty one. `number` seeds it. */
rtk_plan rtk_fire_at_movers(rtk_lore *lore, rtk_tryouts *tryouts, uint64_t number);
rtk_plan rtk_roam(rtk_lore *lore, rtk_tryouts *tryouts, uint64_t number);
