/* Plays a scenario's runs and writes its golden. */
#pragma once

#include "replay/check/pacings.h"
#include "replay/golden/golden.h"

typedef struct rtk_record_result {
    /* The caller fills these in, and zeroes the rest. */
    const rtk_subject *subject;
    const rtk_pacing_set *pacing_set; /* If it is empty, the usual pair. */
    const char *golden_path;
    rtk_time asked_duration; /* Or 0. */
    bool whole_frames;
    const char *const *inputs; /* The --input flags in the config, ended by NULL; or NULL. */
    const char *cwd, *const *arguments; /* Likewise --cwd and --arg. */
    int jobs;

    rtk_golden golden;
    bool failed; /* A run did, so nothing was written: see `failure`. */
    rtk_error failure;
    bool unchanged; /* The file held exactly this already. */
    size_t bytes;
    rtk_time lost; /* To the clamp, in all runs. */
} rtk_record_result;

/* Repeats the runs, and writes nothing unless they come out the same. False if it could not do its
 * job. The caller frees `recording->golden` either way. */
bool rtk_check_record(rtk_record_result *recording, rtk_error *err);
