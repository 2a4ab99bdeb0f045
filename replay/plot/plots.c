#include "replay/plot/plots.h"

enum { MOST_SLICES = 900, FEWEST_SLICES = 8, TERMINAL_SLICES = 240 };
static const rtk_time FOCUS_RADIUS = RTK_SECOND / 8;

static rtk_chart *start_chart(rtk_plots *plots, int jobs) {
    const rtk_plotted_fields *fields = &plots->fields;
    plots->chart = (rtk_chart){.specs = plots->specs,
                               .count = plots->count,
                               .jobs = jobs,
                               .paths = (const char *const *)fields->paths.items,
                               .path_count = fields->paths.count,
                               .positions_from = fields->plotted,
                               .span = RTK_MAX(plots->span, fields->span)};
    return &plots->chart;
}

/* A first guess, so that a long run is seldom replayed twice. */
static int64_t affordable_slices(const rtk_chart *chart, size_t budget) {
    size_t field = 48, coordinate = 18, frames = 50;
    size_t slice = frames + field * chart->positions_from +
                   coordinate * (chart->path_count - chart->positions_from);
    return (int64_t)(budget / (slice * chart->count));
}

bool rtk_plots_gather(rtk_plots *plots, int jobs, size_t budget, rtk_plots_size *size,
                      rtk_error *err) {
    if (!rtk_plotted_fields_complete(&plots->fields, &plots->specs[0], err))
        return false;
    rtk_chart *chart = start_chart(plots, jobs);
    rtk_time radius = plots->focus < 0 ? 0 : FOCUS_RADIUS;
    for (int64_t slices = affordable_slices(chart, budget);; slices /= 2, radius /= 2) {
        chart->slices = slices = RTK_MAX(FEWEST_SLICES, RTK_MIN(MOST_SLICES, slices));
        chart->focus_from = plots->focus - radius;
        chart->focus_to = plots->focus + radius;
        if (!rtk_chart_gather(chart, err))
            return false;
        if (slices == FEWEST_SLICES || size(plots) <= budget)
            return true;
        rtk_chart_free(chart);
    }
}

void rtk_plots_add_run(rtk_plots *plots, const rtk_run_spec *spec, size_t run, rtk_time end,
                       rtk_time first_difference) {
    plots->specs[plots->count] = *spec;
    plots->runs[plots->count++] = run;
    plots->span = RTK_MAX(plots->span, end);
    if (plots->focus < 0)
        plots->focus = first_difference;
}

static void add_diff_run(rtk_plots *plots, const rtk_diff *diff, size_t run) {
    rtk_run_spec spec = rtk_diff_spec(diff, run);
    rtk_plots_add_run(plots, &spec, run, diff->tapes[run].outcome.end.now,
                      rtk_diff_first_at(diff, run));
}

/* The reference, and as many runs as there is room for; those that differ come first. */
static void choose_runs(rtk_plots *plots, const rtk_diff *diff) {
    size_t differing = 0;
    for (size_t run = 1; run < diff->count; run++)
        differing += rtk_diff_differs(diff, run);
    size_t spare = RTK_MOST_DRAWN - RTK_MIN(differing + 1, RTK_MOST_DRAWN);
    for (size_t run = 0; run < diff->count && plots->count < RTK_MOST_DRAWN; run++) {
        if (run > 0 && !rtk_diff_differs(diff, run)) {
            if (spare == 0)
                continue;
            spare--;
        }
        add_diff_run(plots, diff, run);
    }
}

/* Causes first; then each run's first field, then its second, so that no run crowds out another. */
static bool choose_fields(rtk_plotted_fields *fields, const rtk_diff *diff, rtk_error *err) {
    bool ok = true;
    for (size_t run = 0; ok && run < diff->count; run++)
        ok = rtk_plotted_fields_add(fields, diff->divergences[run].cause.path, err);
    size_t places = diff->subject->game ? 2 : RTK_MOST_PLOTTED; /* Its findings have their own. */
    for (size_t place = 0; place < places; place++) {
        for (size_t run = 1; ok && run < diff->count; run++) {
            const rtk_divergence *c = &diff->divergences[run];
            ok = (place >= c->changes.count ||
                  rtk_plotted_fields_add(fields, c->changes.items[place].path, err)) &&
                 (place >= c->failing_gaps ||
                  rtk_plotted_fields_add(fields, c->gaps.items[place].path, err));
        }
    }
    return ok;
}

bool rtk_plot_diff(rtk_plots *plots, const rtk_diff *diff, const rtk_findings *findings,
                   rtk_plots_size *size, rtk_error *err) {
    *plots = (rtk_plots){.focus = -1};
    choose_runs(plots, diff);
    bool ok = choose_fields(&plots->fields, diff, err);
    for (size_t i = 0; ok && i < findings->count; i++)
        ok = rtk_plotted_fields_add_for_card(&plots->fields, findings->items[i].cause.path, err);
    return ok && rtk_plots_gather(plots, diff->jobs, RTK_PLOT_BYTES, size, err);
}

/* Of those that are numbers: the cause; else state; else the view with the widest gap for its
 * range.
 */
static const char *worst_field(const rtk_divergence *divergence) {
    enum { CAUSE = 3, STATE = 2 }; /* Above any share of a range. */
    const char *worst = NULL, *cause = divergence->cause.path;
    double highest = 0;
    for (size_t i = 0; i < divergence->changes.count; i++) {
        const rtk_change *change = &divergence->changes.items[i];
        double rank = strcmp(change->path, cause) == 0 ? CAUSE : STATE;
        if (change->reference.kind == RTK_NUMBER && isfinite(change->reference.number) &&
            rank > highest) {
            highest = rank;
            worst = change->path;
        }
    }
    for (size_t i = 0; i < divergence->failing_gaps; i++) {
        const rtk_gap *gap = &divergence->gaps.items[i];
        double rank = strcmp(gap->path, cause) == 0 ? CAUSE : fmin(1, gap->gap / gap->range);
        if (gap->reference.kind == RTK_NUMBER && rank > highest) {
            highest = rank;
            worst = gap->path;
        }
    }
    return worst;
}

void rtk_plot_worst(rtk_plots *plots, const rtk_diff *diff) {
    *plots = (rtk_plots){0};
    size_t run = 0;
    while (run < diff->count && !rtk_diff_differs(diff, run))
        run++;
    const char *path = run < diff->count ? worst_field(&diff->divergences[run]) : NULL;
    if (!path)
        return;
    add_diff_run(plots, diff, 0);
    add_diff_run(plots, diff, run);
    rtk_error ignored;
    bool ok = plots->span > 0 && rtk_plotted_fields_add(&plots->fields, path, &ignored) &&
              plots->fields.plotted;
    start_chart(plots, diff->jobs)->slices = TERMINAL_SLICES;
    if (!ok || !rtk_chart_gather(&plots->chart, &ignored))
        rtk_plots_free(plots);
}

void rtk_plots_free(rtk_plots *plots) {
    rtk_chart_free(&plots->chart);
    rtk_strings_free(&plots->fields.paths);
    *plots = (rtk_plots){0};
}
