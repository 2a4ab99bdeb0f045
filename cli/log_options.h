/* The flags that say how to read a log. */
#pragma once

#include "cli/cli.h"
#include "replay/pacing/logs/frame_log.h"

/* An argp child with no short keys. Its input is a zeroed rtk_trace_options. */
extern const struct argp trace_options_argp;

void write_trace_flags(rtk_text *out, const rtk_trace_options *options); /* " --unit ms" */
