/* A fixed step inside a frame of the game's own. */
#include "replay/mend/rewrite/steps.h"

#include <string.h>

/* Other functions may read it, so it will not do to replace it in this one. */
static bool is_shared(const rtk_stepping *s, const rtk_node *variable) {
    rtk_store store;
    if (variable->kind != RTK_NODE_NAME)
        return true;
    if (!rtk_store_to(variable, &store) || rtk_store_declares(&store))
        return false;
    for (size_t i = 0; i < s->writer->project->functions.count; i++) {
        const rtk_node *function = s->writer->project->functions.items[i];
        if (!rtk_node_holds(function, variable) && rtk_find_match(function->last, variable) &&
            !rtk_find_match(rtk_parameters_of(function), variable))
            return true;
    }
    return false;
}

static void replace_lengths(const rtk_stepping *s, const rtk_node *node) {
    bool is_leaf = node->kind == RTK_NODE_NAME || node->kind == RTK_NODE_MEMBER ||
                   rtk_idiom_for(s->idioms, "lengths", node);
    double unit = is_leaf ? rtk_length_unit(s->writer, node) : 0;
    if (unit)
        rtk_write_instead(s->writer, node, rtk_step_in(s, unit));
    for (const rtk_node *child = unit ? NULL : node->first; child; child = child->next)
        replace_lengths(s, child);
}

/* Returns the head of the loop. */
static const char *count_lag(rtk_stepping *s, rtk_passage span, rtk_timing from) {
    rtk_writer *w = s->writer;
    s->unit = from.unit;
    bool comes_first = from.statement->from < span.first->from;
    const char *length = rtk_source_of(w, from.target ? from.target : from.value), *feeding;
    rtk_kept lag;
    if (comes_first) {
        lag = rtk_keep_fed_lag(s, span.first, length, &feeding);
    } else {
        lag = rtk_keep(w, span.first, rtk_lag_name(s), s->step);
        feeding = rtk_feeding(s, lag.name, length);
    }
    rtk_declare_step(s, rtk_home_of(span.first), lag.declaration);
    (from.target ? rtk_write_below : rtk_write_instead)(w, from.statement, feeding);
    return rtk_draining(s, lag.name, "");
}

/* For a game that never works out a frame's length. NULL if no clock is known. */
static const char *read_clock(rtk_stepping *s, rtk_passage span) {
    rtk_writer *w = s->writer;
    const rtk_script *script = s->frame->script;
    const char *mention, *clock = NULL;
    json_t *entry;
    json_object_foreach(rtk_idiom(s->idioms, "now"), mention, entry) {
        if (!clock && strstr(rtk_text_string(&script->text), mention)) {
            clock = json_string_value(json_array_get(entry, 0));
            s->unit = json_number_value(json_array_get(entry, 1));
        }
    }
    if (!clock)
        return NULL;
    const char *now = rtk_free_name(w, script, "now instant");
    rtk_kept time =
        rtk_keep(w, span.first, rtk_free_name(w, script, "stepped"), RTK_SAY(w, "%g", -s->unit));
    rtk_declare_step(s, rtk_home_of(span.first), time.declaration);
    const char *gap = RTK_SAY(w, "%s - %s", now, time.name);
    return RTK_SAY(w, "%s\n%s\n%s", rtk_declaration(w, s->in->local, now, clock),
                   rtk_dropping_stall(s, gap, RTK_SAY(w, "%s = %s - %s", time.name, now, s->step)),
                   rtk_loop_head(s, RTK_SAY(w, "%s > %s / 2", gap, s->step),
                                 rtk_addition(w, s->in, time.name, '+', s->step)));
}

bool rtk_wrap_update(rtk_stepping *s, const rtk_reach *to_slips) {
    rtk_writer *w = s->writer;
    rtk_passage span = rtk_find_update(w, s->frame, to_slips);
    if (!span.first || !s->in->loop)
        return false;
    rtk_timing from = {0};
    RTK_EACH_CHILD (statement, s->frame->last) {
        rtk_timing found = rtk_timing_in(s, statement);
        from = found.unit && (found.target || !from.target) ? found : from;
    }
    const char *head = from.statement ? count_lag(s, span, from) : read_clock(s, span);
    if (!head)
        return false;
    bool sets_length = from.target && is_shared(s, from.target);
    if (sets_length)
        head =
            RTK_SAY(w, "%s\n\t%s = %s%s", head, rtk_source_of(w, from.target), s->step, s->in->end);
    rtk_write_above(w, span.first, head);
    rtk_write_indent(w, span.first, span.last);
    for (const rtk_node *one = span.first; !sets_length && one != span.last->next; one = one->next)
        replace_lengths(s, one);
    if (s->in->loop_end)
        rtk_write_below(w, span.last, s->in->loop_end);
    return true;
}

static bool only_shows(const rtk_stepping *s, const rtk_node *statement) {
    return rtk_node_is(statement, RTK_NODE_STATEMENT, NULL) && statement->first &&
           rtk_idiom_for(s->idioms, "shows", statement->first);
}

/* The wait of the frame: in its own block, or else the only one that there is. */
static rtk_timing find_wait(const rtk_stepping *s) {
    const rtk_project *project = s->writer->project;
    rtk_timing any = {0};
    size_t count = 0;
    for (size_t i = 0; i < project->calls.count; i++) {
        const rtk_node *call = project->calls.items[i];
        rtk_timing found = rtk_idiom_for(s->idioms, "waits", call)
                               ? rtk_timing_in(s, rtk_statement_of(call))
                               : (rtk_timing){0};
        if (found.statement && found.statement->parent == s->frame->last)
            return found;
        any = found.unit ? found : any;
        count += found.unit != 0;
    }
    return count == 1 ? any : (rtk_timing){0};
}

bool rtk_skip_waits(rtk_stepping *s) {
    rtk_writer *w = s->writer;
    rtk_timing wait = find_wait(s);
    if (!wait.statement || !rtk_idiom(s->idioms, "keepsPicture"))
        return false;
    rtk_passage span = {wait.statement, wait.statement};
    RTK_EACH_CHILD (statement, wait.statement->parent) {
        if (statement->next == wait.statement && only_shows(s, statement))
            span.first = statement;
    }
    if (span.first == span.last && only_shows(s, span.last->next))
        span.last = span.last->next;
    if (!rtk_has_own_lines(span.first, span.last))
        return false;
    s->unit = wait.unit;
    rtk_kept lag = rtk_keep(w, span.first, rtk_lag_name(s), s->step);
    rtk_declare_step(s, rtk_home_of(span.first), lag.declaration);
    rtk_write_above(
        w, span.first,
        RTK_SAY(w, "%s Show a frame, and wait, only once the steps have caught up.\n%s%s\n%s",
                s->in->comment, lag.claim, rtk_addition(w, s->in, lag.name, '-', s->step),
                RTK_FORM(w, s->in->loop, "test", RTK_SAY(w, "%s < %s / 2", lag.name, s->step))));
    rtk_write_indent(w, span.first, span.last);
    const char *indented =
        RTK_FORM(w, "\t{lines}", "lines", rtk_feeding(s, lag.name, rtk_source_of(w, wait.value)));
    rtk_write_instead(w, wait.statement, indented + strspn(indented, "\t"));
    if (wait.target)
        rtk_write_below(w, span.last,
                        RTK_SAY(w, "%s = %s", rtk_source_of(w, wait.target), s->step));
    return true;
}
