/* What a brief trial has done, as digests that can be held against another's. */
#pragma once

#include "replay/game/take.h"

typedef struct rtk_effects {
    uint64_t lines;
    uint64_t looks;  /* The last picture; or where nothing is drawn, the numbers. */
    uint64_t values; /* Of the variables, less the booleans, in which a game may note keys. */
} rtk_effects;

rtk_effects rtk_effects_of(const rtk_catalog *catalog, const rtk_take *take);
/* The variables that change in the quiet frames. */
size_t rtk_count_moving(const rtk_catalog *catalog, const rtk_take *take);
/* Whether several of the images and texts in the first take's last picture, or most of them, are
 * missing from the second's. */
bool rtk_picture_is_replaced(const rtk_catalog *catalog, const rtk_take *old, const rtk_take *take);
