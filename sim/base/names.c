#include "sim/base/names.h"

#include "sim/base/vector.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_NAME = 120 };

bool rtk_pattern_matches(const char *pattern, const char *path) {
    const char *after_star = NULL, *retry = NULL;
    while (*path) {
        if (*pattern == '*') {
            after_star = ++pattern;
            retry = path;
        } else if (*pattern == *path) {
            pattern++, path++;
        } else if (after_star) {
            pattern = after_star;
            path = ++retry;
        } else {
            return false;
        }
    }
    return pattern[strspn(pattern, "*")] == '\0';
}

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Letters to add, drop, change or swap with a neighbour. Case is free. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t rows[3][LONGEST_NAME + 1] = {{0}};
    for (size_t i = 0; i <= a_length; i++) {
        size_t *row = rows[i % 3], *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                row[j] = i + j;
                continue;
            }
            size_t changed = above[j - 1] + !same_letter(a[i - 1], b[j - 1]);
            size_t resized = RTK_MIN(above[j], row[j - 1]) + 1;
            row[j] = RTK_MIN(changed, resized);
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1]))
                row[j] = RTK_MIN(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[a_length % 3][b_length];
}

void rtk_guess_offer(rtk_guess *guess, const char *name) {
    size_t typed_length = strlen(guess->typed), length = strlen(name);
    if (typed_length > LONGEST_NAME || length > LONGEST_NAME)
        return;
    size_t distance = edit_distance(guess->typed, typed_length, name, length);
    size_t allowed = length < 2 ? 0 : length < 7 ? 1 : 2;
    if (distance <= allowed && (!guess->best || distance < guess->distance)) {
        guess->best = name;
        guess->distance = distance;
    }
}

rtk_guess rtk_guess_among(const char *typed, const char *const *names) {
    rtk_guess guess = {.typed = typed};
    while (*names)
        rtk_guess_offer(&guess, *names++);
    return guess;
}

rtk_hint rtk_guess_hint(rtk_guess guess) {
    rtk_hint hint = {""};
    if (guess.best)
        snprintf(hint.text, sizeof hint.text, "; did you mean '%s'?", guess.best);
    return hint;
}

int rtk_name_index(const char *name, const char *const *names) {
    for (int i = 0; names[i]; i++) {
        if (strcmp(name, names[i]) == 0)
            return i;
    }
    return -1;
}
