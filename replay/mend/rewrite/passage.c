#include "replay/mend/rewrite/passage.h"

#include "replay/mend/rewrite/lengths.h"

#include <string.h>

typedef struct update_search {
    rtk_writer *writer;
    const rtk_node *frame;
    rtk_reach draws, ends, presses;
} update_search;

static bool has_idiom(const rtk_project *project, const rtk_node *top, const char *key) {
    RTK_EACH_NODE (node, top) {
        if (node->kind == RTK_NODE_CALL && rtk_idiom_for(&project->idioms, key, node))
            return true;
    }
    return false;
}

/* A loop around it would catch a `break` or a `continue`. A `return` would skip steps. */
static bool leaves_frame(const update_search *s, const rtk_node *statement) {
    RTK_EACH_NODE (jump, statement) {
        if (jump->kind != RTK_NODE_JUMP)
            continue;
        bool returns = strcmp(jump->word, "return") == 0, breaks = strcmp(jump->word, "break") == 0;
        const rtk_node *left = jump->parent;
        while (left != s->frame && left->kind != RTK_NODE_FUNCTION &&
               (returns || !(left->kind == RTK_NODE_LOOP ||
                             (breaks && rtk_node_is(left, RTK_NODE_STATEMENT, "switch")))))
            left = left->parent;
        if (left == s->frame && !(returns && left->kind == RTK_NODE_LOOP))
            return true;
    }
    return false;
}

/* Whether the frame works its length out from this variable. */
static bool goes_into_length(const update_search *s, const rtk_node *variable) {
    const rtk_project *project = s->writer->project;
    for (size_t i = 0; i < project->stores.count; i++) {
        const rtk_store *store = &project->stores.items[i];
        if (store->whole->parent->parent == s->frame->last && rtk_store_sets(store) &&
            !rtk_warps_time(store) && rtk_find_match(store->value, variable) &&
            rtk_length_unit(s->writer, store->target))
            return true;
    }
    return false;
}

/* It works out the frame's length, or a time that goes into that. */
static bool tells_time(const update_search *s, const rtk_node *statement) {
    const rtk_project *project = s->writer->project;
    for (size_t i = 0; i < project->stores.count; i++) {
        const rtk_store *store = &project->stores.items[i];
        if (!rtk_node_holds(statement, store->whole) || !rtk_store_sets(store) ||
            !rtk_store_is_statement(store) || rtk_warps_time(store))
            continue;
        if (rtk_length_unit(s->writer, store->target) ||
            (store->whole->parent == statement &&
             (rtk_clock_unit(s->writer, store->value) || goes_into_length(s, store->target))))
            return true;
    }
    return false;
}

/* Why a statement cannot be in a step, as a clause; or NULL. */
static const char *obstacle_in(const update_search *s, const rtk_node *statement) {
    if (rtk_reaches(&s->draws, statement) || has_idiom(s->writer->project, statement, "prepares"))
        return "draws amid the update";
    if (rtk_reaches(&s->ends, statement))
        return "waits for a frame amid the update";
    if (leaves_frame(s, statement))
        return "jumps out of the update";
    if (tells_time(s, statement))
        return "times the frame amid the update";
    return rtk_is_one_of(statement->from->word, "global nonlocal")
               ? "declares a global amid the update"
               : NULL;
}

/* A press at the edge of the update stays outside it, where it needs no flag. So does a
 * docstring. */
static bool may_step(const update_search *s, const rtk_node *statement) {
    return !obstacle_in(s, statement) && !rtk_reaches(&s->presses, statement) &&
           statement->from->kind != RTK_TOKEN_TEXT;
}

/* A loop over events that opens the frame acts on each one once, wherever it stands. */
static bool opens_with_events(const update_search *s, const rtk_node *statement) {
    for (const rtk_node *one = statement; (one = rtk_node_before(one));) {
        bool only_declares = rtk_node_is(one->last, RTK_NODE_NAME, NULL);
        if (may_step(s, one) && !only_declares)
            return false;
    }
    return statement->kind == RTK_NODE_LOOP && has_idiom(s->writer->project, statement, "polls");
}

static bool is_read_in(rtk_passage span, const rtk_node *variable) {
    RTK_EACH_STATEMENT (one, span) {
        if (rtk_find_match(one, variable))
            return true;
    }
    return false;
}

/* A variable that the steps make and that what follows them needs, which a frame with no step
 * would lack; or NULL. */
