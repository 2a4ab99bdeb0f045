#include "replay/mend/rewrite/frames.h"

#include "replay/mend/rewrite/lengths.h"

#include <stdlib.h>
#include <string.h>

static rtk_reach reach_of_idioms(rtk_project *project, const char *key, const char *other) {
    rtk_reach reach = {0};
    rtk_reach_add_idiom(project, &reach, key);
    rtk_reach_add_idiom(project, &reach, other);
    rtk_reach_spread(project, &reach);
    return reach;
}

/* Of several with its name, it is the one that comes soonest to ask again. */
const rtk_node *rtk_requested_by(rtk_project *project, const rtk_node *call) {
    if (!rtk_idiom_for(&project->idioms, "requests", call))
        return NULL;
    const char *name = rtk_callback_name(call);
    const rtk_node *best = rtk_node_child(call, 1);
    best = rtk_node_is(best, RTK_NODE_FUNCTION, NULL) ? best : NULL;
    rtk_reach asks = reach_of_idioms(project, "requests", "");
    size_t least = RTK_NOT_FOUND;
    for (size_t i = 0; *name && i < project->functions.count; i++) {
        const rtk_node *function = project->functions.items[i];
        if (strcmp(function->word, name) != 0)
            continue;
        size_t distance = rtk_reach_from(&asks, function->last);
        if (!best || distance < least)
            best = function, least = distance;
    }
    rtk_reach_free(&asks);
    return best;
}

/* A loop that ends frames itself comes before one that only calls what does. */
static void list_frames(rtk_project *project, rtk_nodes *frames) {
    rtk_reach ends = reach_of_idioms(project, "waits", "shows");
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = project->loops.count; i-- > 0;) {
            const rtk_node *loop = project->loops.items[i];
            size_t distance = rtk_reach_from(&ends, loop);
            if ((strcmp(loop->word, "for") != 0 || loop->script->language->types_first) &&
                (pass ? distance != RTK_NOT_FOUND : distance == 0))
                rtk_nodes_add(project, frames, loop);
        }
    }
    rtk_reach_free(&ends);
    for (size_t i = 0; i < project->functions.count; i++) {
        const rtk_node *function = project->functions.items[i], *name = rtk_name_of(function);
        if (rtk_update_parameters(project, function) ||
            (name && rtk_idiom_for(&project->idioms, "frames", name)))
            rtk_nodes_add(project, frames, function);
    }
    for (size_t i = 0; i < project->calls.count; i++)
        rtk_nodes_add(project, frames, rtk_requested_by(project, project->calls.items[i]));
}

static void add_goals(rtk_project *project, rtk_reach *reach, const rtk_slip *slip) {
    if (slip->script)
        rtk_nodes_add(project, &reach->goals, rtk_statement_at(slip->script, slip->line));
    rtk_nodes_add(project, &reach->goals, slip->caller);
}

/* The slip's own file comes before the main one, and that before any other. */
static int kinship(const rtk_project *project, const rtk_node *frame, const rtk_slip *slip) {
    return frame->script == slip->script ? 2 : frame->script == project->scripts.items[0];
}

/* If calls are too indirect to follow, a game's only frame must be the way. */
static const rtk_node *nearest_frame(rtk_project *project, const rtk_nodes *all,
                                     const rtk_slip *slip) {
    rtk_reach reach = {0};
    add_goals(project, &reach, slip);
    rtk_reach_spread(project, &reach);
    const rtk_node *best = all->count == 1 ? all->items[0] : NULL;
    size_t least = RTK_NOT_FOUND;
    for (size_t i = 0; i < all->count; i++) {
        const rtk_node *frame = all->items[i];
        size_t distance = rtk_reach_from(&reach, frame->last);
        bool is_closer = distance == least && least != RTK_NOT_FOUND &&
                         kinship(project, frame, slip) > kinship(project, best, slip);
        if (distance < least || is_closer)
            best = frame, least = distance;
    }
    rtk_reach_free(&reach);
    return best;
}

void rtk_find_frames(rtk_writer *w, const rtk_slip *slips, size_t count, rtk_nodes *frames,
                     rtk_reach *to_slips) {
    rtk_nodes all = {0};
    list_frames(w->project, &all);
    for (size_t i = 0; i < count; i++) {
        rtk_nodes_add(w->project, frames, nearest_frame(w->project, &all, &slips[i]));
        add_goals(w->project, to_slips, &slips[i]);
    }
    rtk_reach_spread(w->project, to_slips);
    free(all.items);
}

