/* Statements, in the three ways that languages mark a block. */
#include "replay/mend/syntax/parser.h"

#include <stdlib.h>

rtk_node *rtk_parser_open(rtk_parser *p, rtk_node_kind kind, const char *word) {
    rtk_node *node = p->failed ? NULL : malloc(sizeof *node);
    if (!node || !RTK_PUSH(&p->script->nodes, node)) {
        free(node);
        p->failed = true;
        node = &p->spare;
    }
    *node = (rtk_node){kind, word, p->at, p->at - 1, .script = p->script};
    return node;
}

rtk_node *rtk_parser_wrap(rtk_parser *p, rtk_node_kind kind, const char *word, rtk_node *first) {
    rtk_node *node = rtk_parser_open(p, kind, word);
    node->from = first->from;
    rtk_parser_add(p, node, first);
    return node;
}

void rtk_parser_add(rtk_parser *p, rtk_node *parent, rtk_node *child) {
    if (p->failed || !child)
        return;
    *(parent->last ? &parent->last->next : &parent->first) = child;
    parent->last = child;
    child->parent = parent;
}

rtk_node *rtk_parser_close(rtk_parser *p, rtk_node *node) {
    node->to = p->at - 1;
    return node;
}

bool rtk_parser_is_done(const rtk_parser *p) {
    return p->at->kind == RTK_TOKEN_END ||
           (p->language->blocks == RTK_BY_INDENT && p->at->starts_line && p->at != p->statement);
}

bool rtk_parser_sees(const rtk_parser *p, const char *words) {
    return !rtk_parser_is_done(p) && p->at->kind != RTK_TOKEN_TEXT &&
           rtk_is_one_of(p->at->word, words);
}

bool rtk_parser_takes(rtk_parser *p, const char *words) {
    bool seen = rtk_parser_sees(p, words);
    p->at += seen;
    return seen;
}

void rtk_parser_skip(rtk_parser *p) {
    p->at += p->at->kind == RTK_TOKEN_END ? 0 : p->at->to_partner + 1;
}

static rtk_node *parse_statement(rtk_parser *p);

static rtk_node *open_keyword(rtk_parser *p, rtk_node_kind kind) {
    rtk_node *node = rtk_parser_open(p, kind, p->at->word);
    p->at++;
    return node;
}

/* Adds the next expression or assignment, or else passes over a token. True if that was a function
 * or a class, whose block ends the statement. */
static bool add_part(rtk_parser *p, rtk_node *parent, bool takes_lists) {
    const rtk_token *before = p->at;
    rtk_node *part = rtk_parse_assignment(p, takes_lists);
    if (p->at == before)
        rtk_parser_skip(p);
    else
        rtk_parser_add(p, parent, part);
    while (part->last && (part->kind == RTK_NODE_BINARY || part->kind == RTK_NODE_UNARY))
        part = part->last; /* As in `ball *make(void) {}`. */
    return part->kind == RTK_NODE_FUNCTION || part->kind == RTK_NODE_CLASS;
}

static void add_parts_until(rtk_parser *p, rtk_node *parent, const char *words) {
    while (!rtk_parser_is_done(p) && !rtk_parser_sees(p, words))
        add_part(p, parent, false);
}

static bool ends_statement(const rtk_parser *p) {
    const rtk_language *in = p->language;
    const char *last = p->at[-1].word;
    if (rtk_parser_is_done(p) || rtk_parser_sees(p, "; }"))
        return true;
    if (in->blocks == RTK_BY_END)
        return !rtk_is_one_of(last, "local return goto") ||
               rtk_parser_sees(p, "end else elseif until");
    return in->has_patterns && p->at->starts_line && !rtk_is_one_of(last, ",") &&
           !rtk_parser_sees(p, ",");
}

static rtk_node *parse_simple(rtk_parser *p) {
    bool takes_lists = p->language->blocks != RTK_BY_BRACES, is_over = false;
    bool jumps = rtk_parser_sees(p, "return break continue goto");
    rtk_node *node =
        jumps ? open_keyword(p, RTK_NODE_JUMP) : rtk_parser_open(p, RTK_NODE_STATEMENT, "");
    if (!jumps && !rtk_parser_sees(p, ";") && !rtk_parser_takes(p, "local var let const"))
        is_over = add_part(p, node, takes_lists);
    while (!is_over && !ends_statement(p)) {
        /* A `match` has such blocks, and so has a property. */
        is_over =
            p->language->blocks == RTK_BY_INDENT && rtk_parser_sees(p, ":") && p->at[1].starts_line;
        if (is_over)
            rtk_parser_add(p, node, rtk_parse_body(p));
        else
            is_over = add_part(p, node, takes_lists);
    }
    rtk_parser_takes(p, ";");
    return rtk_parser_close(p, node);
}

static rtk_node_kind kind_of_header(const rtk_parser *p) {
    return rtk_parser_sees(p, "if elif elseif") ? RTK_NODE_IF
           : rtk_parser_sees(p, "while for repeat") ||
                   (rtk_parser_sees(p, "do") && p->language->blocks == RTK_BY_BRACES)
               ? RTK_NODE_LOOP
               : RTK_NODE_STATEMENT;
}

static rtk_node *parse_indented(rtk_parser *p) {
    rtk_parser_takes(p, "async static");
    if (!rtk_parser_sees(p, "if elif else while for try except finally with"))
        return parse_simple(p);
    rtk_node *node = open_keyword(p, kind_of_header(p));
    add_parts_until(p, node, ":");
    rtk_parser_add(p, node, rtk_parse_body(p));
    if (p->at->column == node->from->column &&
        rtk_is_one_of(p->at->word, "elif else except finally"))
        rtk_parser_add(p, node, parse_statement(p));
    return rtk_parser_close(p, node);
}

