#include "replay/mend/syntax/tokens.h"

#include "replay/os/os.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const size_t NO_COMMENTS = SIZE_MAX;

typedef struct reader {
    const rtk_language *language;
    const char *text;
    size_t at, end;
    size_t counted, line_start; /* Lines have been counted up to the first. */
    int line;
    bool on_new_line, line_has_comment;
    size_t
        comments; /* Where those start that no code or empty line has followed; or NO_COMMENTS. */
    RTK_VECTOR(size_t) open; /* The tokens of the brackets that are open. */
    rtk_tokens *tokens;
    char *next_word;
} reader;

bool rtk_is_name_byte(char byte) {
    return isalnum((unsigned char)byte) || byte == '_' || byte == '$' || (byte & 0x80);
}

static char peek(const reader *r, size_t ahead) {
    return r->at + ahead < r->end ? r->text[r->at + ahead] : '\0';
}

static bool sees(const reader *r, const char *word) {
    size_t i = 0;
    while (word[i] && tolower((unsigned char)peek(r, i)) == word[i])
        i++;
    return !word[i];
}

static bool take(reader *r, const char *word) {
    bool seen = sees(r, word);
    r->at += seen ? strlen(word) : 0;
    return seen;
}

static void skip_past(reader *r, const char *word) {
    while (r->at < r->end && !take(r, word))
        r->at++;
}

static bool skip_continuation(reader *r) {
    return take(r, "\\\n") || take(r, "\\\r\n");
}

/* Lua's [==[ and ]==]. */
static bool skip_long_bracket(reader *r) {
    size_t level = 0;
    while (peek(r, 1 + level) == '=')
        level++;
    char closer[16] = "]==============";
    if (r->language->blocks != RTK_BY_END || peek(r, 0) != '[' || peek(r, 1 + level) != '[' ||
        level + 3 > sizeof closer)
        return false;
    memcpy(closer + 1 + level, "]", 2);
    skip_past(r, closer);
    return true;
}

static void skip_line(reader *r) {
    while (r->at < r->end && peek(r, 0) != '\n')
        r->at += !(r->language->types_first && skip_continuation(r));
}

static bool skip_directive(reader *r) {
    bool is_directive = peek(r, 0) == '#' && r->on_new_line && r->language->types_first;
    if (is_directive)
        skip_line(r);
    return is_directive;
}

static bool skip_comment(reader *r) {
    size_t start = r->at;
    if (r->language->blocks == RTK_BY_BRACES && take(r, "/*"))
        skip_past(r, "*/");
    else if (!take(r, r->language->comment))
        return false;
    else if (!skip_long_bracket(r))
        skip_line(r);
    if (r->on_new_line) {
        r->comments = RTK_MIN(r->comments, start);
        r->line_has_comment = true;
    }
    return true;
}

static void skip_quoted(reader *r);

static void skip_substitution(reader *r) {
    for (int depth = 1; depth && r->at < r->end;) {
        char byte = peek(r, 0);
        depth += (byte == '{') - (byte == '}');
        if (byte == '"' || byte == '\'')
            skip_quoted(r);
        else
            r->at++;
    }
}

/* A quote that is never closed ends with its line. */
static void skip_quoted(reader *r) {
    char quote[4] = {peek(r, 0)};
    if (r->language->blocks == RTK_BY_INDENT && peek(r, 1) == *quote && peek(r, 2) == *quote)
        quote[1] = quote[2] = *quote;
    bool spans_lines = quote[1] || *quote == '`';
    r->at += strlen(quote);
    while (r->at < r->end && !take(r, quote) && (spans_lines || peek(r, 0) != '\n')) {
        if (*quote == '`' && take(r, "${"))
            skip_substitution(r);
        else if (!skip_continuation(r))
            r->at += peek(r, 0) == '\\' ? 2 : 1;
    }
}

static void skip_pattern(reader *r) {
    bool in_class = false;
    for (r->at++; r->at < r->end && peek(r, 0) != '\n' && (in_class || !take(r, "/"));) {
        in_class = peek(r, 0) == '[' || (in_class && peek(r, 0) != ']');
        r->at += peek(r, 0) == '\\' ? 2 : 1;
    }
}

static bool expects_operand(const reader *r) {
    const rtk_token *last = &r->tokens->list.items[r->tokens->list.count - 1];
    return last->kind == RTK_TOKEN_SIGN ? !rtk_is_one_of(last->word, ") ] } ++ -- <")
                                        : rtk_is_one_of(last->word, "return case typeof");
}

static void skip_number(reader *r) {
    while (rtk_is_name_byte(peek(r, 0)) || (peek(r, 0) == '.' && peek(r, 1) != '.'))
        r->at += sees(r, "e-") || sees(r, "e+") ? 2 : 1;
}

static void skip_name(reader *r) {
    bool is_path = r->language->has_node_paths && peek(r, 0) == '$';
    r->at++;
    if (is_path && peek(r, 0) == '"')
        skip_quoted(r);
    while (rtk_is_name_byte(peek(r, 0)) || (is_path && peek(r, 0) == '/'))
        r->at++;
}

