/* A game may hold a secret as an array of bytes, which an adapter sends as a number for each. This
 * reads such numbers as letters, so that the masks can be tried on them. */
#pragma once

#include "replay/game/masks.h"
#include "sim/value.h"

/* Start with a zeroed one. */
typedef struct rtk_spelling {
    rtk_text array, letters; /* The path of the array whose items came last, and what they spell. */
    rtk_strings secret;      /* The paths of the arrays that have spelt a secret. */
    rtk_text masked, path;
} rtk_spelling;

/* Whether this value is no further letter of what has been spelt, which must then be finished. */
bool rtk_spelling_ends_at(const rtk_spelling *spelling, rtk_words path, rtk_value value);
void rtk_spelling_add(rtk_spelling *spelling, rtk_words path, rtk_value value);

/* Starts afresh. If the letters held a secret, it returns true: then `masked` has them with their
 * masks, and `path` names the field that stands for the array, as in bytes["${TOKEN}"]. */
bool rtk_spelling_finish(rtk_spelling *spelling, const rtk_masks *masks);

bool rtk_spelling_hides(const rtk_spelling *spelling, const char *path); /* An item, or a size. */
bool rtk_spelling_failed(const rtk_spelling *spelling);                  /* Memory has run out. */
void rtk_spelling_free(rtk_spelling *spelling);
