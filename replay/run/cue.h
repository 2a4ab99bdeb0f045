/* Input events as text: "0.5 press Enter", "1 pointerdown 440 180". */
#pragma once

#include "sim/config.h"

/* The message quotes the text, and names no place. */
bool rtk_cue_parse(const char *text, rtk_cue *cue, rtk_error *err);
void rtk_cue_write(rtk_text *out, const rtk_cue *cue); /* Reads back exactly. */

/* A line of an input file that sets the scenario's own duration aside. */
#define RTK_TRACE_DURATION_LINE "duration trace"

/* Adds one event, or for "@FILE", the event on each line of that file. */
bool rtk_script_add_input(rtk_script *script, const char *text, rtk_error *err);
