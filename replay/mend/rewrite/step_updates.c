/* A fixed step for an update that an engine calls. */
#include "replay/mend/rewrite/steps.h"

#include <string.h>

static const rtk_node *sibling_named(const rtk_stepping *s, const char *name) {
    const rtk_project *project = s->writer->project;
    const rtk_node *own = rtk_name_of(s->frame);
    for (size_t i = 0; i < project->functions.count; i++) {
        const rtk_node *other = project->functions.items[i];
        if (own && strcmp(other->word, name) == 0 &&
            other->parent->parent == s->frame->parent->parent &&
            (!own->first || rtk_find_match(rtk_name_of(other), own->first)))
            return other;
    }
    return NULL;
}

static void rename_in(const rtk_stepping *s, const rtk_node *top, const char *key) {
    RTK_EACH_NODE (node, top) {
        json_t *other = rtk_idiom_for(s->idioms, key, node);
        if (other)
            rtk_write_instead(s->writer, node, json_string_value(other));
    }
}

/* A tick comes before its frame, so the old update is called last, unless the tick may return. */
static bool call_from_tick(const rtk_stepping *s, const rtk_node *tick, const char *name) {
    const rtk_node *block = tick->last, *length = rtk_parameters_of(tick)->last;
    if (!length || !block->first || s->in->blocks != RTK_BY_INDENT)
        return false;
    const char *call = RTK_SAY(s->writer, "%s(%s)", name, length->word);
    bool returns = false;
    RTK_EACH_NODE (node, block)
        returns |= rtk_node_is(node, RTK_NODE_JUMP, "return");
    if (returns)
        rtk_write_above(s->writer, block->first, call);
    else
        rtk_write_below(s->writer, block->last, call);
    return rtk_has_own_lines(block->first, block->last);
}

/* Such a call is about the old update, and cannot be renamed if it may be meant for another
 * object, or if the tick has other work too. */
static bool has_call_in_the_way(const rtk_stepping *s, bool has_tick) {
    const rtk_project *project = s->writer->project;
    for (size_t i = 0; i < project->calls.count; i++) {
        const rtk_node *call = project->calls.items[i];
        if (json_object_get(rtk_idiom(s->idioms, "tickCalls"), call->word) &&
            (!rtk_idiom_for(s->idioms, "tickCalls", call->first) ||
             (has_tick && call->script == s->frame->script)))
            return true;
    }
    return false;
}

/* A class that extends this one may override, call or stop either function by its name. */
bool rtk_move_to_tick(const rtk_stepping *s, const char *tick_name) {
    rtk_writer *w = s->writer;
    const rtk_node *tick = sibling_named(s, tick_name), *name = rtk_name_of(s->frame);
    if (!name || has_call_in_the_way(s, tick) || rtk_heir_of(w->project, s->frame->script))
        return false;
    const char *new_name = tick ? rtk_free_name(w, s->frame->script, "_step") : tick_name;
    rtk_write_over(w, name, name->to, name->to, new_name);
    rename_in(s, s->frame->last, "tickTimes");
    if (!tick)
        rename_in(s, s->frame->script->root, "tickCalls");
    return !tick || call_from_tick(s, tick, new_name);
}

/* Lines for the declaration, if the game asks the engine how long a frame is. */
static const char *pinned_length(const rtk_stepping *s) {
    rtk_writer *w = s->writer;
    const char *pin = rtk_joined(w, rtk_idiom(s->idioms, "pin"));
    for (size_t i = 0; *pin && i < w->project->calls.count; i++) {
        if (rtk_idiom_for(s->idioms, "lengths", w->project->calls.items[i]))
            return RTK_SAY(w, "\n\n%s", RTK_FORM(w, pin, "STEP", s->step));
    }
    return "";
}

/* The game's function of the name that is under `key`; or NULL. */
static const rtk_node *callback_of(const rtk_stepping *s, const char *key) {
    const rtk_nodes *functions = &s->writer->project->functions;
    for (size_t i = 0; i < functions->count; i++) {
        const rtk_node *name = rtk_name_of(functions->items[i]);
        if (name && rtk_idiom_for(s->idioms, key, name))
            return functions->items[i];
    }
    return NULL;
}

/* Drawing that empties a queue which the update fills would flicker in a frame with no step, and
 * drawing that asks how long the frame is would be told the step. */
