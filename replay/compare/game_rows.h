/* Compares a game's rows field by field, since their hashes also cover what is to be left out. Both
 * tapes list every field on every row. */
#pragma once

#include "replay/compare/compare.h"
#include "sim/base/map.h"

/* Fills in what the divergence says of ticks, with its `changes`. */
bool rtk_compare_game_ticks(const rtk_tape *reference, const rtk_tape *other,
                            const rtk_map *skipped, rtk_divergence *divergence, rtk_error *err);

/* What differs between two plays of one run. It starts zeroed. */
typedef struct rtk_instability {
    rtk_strings paths;
    bool timing; /* Its ticks or its end come at other times. */
} rtk_instability;

bool rtk_find_instability(const rtk_tape *first, const rtk_tape *again, rtk_instability *found,
                          rtk_error *err);
