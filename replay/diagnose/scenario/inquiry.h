/* What the parts of an explanation share. */
#pragma once

#include "replay/compare/diff.h"
#include "replay/diagnose/scenario/probe.h"

typedef enum rtk_fault {
    RTK_UNKNOWN_FAULT,
    RTK_PER_FRAME_STEP,
    RTK_DT_TWICE,
    RTK_APPROXIMATE_DECAY,
    RTK_INTEGRATION_ERROR,
    RTK_STATE_OUTSIDE_TICK,
    RTK_TICK_READS_FRAME,
    RTK_RANDOM_PER_FRAME,
    RTK_ROUNDED_STEP,
    RTK_RESET_TIMER,
    RTK_NOT_FINITE,
    RTK_NOT_REPEATABLE
} rtk_fault;

typedef struct rtk_inquiry {
    const rtk_diff *diff;
    size_t run;
    const rtk_comparison *comparison;
    rtk_cause *cause;
    rtk_error *shortage; /* Once this has a message, no conclusion can be trusted. */
    rtk_suspects suspects;
} rtk_inquiry;

/* Fills in the cause, and returns true. `place` may be NULL. */
RTK_PRINTF(5, 6)
bool rtk_conclude(rtk_inquiry *inquiry, rtk_fault fault, const char *path, const rtk_place *place,
                  const char *evidence, ...);

/* Whether `write`, in the log of `probe`, comes out otherwise when the game's dice are reseeded. */
bool rtk_follows_dice(const rtk_inquiry *inquiry, const rtk_probe *probe, const rtk_spy_log *log,
                      const rtk_event *write);
/* Concludes, if some per-frame line drew more often in one of two runs up to the same instant. */
bool rtk_blame_dice(rtk_inquiry *inquiry, const char *path, const rtk_spy_log logs[2]);

void rtk_explain_state(rtk_inquiry *inquiry);
void rtk_explain_view(rtk_inquiry *inquiry);

/* A short value for a sentence. */
typedef struct rtk_quote {
    char text[64];
} rtk_quote;
rtk_quote rtk_quote_sample(const rtk_sample *sample);

static inline void rtk_inquire(const rtk_inquiry *inquiry, const rtk_probe *probes, size_t count,
                               rtk_spy_log *logs) {
    rtk_probes_play(inquiry->diff->subject, inquiry->diff->jobs, probes, count, logs,
                    inquiry->shortage);
}

static inline const char *rtk_run_name(const rtk_inquiry *inquiry, bool other) {
    return rtk_pacing_name(inquiry->diff->pacings[other ? inquiry->run : 0]);
}
