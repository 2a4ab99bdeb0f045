#include "replay/mend/rewrite/frames.h"

#include "replay/mend/rewrite/lengths.h"

#include <stdlib.h>
#include <string.h>

/* Of several with its name, it is the one that comes soonest to ask again. */
const rtk_node *rtk_requested_by(rtk_project *project, const rtk_node *call) {
    if (!rtk_idiom_for(&project->idioms, "requests", call))
        return NULL;
    const char *name = rtk_callback_name(call);
    const rtk_node *best = rtk_node_child(call, 1);
    best = rtk_node_is(best, RTK_NODE_FUNCTION, NULL) ? best : NULL;
    rtk_reach asks = rtk_reach_of_idioms(project, "requests", "");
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
    rtk_reach ends = rtk_reach_of_idioms(project, "waits", "shows");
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
    rtk_reach draws = rtk_reach_of_idioms(project, "draws", "shows");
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
