/* A golden: what a scenario's runs gave when they were recorded. The format is
 * docs/reference/goldens.md. */
#pragma once

#include "replay/golden/history.h"
#include "replay/golden/snapshot.h"
#include "replay/pacing/logs/frame_log.h"
#include "replay/run/play.h"

enum {
    RTK_GOLDEN_VERSION = 3,
    RTK_SCENARIO_GOLDEN_VERSION = 2, /* What format 3 adds is only for games. */
    RTK_MAX_GOLDEN_BYTES = 512 << 20,
    RTK_MOST_GOLDEN_RUNS = 1024,
    RTK_MOST_CHECKPOINTS = 12, /* Of each part in a run, besides the start and the end. */
    RTK_LOG_OPTIONS = 7
};

#define RTK_AT_END INT64_MAX

typedef struct rtk_checkpoint {
    int64_t at; /* A tick for state, a frame for view; or RTK_AT_END. */
    rtk_snapshot fields;
} rtk_checkpoint;

typedef RTK_VECTOR(rtk_checkpoint) rtk_checkpoints;
typedef RTK_VECTOR(uint64_t) rtk_hashes;

typedef struct rtk_golden_run {
    char *name; /* A rate, or a log's path from the golden's folder. */
    bool is_log, loop;
    uint64_t log_hash;
    char *log_options[RTK_LOG_OPTIONS]; /* As rtk_log_option_names; NULL where none was given. */
    rtk_time play, now;                 /* At the end. */
    size_t events;                      /* The timed input events that it reached. */
    uint64_t end_hash;
    int64_t tick_count, frame_count;
    int64_t shared_ticks; /* The first so many are the first run's, as are their checkpoints. */
    rtk_hashes ticks;     /* The mark of each range that is not wholly among those. */
    rtk_hashes frames;    /* Likewise, from frame 0. */
    rtk_checkpoints checkpoints[RTK_VIEW + 1];

    /* Not in format 1. */
    uint64_t end_view_hash;
    uint64_t row_sums[RTK_VIEW + 1]; /* Of all ticks, and of all frames. */
    rtk_histories histories;

    rtk_hashes drawing_lines; /* From format 3: a mark for each line that drew, in order. */
} rtk_golden_run;

typedef enum rtk_origin { RTK_BY_DEFAULT, RTK_BY_SCENARIO, RTK_BY_FLAG } rtk_origin;

typedef struct rtk_golden {
    int version;
    char *scenario; /* From the golden's folder. */
    rtk_time duration;
    rtk_origin duration_origin;
    char *declared_runs; /* The scenario's `runs`; NULL if flags chose the pacings. */
    bool whole_frames;
    rtk_strings inputs;  /* --input */
    rtk_sources sources; /* Their paths are from the scenario's folder. */
    int64_t every;       /* Ticks between checkpoints. */
    int64_t row_span;    /* Ticks or frames in each range of a run's `ticks` and `frames`. */
    RTK_VECTOR(rtk_golden_run) runs;

    /* Not in format 1. */
    char *cwd;               /* --cwd, from the golden's folder until it is loaded; or NULL. */
    rtk_strings arguments;   /* --arg */
    rtk_hashes input_hashes; /* For each of `inputs`: its file's, or 0. */
    rtk_field_names names;
    int64_t field_span; /* Ticks or frames in each range of a history. */

    /* From format 3. */
    rtk_strings held;     /* The environment variables whose masks are in the hashes. */
    rtk_strings unsteady; /* Patterns of the drawn fields that are not. */
} rtk_golden;

extern const char *const rtk_origin_names[], *const rtk_part_names[], *const rtk_log_option_names[];

/* `golden` starts zeroed, and the caller frees it either way. `path` names it in messages. */
bool rtk_golden_parse(rtk_golden *golden, const char *bytes, size_t length, const char *path,
                      rtk_error *err);
bool rtk_golden_load(rtk_golden *golden, const char *path, rtk_error *err);
void rtk_golden_write(rtk_text *out,
                      const rtk_golden *golden); /* Not in format 1. `out` starts empty. */
void rtk_golden_free(rtk_golden *golden);

/* A range's mark is made from the sum of its rows' terms. In format 1, all three are the hash. */
uint64_t rtk_golden_term(const rtk_golden *golden, int64_t number, uint64_t hash);
uint64_t rtk_golden_mark(const rtk_golden *golden, uint64_t sum);
/* The mark of the range that holds a tick, from 1 to `tick_count`, or a frame. */
uint64_t rtk_golden_recorded_mark(const rtk_golden *golden, const rtk_golden_run *run,
                                  rtk_part part, int64_t number);
/* A run's values at a checkpoint, whose `at` is as rtk_checkpoint's; NULL if there is none. */
const rtk_snapshot *rtk_golden_fields_at(const rtk_golden *golden, const rtk_golden_run *run,
                                         rtk_part part, int64_t at);
/* The first tick in which a run differs from the first run, or 0. */
int64_t rtk_golden_parts_at(const rtk_golden *golden, size_t run);

/* Then none of its texts, and no key that the game no longer has, may be shown. */
static inline bool rtk_golden_may_hold_secrets(const rtk_golden *golden,
                                               const rtk_subject *subject) {
    return subject->game && golden->version < 3;
}

/* "60, 30", for the caller to free; or NULL if memory runs out. */
char *rtk_declared_runs(const rtk_subject *subject);

/* Adds the files that a run read and that `sources` lacks, with their paths as the golden has them.
 * Format 2 leaves out a plugin, whose bytes change with every build. */
bool rtk_gather_sources(rtk_sources *sources, const rtk_golden *golden, const rtk_subject *subject,
                        const rtk_outcome *outcome, rtk_error *err);

/* ---- Its --input flags, and the files among them ---- */

/* Keeps the flags as typed, and the hash of each file. `inputs` ends with NULL, or is NULL. */
bool rtk_golden_keep_inputs(rtk_golden *golden, const char *const *inputs, rtk_error *err);
/* In the file, their paths are from the golden's folder; in memory, from the current one. */
bool rtk_golden_store_inputs(rtk_golden *golden, const char *folder);
bool rtk_golden_restore_inputs(rtk_golden *golden, const char *golden_path);

/* Whether these are the flags that were recorded, however a file's path is spelt. */
bool rtk_golden_has_inputs(const rtk_golden *golden, const char *const *inputs, size_t count);
/* Adds the path of each file that no longer reads as it did. */
bool rtk_golden_changed_inputs(const rtk_golden *golden, rtk_strings *changed, rtk_error *err);

/* ---- Shared by the reader and the writer ---- */

enum { RTK_HASH_DIGITS = 10 };
extern const char rtk_base85[];

/* Reads one word, bare or in quotes, and moves past it. False if a quote is not closed. */
bool rtk_read_word(const char **cursor, rtk_text *word);
