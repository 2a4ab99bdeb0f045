#include "replay/pacing/logs/span.h"

#include <string.h>

static int folded(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

rtk_span rtk_span_of(const char *string) {
    return (rtk_span){string, strlen(string)};
}

bool rtk_span_starts_with(rtk_span span, const char *prefix) {
    for (size_t i = 0; prefix[i]; i++) {
        if (i == span.length || folded(span.text[i]) != folded(prefix[i]))
            return false;
    }
    return true;
}

bool rtk_span_is(rtk_span span, const char *word) {
    return rtk_span_starts_with(span, word) && span.length == strlen(word);
}

const char *rtk_span_find(rtk_span span, const char *part) {
    for (; span.length; span.text++, span.length--) {
        if (rtk_span_starts_with(span, part))
            return span.text;
    }
    return NULL;
}

bool rtk_span_is_digits(rtk_span span) {
    for (size_t i = 0; i < span.length; i++) {
        if (span.text[i] < '0' || span.text[i] > '9')
            return false;
    }
    return span.length > 0;
}

rtk_excerpt rtk_span_excerpt(rtk_span span) {
    rtk_excerpt excerpt = {""};
    bool fits = span.length < sizeof excerpt.text;
    size_t length = fits ? span.length : sizeof excerpt.text / 2;
    for (size_t i = 0; i < length; i++)
        excerpt.text[i] = span.text[i] ? span.text[i] : '?';
    if (!fits)
        memcpy(excerpt.text + length, "...", sizeof "...");
    return excerpt;
}
