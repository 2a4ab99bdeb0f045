#include "replay/report/first_look_text.h"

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
