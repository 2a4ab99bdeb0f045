#pragma once

#include "replay/compare/diff.h"
#include "replay/text/style.h"

/* Draws the worst field of a run that differs beside the reference's, in a dozen lines of text.
 * It replays both. A plot is only an aid: if there is no number to draw, or the replay fails, it
 * writes nothing. */
void rtk_plot_write(rtk_text *out, const rtk_diff *diff, size_t run, const rtk_style *style);
