#include "replay/mend/rewrite/lengths.h"

#include "replay/mend/rewrite/arithmetic.h"
#include "sim/base/hash.h"

#include <math.h>
#include <string.h>

static const char usual_names[] = "dt delta deltaTime delta_time";

/* Each variable is followed once, or a common name would be followed for ever. */
typedef struct search {
    rtk_writer *writer;
    bool for_clock;
    bool for_real_time; /* A length that may be warped is none. */
    rtk_map seen;
} search;

static double unit_of(search *s, const rtk_node *node);

const char *rtk_callback_name(const rtk_node *call) {
    const rtk_node *callback = rtk_node_child(call, 1);
    if (rtk_node_is(callback, RTK_NODE_FUNCTION, NULL) && !*callback->word &&
        rtk_child_count(callback->last) == 1 &&
        rtk_node_is(callback->last->first->first, RTK_NODE_CALL, NULL))
        callback = callback->last->first->first;
    if (rtk_node_is(callback, RTK_NODE_CALL, "bind") && callback->first->first)
        callback = callback->first->first;
    return callback ? callback->word : "";
}

static bool is_handed_to(const rtk_project *project, const char *key, const rtk_node *function) {
    for (size_t i = 0; i < project->calls.count; i++) {
        const rtk_node *call = project->calls.items[i];
        if ((function->parent == call ||
             (*function->word && strcmp(rtk_callback_name(call), function->word) == 0)) &&
            rtk_idiom_for(&project->idioms, key, call))
            return true;
    }
    return false;
}

const char *rtk_update_parameters(const rtk_project *project, const rtk_node *function) {
    const rtk_node *name = rtk_name_of(function);
    const char *mark = rtk_idiom_text(&project->idioms, "updatesWith");
    json_t *known = name ? rtk_idiom_for(&project->idioms, "updates", name) : NULL;
    if (known && (!mark || rtk_script_has_word(function->script, mark)))
        return json_string_value(known);
    return is_handed_to(project, "timers", function) ? "dt" : NULL;
}

static size_t commas_in(const char *list) {
    size_t count = 0;
    for (; *list; list++)
        count += *list == ',';
    return count;
}

/* What a call gives for a parameter, by its name or else by its place; or NULL. */
static const rtk_node *argument_for(const rtk_node *call, size_t index, const char *name) {
    RTK_EACH_CHILD (argument, call) {
        if (argument->kind == RTK_NODE_ASSIGN && rtk_node_is(argument->first, RTK_NODE_NAME, name))
            return argument->last;
    }
    return rtk_node_child(call, index + 1);
}

/* `index` does not count `self`. If only a library calls the function, its name is all there is. */
static double unit_of_parameter(search *s, const rtk_node *function, size_t index,
                                const char *name) {
    const rtk_project *project = s->writer->project;
    const char *given = rtk_update_parameters(project, function);
    if (given)
        return !s->for_clock && index == commas_in(given)
                   ? rtk_idiom_unit(&project->idioms, "updateUnit")
                   : 0;
    bool is_called = is_handed_to(project, "requests", function);
    if (is_called && s->for_clock && index == 0)
        return 1000;
    for (size_t i = 0; *function->word && i < project->calls.count; i++) {
        const rtk_node *call = project->calls.items[i];
        const rtk_node *argument =
            strcmp(call->word, function->word) == 0 ? argument_for(call, index, name) : NULL;
        if (!argument)
            continue;
        double unit = unit_of(s, argument);
        if (unit)
            return unit;
        is_called |= strcmp(rtk_scope_of(call)->word, function->word) != 0;
    }
    return !s->for_clock && !is_called && rtk_is_one_of(name, usual_names);
}

static const rtk_node *parameter_named(const rtk_node *scope, const char *name, size_t *index) {
    if (scope->kind != RTK_NODE_FUNCTION)
        return NULL;
    *index = rtk_is_method(scope) ? SIZE_MAX : 0;
    RTK_EACH_CHILD (parameter, rtk_parameters_of(scope)) {
        if (strcmp(parameter->word, name) == 0)
            return parameter;
        ++*index;
    }
    return NULL;
}