static const rtk_node *find_needed_later(const update_search *s, rtk_passage span) {
    const rtk_project *project = s->writer->project;
    bool must_declare = s->frame->script->language->block_scopes;
    rtk_passage rest = {span.last->next, span.last->parent->last};
    for (size_t i = 0; rest.first && i < project->stores.count; i++) {
        const rtk_store *store = &project->stores.items[i];
        const rtk_node *name = store->target, *statement = store->whole->parent;
        if (name->kind != RTK_NODE_NAME || !rtk_passage_has(span, name) ||
            !is_read_in(rest, name) || statement->kind != RTK_NODE_STATEMENT ||
            !rtk_store_sets(store))
            continue;
        if (must_declare ? rtk_store_declares(store) && statement->parent == span.first->parent
                         : rtk_passage_has(span, rtk_find_match(rtk_scope_of(name), name)))
            return name;
    }
    return NULL;
}

/* As in `Game *game = state`, which stands for the same thing in every step. */
static bool declares_pointer(const rtk_node *target) {
    return target->script->language->types_first && rtk_is_one_of(target->from[-1].word, "* &");
}

/* A flag that each frame sets afresh, or a frame's list of events, that the steps read; or NULL. It
 * would be lost in a frame with no step, and seen twice in one with two. */
static const rtk_node *find_lasting_a_frame(const update_search *s, rtk_passage span) {
    const rtk_project *project = s->writer->project;
    for (size_t i = 0; i < project->stores.count; i++) {
        const rtk_store *store = &project->stores.items[i];
        const rtk_node *statement = store->whole->parent;
        if (statement->parent == span.first->parent && statement->kind == RTK_NODE_STATEMENT &&
            rtk_store_sets(store) && !rtk_passage_has(span, statement) &&
            !declares_pointer(store->target) && !tells_time(s, statement) &&
            is_read_in(span, store->target) &&
            (store->value->kind != RTK_NODE_CALL || has_idiom(project, store->value, "polls") ||
             has_idiom(project, store->value, "presses")))
            return store->target;
    }
    return NULL;
}

static bool may_wrap(const update_search *s, rtk_passage span) {
    const rtk_node *needed = find_needed_later(s, span), *brief = find_lasting_a_frame(s, span);
    if (needed)
        return rtk_blocked_by(s->writer, needed,
                              "makes a variable that is needed after the update");
    if (brief)
        return rtk_blocked_by(s->writer, brief, "gives the update a value that lasts one frame");
    return rtk_has_own_lines(span.first, span.last) ||
           rtk_blocked_by(s->writer, span.first, "has the update on a line with other code");
}

static rtk_passage find_span(const update_search *s, const rtk_reach *to_slips) {
    rtk_passage span = {0}, none = {0};
    RTK_EACH_CHILD (statement, s->frame->last) {
        if (rtk_reaches(to_slips, statement))
            span = (rtk_passage){span.first ? span.first : statement, statement};
    }
    RTK_EACH_STATEMENT (one, span) {
        const char *obstacle = obstacle_in(s, one);
        if (obstacle) {
            rtk_blocked_by(s->writer, one, obstacle);
            return none;
        }
    }
    if (!span.first)
        return none;
    const rtk_node *first_slip = span.first, *last_slip = span.last;
    for (const rtk_node *one;
         (one = rtk_node_before(span.first)) && may_step(s, one) && !opens_with_events(s, one);)
        span.first = one;
    while (span.last->next && may_step(s, span.last->next))
        span.last = span.last->next;
    for (const rtk_node *needed; (needed = find_needed_later(s, span)) &&
                                 declares_pointer(needed) && needed->from < first_slip->from;)
        span.first = rtk_statement_of(needed)->next;
    while (span.last != last_slip && find_needed_later(s, span))
        span.last = rtk_node_before(span.last);
    return may_wrap(s, span) ? span : none;
}

rtk_passage rtk_find_update(rtk_writer *w, const rtk_node *frame, const rtk_reach *to_slips) {
    update_search s = {w, frame, rtk_reach_of_idioms(w->project, "draws", "shows"),
                       rtk_reach_of_idioms(w->project, "waits", "requests"),
                       rtk_reach_of_idioms(w->project, "presses", "")};
    rtk_passage span = find_span(&s, to_slips);
    rtk_reach_free(&s.draws);
    rtk_reach_free(&s.ends);
    rtk_reach_free(&s.presses);
    return span;
}
