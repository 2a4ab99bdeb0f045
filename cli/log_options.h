/* The flags that say how to read a log. */
#pragma once

#include "cli/cli.h"
#include "replay/pacing/logs/frame_log.h"

/* An argp child with no short keys. Its input is a zeroed rtk_log_options. */
extern const struct argp log_options_argp;

void write_log_flags(rtk_text *out, const rtk_log_options *options); /* " --unit ms" */
