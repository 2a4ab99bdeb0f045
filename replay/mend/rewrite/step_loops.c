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

/* Variables that hold the frame's length give way to the step. */
static void replace_lengths(const rtk_stepping *s, const rtk_node *node) {
    rtk_store store;
    bool is_variable = node->kind == RTK_NODE_NAME || node->kind == RTK_NODE_MEMBER;
    if (rtk_idiom_for(s->idioms, "lengths", node) || (is_variable && rtk_store_to(node, &store)))
        return;
    double unit = is_variable ? rtk_length_unit(s->writer, node) : 0;
    bool is_own_key = s->in->has_patterns && node->parent->kind == RTK_NODE_LIST &&
                      strcmp(node->parent->from->word, "{") == 0; /* As in `{ dt, x }`. */
    if (unit && is_own_key)
        rtk_write_after(s->writer, node, RTK_SAY(s->writer, ": %s", rtk_step_in(s, unit)));
    else if (unit)
        rtk_write_instead(s->writer, node, rtk_step_in(s, unit));
    for (const rtk_node *child = unit ? NULL : node->first; child; child = child->next)
        replace_lengths(s, child);
}

/* How a loop of steps starts. */
typedef struct opening {
    rtk_kept kept;
    const char *head; /* NULL if there is no way to tell the time. */
} opening;

static opening count_lag(const rtk_stepping *s, rtk_timing from) {
    rtk_writer *w = s->writer;
    const rtk_node *first = s->stepped.first;
    const char *length = rtk_source_of(w, from.target ? from.target : from.value), *feeding;
    rtk_kept lag;
    if (from.statement->from < first->from) {
        lag = rtk_keep_fed_lag(s, first, length, &feeding);
    } else {
        lag = rtk_keep(w, first, rtk_lag_name(s), s->step);
        feeding = rtk_feeding(s, lag.name, length);
    }
    if (from.target)
        rtk_write_below(w, from.statement, feeding);
    else
        rtk_write_instead(w, from.statement, feeding);
    return (opening){lag, rtk_draining(s, lag.name, "")};
}

/* For a game that never works out a frame's length. */
static opening read_clock(rtk_stepping *s) {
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
        return (opening){0};
    const char *now = rtk_free_name(w, script, "now instant");
    rtk_kept time = rtk_keep(w, s->stepped.first, rtk_free_name(w, script, "stepped"),
                             RTK_SAY(w, "%g", -s->unit));
    const char *gap = RTK_SAY(w, "%s - %s", now, time.name);
    return (opening){time, RTK_SAY(w, "%s\n%s\n%s", rtk_declaration(w, s->in->local, now, clock),
                                   rtk_dropping_stall(
                                       s, gap, RTK_SAY(w, "%s = %s - %s", time.name, now, s->step)),
                                   rtk_loop_head(s, RTK_SAY(w, "%s > %s / 2", gap, s->step),
                                                 rtk_addition(w, s->in, time.name, '+', s->step)))};
}

/* The last statement that gives the frame's length, and to a variable if any does. */
static rtk_timing find_timing(const rtk_stepping *s) {
    rtk_timing from = {0};
    RTK_EACH_CHILD (statement, s->frame->last) {
        rtk_timing found = rtk_timing_in(s, statement);
        from = found.unit && (found.target || !from.target) ? found : from;
    }
    return from;
}

/* Then each step sets the variable, since the step cannot just be put in its place. */
static bool must_set_length(const rtk_stepping *s, const rtk_node *variable) {
    const rtk_project *project = s->writer->project;
    for (size_t i = 0; i < project->stores.count; i++) {
        const rtk_store *store = &project->stores.items[i];
        if (rtk_passage_has(s->stepped, store->whole) && rtk_store_is_statement(store) &&
            rtk_nodes_match(store->target, variable))
            return true;
    }
    return is_shared(s, variable);
}

