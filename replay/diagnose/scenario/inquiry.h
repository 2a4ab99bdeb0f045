/* What the parts of an explanation share. */
#pragma once

#include "replay/compare/diff.h"
#include "replay/diagnose/judge/effect.h"
#include "replay/diagnose/probe/spy.h"
#include "sim/base/map.h"

/* What the last measurements point to. Several lines may do one field the same harm. */
typedef struct rtk_conclusion {
    rtk_fault fault;
    rtk_cause causes[RTK_MOST_CULPRITS];
    size_t count;
    rtk_place related; /* If it has a line, that takes part. */
} rtk_conclusion;

/* Into one run that differs. */
typedef struct rtk_inquiry {
    const rtk_diff *diff;
    size_t run;
    const rtk_divergence *divergence;
    rtk_diagnosis *diagnosis; /* Of all runs so far. */
    rtk_error *shortage;      /* Once this has a message, no conclusion can be trusted. */
    rtk_suspects suspects;
    const rtk_pins *pins; /* If set, every probe has them. */
    rtk_conclusion conclusion;

    rtk_pins faulty;                   /* Fields that are known to go wrong in this run, */
    size_t faulty_with[RTK_MOST_PINS]; /* and the finding of each. */
    bool unpinnable; /* Some state differs that no pin can hold, such as a list. */
} rtk_inquiry;

/* Replaces the conclusion, and returns true. `place` may be NULL. */
RTK_PRINTF(5, 6)
bool rtk_conclude(rtk_inquiry *inquiry, rtk_fault fault, const char *path, const rtk_place *place,
                  const char *evidence, ...);
/* Adds a place with the same fault to it, if that is new. */
RTK_PRINTF(3, 4)
void rtk_conclude_also(rtk_inquiry *inquiry, const rtk_place *place, const char *evidence, ...);

/* Whether `write`, in the log of `probe`, comes out otherwise when the game's dice are reseeded. */
bool rtk_follows_dice(const rtk_inquiry *inquiry, const rtk_probe *probe, const rtk_spy_log *log,
                      const rtk_spy_event *write);
/* Concludes, if some per-frame line drew more often in one of two runs up to the same instant.
 * `writer` is where the field was written. */
bool rtk_blame_dice(rtk_inquiry *inquiry, const char *path, const rtk_place *writer,
                    const rtk_spy_log logs[2]);

/* The tick at which state parts, for a few fields of each shape. `divergence->changes` lead. It
 * starts zeroed. */
typedef struct rtk_partings {
    rtk_suspects fields;
    int64_t ticks[RTK_MOST_SUSPECTS];
    rtk_sample values[RTK_MOST_SUSPECTS][2]; /* Then: the reference's, and the other run's. */
    rtk_strings paths;                       /* For the caller to free. */
} rtk_partings;

void rtk_partings_find(rtk_partings *partings, const rtk_inquiry *inquiry);

/* Each enters its findings in the ledger. */
void rtk_explain_state(rtk_inquiry *inquiry, const rtk_partings *partings);
void rtk_explain_view(rtk_inquiry *inquiry);

/* A short value for a sentence. */
typedef struct rtk_quote {
    char text[64];
} rtk_quote;
rtk_quote rtk_quote_sample(const rtk_inquiry *inquiry, const rtk_sample *sample);

static inline void rtk_inquire(const rtk_inquiry *inquiry, const rtk_probe *probes, size_t count,
                               rtk_spy_log *logs) {
    rtk_probes_play(inquiry->diff->subject, inquiry->diff->jobs, probes, count, inquiry->pins, logs,
                    inquiry->shortage);
}

static inline const char *rtk_run_name(const rtk_inquiry *inquiry, bool other) {
    return rtk_pacing_name(inquiry->diff->pacings[other ? inquiry->run : 0]);
}
