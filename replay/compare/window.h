/* Measures the gaps between two runs of a game, allowing each value a frame's leeway in time. */
#pragma once

#include "replay/compare/views.h"

/* The pass's `axis` and `only` are not used. A gap's `reference` is the nearest value that the
 * reference had within that leeway, and `passes` is only by its tolerance. */
bool rtk_compare_in_windows(rtk_view_pass *pass, const rtk_map *skipped, rtk_error *err);
