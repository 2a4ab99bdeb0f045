/* From a measured gap to a finding. */
#pragma once

#include "replay/diagnose/game/motion.h"
#include "replay/diagnose/game/study.h"

rtk_charge rtk_charge_for(rtk_fault fault, size_t field, const rtk_write *write); /* Or NULL. */

/* Adds what a pacing shows. If that is the worst so far, it becomes the evidence, and the notice is
 * the field's path, `notice` and the pacing's name. */
RTK_PRINTF(5, 6)
void rtk_charge_weigh(rtk_study *study, rtk_charge *charge, const rtk_stretch *stretch,
                      rtk_evidence evidence, const char *notice, ...);
void rtk_charge_weigh_speed(rtk_study *study, rtk_charge *charge, const rtk_stretch *stretch,
                            rtk_parting parting);
RTK_PRINTF(2, 3) void rtk_charge_explain(rtk_charge *charge, const char *format, ...);

/* Both take the charge. The first asks whether a gap of that size in its field can be seen. */
void rtk_charge_try(rtk_study *study, rtk_charge *charge, double gap);
void rtk_charge_file(rtk_study *study, rtk_charge *charge);
void rtk_charge_free(rtk_charge *charge);

rtk_charge *rtk_charge_at(const rtk_study *study, size_t site, rtk_fault fault); /* Or NULL. */
/* Whether an error is known that every pacing of this moment could add nothing to. */
bool rtk_charge_is_settled(const rtk_study *study, const rtk_charge *charge);
bool rtk_is_charged(const rtk_study *study, size_t field); /* Its family, with an error. */
bool rtk_is_symptom(const rtk_study *study, size_t field); /* Of an error. */

void rtk_charges_conclude(rtk_study *study); /* Moves them to the diagnosis. */

const char *rtk_remedy_for(rtk_fault fault, const char *file); /* In the file's language. */
