/* The page for `verify`: one section a scenario, within one limit on size. */
#pragma once

#include "replay/report/html_page.h"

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
