/* Input events as text: "0.5 press Enter", "1 pointerdown 440 180". */
#pragma once

#include "sim/script.h"

/* The message quotes the text, and names no place. */
bool rtk_cue_parse(const char *text, rtk_cue *cue, rtk_error *err);
