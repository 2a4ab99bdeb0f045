/* What a finding's line says of it: whether a comment accepts it, and whether it is the line that a
 * baseline's entry was made for. */
#pragma once

#include "replay/diagnose/finding.h"

/* Accepts each finding whose line has `retick: ignore` in a comment, but no crash or hang. */
bool rtk_accept_ignored(rtk_findings *findings, rtk_error *err);

/* Sets `*follows` if `key` was the finding's before a comment on its line was edited or a name in
 * it was changed. `quote` starts with that line as it was, unless someone has replaced it. */
bool rtk_follows_key(const rtk_finding *finding, const char *key, const char *quote, bool *follows,
                     rtk_error *err);
