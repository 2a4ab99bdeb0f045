/* Finds known texts in what a game says, however it has escaped them, and puts a mask in their
 * place. Which texts those are is for secrets.h to say. */
#pragma once

#include "replay/game/words.h"

enum { RTK_SHORTEST_MASKED = 4 };

typedef enum rtk_mask_scope {
    RTK_ANYWHERE,
    RTK_AS_A_WORD,           /* Not inside a longer word, */
    RTK_AS_A_WORD_IN_TEXT,   /* and also not in a field's path, */
    RTK_AS_A_WORD_IN_FIELDS, /* or not in a message. */
    RTK_WITH_ITS_BASE64      /* The mask takes the digits of base 64 on both sides too. */
} rtk_mask_scope;

typedef struct rtk_mask {
    char *text, *shown;
    size_t length;
    size_t least; /* So long a start of the text is masked even without the rest. */
    rtk_mask_scope scope;
} rtk_mask;

typedef struct rtk_number_mask {
    double number;
    const char *shown;
} rtk_number_mask;

/* A zeroed one masks nothing. */
typedef struct rtk_masks {
    RTK_VECTOR(rtk_mask) texts;
    RTK_VECTOR(rtk_number_mask) numbers;
    unsigned char openings[1 << 13]; /* A bit for the hash of each text's start. */
} rtk_masks;

/* The longest match wins, and then the first added. `text` has at least RTK_SHORTEST_MASKED bytes.
 * These are false if memory runs out. */
bool rtk_masks_add(rtk_masks *masks, rtk_words text, size_t least, rtk_mask_scope scope,
                   const char *shown);
bool rtk_masks_add_number(rtk_masks *masks, double number); /* Shown as the last text is. */
void rtk_masks_free(rtk_masks *masks);

typedef enum rtk_masked {
    RTK_TEXT_WHOLE,
    RTK_TEXT_CUT, /* It may end in the start of a masked text. */
    RTK_MESSAGE,  /* Likewise, but it is for people, and not hashed. */
    RTK_PATH      /* A masked key is always spelt ["..."]. */
} rtk_masked;

/* Returns `words` themselves if there is nothing to mask, and else the new content of `room`, which
 * the caller checks for a failure. `masks` may be NULL. */
rtk_words rtk_mask_words(const rtk_masks *masks, rtk_words words, rtk_masked what, rtk_text *room);
const char *rtk_mask_number(const rtk_masks *masks, double number); /* Or NULL. */
