/* Findings, for people: errors first. */
#include "replay/report/findings.h"
#include "replay/text/style.h"

#include <inttypes.h>

enum { CHANGES_SHOWN = 6, VALUE_WIDTH = 60 };

static void write_side(rtk_text *out, const char *name, rtk_value value) {
    rtk_text written = {0};
    rtk_value_write(&written, value);
    if (written.count > VALUE_WIDTH) {
        size_t end = VALUE_WIDTH;
        while (((unsigned char)written.items[end] & 0xC0) == 0x80)
            end--;
        rtk_text_truncate(&written, end);
        rtk_text_put(&written, "...");
    }
    rtk_write_plain(out, rtk_text_string(&written));
    rtk_text_put(out, " (");
    rtk_write_plain(out, name);
    rtk_text_put(out, ")");
    out->failed |= written.failed;
    rtk_text_free(&written);
}

void rtk_write_changes(rtk_text *out, const rtk_changes *changes, const char *reference_name,
                       const char *other_name) {
    size_t shown = RTK_MIN(changes->count, CHANGES_SHOWN), width = 0;
    for (size_t i = 0; i < shown; i++)
        width = RTK_MAX(width, strlen(changes->items[i].path));
    for (size_t i = 0; i < shown; i++) {
        const rtk_change *change = &changes->items[i];
        rtk_text_put(out, "    ");
        rtk_write_plain(out, change->path);
        rtk_text_printf(out, "%*s  ", (int)(width - strlen(change->path)), "");
        write_side(out, reference_name, change->reference);
        rtk_text_put(out, ", ");
        write_side(out, other_name, change->value);
        rtk_text_put(out, "\n");
    }
    if (changes->count > shown)
        rtk_text_printf(out, "    and %s\n",
                        rtk_count_text((int64_t)(changes->count - shown), "more field").text);
}

enum { TOLD_IN_FULL = 8, MOST_LISTED = 30, NAMES_SHOWN = 3, RUNS_SHOWN = 10 };
enum { PARAGRAPH_WIDTH = 96, FEWEST_FOR_THROUGHOUT = 3 };

static const char *name_of(const rtk_diff *diff, size_t run) {
    return run < diff->count ? rtk_pacing_name(diff->pacings[run]) : "long frame";
}

