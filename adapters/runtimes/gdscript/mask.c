#include "adapters/runtimes/gdscript/mask.h"

#include "adapters/runtimes/native/link/link.h"

#include <ctype.h>
#include <limits.h>

/* Returns the offset after the string. */
static size_t mask_string(char *mask, size_t start) {
    const char quotes[] = {mask[start], mask[start], mask[start], '\0'};
    size_t width = rtk_starts_with(mask + start, quotes) ? 3 : 1, end = start + width;
    while (mask[end] && strncmp(mask + end, quotes, width) != 0)
        end += mask[end] == '\\' && mask[end + 1] ? 2 : 1;
    end += mask[end] ? width : 0;
    memset(mask + start, '_', end - start);
    mask[start] = mask[end - 1] = '"';
    return end;
}

/* A continued line goes on with the next one that has code. */
static size_t length_of_continuation(const char *backslash) {
    const char *end = backslash + 1;
    while (end += strspn(end, " \t\r\n"), *end == '#')
        end += strcspn(end, "\n");
    return (size_t)(end - backslash);
}

char *mask_of(const char *source) {
    char *mask = MUST(rtk_copy(source));
    for (size_t at = 0; mask[at];) {
        size_t blank = mask[at] == '#'    ? strcspn(mask + at, "\n")
                       : mask[at] == '\\' ? length_of_continuation(mask + at)
                                          : mask[at] == '\r';
        memset(mask + at, ' ', blank);
        if (mask[at] == '"' || mask[at] == '\'')
            at = mask_string(mask, at);
        else
            at += RTK_MAX(blank, 1);
    }
    return mask;
}

bool is_in_word(char letter) {
    return isalnum((unsigned char)letter) || letter == '_' || (unsigned char)letter > SCHAR_MAX;
}

size_t past_spaces(const char *mask, size_t at) {
    return at + strspn(mask + at, " \t");
}

size_t past_blank_lines(const char *mask, size_t at) {
    return at + strspn(mask + at, " \t\n");
}

size_t past_word(const char *mask, size_t at) {
    while (is_in_word(mask[at]))
        at++;
    return at;
}

static int depth_change(char letter) {
    return (letter == '(' || letter == '[' || letter == '{') -
           (letter == ')' || letter == ']' || letter == '}');
}

size_t past_brackets(const char *mask, size_t at) {
    int depth = 0;
    while (mask[at] && (depth += depth_change(mask[at++])) > 0) {
    }
    return at;
}

size_t before_blanks(const char *mask, size_t at) {
    while (at && strchr(" \t\n", mask[at - 1]))
        at--;
    return at;
}

size_t indent_at(const char *mask, size_t at) {
    while (at && mask[at - 1] != '\n')
        at--;
    return past_spaces(mask, at) - at;
}

bool word_is(const char *mask, size_t at, const char *word) {
    return rtk_starts_with(mask + at, word) && !is_in_word(mask[at + strlen(word)]) &&
           !(at && (is_in_word(mask[at - 1]) || strchr("$@", mask[at - 1])));
}

bool word_is_among(const char *mask, size_t at, const char *const *words) {
    while (*words && !word_is(mask, at, *words))
        words++;
    return *words;
}

bool is_member(const char *mask, size_t at) {
    at = before_blanks(mask, at);
    return at && mask[at - 1] == '.';
}

size_t start_of_chain(const char *mask, size_t at) {
    while (is_member(mask, at)) {
        at = before_blanks(mask, before_blanks(mask, at) - 1);
        for (int depth = 0; at; at--) {
            char letter = mask[at - 1];
            if (!depth && depth_change(letter) >= 0 && !is_in_word(letter) &&
                !strchr("$%/\"", letter))
                break;
            depth += depth_change(letter);
        }
    }
    return at;
}

size_t find_word(const char *mask, span within, const char *word) {
    size_t at = within.start;
    while (at < within.end && !(mask[at] == *word && word_is(mask, at, word)))
        at++;
    return at;
}

size_t find_function(const char *mask, span name) {
    size_t length = name.end - name.start;
    for (const char *word = mask; (word = strstr(word, "func ")); word++) {
        size_t at = past_spaces(mask, (size_t)(word - mask) + strlen("func"));
        if (past_word(mask, at) == at + length && memcmp(mask + at, mask + name.start, length) == 0)
            return at;
    }
    return 0;
}
