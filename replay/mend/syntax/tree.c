#include "replay/mend/syntax/tree.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void rtk_script_free(rtk_script *script) {
    for (size_t i = 0; i < script->nodes.count; i++)
        free(script->nodes.items[i]);
    free(script->nodes.items);
    rtk_tokens_free(&script->tokens);
    rtk_text_free(&script->text);
}

rtk_binding rtk_operator_binding(const char *word, const rtk_language *language) {
    static const char *const operators[] = {[RTK_BINDS_CHOICE] = "?",
                                            [RTK_BINDS_OR] = "or || ??",
                                            [RTK_BINDS_AND] = "and &&",
                                            [RTK_BINDS_COMPARISON] =
                                                "< > <= >= == != ~= === !== in instanceof",
                                            [RTK_BINDS_BITS] = "| & ^ << >> ..",
                                            [RTK_BINDS_SUM] = "+ -",
                                            [RTK_BINDS_PRODUCT] = "* / // %"};
    if (strcmp(word, language->blocks == RTK_BY_END ? "^" : "**") == 0)
        return language->types_first ? RTK_BINDS_PRODUCT : RTK_BINDS_POWER;
    if (language->blocks == RTK_BY_INDENT && rtk_is_one_of(word, "if else for is as"))
        return RTK_BINDS_CHOICE;
    rtk_binding binding = RTK_BINDS_PRODUCT;
    while (binding && !rtk_is_one_of(word, operators[binding]))
        binding--;
    return binding;
}

rtk_binding rtk_node_binding(const rtk_node *node) {
    if (node->kind == RTK_NODE_BINARY)
        return rtk_operator_binding(node->word, node->script->language);
    if (node->kind == RTK_NODE_UNARY)
        return rtk_node_is(node, RTK_NODE_UNARY, "not") ? RTK_BINDS_AND : RTK_BINDS_UNARY;
    return RTK_BINDS_WHOLE;
}

const rtk_node *rtk_node_after(const rtk_node *node, const rtk_node *top) {
    if (node->first)
        return node->first;
    while (node != top && !node->next)
        node = node->parent;
    return node == top ? NULL : node->next;
}

bool rtk_node_is(const rtk_node *node, rtk_node_kind kind, const char *words) {
    return node && node->kind == kind && (!words || rtk_is_one_of(node->word, words));
}

const rtk_node *rtk_node_around(const rtk_node *node, rtk_node_kind kind) {
    node = node ? node->parent : NULL;
    while (node && node->kind != kind)
        node = node->parent;
    return node;
}

const rtk_node *rtk_node_child(const rtk_node *node, size_t index) {
    const rtk_node *child = node ? node->first : NULL;
    while (child && index--)
        child = child->next;
    return child;
}

const rtk_node *rtk_node_bare(const rtk_node *node) {
    while (rtk_node_is(node, RTK_NODE_GROUP, NULL) || rtk_node_is(node, RTK_NODE_UNARY, "cast"))
        node = node->first;
    return node;
}

const rtk_node *rtk_node_before(const rtk_node *node) {
    const rtk_node *before = NULL;
    for (const rtk_node *one = node->parent->first; one != node; one = one->next)
        before = one;
    return before;
}

const rtk_node *rtk_statement_of(const rtk_node *node) {
    while (node->parent && node->parent->kind != RTK_NODE_BLOCK)
        node = node->parent;
    return node;
}

const rtk_node *rtk_scope_of(const rtk_node *node) {
    const rtk_node *function = rtk_node_around(node, RTK_NODE_FUNCTION);
    return function ? function : node->script->root;
}

const rtk_node *rtk_named_function_around(const rtk_node *node) {
    do
        node = rtk_node_around(node, RTK_NODE_FUNCTION);
    while (node && !*node->word);
    return node;
}

const rtk_node *rtk_name_of(const rtk_node *function) {
    if (function->first != rtk_parameters_of(function))
        return function->first;
    return function->parent->kind == RTK_NODE_ASSIGN ? function->parent->first : NULL;
}

const rtk_node *rtk_parameters_of(const rtk_node *function) {
    return rtk_node_child(function, rtk_child_count(function) - 2);
}

size_t rtk_child_count(const rtk_node *node) {
    size_t count = 0;
    RTK_EACH_CHILD (child, node)
        count++;
    return count;
}

bool rtk_is_prototype(const rtk_node *call) {
    return call->script->language->types_first && !rtk_node_around(call, RTK_NODE_FUNCTION);
}

bool rtk_node_holds(const rtk_node *outer, const rtk_node *inner) {
    while (inner && inner != outer)
        inner = inner->parent;
    return inner;
}

bool rtk_nodes_match(const rtk_node *a, const rtk_node *b) {
    if (a->kind != b->kind || a->to - a->from != b->to - b->from)
        return false;
    for (ptrdiff_t i = 0; i <= a->to - a->from; i++) {
        if (strcmp(a->from[i].word, b->from[i].word) != 0)
            return false;
    }
    return true;
}

const rtk_node *rtk_find_match(const rtk_node *top, const rtk_node *like) {
    RTK_EACH_NODE (node, top) {
        if (rtk_nodes_match(node, like))
            return node;
    }
    return NULL;
}

static void write_dotted(rtk_dotted *name, const rtk_node *node, int depth) {
    enum { MOST_PARTS = 16 };
    bool is_member = node->kind == RTK_NODE_MEMBER, is_call = node->kind == RTK_NODE_CALL;
    if ((is_member || is_call || node->kind == RTK_NODE_INDEX) && depth < MOST_PARTS)
        write_dotted(name, node->first, depth + 1);
    size_t used = strlen(name->text);
    snprintf(name->text + used, sizeof name->text - used, "%s%s", is_member ? "." : "",
             is_call                                    ? "()"
             : is_member || node->kind == RTK_NODE_NAME ? node->word
                                                        : "");
}

rtk_dotted rtk_dotted_name(const rtk_node *node) {
    rtk_dotted name = {""};
    write_dotted(&name, node, 0);
    return name;
}

bool rtk_store_to(const rtk_node *target, rtk_store *store) {
    const rtk_node *whole = target->parent, *side = target;
    if (rtk_node_is(whole, RTK_NODE_UNARY, "++ --")) {
        *store = (rtk_store){target, NULL, whole};
        return true;
    }
    if (rtk_node_is(whole, RTK_NODE_LIST, NULL))
        side = whole, whole = whole->parent;
    if (!rtk_node_is(whole, RTK_NODE_ASSIGN, NULL) || whole->first != side ||
        target->kind == RTK_NODE_LIST)
        return false;
    *store = (rtk_store){target, whole->last, whole};
    if (side != target && whole->last->kind == RTK_NODE_LIST) {
        store->value = whole->last->first;
        for (const rtk_node *other = side->first; other != target; other = other->next)
            store->value = store->value ? store->value->next : NULL;
    }
    return store->value;
}
