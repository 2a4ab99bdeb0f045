/* Cuts a source file into tokens, and pairs its brackets. Any bytes will do. */
#pragma once

#include "replay/mend/syntax/language.h"
#include "sim/base/text.h"

typedef enum rtk_token_kind {
    RTK_TOKEN_END,
    RTK_TOKEN_NAME,
    RTK_TOKEN_NUMBER,
    RTK_TOKEN_TEXT,
    RTK_TOKEN_SIGN
} rtk_token_kind;

typedef struct rtk_token {
    rtk_token_kind kind;
    const char *word;
    size_t start, end; /* In bytes. */
    int line, column;
    bool starts_line;  /* Where indentation counts, that is a line of logic: outside brackets. */
    size_t to_partner; /* From an opening bracket, in tokens; 0 if nothing closes it. */
    size_t comments;   /* Where the comments right above it start; or else `start`. */
    size_t line_end;   /* Where its line ends, after any comments; 0 if more code follows there. */
} rtk_token;

typedef struct rtk_tokens {
    /* The first and the last are ends, so all others have neighbours. */
    RTK_VECTOR(rtk_token) list;
    char *words;
} rtk_tokens;

/* Of a page, it takes only the scripts. False if memory runs out; free `tokens` either way. */
bool rtk_tokens_read(rtk_tokens *tokens, const rtk_text *source, const rtk_language *language,
                     bool is_page);
void rtk_tokens_free(rtk_tokens *tokens);

bool rtk_is_name_byte(char byte);
