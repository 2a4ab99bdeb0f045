#include "adapters/runtimes/gdscript/outline.h"

#include "adapters/runtimes/native/link/link.h"

typedef enum block_kind { CLASS, CODE, PATTERNS, ACCESSORS } block_kind;

typedef struct scope {
    block_kind kind;
    int function, depth;
    bool in_brackets; /* A comma ends a lambda there. */
} scope;

typedef struct reader {
    const char *mask;
    size_t at;
    gd_outline found;
} reader;

static void read_block(reader *r, scope within);

static bool ends_block(const reader *r, scope within) {
    char letter = r->mask[r->at];
    return !letter || strchr(")]}", letter) || (letter == ',' && within.in_brackets);
}

static bool at_word(const reader *r, const char *word) {
    return word_is(r->mask, r->at, word);
}

/* With the spaces after it. */
static span take_word(reader *r) {
    span word = {r->at, past_word(r->mask, r->at)};
    r->at = past_spaces(r->mask, word.end);
    return word;
}

static void read_function(reader *r, scope within) {
    gd_function function = {.head = take_word(r).start, .depth = within.depth};
    function.name = take_word(r);
    if (r->mask[r->at] != '(')
        return;
    size_t end = past_brackets(r->mask, r->at);
    function.parameters = (span){r->at + 1, end - 1};
    r->at = end + strcspn(r->mask + end, ":\n");
    if (r->mask[r->at] != ':') /* It is abstract. */
        return;
    PUSH(&r->found.functions, function);
    r->at++;
    read_block(
        r, (scope){CODE, (int)r->found.functions.count - 1, within.depth + 1, within.in_brackets});
}

/* To the statement's end, or to a colon. Returns whether it met a lambda. */
static bool read_expression(reader *r, scope within, bool to_colon) {
    bool has_lambda = false;
    for (int depth = 0; r->mask[r->at];) {
        const char *here = r->mask + r->at;
        if (!depth && (ends_block(r, within) || *here == '\n' || *here == ';' ||
                       (to_colon && *here == ':' && here[1] != '=')))
            break;
        if (at_word(r, "func")) {
            scope around = within;
            around.in_brackets |= depth > 0;
            read_function(r, around);
            has_lambda = true;
            continue;
        }
        depth += (strchr("([{", *here) != NULL) - (strchr(")]}", *here) != NULL);
        r->at = RTK_MAX(past_word(r->mask, r->at), r->at + 1);
    }
    return has_lambda;
}

static void read_block_if_any(reader *r, scope within, block_kind kind) {
    if (r->mask[r->at] != ':')
        return;
    r->at++;
    within.kind = kind;
    read_block(r, within);
}

/* `start` comes before its annotations. */
static void read_code(reader *r, scope within, size_t start) {
    static const char *const heads[] = {"if", "elif", "else", "for", "while", "match", NULL};
    bool is_head = word_is_among(r->mask, r->at, heads), is_match = at_word(r, "match");
    size_t index = r->found.statements.count;
    PUSH(&r->found.statements, (gd_statement){0});
    if (at_word(r, "for")) /* Its variable may have a type, after a colon. */
        r->at = find_word(r->mask, (span){r->at, r->at + strcspn(r->mask + r->at, "\n")}, "in");
    bool has_lambda = read_expression(r, within, is_head);
    r->found.statements.items[index] = (gd_statement){
        {start, before_blanks(r->mask, r->at)}, within.function, r->mask[r->at] == ':', has_lambda};
    read_block_if_any(r, within, is_match ? PATTERNS : CODE);
}

/* `head` is the start of a getter. */
static bool only_returns(const char *mask, size_t head, span name) {
    size_t body = past_blank_lines(mask, head + strcspn(mask + head, ":"));
    body = mask[body] ? past_blank_lines(mask, body + 1) : body;
    if (!word_is(mask, body, "return"))
        return false;
    size_t value = past_spaces(mask, past_word(mask, body)), length = name.end - name.start;
    return strncmp(mask + value, mask + name.start, length) == 0 &&
           strchr("\n", mask[past_spaces(mask, value + length)]);
}

static void note_getter(reader *r, span name, span accessors) {
    const char *mask = r->mask;
    size_t head = find_word(mask, accessors, "get");
    while (head < accessors.end && (is_member(mask, head) ||
                                    !strchr(":=(", mask[past_spaces(mask, past_word(mask, head))])))
        head = find_word(mask, (span){head + 1, accessors.end}, "get");
    if (head == accessors.end)
        return;
    size_t next = past_spaces(mask, past_word(mask, head));
    if (mask[next] == '=') {
        next = past_spaces(mask, next + 1);
        head = find_function(mask, (span){next, past_word(mask, next)});
    }
    if (!only_returns(mask, head, name))
        PUSH(&r->found.computed, name);
}

/* A colon comes before a variable's type, and another before its getter and setter. */
static void read_variable(reader *r, scope within) {
    take_word(r);
    span name = take_word(r);
    for (read_expression(r, within, true); r->mask[r->at] == ':';) {
        size_t colon = r->at, next = past_spaces(r->mask, colon + 1);
        if (r->mask[next] == '\n' || word_is(r->mask, next, "get") ||
            word_is(r->mask, next, "set")) {
            read_block_if_any(r, within, ACCESSORS);
            note_getter(r, name, (span){colon, r->at});
            return;
        }
        r->at = next;
        read_expression(r, within, true);
    }
}

static void read_member(reader *r, scope within) {
    bool is_static = at_word(r, "static");
    if (is_static)
        take_word(r);
    if (at_word(r, "func")) {
        read_function(r, within);
    } else if (at_word(r, "var")) {
        r->found.has_statics |= is_static;
        read_variable(r, within);
    } else {
        read_expression(r, within, at_word(r, "class"));
        read_block_if_any(r, within, CLASS);
    }
}

static void read_statement(reader *r, scope within) {
    size_t start = r->at;
    while (r->mask[r->at] == '@') {
        r->at++;
        take_word(r);
        if (r->mask[r->at] == '(')
            r->at = past_spaces(r->mask, past_brackets(r->mask, r->at));
    }
    if (r->mask[r->at] == '\n')
        return;
    if (within.kind == CLASS) {
        read_member(r, within);
    } else if (within.kind == CODE) {
        read_code(r, within, start);
    } else {
        scope head = within;
        head.in_brackets = false; /* Commas part its patterns. */
        read_expression(r, head, true);
        read_block_if_any(r, within, CODE);
    }
}

static void read_line(reader *r, scope within) {
    while (r->at += strspn(r->mask + r->at, " \t;"),
           r->mask[r->at] != '\n' && !ends_block(r, within))
        read_statement(r, within);
}

/* From just after its colon. It stops at the end of its last line. */
static void read_block(reader *r, scope within) {
    r->at = past_spaces(r->mask, r->at);
    if (r->mask[r->at] != '\n') {
        read_line(r, within);
        return;
    }
    size_t indent = indent_at(r->mask, past_blank_lines(r->mask, r->at));
    while (r->mask[r->at] == '\n' && indent &&
           indent_at(r->mask, past_blank_lines(r->mask, r->at)) >= indent) {
        r->at = past_blank_lines(r->mask, r->at);
        read_line(r, within);
    }
}

gd_outline outline_of(const char *mask) {
    reader r = {.mask = mask};
    while (read_line(&r, (scope){.kind = CLASS, .function = NO_FUNCTION}), mask[r.at])
        r.at++;
    return r.found;
}

void outline_free(gd_outline *outline) {
    free(outline->functions.items);
    free(outline->statements.items);
    free(outline->computed.items);
}
