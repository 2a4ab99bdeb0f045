/* A golden: what a scenario's runs gave when they were recorded. The format is docs/reference/goldens.md. */
#pragma once

#include "replay/golden/snapshot.h"
#include "replay/run/play.h"
#include "replay/pacing/logs/frame_log.h"

enum {
    RTK_GOLDEN_VERSION = 1,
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
    size_t cues;                        /* The timed input events that it reached. */
    uint64_t end_hash;
    size_t shared_ticks; /* The first so many are the first run's, as are their checkpoints. */
    rtk_hashes ticks;    /* Those that follow. */
    rtk_hashes frames;   /* From frame 0. */
    rtk_checkpoints checkpoints[RTK_VIEW + 1];
} rtk_golden_run;

typedef enum rtk_origin { RTK_BY_DEFAULT, RTK_BY_SCENARIO, RTK_BY_FLAG } rtk_origin;

typedef struct rtk_golden {
    char *scenario; /* From the golden's folder. */
    rtk_time duration;
    rtk_origin duration_origin;
    char *declared_runs; /* The scenario's `runs`; NULL if flags chose the pacings. */
    bool whole_frames;
    rtk_strings inputs;  /* --input */
    rtk_sources sources; /* Their paths are from the scenario's folder. */
    int64_t every;       /* Ticks between checkpoints. */
    RTK_VECTOR(rtk_golden_run) runs;
} rtk_golden;

extern const char *const rtk_origin_names[], *const rtk_part_names[], *const rtk_log_option_names[];

/* `golden` starts zeroed, and the caller frees it either way. `path` names it in messages. */
bool rtk_golden_parse(rtk_golden *golden, const char *bytes, size_t length, const char *path,
                      rtk_error *err);
bool rtk_golden_load(rtk_golden *golden, const char *path, rtk_error *err);
void rtk_golden_write(rtk_text *out, const rtk_golden *golden); /* `out` starts empty. */
void rtk_golden_free(rtk_golden *golden);

int64_t rtk_golden_ticks(const rtk_golden_run *run);
/* `tick` is from 1 to rtk_golden_ticks. */
uint64_t rtk_golden_tick_hash(const rtk_golden *golden, const rtk_golden_run *run, int64_t tick);

/* These return a string for the caller to free, or NULL if memory runs out. */
char *rtk_golden_path(const char *folder, const char *scenario);
char *rtk_declared_runs(const rtk_subject *subject); /* "60, 30" */

/* Adds the files that a run read and that `sources` lacks, with their paths as a golden has them.
 */
bool rtk_gather_sources(rtk_sources *sources, const rtk_subject *subject,
                        const rtk_outcome *outcome, rtk_error *err);

/* ---- Shared by the reader and the writer ---- */

enum { RTK_HASH_DIGITS = 10, RTK_HASHES_PER_LINE = 8 };
extern const char rtk_base85[];

/* Reads one word, bare or in quotes, and moves past it. False if a quote is not closed. */
bool rtk_read_word(const char **cursor, rtk_text *word);
