/* Building and formatting strings. */
#pragma once

#include "sim/base/error.h"
#include "sim/base/vector.h"

/* A growing string. A zeroed one is empty. After memory runs out it is `failed` and takes no more,
 * so that a writer checks once, at the end. */
typedef struct rtk_text {
    char *items;
    size_t count, capacity;
    bool failed;
} rtk_text;

void rtk_text_add(rtk_text *text, const void *bytes, size_t length);
void rtk_text_put(rtk_text *text, const char *string);
RTK_PRINTF(2, 3) void rtk_text_printf(rtk_text *text, const char *format, ...);
void rtk_text_vprintf(rtk_text *text, const char *format, va_list arguments);
/* In double quotes, escaped as Lua reads it: no control character or broken UTF-8 is left. */
void rtk_text_quote(rtk_text *text, const char *bytes, size_t length);
void rtk_text_truncate(rtk_text *text, size_t length);
const char *rtk_text_string(const rtk_text *text); /* Never NULL. */
void rtk_text_free(rtk_text *text);                /* Leaves it empty and usable. */

/* New strings for the caller to free, or NULL if memory runs out. */
char *rtk_copy(const char *string);
RTK_PRINTF(1, 2) char *rtk_format(const char *format, ...);

/* A list of strings that owns them. */
typedef RTK_VECTOR(char *) rtk_strings;
/* Takes `string`, fresh from rtk_copy or rtk_format. False if that or this ran out of memory. */
bool rtk_strings_take(rtk_strings *strings, char *string);
/* Copies those of `more` that `strings` lacks. For short lists. False if memory runs out. */
bool rtk_strings_merge(rtk_strings *strings, const rtk_strings *more);
void rtk_strings_free(rtk_strings *strings);

/* The shortest digits that read back as `number`; or "nan", "inf" or "-inf". */
typedef struct rtk_digits {
    char text[32];
} rtk_digits;
rtk_digits rtk_number_text(double number);

/* The length of the UTF-8 character that `bytes` starts with, or 0 if it is broken. */
size_t rtk_utf8_length(const char *bytes, size_t available);

bool rtk_starts_with(const char *string, const char *prefix);
bool rtk_ends_with(const char *string, const char *suffix); /* In any letter case. */
bool rtk_same_word(const char *a, const char *b);           /* In any letter case. */
