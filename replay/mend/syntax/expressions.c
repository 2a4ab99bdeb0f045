/* Expressions, by precedence climbing. */
#include "replay/mend/syntax/parser.h"

#include <string.h>

static const char assigning[] = "= += -= *= /= //= %= **= |= &= ^= <<= >>= &&= ||= ?\?= :=";

static bool is_word(const rtk_token *token, const char *words) {
    return token->kind != RTK_TOKEN_TEXT && rtk_is_one_of(token->word, words);
}

static bool has_braces(const rtk_parser *p) {
    return p->language->blocks == RTK_BY_BRACES;
}

static const char *last_name(const rtk_node *node) {
    return node->kind == RTK_NODE_NAME || node->kind == RTK_NODE_MEMBER ? node->word : "";
}

static rtk_node *parse_token(rtk_parser *p, rtk_node_kind kind) {
    rtk_node *node = rtk_parser_open(p, kind, p->at->word);
    p->at++;
    return rtk_parser_close(p, node);
}

static rtk_node *finish_assignment(rtk_parser *p, rtk_node *target, bool takes_lists) {
    rtk_node *assignment = rtk_parser_wrap(p, RTK_NODE_ASSIGN, p->at->word, target);
    p->at++;
    rtk_node *value = rtk_parse_assignment(p, takes_lists);
    if (value->kind == RTK_NODE_FUNCTION && !*value->word)
        value->word = last_name(target);
    rtk_parser_add(p, assignment, value);
    return rtk_parser_close(p, assignment);
}

/* Adds all that is in the next bracket to `parent`. */
static rtk_node *parse_items(rtk_parser *p, rtk_node *parent) {
    const rtk_token *closer = p->at + p->at->to_partner;
    bool is_object = is_word(p->at++, "{");
    while (p->at < closer) {
        const rtk_token *before = p->at;
        rtk_node *item = rtk_parse_assignment(p, false);
        if (p->at == before)
            p->at++;
        else if (is_object && rtk_parser_sees(p, ":"))
            rtk_parser_add(p, parent, finish_assignment(p, item, false));
        else
            rtk_parser_add(p, parent, item);
    }
    p->at = p->at > closer ? p->at : closer + 1;
    return rtk_parser_close(p, parent);
}

/* The `{` or `=>` that makes the bracket at hand a function's parameters; or NULL. */
static const rtk_token *body_after(const rtk_parser *p) {
    if (!has_braces(p) || !rtk_parser_sees(p, "(") || !p->at->to_partner)
        return NULL;
    const rtk_token *token = p->at + p->at->to_partner + 1;
    bool has_more = is_word(token, ": const noexcept override final mutable");
    while (has_more && token->kind && !is_word(token, "{ => ; } ) = ?") &&
           (p->language->types_first || (!token->starts_line && !is_word(token, ", ("))))
        token += token->to_partner + 1;
    return is_word(token, "{ =>") ? token : NULL;
}

static rtk_node *parse_parameters(rtk_parser *p) {
    rtk_node *list = rtk_parser_open(p, RTK_NODE_LIST, "");
    const rtk_token *closer = p->at + p->at->to_partner, *name = NULL;
    bool is_settled = false, has_default = false;
    int angles = 0; /* Open ones, as of `Map<string, Ship>`. */
    for (const rtk_token *token = p->at + (p->at != closer); token <= closer;) {
        if (token->kind == RTK_TOKEN_NAME && !is_settled && !is_word(token, "void"))
            name = token, is_settled = !p->language->types_first;
        has_default |= is_word(token, "=");
        is_settled |= has_default;
        if (!has_default && is_word(token, "< > >>"))
            angles += *token->word == '<' ? 1 : -(int)strlen(token->word);
        if (name && (token == closer || (angles <= 0 && is_word(token, ",")))) {
            p->at = name;
            rtk_parser_add(p, list, parse_token(p, RTK_NODE_NAME));
            name = NULL, is_settled = has_default = false;
        }
        token += token->to_partner + 1;
    }
    p->at = closer + (closer->kind != RTK_TOKEN_END);
    return rtk_parser_close(p, list);
}

rtk_node *rtk_parse_function(rtk_parser *p, rtk_node *function) {
    const rtk_token *body = body_after(p);
    rtk_parser_add(p, function, parse_parameters(p));
    p->at = body ? body : p->at;
    if (rtk_parser_takes(p, "=>") && !rtk_parser_sees(p, "{")) {
        rtk_node *statement =
            rtk_parser_wrap(p, RTK_NODE_STATEMENT, "", rtk_parse_assignment(p, false));
        rtk_parser_add(p, function, rtk_parser_wrap(p, RTK_NODE_BLOCK, "", statement));
    } else {
        rtk_parser_add(p, function, rtk_parse_body(p));
    }
    return rtk_parser_close(p, function);
}

static rtk_node *parse_member(rtk_parser *p, rtk_node *object) {
    rtk_node *member = rtk_parser_wrap(p, RTK_NODE_MEMBER, p->at[1].word, object);
    p->at += 2;
    return rtk_parser_close(p, member);
}