static bool is_new(search *s, const rtk_node *scope, const char *name) {
    uint64_t key = rtk_hash_pair(rtk_hash_string(name), (uintptr_t)scope);
    return rtk_map_get(&s->seen, key) == RTK_NOT_FOUND && rtk_map_put(&s->seen, key, 0);
}

/* What a store multiplies its variable by: 1 if it does no such thing, NaN if that is no number. */
static double factor_of(const rtk_store *store) {
    const rtk_node *operation = store->whole, *factor = store->value;
    if (rtk_store_sets(store) && rtk_node_is(factor, RTK_NODE_BINARY, "* /") &&
        rtk_find_match(factor, store->target)) {
        operation = factor;
        factor = rtk_nodes_match(factor->first, store->target) ? factor->last : factor->first;
    } else if (!rtk_node_is(operation, RTK_NODE_ASSIGN, "*= /=")) {
        return 1;
    }
    double amount;
    return !rtk_literal_value(factor, &amount) ? NAN
           : *operation->word == '/'           ? 1 / amount
                                               : amount;
}

/* A number that always scales it, as in `dt /= 1000`, only changes its unit. */
bool rtk_warps_time(const rtk_store *store) {
    double factor = factor_of(store), value;
    const rtk_node *branch = rtk_node_around(store->whole, RTK_NODE_IF);
    bool is_in_branch = branch && rtk_scope_of(branch) == rtk_scope_of(store->whole);
    bool stops = rtk_store_sets(store) && rtk_literal_value(store->value, &value) && value == 0;
    return isnan(factor) || (is_in_branch && (factor != 1 || stops));
}

/* C and C++ have too many clocks to list. So a `float dt` that is measured, and not made of
 * constants, is taken to be in seconds. If it is not, the patch fails its proofs. */
static bool looks_like_seconds(const rtk_store *store) {
    const rtk_node *value = rtk_node_bare(store->value);
    if (!store->target->script->language->types_first ||
        !rtk_is_one_of(store->target->word, usual_names) ||
        !rtk_is_one_of(store->target->from[-1].word, "float double") ||
        rtk_node_is(value, RTK_NODE_BINARY, "*"))
        return false;
    RTK_EACH_NODE (node, value) {
        if (node->kind == RTK_NODE_CALL)
            return true;
    }
    return false;
}

static bool has_had_effect(const rtk_store *store, const rtk_node *variable) {
    return variable == store->target || rtk_scope_of(store->target) != rtk_scope_of(variable) ||
           store->whole->to < variable->from;
}

static double unit_of_variable(search *s, const rtk_node *variable) {
    const rtk_project *project = s->writer->project;
    const rtk_node *scope = variable->kind == RTK_NODE_NAME ? rtk_scope_of(variable) : NULL;
    size_t index = 0;
    while (scope && scope->parent && !parameter_named(scope, variable->word, &index) &&
           !rtk_is_local_to(project, scope, variable))
        scope = rtk_scope_of(scope);
    if (!is_new(s, scope, variable->word))
        return 0;
    double unit = scope && parameter_named(scope, variable->word, &index) && index != SIZE_MAX
                      ? unit_of_parameter(s, scope, index, variable->word)
                      : 0;
    for (size_t i = 0; i < project->stores.count; i++) {
        const rtk_store *store = &project->stores.items[i];
        if (strcmp(store->target->word, variable->word) != 0 ||
            store->target->kind != variable->kind ||
            (scope && !rtk_node_holds(scope, store->target)))
            continue;
        if (rtk_warps_time(store)) {
            if (s->for_real_time)
                return 0;
        } else if (factor_of(store) != 1) {
            unit *= has_had_effect(store, variable) ? factor_of(store) : 1;
        } else if (!unit && rtk_store_sets(store)) {
            unit = unit_of(s, store->value);
            unit = unit ? unit : !s->for_clock && looks_like_seconds(store);
        }
    }
    return unit;
}