/* The one statement of a block that leads to a goal; or NULL. */
static const rtk_node *only_way(const rtk_node *block, const rtk_reach *reach) {
    const rtk_node *way = NULL;
    RTK_EACH_CHILD (statement, block) {
        if (!rtk_reaches(reach, statement))
            continue;
        if (way)
            return NULL;
        way = statement;
    }
    return way;
}

/* The function that a call is to, if it is the only one of its name and has no other caller. */
static const rtk_node *sole_callee(const rtk_project *project, const rtk_node *call) {
    const rtk_node *callee = NULL;
    size_t uses = 0;
    for (size_t i = 0; i < project->functions.count; i++) {
        if (strcmp(project->functions.items[i]->word, call->word) == 0)
            callee = project->functions.items[i], uses++;
    }
    for (size_t i = 0; callee && i < project->calls.count; i++) {
        const rtk_node *other = project->calls.items[i];
        uses += other != call && rtk_may_call(project, other, callee) && !rtk_is_prototype(other);
    }
    return uses == 1 && *call->word ? callee : NULL;
}

static bool calls_own_function(const rtk_project *project, const rtk_node *statement) {
    RTK_EACH_NODE (call, statement) {
        for (size_t i = 0; call->kind == RTK_NODE_CALL && i < project->functions.count; i++) {
            if (*call->word && rtk_may_call(project, call, project->functions.items[i]))
                return true;
        }
    }
    return false;
}

/* A step inside `way` would leave out the rest of its block. So that may call the engine, but none
 * of the game, and may assign nothing, such as the frame's length or its events. */
static bool does_all_the_work(const rtk_project *project, const rtk_node *way) {
    RTK_EACH_CHILD (statement, way->parent) {
        if (statement != way && (rtk_node_is(statement->last, RTK_NODE_ASSIGN, NULL) ||
                                 calls_own_function(project, statement)))
            return false;
    }
    return true;
}

const rtk_node *rtk_inner_frame(rtk_project *project, const rtk_node *frame,
                                const rtk_reach *to_slips) {
    enum { DEEPEST_CALL = 3 };
    rtk_reach draws = reach_of_idioms(project, "draws", "shows");
    for (int depth = 0; depth < DEEPEST_CALL; depth++) {
        const rtk_node *way = only_way(frame->last, to_slips);
        bool is_call = rtk_node_is(way, RTK_NODE_STATEMENT, NULL) &&
                       rtk_node_is(way->first, RTK_NODE_CALL, NULL) && rtk_reaches(&draws, way);
        const rtk_node *callee =
            is_call && does_all_the_work(project, way) ? sole_callee(project, way->first) : NULL;
        if (!callee)
            break;
        frame = callee;
    }
    rtk_reach_free(&draws);
    return frame;
}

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

/* A flag that each frame sets afresh, or a frame's list of events, that the steps read; or NULL. It
 * would be lost in a frame with no step, and seen twice in one with two. */
static const rtk_node *find_lasting_a_frame(const update_search *s, rtk_passage span) {
    const rtk_project *project = s->writer->project;
    for (size_t i = 0; i < project->stores.count; i++) {
        const rtk_store *store = &project->stores.items[i];
        const rtk_node *statement = store->whole->parent;
        if (statement->parent == span.first->parent && statement->kind == RTK_NODE_STATEMENT &&
            rtk_store_sets(store) && !rtk_passage_has(span, statement) &&
            !tells_time(s, statement) && is_read_in(span, store->target) &&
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
    const rtk_node *last_slip = span.last;
    for (const rtk_node *one;
         (one = rtk_node_before(span.first)) && may_step(s, one) && !opens_with_events(s, one);)
        span.first = one;
    while (span.last->next && may_step(s, span.last->next))
        span.last = span.last->next;
    while (span.last != last_slip && find_needed_later(s, span))
        span.last = rtk_node_before(span.last);
    return may_wrap(s, span) ? span : none;
}

rtk_passage rtk_find_update(rtk_writer *w, const rtk_node *frame, const rtk_reach *to_slips) {
    update_search s = {w, frame, reach_of_idioms(w->project, "draws", "shows"),
                       reach_of_idioms(w->project, "waits", "requests"),
                       reach_of_idioms(w->project, "presses", "")};
    rtk_passage span = find_span(&s, to_slips);
    rtk_reach_free(&s.draws);
    rtk_reach_free(&s.ends);
    rtk_reach_free(&s.presses);
    return span;
}
