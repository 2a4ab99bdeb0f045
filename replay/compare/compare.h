/* Judges one tape against the reference's. The rules are in docs/reference/comparing.md. */
#pragma once

#include "replay/compare/changes.h"
#include "replay/run/tape.h"
#include "sim/base/map.h"

typedef enum rtk_judgement { RTK_SAME, RTK_NEAR, RTK_APART } rtk_judgement;
extern const char *const rtk_judgement_names[]; /* "identical", "close", "different" */

typedef enum rtk_axis { RTK_GAME_TIME, RTK_PLAY_TIME, RTK_WALL_TIME } rtk_axis;

/* A value that stands alone. Long text is cut short, which its bits are not. */
typedef struct rtk_sample {
    rtk_kind kind;
    union {
        uint64_t bits;
        double number;
    };
    char text[48];
} rtk_sample;

rtk_sample rtk_sample_of(rtk_value value);
rtk_value rtk_sample_value(const rtk_sample *sample); /* Borrows the text. */

/* How far one view field strayed. Values that are not numbers match, or are infinitely far apart.
 */
typedef struct rtk_gap {
    char *path;
    uint64_t id;
    bool passes;
    bool at_finish;              /* onFinish made it; its frames are one past the last. */
    rtk_axis axis;               /* The clock that the figures below are on. */
    double gap;                  /* The widest, */
    rtk_time at;                 /* when it was, */
    rtk_sample reference, value; /* and the two values then. */
    double range;                /* Of the field, over the whole reference. */
    /* The first gap that did not pass (any gap, under a percentage), and the frames it was seen in.
     */
    double first_gap;
    rtk_time first_at;
    int64_t first_frame, first_reference_frame;
} rtk_gap;

typedef RTK_VECTOR(rtk_gap) rtk_gaps;

/* Why a run differs. Whatever is not known is empty. */
typedef struct rtk_cause {
    char kind[32]; /* "per-frame-step" and so on, or "unknown". Empty if it was not looked for. */
    char path[512], system[128], callback[32], file[512];
    int line;
    char source[200];   /* That line's text. */
    char evidence[768]; /* What was measured, as a sentence or two. */
    char remedy[512];
} rtk_cause;

typedef struct rtk_divergence {
    rtk_judgement verdict;
    int64_t compared_ticks, compared_frames;
    bool state_differs;
    bool at_end;            /* Every tick agreed, but the state after the last one does not. */
    int64_t first_tick;     /* The first that differs; with `at_end`, the last that ran. */
    rtk_time first_tick_at; /* Its game time. */
    rtk_changes changes;    /* The state fields that differ there. Naming them takes a replay. */
    bool froze;             /* At equal play time, game time was too far apart: */
    rtk_time reference_now, now;
    size_t late_input;     /* One more than the index of a timed event that reached the runs at */
    int64_t late_ticks[2]; /* these different ticks before they parted; or 0. */
    rtk_gaps gaps;         /* Those that fail first, the earliest leading; then the widest. */
    size_t failing_gaps;
    rtk_cause cause; /* Of the first finding that shows under this run. */
} rtk_divergence;

/* Both tapes need the view on every frame. It plays nothing: `subject` gives the tolerances and the
 * tick rate. The caller frees `result` either way. */
bool rtk_compare(const rtk_subject *subject, const rtk_tape *reference, const rtk_tape *other,
                 rtk_divergence *result, rtk_error *err);
void rtk_divergence_free(rtk_divergence *divergence);

/* A tolerance that matches no view field is a typo that would hide nothing, or the wrong thing.
 * Sets `used[i]` for each tolerance that matches a field on the tape. */
bool rtk_tolerances_mark(const rtk_config *config, const rtk_tape *tape, bool *used,
                         rtk_error *err);
/* Fails for the first that is not `used`, suggesting a field from the tape. */
bool rtk_tolerances_check(const rtk_subject *subject, const rtk_tape *tape, const bool *used,
                          rtk_error *err);

/* ---- A game's rows go field by field, as their hashes also cover what is left out ---- */

/* Fills in what the divergence says of ticks, with its `changes`. Here and below, both tapes list
 * every field on every row. */
bool rtk_compare_game_ticks(const rtk_tape *reference, const rtk_tape *other,
                            const rtk_map *skipped, rtk_divergence *divergence, rtk_error *err);

/* What differs between two plays of one run. It starts zeroed. */
typedef struct rtk_instability {
    rtk_strings paths;
    bool timing; /* Its ticks or its end come at other times. */
} rtk_instability;

bool rtk_find_instability(const rtk_tape *first, const rtk_tape *again, rtk_instability *found,
                          rtk_error *err);