void rtk_write_paragraph(rtk_text *out, const char *lead, const char *text) {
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

/* This is the form that editors and CI services pick up. */
static void write_title(rtk_text *out, const rtk_diff *diff, const rtk_finding *finding,
                        const rtk_style *style) {
    const rtk_cause *cause = &finding->cause;
    bool error = finding->severity == RTK_ERROR;
    rtk_write_plain(out, rtk_finding_file(diff, finding));
    if (cause->line)
        rtk_text_printf(out, ":%d", cause->line);
    rtk_text_put(out, error ? ": " : ": warning: ");
    rtk_write_inked(out, style, error ? RTK_INK_BAD : RTK_INK_STRONG, cause->kind);
    const char *const parts[][2] = {{": ", cause->path},
                                    {", in ", cause->system},
                                    {cause->system[0] ? "." : ", in ", cause->callback}};
    for (size_t i = 0; i < RTK_COUNT(parts); i++) {
        rtk_text_put(out, parts[i][1][0] ? parts[i][0] : "");
        rtk_write_plain(out, parts[i][1]);
    }
    rtk_text_put(out, "\n");
}

static void write_source(rtk_text *out, const rtk_cause *cause, const rtk_style *style) {
    if (!cause->source[0])
        return;
    rtk_text_printf(out, "  %4d | ", cause->line);
    rtk_write_inked(out, style, RTK_INK_STRONG, cause->source);
    rtk_text_put(out, "\n");
}

static void write_values(rtk_text *out, const rtk_diff *diff, const rtk_evidence *evidence,
                         const char *const values[2]) {
    for (int side = 0; side < 2; side++) {
        rtk_text_put(out, side ? "), " : "    ");
        rtk_write_plain(out, values[side]);
        rtk_text_put(out, evidence->unit[0] ? " " : "");
        rtk_write_plain(out, evidence->unit);
        rtk_text_put(out, " (");
        rtk_write_plain(out, name_of(diff, side ? evidence->run : 0));
    }
    rtk_text_printf(out, ") at %s", rtk_time_text(evidence->at).text);
}

static void write_samples(rtk_text *out, const rtk_diff *diff, const rtk_evidence *evidence,
                          const rtk_gap *gap) {
    rtk_text texts[2] = {0};
    rtk_value_write(&texts[0], rtk_sample_value(&gap->reference));
    rtk_value_write(&texts[1], rtk_sample_value(&gap->value));
    write_values(out, diff, evidence,
                 (const char *[]){rtk_text_string(&texts[0]), rtk_text_string(&texts[1])});
    rtk_text_put(out, "\n");
    out->failed |= texts[0].failed || texts[1].failed;
    rtk_text_free(&texts[0]);
    rtk_text_free(&texts[1]);
}

/* Whether the finding is where its run's state first parts. */
static bool is_first_parting(const rtk_diff *diff, const rtk_finding *finding) {
    if (finding->evidence.run >= diff->count ||
        (finding->notice[0] && !rtk_finding_is(finding, RTK_TICKS_DIFFER)))
        return false;
    return diff->divergences[finding->evidence.run].state_differs &&
           !rtk_gap_of_finding(diff, finding);
}

static void write_measure(rtk_text *out, const rtk_diff *diff, const rtk_finding *finding) {
    const rtk_evidence *evidence = &finding->evidence;
    const rtk_gap *gap = rtk_gap_of_finding(diff, finding);
    if (is_first_parting(diff, finding)) {
        rtk_write_changes(out, &diff->divergences[evidence->run].changes, name_of(diff, 0),
                          name_of(diff, evidence->run));
    } else if (isfinite(evidence->reference - evidence->value)) {
        rtk_pair_text pair = rtk_pair_text_of(evidence->reference, evidence->value);
        write_values(out, diff, evidence, (const char *[]){pair.first.text, pair.second.text});
        rtk_text_printf(out, gap ? "\n" : ", off by %s\n", pair.gap.text);
    } else if (gap) {
        write_samples(out, diff, evidence, gap);
    }
}

static void write_more(rtk_text *out, size_t count, size_t shown) {
    if (count > shown)
        rtk_text_printf(out, " and %s%zu more", count >= RTK_MOST_SYMPTOMS ? "at least " : "",
                        count - shown);
    rtk_text_put(out, count ? "\n" : "");
}

static void write_reach(rtk_text *out, const rtk_diff *diff, const rtk_finding *finding) {
    for (size_t i = 0; i < RTK_MIN(finding->related.count, NAMES_SHOWN); i++) {
        rtk_text_put(out, i ? ", " : "  See also: ");
        rtk_write_plain(out, finding->related.items[i].file);
        rtk_text_printf(out, ":%d", finding->related.items[i].number);
    }
    write_more(out, finding->related.count, NAMES_SHOWN);
    for (size_t i = 0; i < RTK_MIN(finding->symptoms.count, NAMES_SHOWN); i++) {
        rtk_text_put(out, i ? ", " : "  Wrong with it: ");
        rtk_write_plain(out, finding->symptoms.items[i]);
    }
    write_more(out, finding->symptoms.count, NAMES_SHOWN);
    size_t others = 0;
    for (size_t run = 0; run < diff->count; run++) {
        if (run == finding->evidence.run || !rtk_finding_shows_in(finding, run) ||
            others++ >= RUNS_SHOWN)
            continue;
        rtk_text_put(out, others > 1 ? ", " : "  Also under: ");
        rtk_write_plain(out, name_of(diff, run));
    }
    write_more(out, others, RUNS_SHOWN);
}

static void write_late_input(rtk_text *out, const rtk_diff *diff, size_t run) {
    const rtk_divergence *divergence = &diff->divergences[run];
    const rtk_input_event *event = &diff->input->items[divergence->late_input - 1];
    rtk_text_printf(out,
                    "  The %s at %s reached the reference at tick %" PRId64
                    " and this run at tick %" PRId64 ", which may be all that differs.\n"
                    "  Stamp it with `tick = %" PRId64 "` in place of `at`.\n",
                    rtk_input_names[event->input.type], rtk_time_text(event->at).text,
                    divergence->late_ticks[0], divergence->late_ticks[1],
                    divergence->late_ticks[0]);
}

static bool is_told(const rtk_finding *finding) {
    return !finding->accepted;
}

/* `remedy` is NULL if that has been said already. */
static void write_story(rtk_text *out, const rtk_diff_result *result, const rtk_finding *finding,
                        const char *remedy, const rtk_style *style) {
    const rtk_diff *diff = &result->diff;
    size_t run = finding->evidence.run;
    write_title(out, diff, finding, style);
    write_source(out, &finding->cause, style);
    rtk_text_put(out, "  ");
    if (!diff->subject->game) { /* A game's notice names the rate itself. */
        rtk_write_inked(out, style, RTK_INK_STRONG, name_of(diff, run));
        rtk_text_put(out, ": ");
    }
    rtk_write_finding_headline(out, diff, finding);
    rtk_text_put(out, "\n");
    write_measure(out, diff, finding);
    if (diff->subject->game && run < diff->count && diff->tapes[run].outcome.failed &&
        (rtk_finding_is(finding, RTK_CRASH) || rtk_finding_is(finding, RTK_HANG))) {
        const char *last_words = strchr(diff->tapes[run].outcome.failure.message, '\n');
        rtk_write_lines(out, last_words ? last_words + 1 : "");
    }
    rtk_write_paragraph(out, "  ", finding->cause.evidence);
    if (!diff->subject->game && diff->divergences[run].late_input &&
        finding == rtk_findings_first_in(&result->diagnosis.findings, run))
        write_late_input(out, diff, run);
    write_reach(out, diff, finding);
    rtk_write_paragraph(out, "  Fix: ", remedy ? remedy : "as above.");
    rtk_advise_repeat(out, result, finding, style);
}

void rtk_write_finding(rtk_text *out, const rtk_diff_result *result, const rtk_finding *finding,
                       const rtk_style *style) {
    write_story(out, result, finding, finding->cause.remedy, style);
}

void rtk_write_finding_message(rtk_text *out, const rtk_diff *diff, const rtk_finding *finding) {
    if (!diff->subject->game) {
        rtk_write_plain(out, name_of(diff, finding->evidence.run));
        rtk_text_put(out, ": ");
    }
    rtk_write_finding_headline(out, diff, finding);
    rtk_text_put(out, finding->cause.evidence[0] ? "\n" : "");
    rtk_write_plain(out, finding->cause.evidence);
    rtk_text_put(out, finding->cause.remedy[0] ? "\nFix: " : "");
    rtk_write_plain(out, finding->cause.remedy);
}

static bool is_step_error(const rtk_finding *finding) {
    return is_told(finding) && finding->severity == RTK_ERROR &&
           rtk_finding_is(finding, RTK_PER_FRAME_STEP);
}

/* The number of its steps, if they are most of a game's motions and of its errors; or 0. */
static size_t steps_throughout(const rtk_diff_result *result) {
    const rtk_findings *findings = &result->diagnosis.findings;
    size_t steps = 0;
    for (size_t i = 0; i < findings->count; i++)
        steps += is_step_error(&findings->items[i]);
    bool most = 3 * steps >= 2 * rtk_findings_count(findings, RTK_ERROR);
    return result->diff.subject->game && !result->diagnosis.mostly_timed &&
                   steps >= FEWEST_FOR_THROUGHOUT && most
               ? steps
               : 0;
}

static void write_throughout(rtk_text *out, double cap, size_t steps) {
    rtk_text sentence = {0};
    rtk_text_printf(&sentence, "This game moves per frame throughout (%zu lines), so ", steps);
    if (isinf(cap))
        rtk_text_put(&sentence, "with no cap it runs as fast as the screen does: 2.4 times as fast "
                                "at 144 FPS as at 60, and half as fast at 30.");
    else if (cap > 0)
        rtk_text_printf(&sentence,
                        "its cap of %g FPS is its speed: it never runs fast, but it slows down on "
                        "any machine that falls short of that.",
                        cap);
    else
        rtk_text_put(&sentence, "its speed follows the frame rate: a cap keeps it from running "
                                "fast, but not from slowing down.");
    rtk_text_put(out, "\n");
    rtk_write_paragraph(out, "", rtk_text_string(&sentence));
    out->failed |= sentence.failed;
    rtk_text_free(&sentence);
}

static void write_steps(rtk_text *out, const rtk_diff_result *result, size_t steps,
                        const rtk_style *style) {
    const rtk_findings *findings = &result->diagnosis.findings;
    write_throughout(out, result->cap, steps);
    for (size_t i = 0, listed = 0; i < findings->count && listed < MOST_LISTED; i++) {
        const rtk_finding *finding = &findings->items[i];
        if (!is_step_error(finding))
            continue;
        rtk_text_put(out, listed < 2 ? "\n" : "");
        if (listed++ == 0) {
            rtk_write_finding(out, result, finding, style);
        } else {
            write_title(out, &result->diff, finding, style);
            write_source(out, &finding->cause, style);
        }
    }
    if (steps > MOST_LISTED)
        rtk_text_printf(out, "and %zu more, which --json lists\n", steps - MOST_LISTED);
}

void rtk_write_findings(rtk_text *out, const rtk_diff_result *result, const rtk_style *style) {
    const rtk_findings *findings = &result->diagnosis.findings;
    size_t steps = steps_throughout(result), told = 0;
    if (steps)
        write_steps(out, result, steps, style);
    const char *last_remedy = "";
    for (size_t i = 0; i < findings->count; i++) {
        const rtk_finding *finding = &findings->items[i];
        const char *remedy = finding->cause.remedy;
        if (!is_told(finding) || (steps && is_step_error(finding)) || told++ >= MOST_LISTED)
            continue;
        rtk_text_put(out, told <= TOLD_IN_FULL + 1 ? "\n" : "");
        if (told <= TOLD_IN_FULL)
            write_story(out, result, finding,
                        *remedy && strcmp(remedy, last_remedy) == 0 ? NULL : remedy, style);
        else
            write_title(out, &result->diff, finding, style);
        last_remedy = remedy;
    }
    if (told > MOST_LISTED)
        rtk_text_printf(out, "and %zu more, which --json lists\n", told - MOST_LISTED);
}
