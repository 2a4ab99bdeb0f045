/* A press that an engine tells of for one frame, in an update that may run for none or for two. */
#include "replay/mend/rewrite/steps.h"

#include <ctype.h>
#include <string.h>

enum { DEEPEST_CALL = 8 };

static bool runs_only_in(const rtk_stepping *s, const rtk_node *node, int depth) {
    if (rtk_node_holds(s->frame, node))
        return true;
    const rtk_node *function = rtk_node_around(node, RTK_NODE_FUNCTION);
    const rtk_nodes *calls = &s->writer->project->calls;
    size_t callers = 0;
    if (!function || node->script != s->frame->script || depth == DEEPEST_CALL)
        return false;
    for (size_t i = 0; i < calls->count; i++) {
        const rtk_node *call = calls->items[i];
        bool is_anothers_own = call->script != node->script && call->first->kind == RTK_NODE_NAME;
        if (strcmp(call->word, function->word) != 0 || is_anothers_own)
            continue;
        if (!runs_only_in(s, call, depth + 1))
            return false;
        callers++;
    }
    return callers;
}

bool rtk_runs_only_in_steps(const rtk_stepping *s, const rtk_node *node) {
    return runs_only_in(s, node, 0);
}

/* The action that a call asks about, if that is a plain word in quotes; or NULL. */
static const char *action_of(rtk_writer *w, const rtk_node *call) {
    if (rtk_child_count(call) != 2 || call->last->to->kind != RTK_TOKEN_TEXT)
        return NULL;
    const char *text = rtk_source_of(w, call->last);
    text += *text == '&';
    size_t length = 1;
    while (isalnum((unsigned char)text[length]) || text[length] == '_')
        length++;
    bool is_word = strchr("\"'", *text) && isalpha((unsigned char)text[1]) && !text[length + 1];
    return is_word ? RTK_SAY(w, "%.*s", (int)length - 1, text + 1) : NULL;
}

static void latch(const rtk_stepping *s, const rtk_node *press, const char *action,
                  rtk_latches *latches) {
    rtk_writer *w = s->writer;
    const char *ending = json_string_value(rtk_idiom_for(s->idioms, "latches", press));
    const char *name = rtk_free_name(w, press->script, RTK_SAY(w, "%s%s", action, ending));
    const char *declaration = RTK_SAY(w, "\n%s", rtk_declaration(w, s->in->flag, name, s->in->no));
    rtk_write_instead(w, press, name);
    if (strstr(latches->declarations, declaration))
        return;
    latches->declarations = RTK_SAY(w, "%s%s", latches->declarations, declaration);
    latches->setting = RTK_SAY(w, "%s%s = %s %s %s\n", latches->setting, name, name, s->in->either,
                               rtk_source_of(w, press));
    latches->clearing = RTK_SAY(w, "%s\n\t%s = %s", latches->clearing, name, s->in->no);
}

bool rtk_latch_presses(const rtk_stepping *s, rtk_latches *latches) {
    rtk_writer *w = s->writer;
    const rtk_nodes *calls = &w->project->calls;
    rtk_reach others = {0};
    *latches = (rtk_latches){"", "", ""};
    for (size_t i = 0; i < calls->count; i++) {
        const rtk_node *call = calls->items[i];
        if (!rtk_idiom_for(s->idioms, "latches", call))
            continue;
        const char *action = rtk_runs_only_in_steps(s, call) ? action_of(w, call) : NULL;
        if (action)
            latch(s, call, action, latches);
        else
            rtk_nodes_add(w->project, &others.goals, call);
    }
    rtk_reach_spread(w->project, &others);
    bool has_all = !rtk_reaches(&others, s->frame->last);
    rtk_reach_free(&others);
    if (*latches->setting)
        latches->setting =
            RTK_SAY(w, "%s A press waits for the next step, and counts in that alone.\n%s",
                    s->in->comment, latches->setting);
    return has_all;
}
