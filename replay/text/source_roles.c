#include "replay/text/source_roles.h"

#include "sim/base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_NESTED_TEMPLATES = 32 };

typedef struct scanner {
    const char *text, *at;
    char *roles;
    char last;                         /* The last character of code that is no space. */
    int braces[MOST_NESTED_TEMPLATES]; /* Those that are open in each `${`. */
    int templates;
} scanner;

/* Each takes what starts at `at`, if that is more than plain code. */
typedef bool language(scanner *s);

static bool take(scanner *s, const char *end, rtk_source_role role) {
    memset(s->roles + (s->at - s->text), role, (size_t)(end - s->at));
    s->last = role == RTK_IN_STRING ? '"' : s->last;
    s->at = end;
    return true;
}

static bool is_at(const scanner *s, const char *start) {
    return rtk_starts_with(s->at, start);
}

static const char *end_of_line(const char *from) {
    return from + strcspn(from, "\r\n");
}

static const char *past(const char *from, const char *closer) {
    const char *found = strstr(from, closer);
    return found ? found + strlen(closer) : from + strlen(from);
}

static const char *past_escape(const char *backslash) {
    return backslash[1] == '\r' || backslash[1] == '\n' ? rtk_next_line(backslash)
                                                        : backslash + 1 + (backslash[1] != '\0');
}

/* One that is not closed ends with its line, so that a stray quote spoils no more than that. */
static bool take_quoted(scanner *s) {
    if (*s->at != '"' && *s->at != '\'')
        return false;
    const char *end = s->at + 1;
    while (!strchr("\r\n", *end) && *end != *s->at)
        end = *end == '\\' ? past_escape(end) : end + 1;
    return take(s, end + (*end == *s->at), RTK_IN_STRING);
}

static bool is_in_name(char letter) {
    return isalnum((unsigned char)letter) || letter == '_' || letter == '$';
}

/* Python and GDScript. */
static bool scan_python(scanner *s) {
    if (*s->at == '#')
        return take(s, end_of_line(s->at), RTK_IN_COMMENT);
    if (!is_at(s, "\"\"\"") && !is_at(s, "'''"))
        return take_quoted(s);
    const char *end = s->at + 3;
    while (*end && strncmp(end, s->at, 3) != 0)
        end = *end == '\\' ? past_escape(end) : end + 1;
    return take(s, *end ? end + 3 : end, RTK_IN_STRING);
}

/* Past the end of [[...]] or [==[...]==], if one starts at `from`; or NULL. */
static const char *past_long_bracket(const char *from) {
    size_t level = *from == '[' ? strspn(from + 1, "=") : 0;
    if (*from != '[' || from[level + 1] != '[')
        return NULL;
    for (const char *end = from; (end = strchr(end + 1, ']'));) {
        if (strspn(end + 1, "=") == level && end[level + 1] == ']')
            return end + level + 2;
    }
    return from + strlen(from);
}

static bool scan_lua(scanner *s) {
    bool is_comment = is_at(s, "--");
    const char *end = past_long_bracket(s->at + (is_comment ? 2 : 0));
    if (is_comment)
        return take(s, end ? end : end_of_line(s->at), RTK_IN_COMMENT);
    return end ? take(s, end, RTK_IN_STRING) : take_quoted(s);
}

static bool take_c_comment(scanner *s) {
    if (is_at(s, "//"))
        return take(s, end_of_line(s->at), RTK_IN_COMMENT);
    return is_at(s, "/*") && take(s, past(s->at + 2, "*/"), RTK_IN_COMMENT);
}

/* C++ also has R"name(...)name", and numbers such as 1'000. */
static bool scan_c(scanner *s) {
    if (isdigit((unsigned char)*s->at) && (s->at == s->text || !is_in_name(s->at[-1])))
        return take(s, s->at + strspn(s->at, "0123456789abcdefABCDEFxX'"), RTK_IN_CODE);
    if (!is_at(s, "R\""))
        return take_c_comment(s) || take_quoted(s);
    const char *name = s->at + 2, *end = name;
    size_t length = strcspn(name, "(");
    do
        end = past(end, ")");
    while (*end && !(strncmp(end, name, length) == 0 && end[length] == '"'));
    return take(s, *end ? end + length + 1 : end, RTK_IN_STRING);
}