/* Slow motion lives on only if it works, in each step, on the variable that the step sets. */
static bool keeps_pace(const rtk_stepping *s, const rtk_node *variable) {
    const rtk_project *project = s->writer->project;
    for (size_t i = 0; i < project->stores.count; i++) {
        const rtk_store *store = &project->stores.items[i];
        if (rtk_node_holds(s->frame, store->whole) && rtk_warps_time(store) &&
            rtk_length_unit(s->writer, store->target) &&
            !(variable && rtk_passage_has(s->stepped, store->whole) &&
              rtk_nodes_match(store->target, variable)))
            return rtk_blocked_by(s->writer, store->whole, "changes the pace of time");
    }
    return true;
}

/* Once a step has set it, the frame's own length is gone. */
static bool is_done_with_length(const rtk_stepping *s, rtk_timing from) {
    for (const rtk_node *one = s->stepped.last->next; one && one != from.statement;
         one = one->next) {
        if (rtk_find_match(one, from.target))
            return rtk_blocked_by(s->writer, one, "needs the frame's length after the update");
    }
    return true;
}

/* Above all code that uses the step's names, or may run the frame as the file is loaded. */
static const rtk_node *home_of_names(const rtk_stepping *s) {
    const rtk_node *home = rtk_home_of(s->stepped.first);
    if (s->first_user) {
        home = s->first_user->from < home->from ? s->first_user : home;
        while (home->parent->parent)
            home = home->parent;
    }
    if (!s->in->hoists || s->frame->kind != RTK_NODE_FUNCTION)
        return home;
    rtk_reach to_frame = {0};
    rtk_nodes_add(s->writer->project, &to_frame.goals, s->stepped.first);
    rtk_reach_spread(s->writer->project, &to_frame);
    const rtk_node *first = home->parent->first;
    while (first != home &&
           (rtk_node_is(first->last, RTK_NODE_FUNCTION, NULL) || !rtk_reaches(&to_frame, first)))
        first = first->next;
    rtk_reach_free(&to_frame);
    return first;
}

bool rtk_wrap_update(rtk_stepping *s, const rtk_reach *to_slips) {
    rtk_writer *w = s->writer;
    rtk_passage span = s->stepped = rtk_find_update(w, s->frame, to_slips);
    if (!span.first)
        return false;
    rtk_timing from = find_timing(s);
    s->unit = from.unit;
    opening start = from.statement ? count_lag(s, from) : read_clock(s);
    if (!start.head)
        return rtk_blocked_by(w, s->frame, "reads no clock that retick knows");
    bool sets_length = from.target && must_set_length(s, from.target);
    rtk_latches latches;
    if (!keeps_pace(s, from.target) || (sets_length && !is_done_with_length(s, from)) ||
        !rtk_pin_lengths(s) || !rtk_latch_presses(s, &latches))
        return false;
    rtk_declare_step(s, home_of_names(s),
                     RTK_SAY(w, "%s%s", start.kept.declaration, latches.declarations));
    if (*start.kept.claim)
        rtk_write_above(w, rtk_after_docstring(s->frame->last),
                        RTK_SAY(w, "%.*s", (int)strcspn(start.kept.claim, "\n"), start.kept.claim));
    const char *setting = sets_length ? RTK_SAY(w, "\n\t%s = %s%s", rtk_source_of(w, from.target),
                                                s->step, s->in->end)
                                      : "";
    rtk_write_above(w, span.first, RTK_SAY(w, "%s%s%s", latches.setting, start.head, setting));
    rtk_write_indent(w, span.first, span.last);
    RTK_EACH_STATEMENT (statement, span) {
        if (!sets_length)
            replace_lengths(s, statement);
    }
    if (s->in->loop_end)
        rtk_write_below(w, span.last, RTK_SAY(w, "%s\n%s", latches.clearing, s->in->loop_end) + 1);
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
    if (!rtk_pin_lengths(s))
        return false;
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
