#include "replay/mend/rewrite/supply.h"

#include "replay/mend/rewrite/arithmetic.h"

#include <string.h>

enum { MOST_HANDS = 4 }; /* That a length is passed down through. */

/* Seconds read best, and of two in one unit the later is the one that was clamped. Code that paid
 * no heed to slow motion must go on so, and gets a warped length only if it has that already. */
static void offer(rtk_writer *w, const rtk_node *site, const rtk_node *node, const rtk_node **best,
                  double *best_unit) {
    bool has_it = rtk_follows(w, rtk_statement_of(site), node);
    double unit = has_it ? rtk_length_unit(w, node) : rtk_real_length_unit(w, node);
    if (unit && (!*best || unit <= *best_unit || rtk_nodes_match(node, *best)))
        *best = node, *best_unit = unit;
}

static bool is_seen_from(const rtk_store *store, const rtk_node *site) {
    const rtk_node *block = rtk_statement_of(store->whole)->parent;
    bool is_earlier = store->whole->to < site->from;
    return rtk_store_is_statement(store) &&
           (is_earlier || rtk_scope_of(store->target) != rtk_scope_of(site)) &&
           (!site->script->language->block_scopes || rtk_node_holds(block, site));
}

/* A name that starts with an underscore says that it is not used, so it loses that. */
static rtk_length length_in_scope(rtk_writer *w, const rtk_node *site, const rtk_node *scope) {
    const rtk_node *best = NULL;
    double unit = 0;
    for (const rtk_node *parameter = scope->parent ? rtk_parameters_of(scope)->first : NULL;
         parameter; parameter = parameter->next)
        offer(w, site, parameter, &best, &unit);
    if (best && best->word[0] == '_' && best->word[1] && !rtk_find_match(scope->last, best)) {
        rtk_write_instead(w, best, best->word + 1);
        return (rtk_length){best->word + 1, unit};
    }
    for (size_t i = 0; i < w->project->stores.count; i++) {
        const rtk_store *store = &w->project->stores.items[i];
        if (store->target->kind == RTK_NODE_NAME && store->target->script == site->script &&
            rtk_scope_of(store->target) == scope && is_seen_from(store, site))
            offer(w, site, store->target, &best, &unit);
    }
    return (rtk_length){best ? best->word : NULL, unit};
}

static rtk_length length_in_class(rtk_writer *w, const rtk_node *site, const rtk_node *class) {
    const rtk_node *best = NULL;
    double unit = 0;
    RTK_EACH_NODE (node, class) {
        if (!best && node->kind == RTK_NODE_MEMBER && rtk_is_one_of(node->from->word, "self this"))
            offer(w, site, node, &best, &unit);
    }
    return (rtk_length){best ? rtk_source_of(w, best) : NULL, unit};
}

/* An update that leaves out parameters gets them back. */
static rtk_length length_of_update(rtk_writer *w, const rtk_node *function) {
    const char *given = function ? rtk_update_parameters(w->project, function) : NULL;
    if (!given)
        return (rtk_length){0};
    const rtk_node *list = rtk_parameters_of(function);
    const char *missing = given, *last = strrchr(given, ' ');
    for (size_t has = rtk_child_count(list) - rtk_is_method(function); has && missing; has--)
        missing = strchr(missing, ' ') ? strchr(missing, ' ') + 1 : NULL;
    if (!missing)
        return (rtk_length){0};
    bool lacks_self = !list->first && function->parent->kind == RTK_NODE_ASSIGN &&
                      rtk_idiom(&w->project->idioms, "tickTimes");
    rtk_write_argument(w, list, RTK_SAY(w, "%s%s", lacks_self ? "_, " : "", missing));
    return (rtk_length){last ? last + 1 : given, rtk_idiom_unit(&w->project->idioms, "updateUnit")};
}

static bool mentions(const rtk_project *project, const char *text) {
    for (size_t i = 0; i < project->scripts.count; i++) {
        if (strstr(rtk_text_string(&project->scripts.items[i]->text), text))
            return true;
    }
    return false;
}

