#include "replay/text/canvas.h"

#include <math.h>

enum { COLUMNS = RTK_CANVAS_COLUMNS, ROWS = RTK_CANVAS_ROWS, LABEL_WIDTH = 14 };

void rtk_canvas_draw(rtk_canvas *c, rtk_curves curve, rtk_time at, double value) {
    if (!isfinite(value)) {
        c->pen = 0;
        return;
    }
    double x = fmin(1, (double)at / (double)c->span) * (COLUMNS - 1);
    double y = (c->high - value) / (c->high - c->low) * (ROWS - 1);
    c->cells[lround(y)][lround(x)] |= curve;
    for (long column = lround(c->x) + 1; c->pen == curve && column < lround(x); column++)
        c->cells[lround(c->y + (y - c->y) * ((double)column - c->x) / (x - c->x))][column] |= curve;
    c->pen = curve;
    c->x = x;
    c->y = y;
}

void rtk_canvas_write_symbol(rtk_text *out, const rtk_style *style, rtk_curves cell) {
    if (cell == 0)
        rtk_text_put(out, " ");
    else
        rtk_write_inked(out, style, cell == RTK_SECOND_CURVE ? RTK_INK_BAD : RTK_INK_FAINT,
                        cell == RTK_FIRST_CURVE    ? "o"
                        : cell == RTK_SECOND_CURVE ? "x"
                                                   : "*");
}

void rtk_canvas_write(rtk_text *out, const rtk_canvas *c, const rtk_style *style) {
    for (int row = 0; row < ROWS; row++) {
        if (row == 0 || row == ROWS - 1)
            rtk_text_printf(out, "%*.6g |", LABEL_WIDTH, row ? c->low : c->high);
        else
            rtk_text_printf(out, "%*s |", LABEL_WIDTH, "");
        int used = COLUMNS;
        while (used && !c->cells[row][used - 1])
            used--;
        for (int column = 0; column < used; column++)
            rtk_canvas_write_symbol(out, style, c->cells[row][column]);
        rtk_text_put(out, "\n");
    }
    rtk_text_printf(out, "%*s  0%*s\n", LABEL_WIDTH, "", COLUMNS - 1, rtk_time_text(c->span).text);
}