static rtk_node *parse_worded(rtk_parser *p) {
    if (!rtk_parser_sees(p, "if elseif else while for repeat do"))
        return parse_simple(p);
    rtk_node *node = open_keyword(p, kind_of_header(p));
    if (!rtk_is_one_of(node->word, "else repeat do")) {
        add_parts_until(p, node, "then do");
        rtk_parser_skip(p);
    }
    rtk_parser_add(p, node, rtk_parse_body(p));
    if (rtk_is_one_of(p->at[-1].word, "until"))
        add_part(p, node, false);
    else if (node->last && node->last->to + 1 == p->at && rtk_parser_sees(p, "elseif else"))
        rtk_parser_add(p, node, parse_statement(p));
    return rtk_parser_close(p, node);
}

static rtk_node *parse_braced(rtk_parser *p) {
    if (rtk_parser_sees(p, "{"))
        return rtk_parser_wrap(p, RTK_NODE_STATEMENT, "", rtk_parse_body(p));
    bool is_label = p->at->kind == RTK_TOKEN_NAME && rtk_is_one_of(p->at[1].word, ":") &&
                    (p->language->types_first || rtk_parser_sees(p, "default"));
    if (is_label || rtk_parser_sees(p, "case")) {
        rtk_node *label = open_keyword(p, RTK_NODE_STATEMENT);
        while (!rtk_parser_is_done(p) && !rtk_parser_takes(p, ":"))
            rtk_parser_skip(p);
        return rtk_parser_close(p, label);
    }
    if (!rtk_parser_sees(p, "if else while for do switch try catch finally"))
        return parse_simple(p);
    rtk_node *node = open_keyword(p, kind_of_header(p));
    if (!rtk_is_one_of(node->word, "else do") && rtk_parser_sees(p, "(")) {
        const rtk_token *closer = p->at + p->at->to_partner;
        for (p->at++; p->at < closer;)
            add_part(p, node, false);
        rtk_parser_takes(p, ")");
    }
    rtk_parser_add(p, node, rtk_parse_body(p));
    if (rtk_parser_sees(p, node->kind == RTK_NODE_IF         ? "else"
                           : rtk_is_one_of(node->word, "do") ? "while"
                                                             : "catch finally"))
        rtk_parser_add(p, node, parse_statement(p));
    return rtk_parser_close(p, node);
}

/* It takes at least one token. */
static rtk_node *parse_statement(rtk_parser *p) {
    static rtk_node *(*const parsers[])(rtk_parser *) = {[RTK_BY_INDENT] = parse_indented,
                                                         [RTK_BY_END] = parse_worded,
                                                         [RTK_BY_BRACES] = parse_braced};
    const rtk_token *start = p->statement = p->at;
    rtk_node *node = ++p->depth < RTK_DEEPEST_SYNTAX ? parsers[p->language->blocks](p)
                                                     : rtk_parser_open(p, RTK_NODE_STATEMENT, "");
    p->depth--;
    if (p->at == start)
        rtk_parser_skip(p);
    node->from = start;
    return rtk_parser_close(p, node);
}

static int indentation_of(const rtk_token *token) {
    while (token->kind && !token->starts_line)
        token--;
    return token->column;
}

static rtk_node *parse_indented_body(rtk_parser *p) {
    int outer = indentation_of(p->at - 1);
    while (!rtk_parser_is_done(p) && !rtk_parser_takes(p, ":") && !rtk_parser_sees(p, ") ] }"))
        rtk_parser_skip(p);
    rtk_node *block = rtk_parser_open(p, RTK_NODE_BLOCK, "");
    while (p->at->kind && (!p->at->starts_line || p->at->column > outer) &&
           !rtk_is_one_of(p->at->word, ") ] }"))
        rtk_parser_add(p, block, parse_statement(p));
    return rtk_parser_close(p, block);
}

/* In Lua, it also takes the `end` or `until`, which is no part of the block. */
rtk_node *rtk_parse_body(rtk_parser *p) {
    if (p->language->blocks == RTK_BY_INDENT)
        return parse_indented_body(p);
    rtk_node *block = rtk_parser_open(p, RTK_NODE_BLOCK, "");
    if (p->language->blocks == RTK_BY_END) {
        while (p->at->kind && !rtk_parser_sees(p, "end else elseif until"))
            rtk_parser_add(p, block, parse_statement(p));
        rtk_parser_close(p, block);
        rtk_parser_takes(p, "end until");
        return block;
    }
    if (rtk_parser_takes(p, "{")) {
        while (p->at->kind && !rtk_parser_takes(p, "}"))
            rtk_parser_add(p, block, parse_statement(p));
    } else if (p->at->kind) {
        rtk_parser_add(p, block, parse_statement(p));
    }
    return rtk_parser_close(p, block);
}

bool rtk_script_parse(rtk_script *script) {
    if (!rtk_tokens_read(&script->tokens, &script->text, script->language,
                         rtk_is_page(script->path)))
        return false;
    rtk_parser p = {script, script->language, .at = script->tokens.list.items + 1};
    rtk_node *root = rtk_parser_open(&p, RTK_NODE_BLOCK, "");
    while (p.at->kind)
        rtk_parser_add(&p, root, parse_statement(&p));
    script->root = p.failed ? NULL : rtk_parser_close(&p, root);
    return !p.failed;
}
