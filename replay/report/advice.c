/* What to do next, after runs have differed. */
#include "replay/report/findings.h"

#include "replay/game/stepper.h"
#include "replay/report/run_report.h"
#include "replay/scenario/scenario.h"

enum { FIELDS_NAMED = 4 };

static double round_up(double number) {
    double unit = pow(10, floor(log10(number)) - 1);
    return (floor(number / unit) + 1) * unit;
}

static double widest_gap(const rtk_diff *diff, uint64_t id) {
    double widest = 0;
    for (size_t run = 1; run < diff->count; run++) {
        const rtk_divergence *divergence = &diff->divergences[run];
        for (size_t i = 0; i < divergence->failing_gaps; i++) {
            if (divergence->gaps.items[i].id == id)
                widest = fmax(widest, divergence->gaps.items[i].gap);
        }
    }
    return widest;
}

typedef struct wording {
    const char *start, *separator, *open, *middle, *infinity, *close, *end, *comment;
} wording;

static const wording in_lua = {"tolerance = { ", ", ", "[", "] = ", "math.huge", "", " }", "--"};
static const wording in_c = {
    "", "\n               ", "rtk_add_tolerance(sim, ", ", ", "INFINITY", ", false);", "", "//"};

static void write_tolerances(rtk_text *out, const rtk_diff *diff, const rtk_gap *const *named,
                             size_t count, bool more) {
    const rtk_subject *subject = diff->subject;
    const wording *words = rtk_is_native(subject) ? &in_c : &in_lua;
    rtk_text_printf(out, "To accept it:  %s", words->start);
    for (size_t i = 0; i < count; i++) {
        double widest = widest_gap(diff, named[i]->id);
        rtk_text_printf(out, "%s%s", i ? words->separator : "", words->open);
        rtk_text_quote(out, named[i]->path, strlen(named[i]->path));
        if (isfinite(widest))
            rtk_text_printf(out, "%s%.6g%s", words->middle, round_up(widest), words->close);
        else
            rtk_text_printf(out, "%s%s%s", words->middle, words->infinity, words->close);
    }
    rtk_text_put(out, words->end);
    if (more)
        rtk_text_printf(out, "  %s and more; `*` matches any text", words->comment);
    rtk_text_put(out, "\n");
}

void rtk_advise_tolerance(rtk_text *out, const rtk_diff *diff) {
    const rtk_gap *named[FIELDS_NAMED];
    size_t count = 0;
    bool more = false;
    for (size_t run = 0; run < diff->count; run++) {
        const rtk_divergence *divergence = &diff->divergences[run];
        if (divergence->state_differs || divergence->froze || diff->tapes[run].outcome.failed)
            return;
        for (size_t i = 0; i < divergence->failing_gaps && !more; i++) {
            size_t known = 0;
            while (known < count && named[known]->id != divergence->gaps.items[i].id)
                known++;
            more = known == FIELDS_NAMED;
            if (known == count && !more)
                named[count++] = &divergence->gaps.items[i];
        }
    }
    if (count)
        write_tolerances(out, diff, named, count, more);
}

static bool takes_commands(const rtk_diff *diff, const rtk_style *style) {
    return !diff->subject->fileless && !style->no_commands;
}

void rtk_write_repeat_command(rtk_text *out, const rtk_diff_result *result,
                              const rtk_finding *finding, const rtk_style *style) {
    const rtk_diff *diff = &result->diff;
    size_t run = finding->evidence.run;
    if (!takes_commands(diff, style))
        return;
    rtk_text_put(out, "retick diff ");
    rtk_write_shell_path(out, diff->subject->path);
    /* Long frames come only with the default pacings. */
    if (run < diff->count && diff->count > 1) {
        const rtk_pacing *other = diff->pacings[run ? run : 1];
        rtk_write_pacing_flag(out, diff->pacings[0]);
        if (rtk_pacing_frames(diff->pacings[0]) || rtk_pacing_frames(other))
            rtk_write_pacing_flag(out, other);
        else
            rtk_text_printf(out, ",%s", rtk_pacing_name(other));
    }
    rtk_text_put(out, style->flags ? style->flags : "");
    if (result->pause_key && rtk_finding_is(finding, RTK_IGNORES_PAUSE)) {
        rtk_text_put(out, " --pause ");
        rtk_write_shell_word(out, result->pause_key);
    }
}

void rtk_advise_repeat(rtk_text *out, const rtk_diff_result *result, const rtk_finding *finding,
                       const rtk_style *style) {
    const rtk_diff *diff = &result->diff;
    /* With one pacing beside the reference, a scenario's is the command that was typed. */
    if (!takes_commands(diff, style) || (!diff->subject->game && diff->count == 2))
        return;
    rtk_text_put(out, "  Again: ");
    rtk_write_repeat_command(out, result, finding, style);
    rtk_text_put(out, "\n");
}

static bool takes_fix(const rtk_diff *diff, const rtk_style *style) {
    const rtk_game *game = diff->subject->game;
    return takes_commands(diff, style) &&
           (game ? game->program.adapter != NULL : rtk_ends_with(diff->subject->path, ".lua"));
}

void rtk_write_fix_command(rtk_text *out, const rtk_diff *diff, const rtk_style *style) {
    const rtk_game *game = diff->subject->game;
    if (!takes_fix(diff, style))
        return;
    rtk_text_put(out, "retick fix ");
    rtk_write_shell_path(out, diff->subject->path);
    for (size_t run = 0; diff->count == 2 && run < diff->count; run++)
        rtk_write_pacing_flag(out, diff->pacings[run]);
    rtk_text_printf(out, "%s%s", game && game->program.adapter->magic ? " --build make" : "",
                    style->flags ? style->flags : "");
}

void rtk_advise_fix(rtk_text *out, const rtk_diff_result *result, const rtk_style *style) {
    if (!takes_fix(&result->diff, style))
        return;
    rtk_text_put(out, "For a patch:   ");
    rtk_write_fix_command(out, &result->diff, style);
    rtk_text_put(out, "\n");
}

void rtk_advise_command(rtk_text *out, const rtk_diff_result *result, const rtk_style *style) {
    const rtk_diff *diff = &result->diff;
    const rtk_finding *finding = result->diagnosis.findings.items;
    while (!rtk_finding_fails(result, finding))
        finding++;
    if (!takes_commands(diff, style) || diff->subject->game)
        return;
    rtk_text_put(out, "To see more:   retick run ");
    rtk_write_shell_path(out, diff->subject->path);
    rtk_write_pacing_flag(out, diff->pacings[finding->evidence.run]);
    rtk_text_printf(out, "%s --watch ", style->flags ? style->flags : "");
    rtk_write_shell_word(out, finding->cause.path[0] ? finding->cause.path : "*");
    rtk_text_put(out, "\n");
}
