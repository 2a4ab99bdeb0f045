/* Two curves over time, drawn in a dozen lines of text. */
#pragma once

#include "replay/text/style.h"

enum { RTK_CANVAS_COLUMNS = 60, RTK_CANVAS_ROWS = 9 };

typedef enum rtk_curves { RTK_FIRST_CURVE = 1, RTK_SECOND_CURVE, RTK_BOTH_CURVES } rtk_curves;

/* Set `span`, and `low` below `high`, and zero the rest. */
typedef struct rtk_canvas {
    double low, high;
    rtk_time span;
    unsigned char cells[RTK_CANVAS_ROWS][RTK_CANVAS_COLUMNS]; /* Each an rtk_curves, or 0. */
    rtk_curves pen; /* The curve of the last point, if the next is to be joined to it. */
    double x, y;
} rtk_canvas;

/* Takes a curve on to a value from `low` to `high`. One that is not finite leaves a gap. */
void rtk_canvas_draw(rtk_canvas *canvas, rtk_curves curve, rtk_time at, double value);
void rtk_canvas_write(rtk_text *out, const rtk_canvas *canvas, const rtk_style *style);
void rtk_canvas_write_symbol(rtk_text *out, const rtk_style *style, rtk_curves curves);
