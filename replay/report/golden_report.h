/* What `record` and `verify` found in one scenario, for people and for programs. */
#pragma once

#include "replay/check/record.h"
#include "replay/check/verify.h"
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
