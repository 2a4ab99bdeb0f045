#include "replay/mend/source/project.h"

#include "replay/os/os.h"
#include "sim/base/hash.h"

#include <stdlib.h>
#include <string.h>

static bool index_node(rtk_project *project, const rtk_node *node) {
    rtk_nodes *list = node->kind == RTK_NODE_FUNCTION ? &project->functions
                      : node->kind == RTK_NODE_CALL   ? &project->calls
                      : node->kind == RTK_NODE_LOOP   ? &project->loops
                                                      : NULL;
    rtk_store store;
    return (!list || RTK_PUSH(list, node)) &&
           (!rtk_store_to(node, &store) || RTK_PUSH(&project->stores, store));
}

bool rtk_project_add(rtk_project *project, const char *path, rtk_text *text) {
    rtk_script *script = calloc(1, sizeof *script);
    if (!script || !RTK_PUSH(&project->scripts, script)) {
        free(script);
        rtk_text_free(text);
        return false;
    }
    *script = (rtk_script){rtk_pool_format(&project->pool, "%s", path), rtk_language_of(path),
                           .text = *text};
    *text = (rtk_text){0};
    if (!rtk_script_parse(script))
        return false;
    RTK_EACH_NODE (node, script->root) {
        if (!index_node(project, node))
            return false;
    }
    return !project->pool.failed;
}

const rtk_script *rtk_project_script(const rtk_project *project, const char *path) {
    for (size_t i = 0; i < project->scripts.count; i++) {
        if (strcmp(project->scripts.items[i]->path, path) == 0)
            return project->scripts.items[i];
    }
    return NULL;
}

void rtk_project_free(rtk_project *project) {
    for (size_t i = 0; i < project->scripts.count; i++) {
        rtk_script_free(project->scripts.items[i]);
        free(project->scripts.items[i]);
    }
    free(project->scripts.items);
    free(project->functions.items);
    free(project->calls.items);
    free(project->loops.items);
    free(project->stores.items);
    rtk_strings_free(&project->pool.strings);
    rtk_parsed_free(&project->idioms);
    *project = (rtk_project){0};
}

void rtk_nodes_add(rtk_project *project, rtk_nodes *nodes, const rtk_node *node) {
    for (size_t i = 0; i < nodes->count; i++) {
        if (nodes->items[i] == node)
            return;
    }
    project->pool.failed |= node && !RTK_PUSH(nodes, node);
}

bool rtk_script_has_word(const rtk_script *script, const char *word) {
    for (size_t i = 0; i < script->tokens.list.count; i++) {
        if (strcmp(script->tokens.list.items[i].word, word) == 0)
            return true;
    }
    return false;
}

/* The word after the first `word` in a script; or "". */
static const char *word_after(const rtk_script *script, const char *word) {
    for (size_t i = 0; i + 1 < script->tokens.list.count; i++) {
        if (strcmp(script->tokens.list.items[i].word, word) == 0)
            return script->tokens.list.items[i + 1].word;
    }
    return "";
}

const rtk_script *rtk_heir_of(const rtk_project *project, const rtk_script *script) {
    const char *naming = script->language->names_class;
    const char *name = naming ? word_after(script, naming) : NULL;
    for (size_t i = 0; name && i < project->scripts.count; i++) {
        const char *base = word_after(project->scripts.items[i], "extends");
        if (rtk_is_one_of(base, name) || strstr(base, rtk_path_name(script->path)))
            return project->scripts.items[i];
    }
    return NULL;
}

const rtk_node *rtk_statement_at(const rtk_script *script, int line) {
    const rtk_node *around = NULL;
    RTK_EACH_NODE (node, script->root) {
        if (!node->parent || node->parent->kind != RTK_NODE_BLOCK || node->to->line < line)
            continue;
        if (node->from->line >= line)
            return node->from->line == line ? node : around;
        around = node;
    }
    return around;
}

bool rtk_store_sets(const rtk_store *store) {
    return rtk_node_is(store->whole, RTK_NODE_ASSIGN, "= := :");
}

bool rtk_store_is_statement(const rtk_store *store) {
    return store->whole->parent->kind == RTK_NODE_STATEMENT;
}

