/* Each distinct fault is told in full once. Other runs that have it get a line, and runs that agree
 * share one. */
#include "replay/report/advice.h"
#include "replay/report/diff_report.h"
#include "replay/report/game_text.h"
#include "replay/report/outcome.h"
#include "replay/report/plot.h"

#include <inttypes.h>

enum { GAPS_SHOWN = 4, STORIES_TOLD = 3, ECHOES_SHOWN = 10, PARAGRAPH_WIDTH = 96 };

static const char *name_of(const rtk_diff *diff, size_t run) {
    return rtk_pacing_name(diff->pacings[run]);
}

static bool differs(const rtk_diff *diff, size_t run) {
    return diff->comparisons[run].verdict == RTK_APART;
}

static void write_sample(rtk_text *out, const rtk_sample *sample, double gap) {
    /* Enough digits to show the gap, and no more. */
    if (sample->kind == RTK_NUMBER && isfinite(sample->number) && isfinite(gap))
        rtk_text_printf(out, "%.*g", (int)fmin(17, fmax(6, log10(fabs(sample->number) / gap) + 3)),
                        sample->number);
    else
        rtk_value_write(out, rtk_sample_value(sample));
}

static void write_gap_size(rtk_text *out, const rtk_gap *gap) {
    rtk_text_printf(out, "%.4g", gap->gap);
    if (gap->range > 0)
        rtk_text_printf(out,
                        gap->gap < gap->range ? " (%.2g%% of its range)" : " (%.0f%% of its range)",
                        fmin(gap->gap < gap->range ? 99 : INFINITY, 100 * gap->gap / gap->range));
}

static void write_failure(rtk_text *out, const rtk_outcome *outcome) {
    const rtk_error *failure = &outcome->failure;
    const char *after_place = strstr(failure->message + strlen(failure->file), ": ");
    rtk_text_printf(out, "fails at %s, frame %" PRId64 ", tick %" PRId64 ": ",
                    rtk_time_text(outcome->end.now).text, outcome->end.frame, outcome->end.tick);
    rtk_write_plain(out, failure->file[0] && after_place ? after_place + 2 : failure->message);
}

void rtk_diff_write_headline(rtk_text *out, const rtk_diff *diff, size_t run) {
    const rtk_comparison *comparison = &diff->comparisons[run];
    if (diff->subject->judge && rtk_write_game_headline(out, diff, run))
        return;
    if (diff->tapes[run].outcome.failed) {
        write_failure(out, &diff->tapes[run].outcome);
    } else if (comparison->state_differs) {
        rtk_write_plain(out, comparison->changes.count == 1 ? comparison->changes.items[0].path
                                                            : "state");
        rtk_text_printf(out, " differs %s tick %" PRId64 " (%s)",
                        comparison->at_end ? "at the end, after" : "from", comparison->first_tick,
                        rtk_time_text(comparison->first_tick_at).text);
    } else if (comparison->froze) {
        rtk_text_printf(out, "game time reaches %s, and the reference's %s: one of them froze",
                        rtk_time_text(comparison->now).text,
                        rtk_time_text(comparison->reference_now).text);
    } else if (comparison->failing_gaps) {
        const rtk_gap *gap = comparison->gaps.items;
        for (size_t i = 0; i < comparison->failing_gaps; i++) {
            if (strcmp(comparison->gaps.items[i].path, comparison->cause.path) == 0)
                gap = &comparison->gaps.items[i];
        }
        rtk_write_plain(out, gap->path);
        rtk_text_put(out, isfinite(gap->gap) ? " is off by " : " differs");
        if (isfinite(gap->gap))
            write_gap_size(out, gap);
        rtk_text_printf(out, " at %s", rtk_time_text(gap->at).text);
    } else {
        rtk_text_put(out, "agrees until the reference fails");
    }
}

static void write_gaps(rtk_text *out, const rtk_diff *diff, size_t run) {
    const rtk_comparison *comparison = &diff->comparisons[run];
    size_t shown = RTK_MIN(comparison->failing_gaps, GAPS_SHOWN), width = 0;
    for (size_t i = 0; i < shown; i++)
        width = RTK_MAX(width, strlen(comparison->gaps.items[i].path));
    for (size_t i = 0; i < shown; i++) {
        const rtk_gap *gap = &comparison->gaps.items[i];
        rtk_text_put(out, "    ");
        rtk_write_plain(out, gap->path);
        rtk_text_printf(out, "%*s", (int)(width - strlen(gap->path)), "");
        for (int side = 0; side < 2; side++) {
            rtk_text_put(out, side ? "), " : "  ");
            write_sample(out, side ? &gap->value : &gap->reference, gap->gap);
            rtk_text_put(out, " (");
            rtk_write_plain(out, name_of(diff, side ? run : 0));
        }
        rtk_text_printf(out, ") at %s", rtk_time_text(gap->at).text);
        if (isfinite(gap->gap) && comparison->failing_gaps > 1) {
            rtk_text_put(out, ", off by ");
            write_gap_size(out, gap);
        }
        rtk_text_put(out, "\n");
    }
    size_t more = comparison->failing_gaps - shown;
    if (more) {
        rtk_text_printf(out, "    and %s", rtk_count_text((int64_t)more, "more view field").text);
        if (diff->subject->judge)
            rtk_write_objects(out, comparison->gaps.items + shown, more);
        rtk_text_put(out, "\n");
    }
}

