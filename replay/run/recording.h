/* Saves a session as it is played: NAME.trace has its frames, and NAME.input its input. */
#pragma once

#include "sim/base/text.h"
#include "sim/base/time.h"

#include <stdio.h>

#define RTK_RECORDED_FRAMES ".trace"
#define RTK_RECORDED_INPUT ".input"

typedef struct rtk_journal {
    char *path;
    FILE *stream;
} rtk_journal;

/* A zeroed one saves nothing. */
typedef struct rtk_recording {
    bool only_new; /* Set it to have the opening fail where a file exists. */
    rtk_journal frames, events;
    rtk_text line; /* The last frame's, kept for its memory. */
} rtk_recording;

/* Renames the session of that name, if there is one, to NAME.1, NAME.2 and so on. */
bool rtk_recording_set_aside(const char *name, rtk_error *err);
/* Close it either way. */
bool rtk_recording_open(rtk_recording *recording, const char *name, rtk_error *err);
void rtk_recording_add_line(rtk_recording *recording, const char *line); /* To the input. */
/* All that was added so far then outlasts this process, however it ends. */
bool rtk_recording_add_frame(rtk_recording *recording, rtk_time length, rtk_error *err);
bool rtk_recording_close(rtk_recording *recording, rtk_error *err); /* It then saves nothing. */
