#include "replay/report/outcome.h"

void rtk_write_losses(rtk_text *out, rtk_time lost, int64_t cuts) {
    if (lost)
        rtk_text_printf(out, ", %s lost to the clamp", rtk_time_text(lost).text);
    if (cuts)
        rtk_text_printf(out, ", %s cut at input", rtk_count_text(cuts, "frame").text);
}

void rtk_note_outcome(const rtk_subject *subject, const rtk_pacing *pacing, rtk_time duration,
                      const rtk_outcome *outcome) {
    const rtk_listener *listener = subject->listener;
    const char *name = rtk_pacing_name(pacing);
    /* A game's branches play whole frames, whatever input cuts in its runs. */
    if (!subject->game &&
        (outcome->longest_cut || outcome->cuts * 10 > outcome->end.frame - outcome->cuts))
        rtk_note(listener,
                 "warning: in run %s, input cut %s, which can hide a fault; try --whole-frames",
                 name, outcome->longest_cut ? "the longest frame" : "over a tenth of the frames");
    if (outcome->unplayed)
        rtk_note(
            listener, "note: the last %s of %s went unplayed, as the run lasts %s; see --duration",
            rtk_count_text(outcome->unplayed, "frame").text, name, rtk_time_text(duration).text);
    if (outcome->end.play < duration && !outcome->failed && !outcome->quit)
        rtk_note(listener, "note: %s ends after %s of the run's %s; --loop repeats it", name,
                 rtk_time_text(outcome->end.play).text, rtk_time_text(duration).text);
}

void rtk_write_pacing_flag(rtk_text *out, const rtk_pacing *pacing) {
    rtk_text_put(out, rtk_pacing_frames(pacing) ? " --trace " : " --fps ");
    rtk_write_shell_word(out, rtk_pacing_name(pacing));
}