static bool may_draw_apart(const rtk_stepping *s) {
    const rtk_node *draw = callback_of(s, "drawCallback");
    rtk_reach trouble = rtk_reach_of_idioms(s->writer->project, "removes", "lengths");
    bool is_apart = !draw || !rtk_reaches(&trouble, draw->last);
    rtk_reach_free(&trouble);
    return is_apart || rtk_blocked_by(s->writer, draw, "needs to draw once for each update");
}

bool rtk_replace_loop(rtk_stepping *s) {
    rtk_writer *w = s->writer;
    const char *loop = rtk_joined(w, rtk_idiom(s->idioms, "loop"));
    if (!*loop || callback_of(s, "loopCallback"))
        return false;
    s->unit = 1;
    rtk_declare_step(s, rtk_home_of(s->frame->last),
                     RTK_SAY(w, "%s\n\n%s", pinned_length(s),
                             RTK_FORM(w, loop, "STEP", s->step, "longest", rtk_longest_lag(s))));
    return true;
}

/* A step may stop its own object, and then the frame must have no more. */
static const char *tests_of_going_on(const rtk_stepping *s) {
    const char *tests = "";
    RTK_EACH_NODE (node, s->frame->script->root) {
        const char *test = json_string_value(rtk_idiom_for(s->idioms, "stepsWhile", node));
        if (test && !strstr(tests, test))
            tests = RTK_SAY(s->writer, "%s and %s", tests, test);
    }
    return tests;
}

/* What the new update calls the frame's length. An underscore would say that it is not used. */
static const char *length_name(const rtk_node *parameter) {
    const char *name = parameter ? parameter->word + strspn(parameter->word, "_") : "";
    return *name ? name : "dt";
}

/* With a parameter for the length, and with its return type if that is nothing. */
static const char *header_of(const rtk_stepping *s, const rtk_node *length) {
    rtk_pool *pool = &s->writer->project->pool;
    const rtk_script *script = s->frame->script;
    const rtk_node *list = rtk_parameters_of(s->frame);
    const rtk_token *close = list->to;
    bool is_typed = strcmp(close[1].word, "->") == 0 && rtk_is_one_of(close[2].word, "void None");
    const char *before = rtk_pool_slice(pool, script, rtk_statement_of(s->frame)->from->start,
                                        length ? length->from->start : list->from->end);
    const char *after = length ? rtk_pool_slice(pool, script, length->to->end, close->start) : "";
    return RTK_SAY(s->writer, "%s%s%s)%s%s", before, length_name(length), after,
                   is_typed ? " -> " : "", is_typed ? close[2].word : "");
}

bool rtk_split_update(rtk_stepping *s) {
    rtk_writer *w = s->writer;
    const rtk_node *function = s->frame, *statement = rtk_statement_of(function);
    const rtk_node *list = rtk_parameters_of(function), *home = rtk_home_of(function->last);
    bool is_method = rtk_is_method(function);
    const rtk_node *length = rtk_node_child(list, is_method);
    rtk_latches latches;
    s->unit = 1;
    if (length && length->next)
        return rtk_blocked_by(w, function, "takes more than the frame's length");
    if (!may_draw_apart(s) || !rtk_latch_presses(s, &latches) ||
        (!rtk_idiom(s->idioms, "pin") && !rtk_pin_lengths(s)))
        return false;
    bool takes_step = length || list->from + 1 != list->to;
    const char *feeding;
    rtk_kept lag = rtk_keep_fed_lag(s, function->last, length_name(length), &feeding);
    rtk_declare_step(s, home,
                     RTK_SAY(w, "%s%s%s", lag.declaration, latches.declarations, pinned_length(s)));
    const char *name = rtk_free_name(w, function->script, s->in->step_names);
    const char *body =
        RTK_SAY(w, "%s%s%s\n%s\n\t%s%s(%s)%s%s%s", lag.claim, latches.setting, feeding,
                rtk_draining(s, lag.name, tests_of_going_on(s)), is_method ? "self." : "", name,
                takes_step ? s->step : "", latches.clearing, s->in->loop_end ? "\n" : "",
                s->in->loop_end ? s->in->loop_end : "");
    const char *header = header_of(s, length);
    const char *slots[] = {"header",     header,
                           "body",       body,
                           "step",       name,
                           "parameters", rtk_source_of(w, list),
                           "gap",        is_method ? "\n" : "\n\n",
                           NULL};
    rtk_write_over(w, statement, statement->from, list->to,
                   rtk_pool_fill(&w->project->pool, s->in->split_head, slots));
    if (s->in->split_tail)
        rtk_write_below(w, statement, rtk_pool_fill(&w->project->pool, s->in->split_tail, slots));
    return true;
}
