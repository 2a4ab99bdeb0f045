#include "replay/mend/rewrite/writer.h"

#include "replay/os/os.h"

#include <string.h>

static const char *bytes_of(const rtk_script *script) {
    return rtk_text_string(&script->text);
}

const char *rtk_source_of(rtk_writer *w, const rtk_node *node) {
    return rtk_pool_source(&w->project->pool, node);
}

bool rtk_blocked_by(rtk_writer *w, const rtk_node *node, const char *clause) {
    w->obstacle =
        RTK_SAY(w, "%s:%d %s", rtk_path_name(node->script->path), node->from->line, clause);
    return false;
}

static void edit(rtk_writer *w, const rtk_script *script, size_t start, size_t end,
                 const char *text) {
    w->wrote = true;
    w->clashed |= !rtk_patch_edit(w->patch, script, start, end, text);
}

static size_t start_of_line(const rtk_node *node) {
    return node->from->start - (size_t)node->from->column;
}

static const char *indentation_of(rtk_writer *w, const rtk_node *node) {
    const char *line = bytes_of(node->script) + start_of_line(node);
    return RTK_SAY(w, "%.*s", (int)strspn(line, " \t"), line);
}

/* What a block adds to its header's indentation; or "". */
static const char *level_of(rtk_writer *w, const rtk_node *block) {
    if (block->kind != RTK_NODE_BLOCK || !block->parent || !block->first)
        return "";
    const char *outer = indentation_of(w, block->parent), *inner = indentation_of(w, block->first);
    return rtk_starts_with(inner, outer) ? inner + strlen(outer) : "";
}

/* That of the nearest block, as a file may mix its styles. */
static const char *one_level(rtk_writer *w, const rtk_node *node) {
    const char *level = "";
    for (const rtk_node *outer = node; outer && !*level; outer = outer->parent)
        level = level_of(w, outer);
    RTK_EACH_NODE (inner, node)
        level = *level ? level : level_of(w, inner);
    RTK_EACH_NODE (other, node->script->root)
        level = *level ? level : level_of(w, other);
    return *level ? level : "    ";
}

static const char *newline_of(const rtk_script *script) {
    size_t end = rtk_line_end(&script->text, 0);
    return end > 1 && bytes_of(script)[end - 2] == '\r' ? "\r\n" : "\n";
}

/* As most of its assignments have it. */
static bool omits_semicolons(const rtk_script *script) {
    int without = 0;
    RTK_EACH_NODE (node, script->root) {
        if (node->kind == RTK_NODE_ASSIGN && node->parent->kind == RTK_NODE_STATEMENT)
            without += strcmp(node->parent->to->word, ";") == 0 ? -1 : 1;
    }
    return script->language->may_omit_end && without > 0;
}

bool rtk_braces_start_lines(const rtk_script *script) {
    RTK_EACH_NODE (node, script->root) {
        if (node->kind == RTK_NODE_BLOCK && strcmp(node->from->word, "{") == 0 &&
            (rtk_node_is(node->parent, RTK_NODE_LOOP, NULL) ||
             rtk_node_is(node->parent, RTK_NODE_IF, NULL)))
            return node->from->starts_line;
    }
    return false;
}

/* An empty line gets no indentation. */
static const char *lay_out(rtk_writer *w, const rtk_node *node, const char *code) {
    const char *indentation = indentation_of(w, node);
    const char *level = strchr(code, '\t') ? one_level(w, node) : "";
    bool is_bare = strchr(code, ';') && omits_semicolons(node->script);
    rtk_text out = {0};
    for (bool leads = false; *code; code++) {
        if (*code == '\n')
            rtk_text_printf(&out, "%s%s", newline_of(node->script),
                            code[1] == '\n' ? "" : indentation);
        else if (*code == '\t' && leads)
            rtk_text_put(&out, level);
        else if (*code != '\r' && !(is_bare && *code == ';' && (code[1] == '\n' || !code[1])))
            rtk_text_add(&out, code, 1);
        leads = *code == '\n' || (leads && *code == '\t');
    }
    return rtk_pool_take(&w->project->pool, &out);
}

void rtk_write_over(rtk_writer *w, const rtk_node *node, const rtk_token *from, const rtk_token *to,
                    const char *code) {
    edit(w, node->script, from->start, to->end, lay_out(w, node, code));
}

void rtk_write_instead(rtk_writer *w, const rtk_node *node, const char *code) {
    rtk_write_over(w, node, node->from, node->to, code);
}

void rtk_write_after(rtk_writer *w, const rtk_node *node, const char *code) {
    edit(w, node->script, node->to->end, node->to->end, lay_out(w, node, code));
}

static bool leads_line(const rtk_node *node) {
    return strspn(bytes_of(node->script) + start_of_line(node), " \t") ==
           (size_t)node->from->column;
}

