#include "replay/report/findings.h"

#include "replay/report/run_report.h"

enum { FUNCTIONS_SHOWN = 3, OMISSIONS_SHOWN = 4 };

/* Leaves `text` empty. */
static void write_entry(rtk_text *out, const char *lead, rtk_text *text) {
    rtk_write_paragraph(out, lead, rtk_text_string(text));
    out->failed |= text->failed;
    rtk_text_free(text);
}

static void write_coverage(rtk_text *out, const rtk_diff *diff, const rtk_coverage *coverage) {
    rtk_text line = {0};
    size_t events = diff->input->count;
    rtk_text_printf(&line, "%s of play with %s", rtk_time_text(diff->tapes[0].outcome.end.now).text,
                    events ? rtk_count_text((int64_t)events, "input event").text : "no input");
    if (coverage->autoplayed == events && events)
        rtk_text_put(&line, " that retick chose");
    else if (coverage->autoplayed)
        rtk_text_printf(&line, ", %zu of which retick chose", coverage->autoplayed);
    size_t given = events - coverage->autoplayed, played = diff->tapes[0].outcome.input_ticks.count;
    if (played < given)
        rtk_text_printf(&line, " (%zu came too late to be played)", given - played);
    if (diff->tapes[0].outcome.quit)
        rtk_text_put(&line, ", until the game quit");
    if (diff->subject->from)
        rtk_text_printf(&line, ", judged from %s on", rtk_time_text(diff->subject->from).text);
    if (coverage->lines)
        rtk_text_printf(&line, "; %zu%% of the game's %s ran",
                        100 * coverage->ran / coverage->lines,
                        rtk_count_text((int64_t)coverage->lines, "line").text);
    else
        rtk_text_put(&line, "; which of the game's lines ran is not known");
    write_entry(out, "Covered:       ", &line);

    for (size_t i = 0; i < RTK_MIN(coverage->idle.count, FUNCTIONS_SHOWN); i++) {
        const rtk_idle_function *function = &coverage->idle.items[i];
        rtk_text_printf(&line, "%s%s (%s:%d, %s)", i ? ", " : "", function->name,
                        function->line.file, function->line.number,
                        rtk_count_text((int64_t)function->lines, "line").text);
    }
    write_entry(out, "Never ran:     ", &line);
}

static void write_left_out(rtk_text *out, const rtk_diagnosis *diagnosis) {
    rtk_text line = {0};
    size_t count = diagnosis->left_out.count;
    for (size_t i = 0; i < RTK_MIN(count, OMISSIONS_SHOWN); i++)
        rtk_text_printf(&line, "%s%s (%s)", i ? ", " : "", diagnosis->left_out.items[i].path,
                        diagnosis->left_out.items[i].reason);
    if (count > OMISSIONS_SHOWN)
        rtk_text_printf(&line, " and %zu more", count - OMISSIONS_SHOWN);
    write_entry(out, "Left out:      ", &line);
}

void rtk_write_scope(rtk_text *out, const rtk_diff_result *result) {
    const rtk_diagnosis *diagnosis = &result->diagnosis;
    if (result->diff.subject->game)
        write_coverage(out, &result->diff, &diagnosis->coverage);
    write_left_out(out, diagnosis);
    rtk_stopped_write_text(out, result->diff.subject);
    for (size_t i = 0; i < diagnosis->unseen.count; i++)
        rtk_write_paragraph(out,
                            i ? "               " : "Not seen:      ", diagnosis->unseen.items[i]);
}
