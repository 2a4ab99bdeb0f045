#pragma once

#include "replay/plot/plots.h"
#include "replay/text/style.h"

/* Draws what rtk_plot_worst gathered, as text; or nothing, if that is empty or flat. */
void rtk_plot_write(rtk_text *out, const rtk_plots *plots, const rtk_style *style);
