/* Recognises fields that differ between pacings by their nature: clocks, frame lengths, counters,
 * accumulators and FPS readouts. The rules are in docs/games.md. */
#pragma once

#include "sim/host.h"

/* The frames of a run so far. Start with a zeroed one. */
typedef struct rtk_rhythm {
    int64_t frame;
    double now, length, last_length, longest, shortest; /* Seconds. */
} rtk_rhythm;

void rtk_rhythm_add(rtk_rhythm *rhythm, const rtk_moment *at);

/* The kinds of noise that one field could still be. */
typedef struct rtk_suspicion {
    unsigned kinds;
    bool seen, tested, fell;
    int rises;
    double first, previous;
    double anchor, anchor_at; /* An earlier value, and its time. */
    double reset_at;
} rtk_suspicion;

rtk_suspicion rtk_suspect(const char *path);
void rtk_suspicion_update(rtk_suspicion *suspicion, const rtk_rhythm *rhythm, rtk_value value);
/* What the field is, as in "the frame's length"; or NULL if it is not noise. */
const char *rtk_noise_reason(const rtk_suspicion *suspicion);

/* Whether the name fits a distance to move in this frame, such as `dx = speed * dt`. */
bool rtk_may_be_stride(const char *path);
/* Whether a field's widest gap, at `now`, is that of a time stamp or deadline that was taken up to
 * one `frame` apart. Times are in seconds; the field may be in seconds or milliseconds. */
bool rtk_is_late_stamp(const char *path, double value, double gap, double now, double frame);
