/* What a finding's line says of it: whether a comment accepts it, and whether it is the line that a
 * baseline's entry was made for. */
#include "replay/check/diff_steps.h"

#include "replay/os/os.h"
#include "replay/text/source_roles.h"

#include <ctype.h>
#include <stdlib.h>

enum { MOST_SOURCE_BYTES = 256 << 20, MOST_TWINS = 32 };

/* A file that cannot be read is empty. */
typedef struct source {
    rtk_text text;
    char *roles;
    size_t start, end; /* Of the finding's line. */
} source;

static bool read_source(source *s, const rtk_cause *cause, rtk_error *err) {
    rtk_error unread = {0};
    if (cause->line < 1 || !rtk_read_text_file(cause->file, MOST_SOURCE_BYTES, &s->text, &unread))
        rtk_text_free(&s->text);
    const char *text = rtk_text_string(&s->text), *line = rtk_find_line(text, cause->line);
    s->start = (size_t)(line - text);
    s->end = s->start + strcspn(line, "\r\n");
    s->roles = rtk_source_roles(cause->file, text, false);
    return (s->roles && !rtk_is_shortage(&unread)) || rtk_fail_memory(err);
}

static void free_source(source *s) {
    rtk_text_free(&s->text);
    free(s->roles);
}

static bool is_in_name(char letter) {
    return isalnum((unsigned char)letter) || letter == '_' || letter == '$' || (letter & 0x80);
}

/* A space in `words` stands for any number of blanks. */
static bool starts_with_words(const char *text, const char *words) {
    for (; *words; words++) {
        if (*words == ' ')
            text += strspn(text, " \t");
        else if (tolower((unsigned char)*text++) != *words)
            return false;
    }
    return !is_in_name(*text) && (*text != '-' || !is_in_name(text[1]));
}

/* No comment accepts a crash or a hang, since the rest of the run goes unchecked. */
static bool ends_the_run(const rtk_cause *cause) {
    return strcmp(cause->kind, rtk_faults[RTK_CRASH].name) == 0 ||
           strcmp(cause->kind, rtk_faults[RTK_HANG].name) == 0;
}

bool rtk_accept_ignored(rtk_findings *findings, rtk_error *err) {
    bool ok = true;
    for (size_t i = 0; ok && i < findings->count; i++) {
        rtk_finding *finding = &findings->items[i];
        if (ends_the_run(&finding->cause))
            continue;
        source s = {0};
        ok = read_source(&s, &finding->cause, err);
        for (size_t at = s.start; ok && at < s.end; at++)
            finding->ignored |=
                (s.roles[at] == RTK_IN_COMMENT || s.roles[at] == RTK_PERHAPS_IN_COMMENT) &&
                starts_with_words(s.text.items + at, "retick : ignore");
        finding->accepted |= finding->ignored;
        free_source(&s);
    }
    return ok;
}

/* A line without its comments, and with a space only between two words. It shares its length with
 * `roles`. */
typedef struct code {
    rtk_text text, roles;
} code;

static code code_of(const char *text, const char *roles, size_t length) {
    code c = {0};
    bool after_gap = false;
    for (size_t i = 0; i < length; i++) {
        if (roles[i] == RTK_IN_COMMENT || isspace((unsigned char)text[i])) {
            after_gap = true;
            continue;
        }
        if (after_gap && c.text.count && is_in_name(c.text.items[c.text.count - 1]) &&
            is_in_name(text[i])) {
            rtk_text_put(&c.text, " ");
            rtk_text_add(&c.roles, roles + i, 1);
        }
        after_gap = false;
        rtk_text_add(&c.text, text + i, 1);
        rtk_text_add(&c.roles, roles + i, 1);
    }
    return c;
}

static bool free_code(code *c) {
    bool ok = !c->text.failed && !c->roles.failed;
    rtk_text_free(&c->text);
    rtk_text_free(&c->roles);
    return ok;
}