static bool sees_member(const rtk_parser *p) {
    const char *signs = p->language->blocks == RTK_BY_END ? ". :"
                        : p->language->types_first        ? ". -> ::"
                                                          : ". ?.";
    return rtk_parser_sees(p, signs) && p->at[1].kind == RTK_TOKEN_NAME;
}

static rtk_node *parse_function_word(rtk_parser *p) {
    rtk_node *function = rtk_parser_open(p, RTK_NODE_FUNCTION, "");
    p->at++;
    rtk_parser_takes(p, "*");
    if (p->at->kind == RTK_TOKEN_NAME) {
        rtk_node *name = parse_token(p, RTK_NODE_NAME);
        while (sees_member(p))
            name = parse_member(p, name);
        function->word = name->word;
        rtk_parser_add(p, function, name);
    }
    return rtk_parse_function(p, function);
}

/* NULL if the word only names a type, as in `struct ball *b`. */
static rtk_node *parse_class(rtk_parser *p) {
    const rtk_token *body = p->at + 1;
    while (body->kind && !is_word(body, has_braces(p) ? "{ ; ( ) = }" : ":"))
        body += body->to_partner + 1;
    if (!is_word(body, "{ :") || p->at[1].kind == RTK_TOKEN_SIGN)
        return NULL;
    rtk_node *class = rtk_parser_open(p, RTK_NODE_CLASS, p->at[1].word);
    p->at = body;
    rtk_parser_add(p, class, rtk_parse_body(p));
    return rtk_parser_close(p, class);
}

static bool sees_cast(const rtk_parser *p) {
    const rtk_token *closer = p->at + p->at->to_partner;
    return p->language->types_first && p->at->to_partner == 2 &&
           is_word(closer - 1, "float double");
}

static rtk_node *parse_prefix(rtk_parser *p) {
    bool is_cast = sees_cast(p), is_negation = rtk_parser_sees(p, "not");
    rtk_node *node = rtk_parser_open(p, RTK_NODE_UNARY, is_cast ? "cast" : p->at->word);
    rtk_parser_skip(p);
    rtk_parser_add(p, node,
                   rtk_parse_expression(p, is_negation ? RTK_BINDS_COMPARISON : RTK_BINDS_UNARY));
    return rtk_parser_close(p, node);
}

static rtk_node *parse_bracket(rtk_parser *p) {
    if (body_after(p) && is_word(body_after(p), "=>"))
        return rtk_parse_function(p, rtk_parser_open(p, RTK_NODE_FUNCTION, ""));
    rtk_node *list = parse_items(p, rtk_parser_open(p, RTK_NODE_LIST, ""));
    if (is_word(list->from, "(") && list->first && list->first->from == list->from + 1 &&
        list->first->to == list->to - 1)
        list->kind = RTK_NODE_GROUP;
    return list;
}

static rtk_node *parse_name(rtk_parser *p) {
    const char *classes = p->language->types_first ? "class struct union namespace" : "class";
    rtk_node *class =
        p->language->blocks != RTK_BY_END && rtk_parser_sees(p, classes) ? parse_class(p) : NULL;
    if (class)
        return class;
    if (rtk_parser_sees(p, p->language->function_word))
        return parse_function_word(p);
    if (is_word(p->at + 1, "=>"))
        return rtk_parse_function(p, rtk_parser_open(p, RTK_NODE_FUNCTION, ""));
    if (!rtk_parser_sees(p, "static_cast") || !is_word(p->at + 1, "<") ||
        !is_word(p->at + 2, "float double") || !is_word(p->at + 3, ">"))
        return parse_token(p, RTK_NODE_NAME);
    rtk_node *cast = rtk_parser_open(p, RTK_NODE_UNARY, "cast");
    p->at += 4;
    rtk_parser_add(p, cast, rtk_parse_expression(p, RTK_BINDS_WHOLE));
    return rtk_parser_close(p, cast);
}

/* NULL if none comes next. */
static rtk_node *parse_operand(rtk_parser *p) {
    if (rtk_parser_is_done(p) ||
        (p->language->blocks == RTK_BY_END && rtk_parser_sees(p, "end else elseif until then do")))
        return NULL;
    if (sees_cast(p) || rtk_parser_sees(p, "- + ! ~ # * & ++ -- ... not await") ||
        (has_braces(p) && rtk_parser_sees(p, "new typeof")))
        return parse_prefix(p);
    if (p->at->to_partner)
        return parse_bracket(p);
    if (p->at->kind == RTK_TOKEN_NAME)
        return parse_name(p);
    if (p->at->kind == RTK_TOKEN_SIGN)
        return NULL;
    return parse_token(p, p->at->kind == RTK_TOKEN_NUMBER ? RTK_NODE_NUMBER : RTK_NODE_OTHER);
}

