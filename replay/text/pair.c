#include "replay/text/pair.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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
