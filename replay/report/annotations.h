#pragma once

#include "replay/check/diff.h"

/* A workflow command of GitHub Actions for each finding that is not accepted, which puts it beside
 * its line in a pull request. Files are given from the folder `root`, unless that is NULL. */
void rtk_write_annotations(rtk_text *out, const rtk_diff_result *result, const char *root);