/* NULL if nothing more belongs to `node`. */
static rtk_node *parse_suffix(rtk_parser *p, rtk_node *node) {
    bool in_lua = p->language->blocks == RTK_BY_END;
    if (rtk_parser_sees(p, "!") && is_word(p->at + 1, "."))
        p->at++; /* TypeScript's `ship!.x`. */
    if (sees_member(p))
        return parse_member(p, node);
    if (node->kind == RTK_NODE_FUNCTION || node->kind == RTK_NODE_CLASS)
        return NULL;
    if (body_after(p) && is_word(body_after(p), "{"))
        return rtk_parse_function(p, rtk_parser_wrap(p, RTK_NODE_FUNCTION, last_name(node), node));
    if (rtk_is_one_of(last_name(node), "async") && body_after(p))
        return parse_bracket(p);
    if (p->at->to_partner && rtk_parser_sees(p, "["))
        return parse_items(p, rtk_parser_wrap(p, RTK_NODE_INDEX, "", node));
    if (p->at->to_partner && rtk_parser_sees(p, "("))
        return parse_items(p, rtk_parser_wrap(p, RTK_NODE_CALL, last_name(node), node));
    if (in_lua && (p->at->kind == RTK_TOKEN_TEXT || (p->at->to_partner && is_word(p->at, "{")))) {
        rtk_node *call = rtk_parser_wrap(p, RTK_NODE_CALL, last_name(node), node);
        rtk_parser_add(p, call, parse_operand(p));
        return rtk_parser_close(p, call);
    }
    if (p->at->starts_line || !rtk_parser_takes(p, "++ --"))
        return NULL;
    return rtk_parser_wrap(p, RTK_NODE_UNARY, p->at[-1].word, node);
}

static rtk_binding binding_ahead(const rtk_parser *p) {
    return rtk_parser_is_done(p) || p->at->kind == RTK_TOKEN_TEXT
               ? RTK_BINDS_NOT
               : rtk_operator_binding(p->at->word, p->language);
}

static rtk_node *parse_operation(rtk_parser *p, rtk_node *left) {
    rtk_binding binding = binding_ahead(p);
    rtk_node *node = rtk_parser_wrap(p, RTK_NODE_BINARY, p->at->word, left);
    if (is_word(p->at++, "?")) {
        rtk_parser_add(p, node, rtk_parse_expression(p, RTK_BINDS_CHOICE));
        rtk_parser_takes(p, ":");
    }
    rtk_parser_add(
        p, node,
        rtk_parse_expression(p, binding == RTK_BINDS_POWER ? RTK_BINDS_UNARY : binding + 1));
    return rtk_parser_close(p, node);
}

/* A chain of suffixes or operations counts as deep, since the tree that it makes is. */
rtk_node *rtk_parse_expression(rtk_parser *p, rtk_binding weakest) {
    int depth = p->depth;
    rtk_node *node = ++p->depth < RTK_DEEPEST_SYNTAX ? parse_operand(p) : NULL;
    for (rtk_node *longer;
         node && p->depth < RTK_DEEPEST_SYNTAX && (longer = parse_suffix(p, node)); p->depth++)
        node = longer;
    for (; node && node->kind != RTK_NODE_FUNCTION && node->kind != RTK_NODE_CLASS &&
           p->depth < RTK_DEEPEST_SYNTAX && binding_ahead(p) >= weakest;
         p->depth++)
        node = parse_operation(p, node);
    p->depth = depth;
    return node ? node : rtk_parser_open(p, RTK_NODE_OTHER, "");
}

/* The type in `speed: float = 2`. */
static void skip_annotation(rtk_parser *p, const rtk_node *target) {
    bool declares = is_word(target->from - 1, "var let const") ||
                    (target->from == p->statement && p->language->blocks == RTK_BY_INDENT);
    if (!declares || !*last_name(target) || !rtk_parser_sees(p, ":"))
        return;
    const rtk_token *token = p->at;
    while (token->kind && !token->starts_line && !is_word(token, "= ; )"))
        token += token->to_partner + 1;
    p->at = is_word(token, "=") ? token : p->at;
}

/* A product cannot be assigned to, so `Ship *ship =` declares its last name. */
static rtk_node *without_pointer_type(const rtk_parser *p, rtk_node *target) {
    if (!p->language->types_first || !rtk_node_is(target, RTK_NODE_BINARY, "* ** & &&") ||
        !rtk_node_is(target->last, RTK_NODE_NAME, NULL))
        return target;
    return target->last;
}

rtk_node *rtk_parse_assignment(rtk_parser *p, bool takes_lists) {
    rtk_node *node = rtk_parse_expression(p, RTK_BINDS_CHOICE);
    if (node->to < node->from)
        return node;
    if (takes_lists && rtk_parser_sees(p, ",")) {
        node = rtk_parser_wrap(p, RTK_NODE_LIST, "", node);
        while (rtk_parser_takes(p, ","))
            rtk_parser_add(p, node, rtk_parse_expression(p, RTK_BINDS_CHOICE));
        rtk_parser_close(p, node);
    }
    skip_annotation(p, node);
    if (!rtk_parser_sees(p, assigning))
        return node;
    p->depth++;
    node = finish_assignment(p, without_pointer_type(p, node), takes_lists);
    p->depth--;
    return node;
}
