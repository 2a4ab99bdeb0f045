/* Reading GDScript with no tokens. A mask is as long as its source, and has only its code: comments
 * and continued line ends are spaces, and all inside a string's outer quotes is '_'. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct span {
    size_t start, end;
} span;

char *mask_of(const char *source); /* For the caller to free. */

/* Each takes a mask and an offset into it. */
bool is_in_word(char letter);
size_t past_spaces(const char *mask, size_t at); /* On this line. */
size_t past_blank_lines(const char *mask, size_t at);
size_t past_word(const char *mask, size_t at);
size_t past_brackets(const char *mask, size_t at); /* From the one that opens. */
size_t before_blanks(const char *mask, size_t at);
size_t indent_at(const char *mask, size_t at); /* Of the line's first word. */

bool word_is(const char *mask, size_t at, const char *word);
bool word_is_among(const char *mask, size_t at, const char *const *words); /* Ended by NULL. */
bool is_member(const char *mask, size_t at);                               /* It follows a dot. */
/* Where `a.b[1].c` starts, for the word at `c`. A word that is no member starts at itself. */
size_t start_of_chain(const char *mask, size_t at);
/* The offset of a word in a span, or the span's end. */
size_t find_word(const char *mask, span within, const char *word);
/* The offset of the name in `func NAME`, or 0 if the file has no such function. */
size_t find_function(const char *mask, span name);
