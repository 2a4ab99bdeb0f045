/* An inquiry is the search for why one run of a scenario differs from the reference. It replays the
 * two under a spy, draws a conclusion, and enters that in the ledger. */
#pragma once

#include "replay/compare/diff.h"
#include "replay/diagnose/judge/effect.h"
#include "replay/diagnose/probe/spy.h"

/* What the last measurements point to. Several lines may do one field the same harm. */
typedef struct rtk_conclusion {
    rtk_fault fault;
    rtk_cause causes[RTK_MOST_CULPRITS];
    size_t count;
    rtk_place related; /* If it has a line, that takes part. */
} rtk_conclusion;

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

/* A probe of its run, or of the reference, that logs its suspects after that frame. */
rtk_probe rtk_probe_after(const rtk_inquiry *inquiry, bool other, int64_t frame);
rtk_spy_log rtk_play_probe(const rtk_inquiry *inquiry, rtk_probe probe); /* The caller frees it. */
/* Whether that probe leaves the suspect otherwise than `log` has it. */
bool rtk_ends_otherwise(const rtk_inquiry *inquiry, rtk_probe probe, const rtk_spy_log *log,
                        size_t suspect);

static inline void rtk_play_probes(const rtk_inquiry *inquiry, const rtk_probe *probes,
                                   size_t count, rtk_spy_log *logs) {
    rtk_probes_play(probes, count, inquiry->diff->jobs, logs, inquiry->shortage);
}

/* Both replace the conclusion. This has no place and no evidence. */
void rtk_conclude_only(rtk_inquiry *inquiry, rtk_fault fault, const char *path);
/* Returns true. `place` may be NULL. */
RTK_PRINTF(5, 6)
bool rtk_conclude(rtk_inquiry *inquiry, rtk_fault fault, const char *path, const rtk_place *place,
                  const char *evidence, ...);
/* Adds a place with the same fault to it, if that is new. */
void rtk_conclude_also(rtk_inquiry *inquiry, const rtk_place *place, const char *evidence);

/* Concludes, if that side's write follows the game's dice, and some per-frame line drew more often
 * in one of the two runs up to the same instant. */
bool rtk_blame_dice(rtk_inquiry *inquiry, const rtk_probe probes[2], const rtk_spy_log logs[2],
                    int side, const rtk_spy_event *write);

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

/* Short values for a sentence: "1", "from 1 to 2", and "1 (60) and 2 (30)". */
rtk_clause rtk_quote_sample(const rtk_inquiry *inquiry, const rtk_sample *sample);
rtk_clause rtk_quote_write(const rtk_inquiry *inquiry, const rtk_spy_event *write);
rtk_clause rtk_quote_both(const rtk_inquiry *inquiry, const rtk_sample *reference,
                          const char *between, const rtk_sample *other);

static inline const char *rtk_run_name(const rtk_inquiry *inquiry, bool other) {
    return rtk_pacing_name(inquiry->diff->pacings[other ? inquiry->run : 0]);
}

/* ---- The ledger: each line once, with its symptoms ---- */

/* A finding is an index, or RTK_NOT_FOUND. If memory runs out, these set the shortage. */

/* Enters the inquiry's conclusion, as showing in its run. */
size_t rtk_accuse(rtk_inquiry *inquiry, rtk_evidence evidence);
/* Enters `path` as a symptom of that finding; with none, of the first that shows in the run. */
size_t rtk_attribute(rtk_inquiry *inquiry, size_t finding, const char *path);
/* The finding that has this path already, or two like it, as enemies[7].x is like enemies[1].x. */
size_t rtk_account_for(const rtk_inquiry *inquiry, const char *path);
bool rtk_has_accused(const rtk_inquiry *inquiry); /* Something shows in its run. */

/* Notes a field that goes wrong with that finding in this run, for later experiments to pin. */
void rtk_mark_faulty(rtk_inquiry *inquiry, rtk_suspect field, size_t finding);
/* Whether the pins leave the suspect otherwise at the end of one of the probes. */
bool rtk_depends_on(const rtk_inquiry *inquiry, const rtk_probe probes[2], size_t suspect,
                    const rtk_pins *pins);
/* The first finding on whose fields it so depends. */
size_t rtk_find_upstream(rtk_inquiry *inquiry, const rtk_probe probes[2], size_t suspect);

void rtk_note_unexamined(rtk_inquiry *inquiry);
/* What led nowhere in one run may have been explained in another. */
bool rtk_absorb_unknowns(rtk_findings *findings); /* False if memory runs out. */

/* ---- One view field that strays ---- */

enum { RTK_DETOUR_FRAMES = 4 };

typedef struct rtk_view_experiment {
    rtk_inquiry *inquiry;
    size_t suspect;
    const rtk_gap *gap;
    int64_t start; /* The reference's frame that its own frames follow. */
    bool swings;   /* It and another field push each other opposite ways, as in a spring. */
} rtk_view_experiment;

double rtk_nudge_for(double value);

/* Both runs as they really were, logging the last `frames` up to the gap. */
void rtk_probe_up_to_gap(const rtk_view_experiment *experiment, int64_t frames,
                         rtk_probe probes[2]);
/* Always concludes. True if the fault is of a known kind. */
bool rtk_examine_view(const rtk_view_experiment *experiment);

/* Concludes, and returns true, only if the judges of a game's variables find a fault. */
bool rtk_blame_motion(const rtk_view_experiment *experiment);
