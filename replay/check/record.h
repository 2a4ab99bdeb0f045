/* Plays a scenario's runs and writes its golden. */
#pragma once

#include "replay/golden/golden.h"
#include "replay/run/lineup.h"

typedef struct rtk_recording {
    /* The caller fills these in, and zeroes the rest. */
    const rtk_subject *subject;
    const rtk_lineup *lineup; /* If it is empty, the usual pair. */
    const char *golden_path;
    rtk_time asked_duration; /* Or 0. */
    bool whole_frames;
    const char *const *inputs; /* The --input flags in the script, ended by NULL; or NULL. */
    int jobs;

    rtk_golden golden;
    bool failed; /* A run did, so nothing was written: see `failure`. */
    rtk_error failure;
    bool unchanged; /* The file held exactly this already. */
    size_t bytes;
    rtk_time lost; /* To the clamp, in all runs. */
} rtk_recording;

/* Repeats the runs, and writes nothing unless they come out the same. False if it could not do its
 * job. The caller frees `recording->golden` either way. */
bool rtk_record_golden(rtk_recording *recording, rtk_error *err);

/* The first tick in which a run differs from the first run, or 0. */
int64_t rtk_golden_parts_at(const rtk_golden *golden, size_t run);