static void skip_sign(reader *r) {
    static const char *const signs[] = {
        "===", "!==", "**=", "//=", "<<=", ">>=", "&&=", "||=", "?\?=", "...", "==", "!=", "~=",
        "<=",  ">=",  "+=",  "-=",  "*=",  "/=",  "%=",  "|=",  "&=",   "^=",  ":=", "=>", "->",
        "::",  "**",  "//",  "&&",  "||",  "<<",  ">>",  "??",  "?.",   "..",  "++", "--"};
    for (size_t i = 0; i < RTK_COUNT(signs); i++) {
        if (take(r, signs[i]))
            return;
    }
    r->at++;
}

static rtk_token_kind skip_token(reader *r) {
    const rtk_language *in = r->language;
    char byte = peek(r, 0);
    if (isdigit((unsigned char)byte) || (byte == '.' && isdigit((unsigned char)peek(r, 1)))) {
        skip_number(r);
        return RTK_TOKEN_NUMBER;
    }
    if (rtk_is_name_byte(byte) || (byte == '#' && in->has_patterns) ||
        (byte == '%' && in->has_node_paths &&
         (expects_operand(r) || (r->on_new_line && !r->open.count)))) {
        skip_name(r);
        return RTK_TOKEN_NAME;
    }
    if (byte == '"' || byte == '\'' || (byte == '`' && in->has_patterns)) {
        skip_quoted(r);
    } else if (byte == '/' && in->has_patterns && expects_operand(r)) {
        skip_pattern(r);
    } else if (!skip_long_bracket(r)) {
        skip_sign(r);
        return RTK_TOKEN_SIGN;
    }
    return RTK_TOKEN_TEXT;
}

static bool pair_bracket(reader *r) {
    size_t index = r->tokens->list.count - 1;
    const char *word = r->tokens->list.items[index].word;
    if (rtk_is_one_of(word, ") ] }") && r->open.count) {
        size_t opener = r->open.items[--r->open.count];
        r->tokens->list.items[opener].to_partner = index - opener;
    }
    return !rtk_is_one_of(word, "( [ {") || RTK_PUSH(&r->open, index);
}

static bool add_token(reader *r, rtk_token_kind kind, size_t start) {
    for (; r->counted < start; r->counted++) {
        if (r->text[r->counted] == '\n')
            r->line++, r->line_start = r->counted + 1;
    }
    rtk_token token = {.kind = kind,
                       .word = r->next_word,
                       .start = start,
                       .end = RTK_MIN(r->at, r->end),
                       .comments = RTK_MIN(r->comments, start),
                       .line = r->line,
                       .column = (int)(start - r->line_start),
                       .starts_line = r->on_new_line &&
                                      (r->language->blocks != RTK_BY_INDENT || !r->open.count)};
    memcpy(r->next_word, r->text + start, token.end - start);
    r->next_word += token.end - start + 1;
    r->on_new_line = r->line_has_comment = false;
    r->comments = NO_COMMENTS;
    return RTK_PUSH(&r->tokens->list, token) && (kind != RTK_TOKEN_SIGN || pair_bracket(r));
}

static void end_line(reader *r) {
    size_t at = RTK_MIN(r->at, r->end);
    if (!r->on_new_line)
        r->tokens->list.items[r->tokens->list.count - 1].line_end = at - (r->text[at - 1] == '\r');
    if (!r->line_has_comment)
        r->comments = NO_COMMENTS;
    r->on_new_line = true;
    r->line_has_comment = false;
}

static bool read_code(reader *r) {
    r->on_new_line = true;
    r->comments = NO_COMMENTS;
    while (r->at < r->end) {
        size_t start = r->at;
        if (peek(r, 0) == '\n')
            end_line(r);
        if (isspace((unsigned char)peek(r, 0)))
            r->at++;
        else if (!skip_continuation(r) && !skip_directive(r) && !skip_comment(r) &&
                 !add_token(r, skip_token(r), start))
            return false;
    }
    end_line(r);
    return true;
}

static bool read_scripts(reader *r) {
    for (size_t page_end = r->end; r->at < page_end; r->end = page_end) {
        if (take(r, "<!--")) {
            skip_past(r, "-->");
        } else if (take(r, "<script")) {
            skip_past(r, ">");
            size_t start = r->at;
            while (r->at < page_end && !sees(r, "</script"))
                r->at++;
            r->end = r->at, r->at = start, r->open.count = 0;
            if (!read_code(r))
                return false;
        } else {
            r->at++;
        }
    }
    return true;
}

bool rtk_tokens_read(rtk_tokens *tokens, const rtk_text *source, const rtk_language *language,
                     bool is_page) {
    *tokens = (rtk_tokens){.words = calloc(2 * source->count + 2, 1)};
    const char *text = rtk_text_string(source);
    size_t start = rtk_utf8_bom_length(text, source->count);
    reader r = {language,
                text,
                start,
                source->count,
                .line_start = start,
                .line = 1,
                .comments = NO_COMMENTS,
                .tokens = tokens,
                .next_word = tokens->words};
    bool ok = tokens->words && add_token(&r, RTK_TOKEN_END, start) &&
              (is_page ? read_scripts(&r) : read_code(&r));
    r.at = r.end = source->count;
    ok = ok && add_token(&r, RTK_TOKEN_END, r.end);
    free(r.open.items);
    return ok;
}

void rtk_tokens_free(rtk_tokens *tokens) {
    free(tokens->list.items);
    free(tokens->words);
    *tokens = (rtk_tokens){0};
}
