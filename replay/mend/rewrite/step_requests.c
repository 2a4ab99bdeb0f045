/* A fixed step for a game that asks for each frame, and draws as it goes. */
#include "replay/mend/rewrite/steps.h"

/* The first statement, of the innermost block around them all, that leads to any of them. */
static const rtk_node *home_of_all(const rtk_reach *uses) {
    const rtk_node *block = rtk_statement_of(uses->goals.items[0])->parent;
    for (size_t i = 0; i < uses->goals.count; i++) {
        while (block && (!rtk_node_holds(block, uses->goals.items[i]) ||
                         (block->parent && block->parent->kind != RTK_NODE_FUNCTION)))
            block = rtk_node_around(block, RTK_NODE_BLOCK);
    }
    const rtk_node *home = block ? block->first : NULL;
    while (home && !rtk_reaches(uses, home))
        home = home->next;
    return home;
}

/* False if the frame's file cancels a request that may be for something else. */
static bool rename_requests(const rtk_stepping *s, rtk_reach *uses) {
    rtk_project *project = s->writer->project;
    bool cancels = false, asks_for_more = false;
    for (size_t i = 0; i < project->calls.count; i++) {
        const rtk_node *call = project->calls.items[i], *asked = rtk_requested_by(project, call);
        bool is_near = call->script == s->frame->script;
        json_t *cancel = is_near ? rtk_idiom_for(s->idioms, "cancels", call) : NULL;
        const char *name = json_string_value(
            asked == s->frame ? rtk_idiom_for(s->idioms, "requests", call) : cancel);
        cancels |= cancel != NULL;
        asks_for_more |= is_near && asked && asked != s->frame;
        if (name && *name) {
            rtk_write_instead(s->writer, call->first, name);
            rtk_nodes_add(project, &uses->goals, call);
        }
    }
    return uses->goals.count && !(cancels && asks_for_more);
}

/* A game that times its own frames gets the step. If it is also called outside a step, or twice in
 * one, such a call had no time to spend, and only the time of the step can tell them apart. */
static void give_step_as_length(const rtk_stepping *s) {
    rtk_writer *w = s->writer;
    bool reads_clock = false;
    RTK_EACH_CHILD (statement, s->frame->last) {
        rtk_timing from = rtk_timing_in(s, statement);
        if (!from.target || rtk_node_bare(from.value)->kind == RTK_NODE_NAME)
            continue;
        const char *step = rtk_step_in(s, from.unit);
        if (s->wording == RTK_PLAIN || rtk_node_binding(from.value) < RTK_BINDS_SUM ||
            rtk_idiom_for(s->idioms, "lengths", from.value)) {
            rtk_write_instead(w, from.value, step);
        } else {
            rtk_write_after(w, from.value, RTK_SAY(w, " > %s / 2 ? %s : 0", step, step));
            reads_clock = true;
        }
    }
    RTK_EACH_NODE (node, s->frame->last) {
        if (reads_clock && node->kind == RTK_NODE_CALL && rtk_idiom_for(s->idioms, "clocks", node))
            rtk_write_phrase(w, node,
                             (rtk_phrase){RTK_SAY(w, "%s - %s", rtk_source_of(w, node),
                                                  rtk_idiom_text(s->idioms, "pacerLag")),
                                          RTK_BINDS_SUM});
    }
}

bool rtk_request_steps(rtk_stepping *s) {
    rtk_writer *w = s->writer;
    rtk_reach uses = {0};
    bool asks = rename_requests(s, &uses);
    rtk_nodes_add(w->project, &uses.goals, s->frame);
    rtk_reach_spread(w->project, &uses);
    const rtk_node *home = asks ? home_of_all(&uses) : NULL;
    rtk_reach_free(&uses);
    if (!home)
        return false;
    s->unit = 1000;
    rtk_declare_step(s, home,
                     RTK_SAY(w, "\n%s",
                             RTK_FORM(w, rtk_joined(w, rtk_idiom(s->idioms, "pacer")), "STEP",
                                      s->step, "longest", rtk_longest_lag(s))));
    give_step_as_length(s);
    return true;
}
