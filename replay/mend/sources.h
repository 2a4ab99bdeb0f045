/* Which files are a subject's own, and where its findings lie in them. */
#pragma once

#include "replay/mend/mend.h"
#include "replay/mend/rewrite/rewrite.h"

/* The folder that holds all that may be patched or built, resolved, for the caller to free. */
char *rtk_find_top(const rtk_mend_order *order, rtk_error *err);
/* Fills the project from the copy, once the check has its findings. */
bool rtk_load_sources(rtk_mend_result *result, rtk_error *err);

/* A finding's file as the project knows it, whether it was found in the copy or not. */
const char *rtk_file_of(rtk_mend_result *result, const char *file);
/* `patch` is what the finding's files had in them. */
rtk_slip rtk_slip_of(rtk_mend_result *result, const rtk_finding *finding, const rtk_patch *patch);

/* Each is a reason for a fate, or NULL: why no patch can be tried; why none to that file. */
const char *rtk_why_none(rtk_mend_result *result);
const char *rtk_why_left_alone(rtk_mend_result *result, const rtk_finding *finding);

/* False, with a message, if the user's file is no longer as the script has it. */
bool rtk_is_unchanged(const rtk_script *script, rtk_error *err);
