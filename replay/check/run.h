/* `run`: plays a subject once. */
#pragma once

#include "replay/check/field_stats.h"

typedef struct rtk_run_result {
    rtk_run_spec spec;
    rtk_tape tape;
} rtk_run_result;

/* False if there is nothing to report. The caller frees the result's tape either way. `rollback`
 * is as in rtk_request. */
bool rtk_check_run(const rtk_run_spec *spec, int64_t rollback, rtk_run_result *result,
                   rtk_error *err);

/* `run --fields`. */
typedef struct rtk_fields_result {
    rtk_run_stats stats;              /* In path order, so not to be searched by id. */
    RTK_VECTOR(const char *) ignored; /* For each field, why it is not compared; or NULL. */
} rtk_fields_result;

/* Plays the run with every field, watched or not. The caller frees `result` either way. */
bool rtk_check_fields(const rtk_run_spec *spec, rtk_fields_result *result, rtk_error *err);
void rtk_fields_result_free(rtk_fields_result *result);