/* In `now - last`, only a `last` that is set anew on every pass makes a frame's length. */
static bool is_renewed(const rtk_project *project, const rtk_node *last) {
    for (size_t i = 0; i < project->stores.count; i++) {
        const rtk_store *store = &project->stores.items[i];
        const rtk_node *block = rtk_statement_of(store->whole)->parent;
        if (store->target->script == last->script && store->whole->to >= last->to &&
            rtk_node_holds(block, last) && rtk_scope_of(store->target) == rtk_scope_of(last) &&
            rtk_find_match(last, store->target))
            return true;
    }
    return false;
}

/* A length times a speed is no length, so only the units in which time is told will do. */
static double unit_of_scaling(search *s, const rtk_node *node) {
    double amount, unit = 0;
    bool divides = strcmp(node->word, "/") == 0;
    if (rtk_literal_value(node->last, &amount))
        unit = unit_of(s, node->first) * (divides ? 1 / amount : amount);
    else if (!divides && rtk_literal_value(node->first, &amount))
        unit = unit_of(s, node->last) * amount;
    const double usual[] = {1, 1000, s->writer->rate};
    for (size_t i = 0; i < RTK_COUNT(usual); i++) {
        if (fabs(unit / usual[i] - 1) < 1e-3)
            return usual[i];
    }
    return 0;
}

static double unit_of(search *s, const rtk_node *node) {
    const rtk_project *project = s->writer->project;
    node = rtk_node_bare(node);
    json_t *known = rtk_idiom_for(&project->idioms, s->for_clock ? "clocks" : "lengths", node);
    if (known)
        return json_number_value(known);
    if (node->kind == RTK_NODE_NAME || node->kind == RTK_NODE_MEMBER)
        return unit_of_variable(s, node);
    if (rtk_node_is(node, RTK_NODE_BINARY, "* /"))
        return unit_of_scaling(s, node);
    if (rtk_node_is(node, RTK_NODE_BINARY, "-") && !s->for_clock)
        return is_renewed(project, node->last) ? rtk_clock_unit(s->writer, node->first) : 0;
    double unit = 0;
    if (rtk_node_is(node, RTK_NODE_CALL, "min minf fmin fminf max fmax clamp float") ||
        rtk_node_is(node, RTK_NODE_BINARY, "|| ?? or ?")) {
        for (const rtk_node *part = rtk_node_child(node, !rtk_is_one_of(node->word, "|| ?? or"));
             part && !unit; part = part->next)
            unit = unit_of(s, part);
    }
    return unit;
}

static double run_search(search s, const rtk_node *node) {
    double unit = unit_of(&s, node);
    rtk_map_free(&s.seen);
    return unit;
}

double rtk_length_unit(rtk_writer *w, const rtk_node *node) {
    return run_search((search){.writer = w}, node);
}

double rtk_real_length_unit(rtk_writer *w, const rtk_node *node) {
    return run_search((search){.writer = w, .for_real_time = true}, node);
}

double rtk_clock_unit(rtk_writer *w, const rtk_node *node) {
    return run_search((search){.writer = w, .for_clock = true}, node);
}

bool rtk_uses_length(rtk_writer *w) {
    const rtk_project *project = w->project;
    for (size_t i = 0; i < project->calls.count; i++) {
        const rtk_node *call = project->calls.items[i];
        if (call->parent->kind != RTK_NODE_STATEMENT &&
            rtk_idiom_for(&project->idioms, "lengths", call))
            return true;
    }
    for (size_t i = 0; i < project->functions.count; i++) {
        const rtk_node *function = project->functions.items[i];
        const rtk_node *last = rtk_parameters_of(function)->last;
        if (last && rtk_find_match(function->last, last) &&
            rtk_update_parameters(project, function) && rtk_length_unit(w, last))
            return true;
    }
    for (size_t i = 0; i < project->stores.count; i++) {
        const rtk_node *value = project->stores.items[i].value;
        if (value && (looks_like_seconds(&project->stores.items[i]) ||
                      (rtk_node_bare(value)->kind == RTK_NODE_BINARY && rtk_length_unit(w, value))))
            return true;
    }
    return false;
}
