/* Games whose faulty lines are marked with a comment: "error: KIND" or "warning: KIND". */
#pragma once

#include "tests/support/shell.h"

/* Writes the game to `file`, runs `retick diff FILE ARGUMENTS`, and expects a finding for each mark
 * and no other. Returns the JSON. */
const char *expect_marked_findings(const char *file, const char *source, const char *arguments);
