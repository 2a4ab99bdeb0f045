/* The tick hashes that a live session saves among its input, for its replay to check. */
#pragma once

#include "sim/base/error.h"
#include "sim/config.h"

#include <stdio.h>

void rtk_session_write_tick(FILE *stream, const rtk_saved_tick *saved);
bool rtk_is_session_line(const char *line);
bool rtk_session_add_line(rtk_config *config, const char *line, rtk_error *err);
