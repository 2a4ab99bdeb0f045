/* The pieces of a line of the protocol, read where they lie. */
#pragma once

#include "sim/value.h"

typedef struct rtk_words {
    const char *at;
    size_t length;
} rtk_words;

static inline bool rtk_words_are(rtk_words words, const char *text) {
    return words.length == strlen(text) && memcmp(words.at, text, words.length) == 0;
}

/* Takes what precedes the first `mark` off `words`, and the mark too. */
static inline rtk_words rtk_words_split(rtk_words *words, char mark) {
    const char *found = memchr(words->at, mark, words->length);
    rtk_words head = {words->at, found ? (size_t)(found - words->at) : words->length};
    size_t used = head.length + (found != NULL);
    *words = (rtk_words){words->at + used, words->length - used};
    return head;
}

static inline unsigned rtk_hex_digit(char digit) {
    return ((unsigned char)digit & 15U) + ((unsigned char)digit >> 6) * 9U;
}

char *rtk_words_copy(rtk_words words); /* NULL if memory runs out. */
bool rtk_words_number(rtk_words words, rtk_value *value);
/* A number, a boolean, `null`, or a string, whose text stays as it lies between its quotes. */
bool rtk_words_value(rtk_words words, rtk_value *value);
