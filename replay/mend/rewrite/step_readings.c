/* What an engine tells of the frame at hand, its length and its presses, to code that now runs in
 * steps. A frame may have none of those, or two. */
#include "replay/mend/rewrite/steps.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* A bare name means its own file's function, if that has one. */
static bool is_to_another(const rtk_project *project, const rtk_node *call,
                          const rtk_node *function) {
    if (call->script == function->script || call->first->kind != RTK_NODE_NAME)
        return false;
    for (size_t i = 0; i < project->functions.count; i++) {
        const rtk_node *other = project->functions.items[i];
        if (other->script == call->script && strcmp(other->word, call->word) == 0)
            return true;
    }
    return false;
}

/* False if it has none. */
static bool add_callers(rtk_project *project, const rtk_node *function, rtk_nodes *sites) {
    bool any = false;
    for (size_t i = 0; i < project->calls.count; i++) {
        const rtk_node *call = project->calls.items[i];
        if (rtk_may_call(project, call, function) && !rtk_is_prototype(call) &&
            !is_to_another(project, call, function)) {
            rtk_nodes_add(project, sites, call);
            any = true;
        }
    }
    return any;
}

static bool runs_only_in_steps(const rtk_stepping *s, const rtk_node *node) {
    rtk_project *project = s->writer->project;
    rtk_nodes sites = {0};
    rtk_nodes_add(project, &sites, node);
    bool in_steps = false, elsewhere = false;
    for (size_t i = 0; !elsewhere && i < sites.count; i++) {
        const rtk_node *site = sites.items[i], *function = rtk_named_function_around(site);
        if (rtk_passage_has(s->stepped, site))
            in_steps = true;
        else
            elsewhere = !function || rtk_node_holds(s->frame, site) ||
                        !add_callers(project, function, &sites);
    }
    free(sites.items);
    return in_steps && !elsewhere;
}

/* Whether a step may come to it, though not only a step does. */
static bool may_run_in_steps(const rtk_stepping *s, const rtk_node *node) {
    if (rtk_node_holds(s->frame, node))
        return rtk_passage_has(s->stepped, node);
    rtk_reach reach = {0};
    rtk_nodes_add(s->writer->project, &reach.goals, node);
    rtk_reach_spread(s->writer->project, &reach);
    bool is_reached = false;
    RTK_EACH_STATEMENT (statement, s->stepped)
        is_reached |= rtk_reaches(&reach, statement);
    rtk_reach_free(&reach);
    return is_reached;
}

static void note_user(rtk_stepping *s, const rtk_node *node) {
    if (!rtk_node_holds(s->frame, node) && (!s->first_user || node->from < s->first_user->from))
        s->first_user = node;
}

/* Another file cannot see the step's name, nor can another function in Python, where it may be a
 * local. They get the number. */
static void pin_length(rtk_stepping *s, const rtk_node *asking, double unit) {
    rtk_writer *w = s->writer;
    if (rtk_node_holds(s->frame, asking) ||
        (asking->script == s->frame->script && !s->in->reach_global)) {
        rtk_write_instead(w, asking, rtk_step_in(s, unit));
        note_user(s, asking);
    } else {
        rtk_write_phrase(w, asking, (rtk_phrase){rtk_step_value(s, unit), RTK_BINDS_PRODUCT});
    }
}

bool rtk_pin_lengths(rtk_stepping *s) {
    const rtk_project *project = s->writer->project;
    for (size_t i = 0; i < project->scripts.count; i++) {
        RTK_EACH_NODE (node, project->scripts.items[i]->root) {
            json_t *unit = rtk_idiom_for(s->idioms, "lengths", node);
            if (!unit || rtk_idiom_for(s->idioms, "waits", node))
                continue;
            if (runs_only_in_steps(s, node))
                pin_length(s, node, json_number_value(unit));
            else if (may_run_in_steps(s, node))
                return rtk_blocked_by(
                    s->writer, node,
                    "asks for the frame's length, both in the update and outside it");
        }
    }
    return true;
}

/* What a call asks about, as a part of a name: "jump" of `"jump"`, and "key_up" of `KEY_UP`. NULL
 * if that is no constant. */
static const char *action_of(rtk_writer *w, const rtk_node *call) {
    if (rtk_child_count(call) != 2)
        return NULL;
    const char *text = rtk_source_of(w, call->last);
    bool is_quoted = call->last->to->kind == RTK_TOKEN_TEXT;
    text += is_quoted ? strspn(text, "&") + 1 : 0;
    size_t length = strlen(text) - is_quoted;
    rtk_text name = {0};
    bool is_word = isalpha((unsigned char)*text);
    for (size_t i = 0; is_word && i < length; i++) {
        unsigned char byte = (unsigned char)text[i];
        is_word = (isalnum(byte) || byte == '_') && (is_quoted || !islower(byte));
        rtk_text_printf(&name, "%c", is_quoted && length > 1 ? byte : tolower(byte));
    }
    const char *action = rtk_pool_take(&w->project->pool, &name);
    return is_word ? action : NULL;
}

static void latch(rtk_stepping *s, const rtk_node *press, const char *action,
                  rtk_latches *latches) {
    rtk_writer *w = s->writer;
    const char *ending = json_string_value(rtk_idiom_for(s->idioms, "latches", press));
    const char *name = rtk_free_name(w, press->script, RTK_SAY(w, "%s%s", action, ending));
    const char *declaration = RTK_SAY(w, "\n%s", rtk_declaration(w, s->in->flag, name, s->in->no));
    rtk_write_instead(w, press, name);
    note_user(s, press);
    if (strstr(latches->declarations, declaration))
        return;
    latches->declarations = RTK_SAY(w, "%s%s", latches->declarations, declaration);
    latches->setting = RTK_SAY(w, "%s%s = %s %s %s%s\n", latches->setting, name, name,
                               s->in->either, rtk_source_of(w, press), s->in->end);
    latches->clearing =
        RTK_SAY(w, "%s\n\t%s = %s%s", latches->clearing, name, s->in->no, s->in->end);
}

bool rtk_latch_presses(rtk_stepping *s, rtk_latches *latches) {
    rtk_writer *w = s->writer;
    const rtk_nodes *calls = &w->project->calls;
    *latches = (rtk_latches){"", "", ""};
    for (size_t i = 0; i < calls->count; i++) {
        const rtk_node *call = calls->items[i];
        bool has_latch = rtk_idiom_for(s->idioms, "latches", call);
        if (!has_latch && !rtk_idiom_for(s->idioms, "presses", call))
            continue;
        const char *action = has_latch ? action_of(w, call) : NULL;
        if (action && call->script == s->frame->script && runs_only_in_steps(s, call))
            latch(s, call, action, latches);
        else if (may_run_in_steps(s, call))
            return rtk_blocked_by(w, call, "reads input that a step could miss or see twice");
    }
    if (*latches->setting)
        latches->setting =
            RTK_SAY(w, "%s A press waits for the next step, and counts in that alone.\n%s",
                    s->in->comment, latches->setting);
    return true;
}