bool rtk_has_own_lines(const rtk_node *first, const rtk_node *last) {
    return leads_line(first) && last->to->line_end;
}

static bool is_decorated_by(const rtk_node *statement, const rtk_node *above) {
    return above && strcmp(above->from->word, "@") == 0 &&
           above->to->line + 1 == statement->from->line && leads_line(above);
}

/* Where the comments and decorators right above a statement start. Comments that open a file, or
 * share a line with a page's markup, are not the statement's. */
static size_t top_of(const rtk_node *statement) {
    while (is_decorated_by(statement, rtk_node_before(statement)))
        statement = rtk_node_before(statement);
    const rtk_text *text = &statement->script->text;
    size_t comments = statement->from->comments, top = rtk_line_start(text, comments);
    bool are_its_own = top && top + strspn(text->items + top, " \t") == comments;
    return are_its_own ? top : start_of_line(statement);
}

void rtk_write_above(rtk_writer *w, const rtk_node *statement, const char *code) {
    size_t at = leads_line(statement) ? top_of(statement) : statement->from->start;
    const char *lines = lay_out(w, statement, RTK_SAY(w, "\n%s\n", code));
    const char *indentation = indentation_of(w, statement);
    if (leads_line(statement)) {
        lines += strlen(newline_of(statement->script));
        lines = RTK_SAY(w, "%.*s", (int)(strlen(lines) - strlen(indentation)), lines);
    }
    edit(w, statement->script, at, at, lines);
}

bool rtk_touches_code_above(const rtk_node *statement) {
    const rtk_text *text = &statement->script->text;
    size_t top = top_of(statement), above = rtk_line_start(text, top - (top > 0));
    bool opens_block = statement == statement->parent->first &&
                       (statement->parent->parent || rtk_is_page(statement->script->path));
    return !opens_block && above < rtk_line_start(text, top) && leads_line(statement) &&
           !strchr("\r\n", text->items[above + strspn(text->items + above, " \t")]);
}

void rtk_write_below(rtk_writer *w, const rtk_node *statement, const char *code) {
    size_t at = RTK_MAX(statement->to->end, statement->to->line_end);
    edit(w, statement->script, at, at, lay_out(w, statement, RTK_SAY(w, "\n%s", code)));
}

/* Lines that start inside a string are a part of it, and a preprocessor's stay at the margin. */
void rtk_write_indent(rtk_writer *w, const rtk_node *first, const rtk_node *last) {
    const rtk_text *text = &first->script->text;
    const char *level = one_level(w, first);
    size_t depth = strlen(indentation_of(w, first));
    const rtk_token *token = first->from;
    for (size_t at = top_of(first); at < last->to->end; at = rtk_line_end(text, at)) {
        while (token->end <= at)
            token++;
        size_t blanks = strspn(text->items + at, " \t"), place = at + RTK_MIN(blanks, depth);
        bool is_directive = first->script->language->types_first && text->items[at] == '#';
        if (token->start >= at && !is_directive && !strchr("\r\n", text->items[at + blanks]))
            edit(w, first->script, place, place, level);
    }
}

void rtk_write_argument(rtk_writer *w, const rtk_node *list, const char *code) {
    const rtk_token *last = list->to - 1;
    bool is_void = strcmp(last->word, "void") == 0;
    const char *gap = is_void || strcmp(last->word, "(") == 0 ? ""
                      : strcmp(last->word, ",") == 0          ? " "
                                                              : ", ";
    edit(w, list->script, is_void ? last->start : last->end, last->end,
         RTK_SAY(w, "%s%s", gap, code));
}

/* The start of the first line that starts with `words`; or the text's length. */
static size_t find_line(const rtk_script *script, const char *words) {
    size_t at = script->tokens.list.items->start; /* Past any byte order mark. */
    while (at < script->text.count && !rtk_starts_with(bytes_of(script) + at, words))
        at = rtk_line_end(&script->text, at);
    return at;
}

void rtk_write_maths_import(rtk_writer *w, const rtk_script *script) {
    const rtk_language *in = script->language;
    if (!in->maths || strstr(bytes_of(script), "<cmath>"))
        return;
    size_t known = find_line(script, in->maths), end = script->text.count;
    if (known < end && !rtk_is_name_byte(bytes_of(script)[known + strlen(in->maths)]))
        return;
    size_t at = find_line(script, in->import_mark);
    at = at < end ? at : start_of_line(script->root);
    edit(w, script, at, at, RTK_SAY(w, "%s%s", in->maths, newline_of(script)));
}

bool rtk_is_method(const rtk_node *function) {
    return rtk_node_is(function, RTK_NODE_FUNCTION, NULL) &&
           rtk_node_is(rtk_parameters_of(function)->first, RTK_NODE_NAME, "self");
}

