#include "replay/game/words.h"

#include <errno.h>
#include <stdlib.h>

char *rtk_words_copy(rtk_words words) {
    char *copy = malloc(words.length + 1);
    if (copy) {
        memcpy(copy, words.at, words.length);
        copy[words.length] = '\0';
    }
    return copy;
}

bool rtk_words_number(rtk_words words, rtk_value *value) {
    char digits[400], *end;
    if (!words.length || words.length >= sizeof digits)
        return false;
    memcpy(digits, words.at, words.length);
    digits[words.length] = '\0';
    *value = rtk_number_value(strtod(digits, &end));
    if (end != digits + words.length)
        return false;
    if (fabs(value->number) >= 0x1p53) {
        errno = 0;
        int64_t integer = strtoll(digits, &end, 10);
        if (!*end && !errno)
            *value = rtk_integer_value(integer);
    }
    return true;
}

bool rtk_words_value(rtk_words words, rtk_value *value) {
    bool truth = rtk_words_are(words, "true");
    if (words.length >= 2 && words.at[0] == '"' && words.at[words.length - 1] == '"')
        *value = rtk_text_value(words.at + 1, words.length - 2);
    else if (truth || rtk_words_are(words, "false"))
        *value = rtk_boolean_value(truth);
    else if (rtk_words_are(words, "null"))
        *value = (rtk_value){0};
    else
        return rtk_words_number(words, value);
    return true;
}
