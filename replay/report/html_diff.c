#include "replay/report/diff_report.h"
#include "replay/report/html.h"
#include "replay/report/html_page.h"

static bool differs(const rtk_diff *diff, size_t run) {
    return diff->comparisons[run].verdict == RTK_APART;
}

static rtk_time first_difference(const rtk_diff *diff, size_t run) {
    const rtk_comparison *comparison = &diff->comparisons[run];
    const rtk_outcome *outcome = &diff->tapes[run].outcome;
    if (!differs(diff, run))
        return -1;
    rtk_time at = outcome->failed || run == 0
                      ? outcome->end.now
                      : RTK_MIN(outcome->end.now, diff->tapes[0].outcome.end.now);
    if (comparison->state_differs)
        at = RTK_MIN(at, comparison->first_tick_at);
    if (comparison->failing_gaps && comparison->gaps.items[0].axis == RTK_GAME_TIME)
        at = RTK_MIN(at, comparison->gaps.items[0].first_at);
    return at;
}

static void write_run(rtk_json *json, const rtk_diff *diff, size_t run) {
    const rtk_comparison *comparison = &diff->comparisons[run];
    const rtk_moment *end = &diff->tapes[run].outcome.end;
    rtk_text headline = {0};
    if (differs(diff, run))
        rtk_diff_write_headline(&headline, diff, run);
    rtk_page_write_run(json, &(rtk_page_run){
                                 .name = rtk_pacing_name(diff->pacings[run]),
                                 .verdict = rtk_judgement_names[comparison->verdict],
                                 .headline = headline.items,
                                 .reference = run == 0,
                                 .ticks = run ? comparison->compared_ticks : end->tick,
                                 .frames = run ? comparison->compared_frames : end->frame,
                                 .first_at = first_difference(diff, run),
                                 .cause = &comparison->cause,
                             });
    json->text.failed |= headline.failed;
    rtk_text_free(&headline);
}

/* The reference, and as many as there is room for; those that differ have first call. */
static void choose_runs(rtk_page_plots *plots, const rtk_diff *diff) {
    size_t differing = 0;
    for (size_t run = 1; run < diff->count; run++)
        differing += differs(diff, run);
    size_t spare = RTK_MOST_DRAWN - RTK_MIN(differing + 1, RTK_MOST_DRAWN);
    for (size_t run = 0; run < diff->count && plots->count < RTK_MOST_DRAWN; run++) {
        if (run > 0 && !differs(diff, run)) {
            if (spare == 0)
                continue;
            spare--;
        }
        plots->plans[plots->count] = rtk_diff_plan(diff, run);
        plots->runs[plots->count++] = run;
        plots->span = RTK_MAX(plots->span, diff->tapes[run].outcome.end.now);
        if (plots->focus < 0)
            plots->focus = first_difference(diff, run);
    }
}

/* Causes first; then each run's first field, then its second, so that every run gets a say. */
static bool choose_fields(rtk_picks *picks, const rtk_diff *diff, rtk_error *err) {
    bool ok = true;
    for (size_t run = 0; ok && run < diff->count; run++)
        ok = rtk_picks_add(picks, diff->comparisons[run].cause.path, err);
    for (size_t place = 0; place < RTK_MOST_PLOTTED; place++) {
        for (size_t run = 1; ok && run < diff->count; run++) {
            const rtk_comparison *c = &diff->comparisons[run];
            ok = (place >= c->changes.count ||
                  rtk_picks_add(picks, c->changes.items[place].path, err)) &&
                 (place >= c->failing_gaps || rtk_picks_add(picks, c->gaps.items[place].path, err));
        }
    }
    return ok;
}

static bool write_plots(rtk_json *json, const rtk_diff *diff, rtk_error *err) {
    rtk_page_plots plots = {
        .subject = diff->subject, .jobs = diff->jobs, .focus = -1, .budget = RTK_PLOT_BYTES};
    choose_runs(&plots, diff);
    bool ok = choose_fields(&plots.picks, diff, err) && rtk_page_write_plots(json, &plots, err);
    rtk_strings_free(&plots.picks.paths);
    return ok;
}

bool rtk_html_save_diff(const char *path, const rtk_diff *diff, const rtk_style *style,
                        const char *preface, rtk_error *err) {
    rtk_text text = {0};
    rtk_diff_write_text(&text, diff, style);

    rtk_json json = {0};
    rtk_json_open(&json, NULL, '[');
    rtk_json_open(&json, NULL, '{');
    rtk_json_string(&json, "title", diff->subject->path);
    rtk_json_string(&json, "verdict", rtk_judgement_names[diff->verdict]);
    rtk_json_string(&json, "preface", preface);
    rtk_json_string(&json, "text", rtk_text_string(&text));
    rtk_json_open(&json, "runs", '[');
    for (size_t run = 0; run < diff->count; run++)
        write_run(&json, diff, run);
    rtk_json_close(&json, ']');
    bool ok = write_plots(&json, diff, err);
    rtk_json_close(&json, '}');
    rtk_json_close(&json, ']');

    ok = ok && rtk_page_save(path, diff->subject->path, &text, &json, err);
    rtk_text_free(&json.text);
    rtk_text_free(&text);
    return ok;
}