static void write_late_cue(rtk_text *out, const rtk_diff *diff, size_t run) {
    const rtk_comparison *comparison = &diff->comparisons[run];
    const rtk_cue *cue = &diff->subject->script.timed.items[comparison->late_cue - 1];
    rtk_text_printf(out,
                    "  The %s at %s reached the reference at tick %" PRId64
                    " and this run at tick %" PRId64 ", which may be all that differs.\n"
                    "  Stamp it with `tick = %" PRId64 "` in place of `at`.\n",
                    rtk_input_names[cue->input.type], rtk_time_text(cue->at).text,
                    comparison->late_ticks[0], comparison->late_ticks[1],
                    comparison->late_ticks[0]);
}

/* Lines break between words, but not inside `code`. */
static void write_paragraph(rtk_text *out, const char *lead, const char *text) {
    rtk_text plain = {0};
    rtk_write_plain(&plain, text);
    size_t room = PARAGRAPH_WIDTH - strlen(lead);
    for (const char *rest = rtk_text_string(&plain); *rest; rest += strspn(rest, " ")) {
        size_t end = 0, i = 0;
        for (bool code = false; rest[i] && (i <= room || !end); i++) {
            code ^= rest[i] == '`';
            end = rest[i] == ' ' && !code ? i : end;
        }
        end = rest[i] || (i > room && end) ? end : i;
        rtk_text_printf(out, "%*s%.*s\n", (int)strlen(lead), rest == plain.items ? lead : "",
                        (int)end, rest);
        rest += end;
    }
    out->failed |= plain.failed;
    rtk_text_free(&plain);
}

/* The first line is in the form that editors and CI services pick up. */
static void write_cause(rtk_text *out, const rtk_diff *diff, const rtk_cause *cause,
                        const rtk_style *style) {
    if (!cause->path[0] && !cause->line && !cause->evidence[0])
        return;
    rtk_text_put(out, "\n");
    rtk_write_plain(out, cause->file[0] ? cause->file : diff->subject->path);
    if (cause->line)
        rtk_text_printf(out, ":%d", cause->line);
    rtk_text_put(out, ": ");
    rtk_write_inked(out, style, RTK_INK_BAD, cause->kind);
    const char *const parts[][2] = {{": ", cause->path},
                                    {", in ", cause->system},
                                    {cause->system[0] ? "." : ", in ", cause->callback}};
    for (size_t i = 0; i < RTK_COUNT(parts); i++) {
        rtk_text_put(out, parts[i][1][0] ? parts[i][0] : "");
        rtk_write_plain(out, parts[i][1]);
    }
    rtk_text_put(out, "\n");
    if (cause->source[0]) {
        rtk_text_printf(out, "  %4d | ", cause->line);
        rtk_write_inked(out, style, RTK_INK_STRONG, cause->source);
        rtk_text_put(out, "\n");
    }
    write_paragraph(out, "  ", cause->evidence);
    write_paragraph(out, "  Fix: ", cause->remedy);
}

static void write_run_line(rtk_text *out, const rtk_diff *diff, size_t run,
                           const rtk_style *style) {
    rtk_write_inked(out, style, RTK_INK_STRONG, name_of(diff, run));
    rtk_text_put(out, ": ");
    rtk_diff_write_headline(out, diff, run);
    rtk_text_put(out, "\n");
}

static bool same_story(const rtk_diff *diff, size_t a, size_t b) {
    const rtk_cause *first = &diff->comparisons[a].cause, *second = &diff->comparisons[b].cause;
    return differs(diff, a) && differs(diff, b) && first->line == second->line &&
           strcmp(first->kind, second->kind) == 0 && strcmp(first->file, second->file) == 0 &&
           (first->line || strcmp(first->path, second->path) == 0);
}

