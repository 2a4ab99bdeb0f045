#include "replay/text/style.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void rtk_write_plain(rtk_text *out, const char *text) {
    for (size_t left = strlen(text), size; left; text += size, left -= size) {
        unsigned char first = (unsigned char)*text;
        size = rtk_utf8_length(text, left);
        bool high_control = size == 2 && first == 0xC2 && (unsigned char)text[1] < 0xA0;
        if (size && first >= ' ' && first != 0x7F && !high_control) {
            rtk_text_add(out, text, size);
        } else {
            rtk_text_printf(out, "\\x%02X", first);
            size = 1;
        }
    }
}

void rtk_write_lines(rtk_text *out, const char *text) {
    for (size_t length; *text; text += length + (text[length] == '\n')) {
        length = strcspn(text, "\n");
        char *line = rtk_format("%.*s", (int)length, text);
        rtk_write_plain(out, line ? line : "");
        rtk_text_put(out, "\n");
        out->failed |= !line;
        free(line);
    }
}

void rtk_write_inked(rtk_text *out, const rtk_style *style, rtk_ink ink, const char *text) {
    static const char *const codes[] = {"\033[32m", "\033[1;31m", "\033[1m", "\033[2m"};
    rtk_text_put(out, style->colour ? codes[ink] : "");
    rtk_write_plain(out, text);
    rtk_text_put(out, style->colour ? "\033[0m" : "");
}

void rtk_write_shell_word(rtk_text *out, const char *word) {
    static const char safe[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+,-./:=@_%";
    if (*word && !word[strspn(word, safe)]) {
        rtk_text_put(out, word);
        return;
    }
    rtk_text quoted = {0};
    for (; *word; word++)
        rtk_text_add(&quoted, *word == '\'' ? "'\\''" : word, *word == '\'' ? 4 : 1);
    rtk_text_put(out, "'");
    rtk_write_plain(out, rtk_text_string(&quoted));
    rtk_text_put(out, "'");
    out->failed |= quoted.failed;
    rtk_text_free(&quoted);
}

void rtk_write_shell_path(rtk_text *out, const char *path) {
    rtk_text_put(out, path[0] == '-' ? "./" : "");
    rtk_write_shell_word(out, path);
}

void rtk_write_percent_encoded(rtk_text *out, const char *text, const char *special) {
    for (const unsigned char *c = (const unsigned char *)text; *c; c++)
        rtk_text_printf(
            out, *c < ' ' || *c > '~' || *c == '%' || strchr(special, *c) ? "%%%02X" : "%c", *c);
}

rtk_digits rtk_time_text(rtk_time time) {
    rtk_digits digits;
    double seconds = rtk_seconds(time);
    if (time > 0 && time < RTK_SECOND / 2)
        snprintf(digits.text, sizeof digits.text, "%.4g ms", seconds * 1000);
    else
        snprintf(digits.text, sizeof digits.text, "%.12g s", round(seconds * 1000) / 1000);
    return digits;
}

rtk_digits rtk_count_text(int64_t count, const char *noun) {
    char plain[24];
    int length = snprintf(plain, sizeof plain, "%" PRId64, count);
    rtk_digits digits;
    size_t used = 0;
    for (int i = 0; i < length; i++) {
        if (i > 0 && (length - i) % 3 == 0)
            digits.text[used++] = ',';
        digits.text[used++] = plain[i];
    }
    snprintf(digits.text + used, sizeof digits.text - used, " %s%s", noun, count == 1 ? "" : "s");
    return digits;
}

enum { GAP_DIGITS = 4, EXACT_DIGITS = 15 };

static rtk_digits fixed(double number, int decimals) {
    rtk_digits digits;
    snprintf(digits.text, sizeof digits.text, "%.*f", decimals, number);
    size_t end = strlen(digits.text);
    while (decimals && digits.text[end - 1] == '0')
        end--;
    digits.text[end - (digits.text[end - 1] == '.')] = '\0';
    return strcmp(digits.text, "-0") == 0 ? (rtk_digits){"0"} : digits;
}

rtk_pair_text rtk_pair_text_of(double first, double second) {
    double gap = fabs(first - second), largest = fmax(fmax(fabs(first), fabs(second)), 1);
    double decimals = gap > 0 ? fmax(0, GAP_DIGITS - 1 - floor(log10(gap))) : GAP_DIGITS;
    if (decimals + log10(largest) >= EXACT_DIGITS)
        return (rtk_pair_text){rtk_number_text(first), rtk_number_text(second),
                               rtk_number_text(gap)};
    rtk_pair_text pair = {.first = fixed(first, (int)decimals),
                          .second = fixed(second, (int)decimals)};
    pair.gap =
        fixed(fabs(strtod(pair.first.text, NULL) - strtod(pair.second.text, NULL)), (int)decimals);
    return pair;
}
