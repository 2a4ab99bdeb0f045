/* What `record` and `verify` found in one scenario, for people and for programs. */
#pragma once

#include "replay/check/record.h"
#include "replay/check/verify.h"
#include "replay/report/html_page.h"
#include "replay/text/json.h"
#include "replay/text/style.h"

void rtk_verification_write_text(rtk_text *out, const rtk_verify_result *verification,
                                 const rtk_style *style);
/* The first failed expectation, or NULL. */
const rtk_error *rtk_verification_failure(const rtk_verify_result *verification);

void rtk_recording_write_text(rtk_text *out, const rtk_record_result *recording);

/* These add their members to the object that is open. */
void rtk_verification_write_json(rtk_json *json, const rtk_verify_result *verification);
void rtk_recording_write_json(rtk_json *json, const rtk_record_result *recording);

/* ---- The page for `verify`: one section a scenario, within one limit on size ---- */

/* The table and the plots of one scenario. */
void rtk_html_write_verification(rtk_json *details, const rtk_verify_result *verification,
                                 const rtk_plots *plots);

/* A zeroed one is empty. */
typedef struct rtk_html_suite {
    rtk_json sections;
    rtk_text text;
} rtk_html_suite;

/* `details` may be empty, and is left out once the page is full. A failure shows at the save. */
void rtk_html_suite_add(rtk_html_suite *suite, const char *scenario, const char *verdict,
                        const char *text, const rtk_json *details);
bool rtk_html_suite_save(rtk_html_suite *suite, const char *path, rtk_error *err);
void rtk_html_suite_free(rtk_html_suite *suite);