/* Of the word at `at`, or of any other character. */
static size_t token_length(const char *at) {
    size_t length = 0;
    while (is_in_name(at[length]))
        length++;
    return length ? length : *at != '\0';
}

static bool same_token(const char *a, const char *b) {
    return token_length(a) == token_length(b) && strncmp(a, b, token_length(a)) == 0;
}

static bool is_name(const code *c, const char *at) {
    return is_in_name(*at) && !isdigit((unsigned char)*at) &&
           c->roles.items[at - c->text.items] != RTK_IN_STRING;
}

static bool is_in_path(const char *at) {
    return is_in_name(*at) || *at == '.';
}

/* Whether the file's code still has `name`, with what leads to it: `hero`, or `hero.x`. If so, that
 * was not renamed, and the finding's line is about something else. */
static bool is_still_used(const source *s, const char *line, const char *name) {
    const char *start = name, *end = name + token_length(name), *text = rtk_text_string(&s->text);
    while (start > line && is_in_path(start - 1))
        start--;
    size_t length = (size_t)(end - start);
    for (const char *at = text; (at = strchr(at, *start)); at++) {
        if (strncmp(at, start, length) == 0 && s->roles[at - text] == RTK_IN_CODE &&
            !is_in_name(at[length]) && (at == text || *start == '.' || !is_in_path(at - 1)))
            return true;
    }
    return false;
}

static bool is_renamed(const code *old, const code *now, const source *s) {
    const char *line = rtk_text_string(&old->text), *a = line, *b = rtk_text_string(&now->text);
    for (; *a && *b; a += token_length(a), b += token_length(b)) {
        if (!same_token(a, b) &&
            (!is_name(old, a) || !is_name(now, b) || is_still_used(s, line, a)))
            return false;
    }
    return !*a && !*b;
}

/* Whether the key is of this line, and the line is no longer in the file as it was then. */
static bool was_line_of(const char *key, const rtk_cause *cause, const char *line,
                        const source *s) {
    uint64_t hash = rtk_hash_source_line(line);
    for (size_t twins = 0; twins < MOST_TWINS; twins++) {
        if (!rtk_same_word(key, rtk_key_of_line(cause, hash, twins).text))
            continue;
        size_t count = 0;
        for (const char *own = rtk_text_string(&s->text); *own; own = rtk_next_line(own))
            count += rtk_hash_source_line(own) == hash;
        return count <= twins;
    }
    return false;
}

/* The quote's true length is the one whose hash gives the key, as a person may have written more
 * after it. */
static bool follow_quote(const rtk_cause *cause, const char *key, rtk_text *quote, const code *now,
                         const source *s, bool *follows) {
    while (quote->count && !was_line_of(key, cause, quote->items, s))
        rtk_text_truncate(quote, quote->count - 1);
    if (!quote->count)
        return !quote->failed;
    char *roles = rtk_source_roles(cause->file, quote->items, true);
    if (!roles)
        return false;
    code old = code_of(quote->items, roles, quote->count);
    *follows = !old.roles.failed && old.text.count && is_renamed(&old, now, s);
    free(roles);
    return free_code(&old);
}

bool rtk_follows_key(const rtk_finding *finding, const char *key, const char *quote, bool *follows,
                     rtk_error *err) {
    source s = {0};
    *follows = false;
    bool ok = read_source(&s, &finding->cause, err);
    if (ok && s.end > s.start) {
        code now = code_of(s.text.items + s.start, s.roles + s.start, s.end - s.start);
        rtk_text old = {0};
        rtk_text_put(&old, quote);
        *follows = was_line_of(key, &finding->cause, rtk_text_string(&now.text), &s);
        ok = *follows || now.roles.failed ||
             follow_quote(&finding->cause, key, &old, &now, &s, follows);
        ok = (free_code(&now) && ok) || rtk_fail_memory(err);
        rtk_text_free(&old);
    }
    free_source(&s);
    return ok;
}
