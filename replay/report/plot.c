#include "replay/report/plot.h"

#include "replay/text/canvas.h"

static double height_of(const rtk_point *point) {
    return point->value.kind == RTK_NUMBER && isfinite(point->value.number) ? point->value.number
                                                                            : NAN;
}

static void measure(rtk_canvas *canvas, const rtk_series *series) {
    for (size_t i = 0; i < series->points.count; i++) {
        canvas->low = fmin(canvas->low, height_of(&series->points.items[i]));
        canvas->high = fmax(canvas->high, height_of(&series->points.items[i]));
    }
}

static void draw(rtk_canvas *canvas, rtk_curves curve, const rtk_series *series) {
    for (size_t i = 0; i < series->points.count; i++)
        rtk_canvas_draw(canvas, curve, series->points.items[i].at,
                        height_of(&series->points.items[i]));
}

void rtk_plot_write(rtk_text *out, const rtk_plots *plots, const rtk_style *style) {
    const rtk_chart *chart = &plots->chart;
    rtk_canvas canvas = {.low = INFINITY, .high = -INFINITY, .span = chart->span};
    for (size_t i = 0; i < plots->count; i++)
        measure(&canvas, &chart->drawn[i].series.items[0]);
    if (!isfinite(canvas.high - canvas.low) || canvas.high == canvas.low)
        return;
    rtk_text_put(out, "\n    ");
    rtk_write_inked(out, style, RTK_INK_STRONG, chart->paths[0]);
    rtk_text_put(out, " over game time:");
    for (rtk_curves curves = RTK_FIRST_CURVE; curves <= RTK_BOTH_CURVES; curves++) {
        rtk_text_put(out, "  ");
        rtk_canvas_write_symbol(out, style, curves);
        rtk_text_put(out, " ");
        rtk_write_plain(out, curves == RTK_BOTH_CURVES
                                 ? "both"
                                 : rtk_pacing_name(chart->specs[curves - 1].pacing));
    }
    rtk_text_put(out, "\n");
    draw(&canvas, RTK_FIRST_CURVE, &chart->drawn[0].series.items[0]);
    draw(&canvas, RTK_SECOND_CURVE, &chart->drawn[1].series.items[0]);
    rtk_canvas_write(out, &canvas, style);
}
