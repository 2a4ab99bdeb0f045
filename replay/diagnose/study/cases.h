/* From a measured gap to a finding. */
#pragma once

#include "replay/diagnose/study/study.h"

/* `field` may be RTK_NOT_FOUND. */
rtk_case rtk_case_for(rtk_study *study, size_t field, const rtk_culprit *culprit);
void rtk_case_free(rtk_case *one);

/* Adds what a pacing shows. If that is the worst so far it becomes the evidence, and the notice is
 * the field's path, `notice` and the pacing's name. */
void rtk_case_weigh(rtk_study *study, rtk_case *one, const rtk_cadence *cadence,
                    rtk_evidence evidence, const char *notice);
void rtk_case_weigh_parting(rtk_study *study, rtk_case *one, const rtk_cadence *cadence,
                            rtk_parting parting);
/* Adds a sentence to its evidence. */
RTK_PRINTF(2, 3) void rtk_case_explain(rtk_case *one, const char *format, ...);

/* That of its evidence; or NULL for a long frame. */
const rtk_cadence *rtk_case_cadence(const rtk_study *study, const rtk_case *one);

/* Takes the case, and keeps it if it has a severity. */
void rtk_case_file(rtk_study *study, rtk_case *one);

/* Whether an error at that line is known, and no pacing of this moment could add to it. */
bool rtk_line_is_settled(const rtk_study *study, size_t site);
rtk_case *rtk_case_at(const rtk_study *study, size_t site); /* Or NULL. */
/* About its family; or NULL. A warning about a long frame explains no gap at a steady rate. */
rtk_case *rtk_case_about(const rtk_study *study, size_t field);
rtk_case *rtk_case_reaching(const rtk_study *study, size_t field); /* An error's; or NULL. */
bool rtk_case_reaches(const rtk_case *one, uint64_t family);
void rtk_case_add_reach(rtk_study *study, rtk_case *one, size_t field);

/* ---- For all lanes' cases together. False if memory runs out. ---- */

bool rtk_cases_take(rtk_cases *cases, rtk_case *one);
/* Folds each symptom into its root, and moves what is left to the findings. */
bool rtk_cases_conclude(rtk_cases *cases, rtk_findings *findings);
void rtk_cases_free(rtk_cases *cases);