static void write_story(rtk_text *out, const rtk_diff *diff, size_t run, const rtk_style *style,
                        bool in_full) {
    const rtk_comparison *comparison = &diff->comparisons[run];
    rtk_text_put(out, "\n");
    write_run_line(out, diff, run, style);
    if (in_full) {
        if (diff->subject->judge)
            rtk_write_last_words(out, &diff->tapes[run].outcome);
        rtk_write_changes(out, &comparison->changes, name_of(diff, 0), name_of(diff, run));
        write_gaps(out, diff, run);
    }
    int64_t echoes = 0;
    for (size_t other = run + 1; other < diff->count; other++) {
        if (same_story(diff, run, other) && ++echoes <= ECHOES_SHOWN)
            write_run_line(out, diff, other, style);
    }
    if (echoes > ECHOES_SHOWN)
        rtk_text_printf(out, "and %s\n", rtk_count_text(echoes - ECHOES_SHOWN, "more run").text);
    if (in_full) {
        write_cause(out, diff, &comparison->cause, style);
        if (comparison->late_cue && !diff->subject->judge)
            write_late_cue(out, diff, run);
    }
}

static void write_agreeing(rtk_text *out, const rtk_diff *diff) {
    size_t agreeing = 0;
    const rtk_gap *widest = NULL;
    for (size_t run = 1; run < diff->count; run++) {
        if (differs(diff, run))
            continue;
        rtk_text_put(out, agreeing++ ? ", " : "");
        rtk_write_plain(out, name_of(diff, run));
        const rtk_gaps *gaps = &diff->comparisons[run].gaps;
        for (size_t i = 0; i < gaps->count; i++) {
            const rtk_gap *gap = &gaps->items[i];
            const rtk_tolerance *limit = rtk_script_tolerance(&diff->subject->script, gap->path);
            bool ignored = limit && isinf(limit->amount);
            if (!ignored && gap->gap > 1e-6 && (!widest || gap->gap > widest->gap))
                widest = gap;
        }
    }
    rtk_text_put(out, agreeing == 1 ? " agrees with " : " agree with ");
    rtk_write_plain(out, name_of(diff, 0));
    if (widest) {
        rtk_text_put(out, "; at worst, ");
        rtk_write_plain(out, widest->path);
        rtk_text_put(out, " is off by ");
        write_gap_size(out, widest);
    }
}

static void write_totals(rtk_text *out, const rtk_diff *diff) {
    int64_t ticks = 0, frames = 0, cuts = 0;
    rtk_time lost = 0;
    for (size_t run = 0; run < diff->count; run++) {
        const rtk_outcome *outcome = &diff->tapes[run].outcome;
        ticks += diff->comparisons[run].compared_ticks;
        frames += diff->comparisons[run].compared_frames;
        cuts += outcome->cuts;
        lost += outcome->end.wall - outcome->end.play;
    }
    rtk_text_printf(out, " (%s and %s compared", rtk_count_text(ticks, "tick").text,
                    rtk_count_text(frames, "frame").text);
    rtk_write_losses(out, lost, cuts);
    rtk_text_put(out, ")\n");
}

static void write_stories(rtk_text *out, const rtk_diff *diff, const rtk_style *style,
                          size_t differing) {
    size_t told = 0, first = 0;
    for (size_t run = 0; run < diff->count; run++) {
        size_t earlier = 0;
        while (earlier < run && !same_story(diff, earlier, run))
            earlier++;
        if (!differs(diff, run) || earlier < run)
            continue;
        first = told ? first : run;
        write_story(out, diff, run, style, told++ < STORIES_TOLD);
    }
    if (style->terminal)
        rtk_plot_write(out, diff, first, style);
    rtk_text_put(out, "\n");
    if (differing < diff->count - 1) {
        write_agreeing(out, diff);
        rtk_text_put(out, "\n");
    }
    rtk_advise_tolerance(out, diff);
    if (!diff->subject->fileless && !style->no_commands)
        rtk_advise_command(out, diff, first, style);
}

void rtk_diff_write_text(rtk_text *out, const rtk_diff *diff, const rtk_style *style) {
    size_t differing = 0;
    for (size_t run = 1; run < diff->count; run++)
        differing += differs(diff, run);
    rtk_write_inked(out, style, diff->verdict == RTK_APART ? RTK_INK_BAD : RTK_INK_GOOD,
                    rtk_judgement_names[diff->verdict]);
    rtk_text_put(out, ": ");
    if (diff->verdict != RTK_APART) {
        write_agreeing(out, diff);
    } else if (differs(diff, 0)) {
        rtk_text_put(out, "the reference run fails");
    } else {
        if (diff->count == 2)
            rtk_write_plain(out, name_of(diff, 1));
        else
            rtk_text_printf(out, "%zu of %zu runs", differing, diff->count - 1);
        rtk_text_put(out, differing == 1 ? " differs from " : " differ from ");
        rtk_write_plain(out, name_of(diff, 0));
    }
    write_totals(out, diff);
    if (diff->verdict == RTK_APART)
        write_stories(out, diff, style, differing);
    if (diff->subject->judge)
        rtk_write_game_notes(out, diff);
}
