/* Findings as SARIF 2.1.0, which code-scanning services and editors show beside the source. */
#pragma once

#include "replay/mend/mend.h"
#include "replay/text/json.h"

/* A zeroed one is empty. A failure shows at the save. */
typedef struct rtk_sarif {
    const char *workspace;      /* As for rtk_path_in_repository. */
    rtk_json results, troubles; /* The items of two arrays. */
} rtk_sarif;

/* Leaves out accepted findings: GitHub opens an alert even for a result that is suppressed. */
void rtk_sarif_add(rtk_sarif *sarif, const rtk_diff_result *result);
/* The same, with the patch as `fixes`; or, once that is written, without what it mended. */
void rtk_sarif_add_mending(rtk_sarif *sarif, const rtk_mend_result *result);
void rtk_sarif_add_trouble(rtk_sarif *sarif, const rtk_error *problem); /* There was no verdict. */
bool rtk_sarif_save(const rtk_sarif *sarif, const char *path, rtk_error *err);
void rtk_sarif_free(rtk_sarif *sarif);
