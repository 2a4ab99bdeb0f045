/* A tape is a run's rows in a temporary file. Everything downstream streams tapes, so it neither
 * knows what produced the rows nor holds them in memory. */
#pragma once

#include "replay/run/play.h"

typedef struct rtk_tape {
    rtk_spool *spool;
    rtk_outcome outcome;
} rtk_tape;

void rtk_tape_free(rtk_tape *tape); /* Accepts a zeroed one, and leaves it so. */

typedef struct rtk_tape_batch {
    const rtk_run_spec *specs; /* At least one, and all of one subject. */
    size_t count;
    int jobs; /* 0 for every core. */
    /* If set, it is called as each tape is ready, in any order. It may free the tape. */
    bool (*ready)(void *user, size_t index, rtk_error *err);
    void *user;
} rtk_tape_batch;

/* Plays each spec in a worker of its own, into `tapes`, which start zeroed and which the caller
 * frees either way. If several runs break, which one `err` tells of does not depend on timing. */
bool rtk_tapes_record(const rtk_tape_batch *batch, rtk_tape *tapes, rtk_error *err);
/* The same for one spec. */
bool rtk_tape_record(const rtk_run_spec *spec, rtk_tape *tape, rtk_error *err);
/* The same, for a job that is in a worker already and has played nothing yet. */
bool rtk_tape_record_here(const rtk_run_spec *spec, rtk_heartbeat *heartbeat, rtk_tape *tape,
                          rtk_error *err);

typedef struct rtk_tape_writer {
    rtk_wire *wire;
    rtk_moment at;       /* Of the last row. */
    uint64_t layouts[2]; /* Of the last list of each part. */
} rtk_tape_writer;

bool rtk_write_row(void *writer, rtk_stepper *stepper, const rtk_row *row, rtk_error *err);

typedef struct rtk_reader {
    rtk_row row; /* The current one. Its fields last until the next row that has that part. */
    bool over;
    rtk_fields state, view;
    rtk_text path, text;
    rtk_wire wire;
} rtk_reader;

void rtk_reader_open(rtk_reader *reader, const rtk_tape *tape);
const rtk_row *rtk_reader_next(rtk_reader *reader); /* NULL after the end row, or a failure. */
const rtk_row *rtk_reader_find(rtk_reader *reader, rtk_row_kind kind); /* The next of that kind. */
bool rtk_reader_close(rtk_reader *reader, rtk_error *err); /* False if any read failed. */
