#include "replay/pacing/logs/summary.h"

#include "sim/base/vector.h"

enum { DIGIT_BITS = 12, DIGITS = 1 << DIGIT_BITS };

/* The length that `rank` frames come before, if sorted from the longest. Each pass over the list
 * settles another digit of it, so nothing is unpacked or sorted. */
static rtk_time length_at_rank(const rtk_pacing *pacing, rtk_time longest, int64_t rank) {
    int shift = 0;
    while (longest >> shift >= DIGITS)
        shift += DIGIT_BITS;
    rtk_time known = 0;
    for (; shift >= 0; shift -= DIGIT_BITS) {
        int64_t counts[DIGITS] = {0};
        rtk_frame_run run;
        for (size_t cursor = 0; rtk_pacing_next_run(pacing, &cursor, &run);) {
            if (run.length >> shift >> DIGIT_BITS == known)
                counts[run.length >> shift & (DIGITS - 1)] += run.repeat;
        }
        int digit = DIGITS - 1;
        for (; digit > 0 && rank >= counts[digit]; digit--)
            rank -= counts[digit];
        known = known << DIGIT_BITS | digit;
    }
    return known;
}

static double low(const rtk_pacing *pacing, rtk_time longest, int64_t one_in) {
    int64_t count = (rtk_pacing_frames(pacing) + one_in - 1) / one_in;
    rtk_time threshold = length_at_rank(pacing, longest, count - 1);
    rtk_time excess = rtk_pacing_total(pacing, 0) - rtk_pacing_total(pacing, RTK_MAX(threshold, 1));
    return (double)count / rtk_seconds(count * threshold + excess);
}

static void keep_if_long(rtk_frame_log_summary *summary, rtk_long_frame frame) {
    size_t place = summary->longest_count;
    summary->longest_count += place < RTK_LONGEST_KEPT;
    for (; place > 0 && summary->longest[place - 1].length < frame.length; place--) {
        if (place < RTK_LONGEST_KEPT)
            summary->longest[place] = summary->longest[place - 1];
    }
    if (place < RTK_LONGEST_KEPT)
        summary->longest[place] = frame;
}

rtk_frame_log_summary rtk_frame_log_summarise(const rtk_pacing *pacing, rtk_time clamp) {
    rtk_frame_log_summary summary = {.clamp = clamp};
    rtk_frame_run run;
    for (size_t cursor = 0; rtk_pacing_next_run(pacing, &cursor, &run);) {
        for (int64_t i = 0; i < RTK_MIN(run.repeat, RTK_LONGEST_KEPT); i++)
            keep_if_long(&summary, (rtk_long_frame){summary.frames + i + 1,
                                                    summary.total + i * run.length, run.length});
        if (clamp && run.length > clamp) {
            summary.clamped += run.repeat;
            summary.lost += (run.length - clamp) * run.repeat;
        }
        summary.frames += run.repeat;
        summary.total += run.length * run.repeat;
    }
    rtk_time longest = summary.longest[0].length;
    summary.median = length_at_rank(pacing, longest, summary.frames / 2);
    if (summary.frames % 2 == 0)
        summary.median =
            (summary.median + length_at_rank(pacing, longest, summary.frames / 2 - 1)) / 2;
    summary.average = (double)summary.frames / rtk_seconds(summary.total);
    summary.low_1 = low(pacing, longest, 100);
    summary.low_01 = low(pacing, longest, 1000);
    return summary;
}

void rtk_frame_log_slice(const rtk_pacing *pacing, rtk_extremes *slices, size_t count) {
    for (size_t i = 0; i < count; i++)
        slices[i] = (rtk_extremes){INT64_MAX, 0};
    double per_unit = (double)count / (double)RTK_MAX(rtk_pacing_total(pacing, 0), 1);
    rtk_time time = 0;
    rtk_frame_run run;
    for (size_t cursor = 0; rtk_pacing_next_run(pacing, &cursor, &run);) {
        size_t i = RTK_MIN((size_t)((double)time * per_unit), count - 1);
        time += run.length * run.repeat;
        do {
            slices[i].shortest = RTK_MIN(slices[i].shortest, run.length);
            slices[i].longest = RTK_MAX(slices[i].longest, run.length);
        } while (++i < count && (double)i < (double)time * per_unit);
    }
    for (size_t i = 0; i < count; i++)
        slices[i].shortest = RTK_MIN(slices[i].shortest, slices[i].longest);
}
