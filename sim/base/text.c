#include "sim/base/text.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool make_room(rtk_text *text, size_t length) {
    if (!text->failed && !RTK_RESERVE(text, text->count + length + 1))
        text->failed = true;
    return !text->failed;
}

void rtk_text_add(rtk_text *text, const void *bytes, size_t length) {
    if (!make_room(text, length))
        return;
    if (length)
        memcpy(text->items + text->count, bytes, length);
    text->count += length;
    text->items[text->count] = '\0';
}

void rtk_text_put(rtk_text *text, const char *string) {
    rtk_text_add(text, string, strlen(string));
}

void rtk_text_vprintf(rtk_text *text, const char *format, va_list arguments) {
    va_list copy;
    va_copy(copy, arguments);
    int length = vsnprintf(NULL, 0, format, copy);
    va_end(copy);
    if (length < 0)
        text->failed = true;
    else if (make_room(text, (size_t)length))
        text->count +=
            (size_t)vsnprintf(text->items + text->count, (size_t)length + 1, format, arguments);
}

void rtk_text_printf(rtk_text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    rtk_text_vprintf(text, format, arguments);
    va_end(arguments);
}

void rtk_text_quote(rtk_text *text, const char *bytes, size_t length) {
    rtk_text_put(text, "\"");
    for (size_t i = 0, size; i < length; i += RTK_MAX(size, 1)) {
        unsigned char first = (unsigned char)bytes[i];
        size = rtk_utf8_length(bytes + i, length - i);
        if (first == '"' || first == '\\')
            rtk_text_printf(text, "\\%c", first);
        else if (first == '\n')
            rtk_text_put(text, "\\n");
        else if (size == 0 || first < ' ' || first == 0x7F)
            rtk_text_printf(text, "\\x%02X", first);
        else
            rtk_text_add(text, bytes + i, size);
    }
    rtk_text_put(text, "\"");
}

void rtk_text_truncate(rtk_text *text, size_t length) {
    if (length < text->count) {
        text->count = length;
        text->items[length] = '\0';
    }
}

const char *rtk_text_string(const rtk_text *text) {
    return text->count ? text->items : "";
}

void rtk_text_free(rtk_text *text) {
    free(text->items);
    *text = (rtk_text){0};
}

char *rtk_copy(const char *string) {
    size_t size = strlen(string) + 1;
    char *copy = malloc(size);
    return copy ? memcpy(copy, string, size) : NULL;
}

char *rtk_format(const char *format, ...) {
    rtk_text text = {0};
    va_list arguments;
    va_start(arguments, format);
    rtk_text_vprintf(&text, format, arguments);
    va_end(arguments);
    return text.items;
}

bool rtk_strings_take(rtk_strings *strings, char *string) {
    if (string && RTK_PUSH(strings, string))
        return true;
    free(string);
    return false;
}

bool rtk_strings_merge(rtk_strings *strings, const rtk_strings *more) {
    for (size_t i = 0; i < more->count; i++) {
        size_t at = 0;
        while (at < strings->count && strcmp(strings->items[at], more->items[i]) != 0)
            at++;
        if (at == strings->count && !rtk_strings_take(strings, rtk_copy(more->items[i])))
            return false;
    }
    return true;
}

void rtk_strings_free(rtk_strings *strings) {
    for (size_t i = 0; i < strings->count; i++)
        free(strings->items[i]);
    free(strings->items);
    *strings = (rtk_strings){0};
}

rtk_digits rtk_number_text(double number) {
    rtk_digits digits = {"nan"};
    for (int precision = 15; precision <= 17 && !isnan(number); precision++) {
        snprintf(digits.text, sizeof digits.text, "%.*g", precision, number);
        if (strtod(digits.text, NULL) == number)
            break;
    }
    return digits;
}

size_t rtk_utf8_length(const char *bytes, size_t available) {
    const unsigned char *b = (const unsigned char *)bytes;
    if (b[0] < 0x80)
        return 1;
    size_t length = b[0] >= 0xF0 ? 4 : b[0] >= 0xE0 ? 3 : 2;
    if (b[0] < 0xC2 || b[0] > 0xF4 || length > available)
        return 0;
    uint32_t code = b[0] & (0x7Fu >> length);
    for (size_t i = 1; i < length; i++) {
        if ((b[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (b[i] & 0x3Fu);
    }
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code >= least[length] && code <= 0x10FFFF && !surrogate ? length : 0;
}

bool rtk_starts_with(const char *string, const char *prefix) {
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

bool rtk_ends_with(const char *string, const char *suffix) {
    size_t length = strlen(string), tail = strlen(suffix);
    return length >= tail && rtk_same_word(string + length - tail, suffix);
}

bool rtk_same_word(const char *a, const char *b) {
    while (*a && tolower((unsigned char)*a) == tolower((unsigned char)*b))
        a++, b++;
    return !*a && !*b;
}
