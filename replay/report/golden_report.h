/* What `record` and `verify` found in one scenario, for people and for programs. */
#pragma once

#include "replay/check/record.h"
#include "replay/check/verify.h"
#include "replay/text/json.h"
#include "replay/text/style.h"

void rtk_verification_write_text(rtk_text *out, const rtk_verification *verification,
                                 const rtk_style *style);
/* One line on the first thing that differs, with no place and no line break. */
void rtk_verification_write_headline(rtk_text *out, const rtk_verification *verification);
/* The first failed expectation, or NULL. */
const rtk_error *rtk_verification_failure(const rtk_verification *verification);

void rtk_recording_write_text(rtk_text *out, const rtk_recording *recording);

/* These add their members to the object that is open. */
void rtk_verification_write_json(rtk_json *json, const rtk_verification *verification);
void rtk_recording_write_json(rtk_json *json, const rtk_recording *recording);
