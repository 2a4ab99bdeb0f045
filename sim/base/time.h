/* Time as an integer, and arithmetic on it that loses nothing. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* 1/9,000,000,000 s holds whole nanoseconds, 1/60 s, 1/144 s and 1001/60000 s exactly. */
typedef int64_t rtk_time;

#define RTK_NANOSECOND INT64_C(9)
#define RTK_MICROSECOND (1000 * RTK_NANOSECOND)
#define RTK_MILLISECOND (1000 * RTK_MICROSECOND)
#define RTK_SECOND (1000 * RTK_MILLISECOND)
#define RTK_LONGEST_TIME (RTK_SECOND * 3600 * 10000) /* Sums of a few of these still fit. */

static inline double rtk_seconds(rtk_time time) {
    return (double)time / (double)RTK_SECOND;
}

/* To the nearest unit. False if `seconds` is negative, NaN or past RTK_LONGEST_TIME. */
bool rtk_time_from_seconds(double seconds, rtk_time *time);

/* (a * b + *remainder) / divisor, leaving the new remainder. Nothing may be negative. The product
 * cannot overflow; a quotient that would is INT64_MAX. */
int64_t rtk_scale_exactly(int64_t a, int64_t b, int64_t divisor, int64_t *remainder);

typedef struct rtk_ratio {
    int64_t numerator, denominator;
} rtk_ratio;

/* The fraction that a rate from 0.0001 to a million stands for: 2997/125 for 23.976. */
rtk_ratio rtk_ratio_of(double rate);

/* When beat `count` of `rate` a second falls, rounded up to a unit. */
rtk_time rtk_beat_time(rtk_ratio rate, int64_t count);
