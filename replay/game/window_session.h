/* A person plays a game in its window. The adapter passes on what they do and how long each frame
 * took; the game gets both back as they are read from the recording, so a replay can see no other.
 */
#pragma once

#include "replay/run/subject.h"

typedef struct rtk_window_session {
    rtk_subject *subject; /* A game. */
    const char *name;     /* Of the recording. */
    int64_t seed;

    int64_t frames, events; /* How much was saved, whatever the end. */
    rtk_time length;
    bool crashed;
    rtk_error crash;
} rtk_window_session;

/* Returns when the game quits or crashes, or after an interrupt. */
bool rtk_window_session_play(rtk_window_session *session, rtk_error *err);
