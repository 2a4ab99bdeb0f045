/* What `diff` prints and saves, of one subject or of several. */
#pragma once

#include "cli/suite.h"
#include "replay/check/baseline.h"
#include "replay/report/code_host.h"

/* The caller sets the first four, and zeroes the rest. */
typedef struct diff_reports {
    const suite_options *options;
    const char *sarif_path;
    rtk_baseline baseline; /* Only its path; NULL if there is none. */
    bool accept;

    bool several;    /* They are told one after another, and then counted. */
    bool is_partial; /* An interrupt cut one short. */
    size_t counts[RTK_CASE_BROKEN + 1];
    rtk_judgement worst;
    rtk_json json; /* Of one subject, the members of its object; of several, their objects. */
    rtk_junit junit;
    rtk_sarif sarif;
    rtk_annotations annotations;
} diff_reports;

/* Marks what the baseline accepts, if there is one. report_result does so too. */
bool apply_baseline(diff_reports *reports, rtk_diff_result *result, rtk_error *err);
bool report_result(diff_reports *reports, rtk_diff_result *result, rtk_error *err);
void report_trouble(diff_reports *reports, const char *subject, const rtk_error *problem);
/* Prints the rest, saves the files, frees all, and returns the exit code. */
int finish_reports(diff_reports *reports);
