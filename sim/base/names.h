/* Matching the names that users type. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* `*` matches any text; everything else matches itself. */
bool rtk_pattern_matches(const char *pattern, const char *path);

/* Finds the name that was probably meant: start with {.typed = "durration"}, and offer each. */
typedef struct rtk_guess {
    const char *typed;
    const char *best; /* NULL while nothing is near. Points at the name that was offered. */
    size_t distance;
} rtk_guess;

void rtk_guess_offer(rtk_guess *guess, const char *name);
rtk_guess rtk_guess_among(const char *typed, const char *const *names); /* Ended by NULL. */

/* "; did you mean 'duration'?", or "" if nothing is near. */
typedef struct rtk_hint {
    char text[160];
} rtk_hint;
rtk_hint rtk_guess_hint(rtk_guess guess);

/* The index of `name` among `names`, which end with NULL; or -1. */
int rtk_name_index(const char *name, const char *const *names);