/* The {clock} of the engine's form is a global whose method gives a length. */
static rtk_length length_of_engine(rtk_writer *w, const rtk_node *site) {
    const rtk_project *project = w->project;
    const char *form = rtk_idiom_text(&project->idioms, "ask");
    const char *mark = rtk_idiom_text(&project->idioms, "askWith");
    double unit = rtk_idiom_unit(&project->idioms, "askUnit");
    if (mark && !mentions(project, mark))
        return (rtk_length){0};
    if (!form || !strstr(form, "{clock}"))
        return (rtk_length){form, unit};
    for (size_t i = 0; i < project->calls.count; i++) {
        const rtk_node *call = project->calls.items[i], *clock = call->first->first;
        if (call->script == site->script && rtk_node_is(clock, RTK_NODE_NAME, NULL) &&
            rtk_idiom_for(&project->idioms, "lengths", call) &&
            rtk_is_local_to(project, site->script->root, clock))
            return (rtk_length){RTK_FORM(w, form, "clock", clock->word), unit};
    }
    return (rtk_length){0};
}

static rtk_length length_at(rtk_writer *w, const rtk_node *site, int hands);

/* Every use of the name must be a call, and of this function, so that none is left without. */
static bool is_only_called(const rtk_project *project, const rtk_node *function) {
    for (size_t i = 0; i < project->scripts.count; i++) {
        RTK_EACH_NODE (node, project->scripts.items[i]->root) {
            bool names_it = (node->kind == RTK_NODE_NAME || node->kind == RTK_NODE_MEMBER) &&
                            strcmp(node->word, function->word) == 0;
            if (names_it && node->parent != function && node->next != function &&
                !(node->parent->kind == RTK_NODE_CALL && node->parent->first == node) &&
                !rtk_is_one_of(rtk_statement_of(node)->from->word, "import from"))
                return false;
        }
    }
    return *function->word;
}

static bool has_name(const rtk_node *top, const char *name) {
    RTK_EACH_NODE (node, top) {
        if (rtk_node_is(node, RTK_NODE_NAME, name))
            return true;
    }
    return false;
}

static rtk_length hand_down(rtk_writer *w, const rtk_node *function, int hands) {
    const rtk_language *in = function->script->language;
    const rtk_node *list = rtk_parameters_of(function);
    if (hands == MOST_HANDS || !is_only_called(w->project, function) || has_name(function, "dt") ||
        rtk_script_has_word(function->script, "virtual") || strcmp(list->to->word, ")") != 0)
        return (rtk_length){0};
    const char *parameter = RTK_FORM(w, in->parameter, "name", "dt");
    size_t arguments = rtk_child_count(list) - rtk_is_method(function);
    double unit = 0;
    for (size_t i = 0; i < w->project->calls.count; i++) {
        const rtk_node *call = w->project->calls.items[i];
        if (!rtk_may_call(w->project, call, function))
            continue;
        if (rtk_is_prototype(call)) {
            rtk_write_argument(w, call, parameter);
            continue;
        }
        rtk_length length = length_at(w, call, hands + 1);
        if (!length.code || (unit && unit != length.unit) || rtk_child_count(call) != arguments + 1)
            return (rtk_length){0};
        unit = length.unit;
        rtk_write_argument(w, call, length.code);
    }
    rtk_write_argument(w, list, parameter);
    return (rtk_length){unit ? "dt" : NULL, unit};
}

static rtk_length length_at(rtk_writer *w, const rtk_node *site, int hands) {
    const rtk_node *function = rtk_named_function_around(site);
    const rtk_node *class = rtk_node_around(site, RTK_NODE_CLASS);
    rtk_length length = {0};
    for (const rtk_node *scope = site; !length.code && scope->parent;)
        length = length_in_scope(w, site, scope = rtk_scope_of(scope));
    length = length.code ? length : length_of_update(w, function);
    length = length.code || !class ? length : length_in_class(w, site, class);
    length = length.code ? length : length_of_engine(w, site);
    return length.code || !function ? length : hand_down(w, function, hands);
}

rtk_length rtk_length_at(rtk_writer *w, const rtk_node *site) {
    rtk_length length = length_at(w, site, 0);
    if (!length.code)
        rtk_blocked_by(w, site, "has no way to the frame's length");
    return length;
}
