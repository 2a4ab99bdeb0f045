/* Recognises fields that differ between pacings by their nature: clocks, frame lengths, counters,
 * accumulators and FPS readouts. The rules are in docs/reference/golden-format.md. */
#pragma once

#include "sim/host.h"

/* The frames of a run so far. Start with a zeroed one. */
typedef struct rtk_rhythm {
    int64_t frame;
    double now, length, last_length, longest, shortest; /* Seconds. */
} rtk_rhythm;

void rtk_rhythm_add(rtk_rhythm *rhythm, const rtk_moment *at);

/* The kinds of noise that one field could still be. */
typedef struct rtk_noise_guess {
    unsigned kinds;
    bool seen, tested, fell;
    int rises;
    double first, previous;
    double anchor, anchor_at; /* An earlier value, and its time. */
    double reset_at;
} rtk_noise_guess;

rtk_noise_guess rtk_noise_guess_for(const char *path);
void rtk_noise_guess_update(rtk_noise_guess *guess, const rtk_rhythm *rhythm, rtk_value value);
/* What the field is, as in "the frame's length"; or NULL if it is not noise. */
const char *rtk_noise_reason(const rtk_noise_guess *guess);
