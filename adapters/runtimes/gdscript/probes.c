/* Has each function and statement tell the adapter that it runs, while the adapter listens.
 * A function keeps a token in a local. Its return drops the token, which tells of that too. */
#include "adapters/runtimes/gdscript/script.h"
#include "adapters/runtimes/native/link/link.h"

#define WHILE_ON " if " ADAPTER ".on else null"

typedef struct body {
    gd_script *script;
    probe_list *list;
    int depth;
    RTK_VECTOR(span) locals;
} body;

static bool is_local(const body *b, span name) {
    const char *mask = b->script->mask;
    size_t length = name.end - name.start;
    for (const span *local = b->locals.items; local < b->locals.items + b->locals.count; local++) {
        if (local->end - local->start == length &&
            memcmp(mask + local->start, mask + name.start, length) == 0)
            return true;
    }
    return false;
}

static void list_parameters(body *b, span all) {
    const char *mask = b->script->mask;
    for (size_t at = all.start; at < all.end; at++) {
        at += strspn(mask + at, " \t\n.");
        if (is_in_word(mask[at]))
            PUSH(&b->locals, (span){at, past_word(mask, at)});
        while (at < all.end && mask[at] != ',')
            at = strchr("([{", mask[at]) ? past_brackets(mask, at) : at + 1;
    }
}

/* A function of one line would otherwise seem to work with a `delta` that it ignores. */
static void name_used_parameters(const body *b, span code, rtk_text *arguments, rtk_text *names) {
    for (size_t i = 0; i < b->locals.count; i++) {
        char *name = MUST(rtk_format("%.*s", SPAN_TEXT(b->script, b->locals.items[i])));
        if (find_word(b->script->mask, code, name) < code.end) {
            rtk_text_printf(arguments, ", %s", name);
            rtk_text_printf(names, "%s%s", names->count ? " " : "", name);
        }
        free(name);
    }
}

static bool is_assignment(const char *mask, size_t at) {
    at += strspn(mask + at, "+-*/%&|^<>");
    return mask[at] == '=' && mask[at + 1] != '=';
}

/* What is set in `var a = `, `a += ` or `a.x = `, if `a` is a local; or an empty span. */
static span local_set_by(body *b, span text) {
    const char *mask = b->script->mask;
    bool declares = word_is(mask, text.start, "var");
    size_t start = declares ? past_spaces(mask, past_word(mask, text.start)) : text.start;
    span name = {start, past_word(mask, start)};
    if (declares)
        PUSH(&b->locals, name);
    size_t end = mask[name.end] == '.' ? past_word(mask, name.end + 1) : name.end;
    return declares || (is_local(b, name) && is_assignment(mask, past_spaces(mask, end)))
               ? (span){start, end}
               : empty_at(start);
}

static int traits_of(const char *mask, const gd_statement *statement) {
    static const char *const dice[] = {"randf",       "randi",         "randf_range",
                                       "randi_range", "randfn",        "pick_random",
                                       "shuffle",     "rand_weighted", NULL};
    span text = statement->text;
    bool only_reads = statement->opens_block || word_is(mask, text.start, "var");
    int traits = only_reads ? 0 : MAY_WRITE;
    for (size_t at = text.start; at < text.end; at = RTK_MAX(past_word(mask, at), at + 1)) {
        if (word_is(mask, at, "func"))
            break;
        if (word_is(mask, at, "await"))
            traits |= WAITS;
        if (is_in_word(mask[at]) && mask[past_word(mask, at)] == '(')
            traits |= MAY_WRITE | (word_is_among(mask, at, dice) ? ROLLS : 0);
    }
    return traits;
}

/* The adapter counts every roll of the dice, so those probes are always on. */
static void probe_statement(body *b, const gd_statement *statement) {
    gd_script *script = b->script;
    span text = statement->text;
    span local = local_set_by(b, text);
    int traits = traits_of(script->mask, statement);
    size_t number = b->list->count++;
    rtk_text_printf(&b->list->lines, "s\t%s:%d\t%.*s\t%d\n", script->file,
                    script_line(script, text.start), SPAN_TEXT(script, local), traits);
    if (word_is(script->mask, text.start, "elif")) {
        script_edit(script, empty_at(text.start + strlen("elif")),
                    " %s" ADAPTER ".at.call(__r%d, %zu) and false or (",
                    traits & ROLLS ? "" : ADAPTER ".on and ", b->depth, number);
        script_edit(script, empty_at(text.end), ")");
        return;
    }
    script_edit(script, empty_at(text.start), "__r%d = " ADAPTER ".at.call(__r%d, %zu)%s; ",
                b->depth, b->depth, number, traits & ROLLS ? "" : WHILE_ON);
    if (local.end > local.start && !statement->has_lambda)
        script_edit(script, empty_at(text.end), "; __r%d and " ADAPTER ".held.call(%zu, %.*s)",
                    b->depth, number,
                    SPAN_TEXT(script, ((span){local.start, past_word(script->mask, local.start)})));
}

static void probe_function(gd_script *script, probe_list *list, int index) {
    const gd_outline *outline = &script->outline;
    const gd_function *function = &outline->functions.items[index];
    body b = {script, list, function->depth, {0}};
    list_parameters(&b, function->parameters);
    rtk_text arguments = {0}, names = {0}, lines = {0};
    RTK_VECTOR(const gd_statement *) own = {0};
    int last_line = 0;
    for (size_t i = 0; i < outline->statements.count; i++) {
        const gd_statement *statement = &outline->statements.items[i];
        if (statement->function != index || word_is(script->mask, statement->text.start, "else"))
            continue;
        PUSH(&own, statement);
        int line = script_line(script, statement->text.start);
        if (line != last_line)
            rtk_text_printf(&lines, "%s%d", last_line ? " " : "", line);
        last_line = line;
    }
    if (own.count) {
        span code = {own.items[0]->text.start, own.items[own.count - 1]->text.end};
        name_used_parameters(&b, code, &arguments, &names);
        rtk_text_printf(&list->lines, "f\t%s:%d\t%.*s%s\t%s\t%s\n", script->file,
                        script_line(script, function->head), SPAN_TEXT(script, function->name),
                        function->name.end > function->name.start ? "" : "func",
                        rtk_text_string(&lines), rtk_text_string(&names));
        script_edit(script, empty_at(own.items[0]->text.start),
                    "var __r%d: Variant = " ADAPTER ".enter.call(%zu%s)" WHILE_ON "; ", b.depth,
                    list->count++, rtk_text_string(&arguments));
    }
    for (size_t i = 0; i < own.count; i++)
        probe_statement(&b, own.items[i]);
    rtk_text_free(&arguments), rtk_text_free(&names), rtk_text_free(&lines);
    free(own.items), free(b.locals.items);
}

/* A lambda's edits come first, as its last may lie where the statement around it ends. */
void add_probes(gd_script *script, probe_list *list) {
    for (size_t i = script->outline.functions.count; i-- > 0;)
        probe_function(script, list, (int)i);
}
