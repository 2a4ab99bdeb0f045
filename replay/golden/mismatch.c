/* Puts a mismatch into words, for a report or for an error. */
#include "replay/golden/match.h"
#include "replay/text/style.h"

#include <inttypes.h>

static const char *const row_names[] = {"tick", "frame"};

void rtk_write_range(rtk_text *out, const char *word, rtk_part part, int64_t first,
                     int64_t latest) {
    if (first == latest)
        rtk_text_printf(out, "%s %s %" PRId64, word, row_names[part], first);
    else
        rtk_text_printf(out, "between %ss %" PRId64 " and %" PRId64, row_names[part], first,
                        latest);
}

static void write_parting(rtk_text *out, const char *what, rtk_part part,
                          const rtk_parting *parting, rtk_time at) {
    rtk_text_printf(out, "%s first differs ", what);
    rtk_write_range(out, "at", part, parting->first, parting->latest);
    rtk_text_printf(out, " (%s%s)", parting->first < parting->latest ? "from " : "",
                    rtk_time_text(at).text);
    if (parting->last < parting->compared)
        rtk_text_printf(out, ", and agrees again after %s %" PRId64, row_names[part],
                        parting->last);
}

void rtk_match_describe(rtk_text *out, const rtk_run_match *check) {
    const rtk_outcome *outcome = &check->tape.outcome;
    const rtk_golden_run *recorded = check->recorded;
    if (check->frame_first && check->frames.latest == 0) {
        rtk_text_put(out, "it differs from the start, after set-up");
    } else if (check->frame_first) {
        write_parting(out, check->log_changed ? "the clock or view" : "the view", RTK_VIEW,
                      &check->frames, check->frames.at);
        if (check->ticks.differing) {
            rtk_text_put(out, "; state follows ");
            rtk_write_range(out, "at", RTK_STATE, check->ticks.first, check->ticks.latest);
        }
    } else if (check->ticks.differing) {
        write_parting(out, "state", RTK_STATE, &check->ticks, check->parted_at);
    } else if (outcome->failed) {
        rtk_text_printf(out, "it fails after tick %" PRId64, outcome->end.tick);
    } else if (check->ends_apart) {
        rtk_text_printf(out, "it ends after %s", rtk_count_text(outcome->end.tick, "tick").text);
        rtk_text_printf(out, " and %s; the golden has %" PRId64 " and %" PRId64,
                        rtk_count_text(outcome->end.frame, "frame").text, recorded->tick_count,
                        recorded->frame_count);
    } else if (check->end_differs) {
        rtk_text_put(out, "every tick agrees, but the state at the end does not");
    } else if (check->finish_differs) {
        rtk_text_put(out, "every frame agrees, but the view after onFinish does not");
    } else {
        rtk_text_put(out, "its log has changed, in a part that the run does not reach");
    }
}
