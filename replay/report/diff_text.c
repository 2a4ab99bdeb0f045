/* The verdict, then each finding once, then what agrees and what the verdict covers. */
#include "replay/plot/plots.h"
#include "replay/report/diff_report.h"
#include "replay/report/findings.h"
#include "replay/report/run_report.h"
#include "replay/text/canvas.h"
#include "replay/text/style.h"

#include <stdio.h>

/* ---- The plot ---- */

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

/* Draws what rtk_plot_worst gathered, as text; or nothing, if that is empty or flat. */
static void write_plot(rtk_text *out, const rtk_plots *plots, const rtk_style *style) {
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

/* ---- The report ---- */

enum { FAILURES_SHOWN = 3 };

static const char *name_of(const rtk_diff *diff, size_t run) {
    return rtk_pacing_name(diff->pacings[run]);
}

/* Returns how many there are. */
static size_t write_runs(rtk_text *out, const rtk_diff_result *result, bool noticed,
                         const char *lead) {
    size_t count = 0;
    for (size_t run = 1; run < result->diff.count; run++) {
        if (rtk_diff_differs(&result->diff, run) || rtk_run_is_noticed(result, run) != noticed)
            continue;
        rtk_text_put(out, count++ ? ", " : lead);
        rtk_write_plain(out, name_of(&result->diff, run));
    }
    return count;
}

static void write_agreeing(rtk_text *out, const rtk_diff_result *result) {
    const rtk_diff *diff = &result->diff;
    const rtk_gap *widest = NULL;
    for (size_t run = 1; run < diff->count; run++) {
        if (rtk_diff_differs(diff, run))
            continue;

        const rtk_gaps *gaps = &diff->divergences[run].gaps;
        /* Two correct runs of a game may part for good, so their gaps say nothing. */
        for (size_t i = 0; !diff->subject->game && i < gaps->count; i++) {
            const rtk_gap *gap = &gaps->items[i];
            const rtk_tolerance *limit = rtk_config_tolerance(&diff->subject->config, gap->path);
            bool ignored = limit && isinf(limit->amount);
            if (!ignored && gap->gap > 1e-6 && (!widest || gap->gap > widest->gap))
                widest = gap;
        }
    }
    size_t agreeing = write_runs(out, result, false, "");
    if (agreeing) {
        rtk_text_put(out, agreeing == 1 ? " agrees with " : " agree with ");
        rtk_write_plain(out, name_of(diff, 0));
    }
    size_t noticed = write_runs(out, result, true, agreeing ? "; " : "");
    if (noticed) {
        rtk_text_put(out, noticed == 1 ? " differs from " : " differ from ");
        rtk_write_plain(out, name_of(diff, 0));
        rtk_text_put(out, ", but by no error");
    }
    if (widest) {
        rtk_text_put(out, "; at worst, ");
        rtk_write_plain(out, widest->path);
        rtk_text_put(out, " is off by ");
        rtk_digits amount;
        snprintf(amount.text, sizeof amount.text, "%.4g", widest->gap);
        rtk_write_gap_size(out, amount.text, widest->gap, widest->range);
    }
}

static void write_totals(rtk_text *out, const rtk_diff *diff) {
    int64_t ticks = 0, frames = 0, cuts = 0;
    rtk_time lost = 0;
    for (size_t run = 0; run < diff->count; run++) {
        const rtk_outcome *outcome = &diff->tapes[run].outcome;
        ticks += diff->divergences[run].compared_ticks;
        frames += diff->divergences[run].compared_frames;
        cuts += outcome->cuts;
        lost += outcome->end.wall - outcome->end.play;
    }
    rtk_text_printf(out, " (%s and %s compared", rtk_count_text(ticks, "tick").text,
                    rtk_count_text(frames, "frame").text);
    rtk_write_losses(out, lost, cuts);
    rtk_text_put(out, ")\n");
}

static bool same_failure(const rtk_outcome *a, const rtk_outcome *b) {
    return a->failed && b->failed && a->failure.line == b->failure.line &&
           strcmp(a->failure.file, b->failure.file) == 0;
}

static bool failure_is_told(const rtk_diff_result *result, size_t run) {
    const rtk_diff *diff = &result->diff;
    const rtk_findings *findings = &result->diagnosis.findings;
    bool told = false;
    for (size_t i = 0; i < findings->count; i++) {
        const rtk_finding *finding = &findings->items[i];
        told |=
            !finding->notice[0] && !rtk_gap_of_finding(diff, finding) &&
            same_failure(&diff->tapes[finding->evidence.run].outcome, &diff->tapes[run].outcome);
    }
    for (size_t earlier = 0; earlier < run; earlier++)
        told |= same_failure(&diff->tapes[earlier].outcome, &diff->tapes[run].outcome);
    return told;
}

/* A scenario's check may fail because of a finding that is told by its field. */
static void write_failures(rtk_text *out, const rtk_diff_result *result, const rtk_style *style) {
    const rtk_diff *diff = &result->diff;
    for (size_t run = 0, shown = 0; run < diff->count && shown < FAILURES_SHOWN; run++) {
        if (diff->subject->game || !diff->tapes[run].outcome.failed || failure_is_told(result, run))
            continue;
        rtk_text_put(out, shown++ ? "" : "\n");
        rtk_write_inked(out, style, RTK_INK_STRONG, name_of(diff, run));
        rtk_text_put(out, ": ");
        rtk_write_failure(out, &diff->tapes[run].outcome);
        rtk_text_put(out, "\n");
    }
}

/* "2 errors and 1 warning". One error alone needs no count. */
static void write_tally(rtk_text *out, const rtk_findings *findings) {
    size_t accepted = 0, ignored = 0, errors = rtk_findings_count(findings, RTK_ERROR);
    size_t warnings = rtk_findings_count(findings, RTK_WARNING);
    for (size_t i = 0; i < findings->count; i++) {
        accepted += findings->items[i].accepted;
        ignored += findings->items[i].ignored;
    }
    if (errors <= 1 && !warnings && !accepted)
        return;
    rtk_text_printf(out, "Findings:      %s%s%s",
                    errors ? rtk_count_text((int64_t)errors, "error").text : "",
                    errors && warnings ? " and " : "",
                    warnings ? rtk_count_text((int64_t)warnings, "warning").text : "");
    if (accepted > ignored)
        rtk_text_printf(out, "; the baseline accepts %zu of %zu", accepted - ignored,
                        findings->count);
    if (ignored)
        rtk_text_printf(out, "; `retick: ignore` accepts %zu of %zu", ignored, findings->count);
    rtk_text_put(out, "\n");
}

static void write_verdict(rtk_text *out, const rtk_diff_result *result, size_t differing,
                          const rtk_style *style) {
    const rtk_diff *diff = &result->diff;
    rtk_write_inked(out, style, diff->verdict == RTK_APART ? RTK_INK_BAD : RTK_INK_GOOD,
                    rtk_judgement_names[diff->verdict]);
    rtk_text_put(out, ": ");
    if (diff->verdict != RTK_APART) {
        write_agreeing(out, result);
    } else if (rtk_diff_differs(diff, 0)) {
        rtk_text_put(out, "the reference run fails");
    } else if (!differing) {
        rtk_text_put(out, "the whole runs agree, but an experiment shows a fault");
    } else {
        if (diff->count == 2)
            rtk_write_plain(out, name_of(diff, 1));
        else
            rtk_text_printf(out, "%zu of %zu runs", differing, diff->count - 1);
        rtk_text_put(out, differing == 1 ? " differs from " : " differ from ");
        rtk_write_plain(out, name_of(diff, 0));
    }
    write_totals(out, diff);
}

void rtk_diff_write_text(rtk_text *out, const rtk_diff_result *result, const rtk_style *style) {
    const rtk_diff *diff = &result->diff;
    size_t differing = 0;
    for (size_t run = 1; run < diff->count; run++)
        differing += rtk_diff_differs(diff, run);
    if (result->diagnosis.stopped_at) {
        rtk_write_inked(out, style, RTK_INK_BAD, "interrupted");
        rtk_text_printf(out, ": %s so far\n",
                        rtk_count_text((int64_t)result->diagnosis.findings.count, "finding").text);
    } else {
        write_verdict(out, result, differing, style);
    }
    size_t verdict_end = out->count;
    rtk_write_findings(out, result, style);
    bool fails = rtk_diff_fails(result);
    if (fails)
        write_failures(out, result, style);
    if (fails && style->terminal)
        write_plot(out, &result->worst, style);
    rtk_text_put(out, out->count > verdict_end ? "\n" : "");
    if (differing && differing < diff->count - 1 && !result->diagnosis.stopped_at) {
        write_agreeing(out, result);
        rtk_text_put(out, "\n");
    }
    write_tally(out, &result->diagnosis.findings);
    rtk_write_scope(out, result);
    if (fails && !diff->subject->game)
        rtk_advise_tolerance(out, diff);
    if (fails)
        rtk_advise_fix(out, result, style);
    if (fails)
        rtk_advise_command(out, result, style);
}

/* ---- A first look after an edit ---- */

static void write_finding(rtk_text *out, const rtk_first_answer *answer, const rtk_style *style) {
    const rtk_finding *finding = answer->finding;
    bool is_known = answer->old_kind && strcmp(answer->old_kind, finding->cause.kind) == 0;
    rtk_text_put(out, is_known ? "still " : "now ");
    rtk_write_inked(out, style, finding->accepted ? RTK_INK_FAINT : RTK_INK_BAD,
                    finding->cause.kind);
    rtk_text_printf(
        out, " (%s): ", finding->accepted ? "accepted" : rtk_severity_names[finding->severity]);
    rtk_write_plain(out, finding->notice);
}

void rtk_first_answer_write(rtk_text *out, const rtk_first_answer *answer, const rtk_style *style) {
    rtk_write_plain(out, answer->line.file);
    rtk_text_printf(out, ":%d: first look: ", answer->line.number);
    if (answer->finding)
        write_finding(out, answer, style);
    else if (!answer->was_reached)
        rtk_text_put(out, answer->old_kind ? "the play no longer gets that far"
                                           : "what was edited does not run in this play");
    else if (answer->old_kind)
        rtk_text_printf(out, "%s does not show again", answer->old_kind);
    else
        rtk_text_put(out, "no faulty step");
}