/* From its backtick, or from the brace that ends a `${`, up to its end or the next of those. */
static bool take_template(scanner *s) {
    const char *end = s->at + 1;
    while (*end && *end != '`' && !rtk_starts_with(end, "${"))
        end = *end == '\\' ? past_escape(end) : end + 1;
    if (*end == '$' && s->templates < MOST_NESTED_TEMPLATES)
        s->braces[s->templates++] = 0;
    return take(s, end + (*end == '$' ? 2 : *end != '\0'), RTK_IN_STRING);
}

/* A slash after a value divides. */
static bool take_regex(scanner *s) {
    bool follows_return = s->at - s->text >= 7 && rtk_starts_with(s->at - 7, "return ");
    if (*s->at != '/' || (!follows_return && !strchr("(,=:[!&|?{;", s->last)))
        return false;
    const char *end = s->at + 1;
    for (bool in_class = false; !strchr("\r\n", *end) && (in_class || *end != '/');) {
        in_class = *end == '[' || (in_class && *end != ']');
        end = *end == '\\' ? past_escape(end) : end + 1;
    }
    return take(s, end + (*end == '/'), RTK_IN_STRING);
}

static bool scan_javascript(scanner *s) {
    int *braces = s->templates ? &s->braces[s->templates - 1] : NULL;
    if (braces && *s->at == '}' && *braces == 0) {
        s->templates--;
        return take_template(s);
    }
    if (braces)
        *braces += (*s->at == '{') - (*s->at == '}');
    return *s->at == '`' ? take_template(s) : take_c_comment(s) || take_regex(s) || take_quoted(s);
}

static bool is_at_tag(const char *at, const char *tag) {
    for (; *tag; at++, tag++) {
        if (tolower((unsigned char)*at) != *tag)
            return false;
    }
    return true;
}

/* Takes all up to the next script's code. */
static bool take_markup(scanner *s) {
    while (*s->at && !is_at_tag(s->at, "<script")) {
        if (is_at(s, "<!--"))
            take(s, past(s->at, "-->"), RTK_IN_COMMENT);
        else
            take(s, s->at + 1, RTK_IN_STRING);
    }
    take(s, past(s->at, ">"), RTK_IN_STRING);
    s->last = '\0';
    return true;
}

static bool scan_page(scanner *s) {
    return is_at_tag(s->at, "</script") ? take_markup(s) : scan_javascript(s);
}

static bool scan_unknown(scanner *s) {
    bool may_start =
        *s->at == '#' || is_at(s, "//") || is_at(s, "/*") || is_at(s, "--") || is_at(s, ";");
    if (!may_start)
        return take_quoted(s);
    return take(s, s->at + strcspn(s->at, "\r\n\"'"), RTK_PERHAPS_IN_COMMENT);
}

static language *language_of(const char *file) {
    static const struct {
        language *scan;
        const char *suffixes[12];
    } languages[] = {
        {scan_python, {".py", ".pyw", ".gd", ".tscn", ".tres", ".coffee"}},
        {scan_lua, {".lua", ".tl", ".moon"}},
        {scan_c, {".c", ".h", ".cc", ".cpp", ".cxx", ".hh", ".hpp", ".hxx", ".inl", ".cs"}},
        {scan_javascript, {".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".tsx"}},
        {scan_page, {".html", ".htm", ".xhtml", ".vue", ".svelte"}}};
    for (size_t i = 0; i < RTK_COUNT(languages); i++) {
        for (const char *const *suffix = languages[i].suffixes; *suffix; suffix++) {
            if (rtk_ends_with(file, *suffix))
                return languages[i].scan;
        }
    }
    return scan_unknown;
}

bool rtk_is_source_file(const char *file) {
    return language_of(file) != scan_unknown;
}

char *rtk_source_roles(const char *file, const char *text, bool is_fragment) {
    scanner s = {text, text, .roles = calloc(strlen(text) + 1, 1)};
    language *scan = language_of(file);
    if (s.roles && scan == scan_page && !is_fragment)
        take_markup(&s);
    while (s.roles && *s.at) {
        if (scan(&s))
            continue;
        if (!isspace((unsigned char)*s.at))
            s.last = *s.at;
        take(&s, s.at + 1, RTK_IN_CODE);
    }
    return s.roles;
}

const char *rtk_next_line(const char *line) {
    line = end_of_line(line);
    return line + (line[0] != '\0') + (line[0] == '\r' && line[1] == '\n');
}

const char *rtk_find_line(const char *text, int number) {
    for (; *text && number > 1; number--)
        text = rtk_next_line(text);
    return text;
}
