#include "replay/report/plot.h"

#include "replay/check/chart.h"

enum { COLUMNS = 60, ROWS = 9, LABEL_WIDTH = 14 };

typedef struct canvas {
    unsigned char cells[ROWS][COLUMNS]; /* Bit 0 for the reference, bit 1 for the other run. */
    double low, high;
    rtk_time span;
} canvas;

static bool is_drawable(rtk_value value) {
    return value.kind == RTK_NUMBER && isfinite(value.number);
}

/* Of those that are numbers: the cause; else state; else the view with the widest gap for its
 * range.
 */
static const char *worst_field(const rtk_comparison *comparison) {
    enum { CAUSE = 3, STATE = 2 }; /* Above any share of a range. */
    const char *worst = NULL, *cause = comparison->cause.path;
    double highest = 0;
    for (size_t i = 0; i < comparison->changes.count; i++) {
        const rtk_change *change = &comparison->changes.items[i];
        double rank = strcmp(change->path, cause) == 0 ? CAUSE : STATE;
        if (is_drawable(change->reference) && rank > highest) {
            highest = rank;
            worst = change->path;
        }
    }
    for (size_t i = 0; i < comparison->failing_gaps; i++) {
        const rtk_gap *gap = &comparison->gaps.items[i];
        double rank = strcmp(gap->path, cause) == 0 ? CAUSE : fmin(1, gap->gap / gap->range);
        if (gap->reference.kind == RTK_NUMBER && rank > highest) {
            highest = rank;
            worst = gap->path;
        }
    }
    return worst;
}

static void measure(canvas *c, const rtk_series *series) {
    for (size_t i = 0; i < series->points.count; i++) {
        rtk_value value = rtk_sample_value(&series->points.items[i].value);
        if (is_drawable(value)) {
            c->low = fmin(c->low, value.number);
            c->high = fmax(c->high, value.number);
        }
    }
}

static void draw(canvas *c, const rtk_series *series, unsigned char bit) {
    double last_x = NAN, last_y = NAN;
    for (size_t i = 0; i < series->points.count; i++) {
        const rtk_point *point = &series->points.items[i];
        if (!is_drawable(rtk_sample_value(&point->value))) {
            last_x = NAN;
            continue;
        }
        double x = fmin(1, (double)point->at / (double)c->span) * (COLUMNS - 1);
        double y = (c->high - point->value.number) / (c->high - c->low) * (ROWS - 1);
        c->cells[lround(y)][lround(x)] |= bit;
        for (long column = isnan(last_x) ? COLUMNS : lround(last_x) + 1; column < lround(x);
             column++)
            c->cells[lround(last_y + (y - last_y) * ((double)column - last_x) / (x - last_x))]
                    [column] |= bit;
        last_x = x;
        last_y = y;
    }
}

static void write_symbol(rtk_text *out, const rtk_style *style, unsigned char cell) {
    if (cell == 0)
        rtk_text_put(out, " ");
    else
        rtk_write_inked(out, style, cell == 2 ? RTK_INK_BAD : RTK_INK_FAINT,
                        cell == 1   ? "o"
                        : cell == 2 ? "x"
                                    : "*");
}

static void write_canvas(rtk_text *out, const canvas *c, const rtk_style *style) {
    for (int row = 0; row < ROWS; row++) {
        if (row == 0 || row == ROWS - 1)
            rtk_text_printf(out, "%*.6g |", LABEL_WIDTH, row ? c->low : c->high);
        else
            rtk_text_printf(out, "%*s |", LABEL_WIDTH, "");
        int used = COLUMNS;
        while (used && !c->cells[row][used - 1])
            used--;
        for (int column = 0; column < used; column++)
            write_symbol(out, style, c->cells[row][column]);
        rtk_text_put(out, "\n");
    }
    rtk_text_printf(out, "%*s  0%*s\n", LABEL_WIDTH, "", COLUMNS - 1, rtk_time_text(c->span).text);
}

static void write_chart(rtk_text *out, const rtk_chart *chart, const rtk_style *style) {
    canvas c = {.low = INFINITY, .high = -INFINITY, .span = chart->span};
    for (size_t i = 0; i < 2; i++)
        measure(&c, &chart->tracks[i].series.items[0]);
    if (!isfinite(c.high - c.low) || c.high == c.low)
        return;
    rtk_text_put(out, "\n    ");
    rtk_write_inked(out, style, RTK_INK_STRONG, chart->paths[0]);
    rtk_text_put(out, " over game time:");
    for (unsigned char cell = 1; cell <= 3; cell++) {
        rtk_text_put(out, "  ");
        write_symbol(out, style, cell);
        rtk_text_put(out, " ");
        rtk_write_plain(out, cell == 3 ? "both" : rtk_pacing_name(chart->plans[cell - 1].pacing));
    }
    rtk_text_put(out, "\n");
    draw(&c, &chart->tracks[0].series.items[0], 1);
    draw(&c, &chart->tracks[1].series.items[0], 2);
    write_canvas(out, &c, style);
}

void rtk_plot_write(rtk_text *out, const rtk_diff *diff, size_t run, const rtk_style *style) {
    const char *path = worst_field(&diff->comparisons[run]);
    const rtk_plan plans[] = {rtk_diff_plan(diff, 0), rtk_diff_plan(diff, run)};
    rtk_chart chart = {
        .subject = diff->subject,
        .plans = plans,
        .count = 2,
        .jobs = diff->jobs,
        .paths = &path,
        .path_count = 1,
        .sampled_from = 1,
        .span = RTK_MAX(diff->tapes[0].outcome.end.now, diff->tapes[run].outcome.end.now),
        .slices = 4 * COLUMNS};
    rtk_error ignored;
    if (path && chart.span > 0 && rtk_chart_gather(&chart, &ignored))
        write_chart(out, &chart, style);
    rtk_chart_free(&chart);
}