bool rtk_store_declares(const rtk_store *store) {
    const rtk_node *statement = store->whole->parent;
    return rtk_store_sets(store) && statement->kind == RTK_NODE_STATEMENT &&
           (statement->first->from != statement->from || statement->first->kind == RTK_NODE_NAME);
}

bool rtk_is_local_to(const rtk_project *project, const rtk_node *scope, const rtk_node *name) {
    const rtk_language *in = name->script->language;
    for (size_t i = 0; i < project->stores.count; i++) {
        const rtk_store *store = &project->stores.items[i];
        if (rtk_nodes_match(store->target, name) && rtk_scope_of(store->target) == scope &&
            (in->reach_global ? !rtk_script_has_word(name->script, "global")
                              : rtk_store_declares(store)))
            return true;
    }
    return false;
}

const rtk_node *rtk_definition_of(const rtk_project *project, const rtk_node *name) {
    const rtk_node *value = NULL;
    for (size_t i = 0; name->kind == RTK_NODE_NAME && i < project->stores.count; i++) {
        const rtk_store *store = &project->stores.items[i];
        if (store->target->script == name->script && store->whole->to < name->from &&
            rtk_nodes_match(store->target, name) &&
            rtk_scope_of(store->target) == rtk_scope_of(name))
            value = rtk_store_sets(store) && store->whole->parent->kind == RTK_NODE_STATEMENT
                        ? store->value
                        : NULL;
    }
    return value;
}

bool rtk_may_call(const rtk_project *project, const rtk_node *call, const rtk_node *function) {
    return strcmp(call->word, function->word) == 0 &&
           !rtk_idiom_for(&project->idioms, "shows", call);
}

static void add_idiom(rtk_project *project, rtk_reach *reach, const char *key) {
    for (size_t i = 0; i < project->calls.count; i++) {
        const rtk_node *call = project->calls.items[i];
        if (rtk_idiom_for(&project->idioms, key, call))
            project->pool.failed |= !RTK_PUSH(&reach->goals, call);
    }
}

/* The engine's `display.update()` is not the game's `update`. */
static size_t distance_of(const rtk_reach *reach, const rtk_node *named) {
    size_t distance =
        *named->word ? rtk_map_get(&reach->distances, rtk_hash_string(named->word)) : RTK_NOT_FOUND;
    return distance == RTK_NOT_FOUND || rtk_idiom_for(reach->idioms, "shows", named) ? RTK_NOT_FOUND
                                                                                     : distance;
}

/* True if that is news. A function with no name counts as a part of the one around it. */
static bool mark_function(rtk_project *project, rtk_reach *reach, const rtk_node *inside,
                          size_t distance) {
    const rtk_node *function = rtk_named_function_around(inside);
    if (!function || distance_of(reach, function) != RTK_NOT_FOUND)
        return false;
    project->pool.failed |=
        !rtk_map_put(&reach->distances, rtk_hash_string(function->word), distance);
    return !project->pool.failed;
}

void rtk_reach_spread(rtk_project *project, rtk_reach *reach) {
    bool grew = false;
    reach->idioms = &project->idioms;
    for (size_t i = 0; i < reach->goals.count; i++)
        grew |= mark_function(project, reach, reach->goals.items[i], 1);
    for (size_t distance = 1; grew; distance++) {
        grew = false;
        for (size_t i = 0; i < project->calls.count; i++) {
            if (distance_of(reach, project->calls.items[i]) == distance)
                grew |= mark_function(project, reach, project->calls.items[i], distance + 1);
        }
    }
}

rtk_reach rtk_reach_of_idioms(rtk_project *project, const char *key, const char *other) {
    rtk_reach reach = {0};
    add_idiom(project, &reach, key);
    add_idiom(project, &reach, other);
    rtk_reach_spread(project, &reach);
    return reach;
}

size_t rtk_reach_from(const rtk_reach *reach, const rtk_node *node) {
    for (size_t i = 0; i < reach->goals.count; i++) {
        if (rtk_node_holds(node, reach->goals.items[i]))
            return 0;
    }
    size_t least = RTK_NOT_FOUND;
    RTK_EACH_NODE (call, node) {
        if (call->kind == RTK_NODE_CALL)
            least = RTK_MIN(least, distance_of(reach, call));
    }
    return least;
}

void rtk_reach_free(rtk_reach *reach) {
    free(reach->goals.items);
    rtk_map_free(&reach->distances);
}
