#pragma once

#include "replay/compare/changes.h"

/* The first few as an indented table of path and both values, and how many more there are. */
void rtk_write_changes(rtk_text *out, const rtk_changes *changes, const char *reference_name,
                       const char *other_name);