/* Scripts of a page share their globals, as do Python's under `import *`, and a class shares its
 * members with those that extend it. */
static bool is_taken(const rtk_project *project, const rtk_script *script, const char *name) {
    for (size_t i = 0; i < project->stores.count; i++) {
        const rtk_node *target = project->stores.items[i].target;
        if (rtk_node_is(target, RTK_NODE_NAME, name)
                ? !rtk_node_around(target, RTK_NODE_FUNCTION)
                : rtk_node_is(target, RTK_NODE_MEMBER, name) && script->language->reach_global)
            return true;
    }
    for (size_t i = 0; i < project->functions.count; i++) {
        if (strcmp(project->functions.items[i]->word, name) == 0)
            return true;
    }
    return rtk_script_has_word(script, name);
}

const char *rtk_free_name(rtk_writer *w, const rtk_script *script, const char *words) {
    for (int number = 1;; number++) {
        int length = (int)strcspn(words, " ");
        const char *name = RTK_SAY(w, "%.*s%.0d", length, words, number > 1 ? number : 0);
        if (!*name || !is_taken(w->project, script, name))
            return name;
        if (words[length])
            words += length + 1, number = 0;
    }
}

const char *rtk_declaration(rtk_writer *w, const char *form, const char *name, const char *value) {
    return RTK_FORM(w, form, "name", name, "value", value);
}

const char *rtk_addition(rtk_writer *w, const rtk_language *in, const char *name, char sign,
                         const char *step) {
    return in->adds_in_place ? RTK_SAY(w, "%s %c= %s%s", name, sign, step, in->end)
                             : RTK_SAY(w, "%s = %s %c %s%s", name, name, sign, step, in->end);
}

/* The outermost loop around `site` in its own function that is no walk over a list; or NULL. */
static const rtk_node *loop_around(const rtk_node *site) {
    const rtk_node *loop = NULL;
    for (; site && site->kind != RTK_NODE_FUNCTION; site = site->parent) {
        if (rtk_node_is(site, RTK_NODE_LOOP,
                        site->script->language->types_first ? "while do for" : "while"))
            loop = site;
    }
    return loop;
}

const rtk_node *rtk_home_of(const rtk_node *site) {
    if (loop_around(site))
        return loop_around(site);
    const rtk_node *function = rtk_node_around(site, RTK_NODE_FUNCTION);
    const rtk_node *home = rtk_statement_of(function ? function : site);
    bool must_be_global = site->script->language->reach_global;
    while (home->parent->parent && (must_be_global || home->parent->parent->kind == RTK_NODE_CLASS))
        home = rtk_statement_of(home->parent);
    return home;
}

const rtk_node *rtk_after_docstring(const rtk_node *block) {
    const rtk_node *first = block->first;
    return first->from->kind == RTK_TOKEN_TEXT && first->next ? first->next : first;
}

/* The result's name is only what goes before each of `names`. */
static rtk_kept keep(rtk_writer *w, const rtk_node *site, const char *names,
                     const char *declarations) {
    const rtk_language *in = site->script->language;
    const rtk_node *function = rtk_node_around(site, RTK_NODE_FUNCTION);
    const rtk_node *class = rtk_node_around(function, RTK_NODE_CLASS);
    if (!in->reach_global || !function || loop_around(site))
        return (rtk_kept){"", RTK_SAY(w, "\n%s", declarations), ""};
    if (class && rtk_is_method(function)) {
        rtk_write_above(w, rtk_after_docstring(class->last), RTK_SAY(w, "%s\n", declarations));
        return (rtk_kept){"self.", "", ""};
    }
    return (rtk_kept){"", RTK_SAY(w, "\n%s", declarations),
                      RTK_SAY(w, "%s\n", RTK_FORM(w, in->reach_global, "name", names))};
}

rtk_kept rtk_keep(rtk_writer *w, const rtk_node *site, const char *name, const char *value) {
    rtk_kept kept =
        keep(w, site, name, rtk_declaration(w, site->script->language->variable, name, value));
    kept.name = RTK_SAY(w, "%s%s", kept.name, name);
    return kept;
}

rtk_kept rtk_keep_with_flag(rtk_writer *w, const rtk_node *site, const char *name,
                            const char *value, const char **flag) {
    const rtk_language *in = site->script->language;
    rtk_kept kept = keep(w, site, RTK_SAY(w, "%s, %s", name, *flag),
                         RTK_SAY(w, "%s\n%s", rtk_declaration(w, in->variable, name, value),
                                 rtk_declaration(w, in->flag, *flag, in->yes)));
    *flag = RTK_SAY(w, "%s%s", kept.name, *flag);
    kept.name = RTK_SAY(w, "%s%s", kept.name, name);
    return kept;
}
