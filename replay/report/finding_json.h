/* A diagnosis, for programs. */
#pragma once

#include "replay/check/diff.h"
#include "replay/text/json.h"

/* Both add members to the object that is open. */
void rtk_cause_write_json(rtk_json *json, const rtk_cause *cause);
/* `coverage`, which is null for a scenario, and `unseen`. */
void rtk_scope_write_json(rtk_json *json, const rtk_diff_result *result);

void rtk_changes_write_json(rtk_json *json, const rtk_changes *changes);     /* As "fields". */
void rtk_findings_write_json(rtk_json *json, const rtk_diff_result *result); /* As "findings". */
