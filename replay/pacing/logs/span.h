/* A stretch of a log's text, read where it lies. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct rtk_span {
    const char *text;
    size_t length;
} rtk_span;

/* A crash can leave a file padded with zero bytes, so those count as space. */
static inline bool rtk_is_space(char letter) {
    return letter == ' ' || (letter >= '\t' && letter <= '\r') || letter == '\0';
}

static inline rtk_span rtk_span_trim(rtk_span span) {
    while (span.length && rtk_is_space(span.text[span.length - 1]))
        span.length--;
    for (; span.length && rtk_is_space(*span.text); span.length--)
        span.text++;
    return span;
}

rtk_span rtk_span_of(const char *string);

/* These three ignore letter case. */
bool rtk_span_is(rtk_span span, const char *word);
bool rtk_span_starts_with(rtk_span span, const char *prefix);
const char *rtk_span_find(rtk_span span, const char *part); /* Or NULL. */

bool rtk_span_is_digits(rtk_span span);

/* As a string. A long one is cut short, and ends in "...". */
typedef struct rtk_excerpt {
    char text[128];
} rtk_excerpt;
rtk_excerpt rtk_span_excerpt(rtk_span span);
