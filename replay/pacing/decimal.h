/* Numbers read from their digits, so that a length never passes through a float. */
#pragma once

#include "sim/base/time.h"

#include <stddef.h>

typedef struct rtk_decimal {
    uint64_t digits; /* The first 19 that matter. */
    int exponent;    /* Of ten. */
    bool negative;
} rtk_decimal;

/* Each is the power of ten that turns it into nanoseconds. */
typedef enum rtk_unit { RTK_NS = 0, RTK_US = 3, RTK_MS = 6, RTK_S = 9 } rtk_unit;

/* Reads "-1.5e3" from the start of `text`, with `point` or '.' before the fraction. Returns how
 * many bytes that took; 0 if there is no number. */
size_t rtk_decimal_read(const char *text, size_t length, char point, rtk_decimal *number);
double rtk_decimal_value(rtk_decimal number); /* Near enough for a guess. */
/* Rounded half up, away from 0. False if it does not fit. */
bool rtk_decimal_nanoseconds(rtk_decimal number, rtk_unit unit, int64_t *nanoseconds);

bool rtk_unit_named(const char *name, rtk_unit *unit); /* "ms", "Seconds", "usec" and the like. */
const char *rtk_unit_name(rtk_unit unit);

/* All of "2ms", "1.5 s" or "1/60 s". A decimal is rounded to a nanosecond, and a fraction up to a
 * unit. `bare` is the unit of a number that names none, or NULL if it must. */
bool rtk_length_parse(const char *text, const rtk_unit *bare, rtk_time *length);
