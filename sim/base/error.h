/* An error is described once, where it is found, and passed up untouched. Each of these fills
 * `err` and returns false. A message says the cause, then "; " and the remedy. */
#pragma once

#include <retick/sim.h>
#include <stdarg.h>

#define RTK_PRINTF(format, first) __attribute__((__format__(printf, format, first)))

RTK_PRINTF(2, 3) void rtk_error_set(rtk_error *err, const char *format, ...);
/* `file` may be NULL and `line` 0. No argument may point into `err`. */
RTK_PRINTF(4, 5)
void rtk_error_set_at(rtk_error *err, const char *file, int64_t line, const char *format, ...);
void rtk_error_vset(rtk_error *err, const char *file, int64_t line, const char *format,
                    va_list arguments);

/* Macros, so that the compiler and the analyser see the result. */
#define rtk_fail(err, ...) (rtk_error_set(err, __VA_ARGS__), rtk_false())
#define rtk_fail_at(err, ...) (rtk_error_set_at(err, __VA_ARGS__), rtk_false())
#define rtk_fail_memory(err) rtk_fail(err, "out of memory")

static inline bool rtk_false(void) {
    return false;
}

/* Adds context that only a caller knows to the end of the message. */
RTK_PRINTF(2, 3) void rtk_error_append(rtk_error *err, const char *format, ...);
