/* A fixed step, in the form that each kind of frame takes.
 *
 * A step is due once half of it has passed. At the reference rate, frames then end far from where
 * a step falls due, so each has just one, whatever their jitter. */
#include "replay/mend/rewrite/arithmetic.h"
#include "replay/mend/rewrite/frames.h"

#include <stdlib.h>
#include <string.h>

static const double LONGEST_LAG = 0.25; /* In seconds. Any more is dropped. */

typedef struct stepping {
    rtk_writer *writer;
    const rtk_idioms *idioms;
    const rtk_node *frame;
    const rtk_language *in;
    const char *step; /* The constant's name, */
    double unit;      /* and its unit. */
} stepping;

static const char *joined(rtk_writer *w, json_t *lines) {
    const char *text = "";
    for (size_t i = 0; i < json_array_size(lines); i++)
        text =
            RTK_SAY(w, "%s%s%s", text, i ? "\n" : "", json_string_value(json_array_get(lines, i)));
    return text;
}

static const char *longest_lag(const stepping *s) {
    return rtk_number(s->writer, s->in, LONGEST_LAG * s->unit).code;
}

static const char *gap_under(const stepping *s, const rtk_node *home) {
    if (home->kind == RTK_NODE_LOOP)
        return "";
    return s->in->reach_global && !home->parent->parent ? "\n\n" : "\n";
}

/* `more` starts with a line feed. */
static void declare(const stepping *s, const rtk_node *home, const char *more) {
    rtk_writer *w = s->writer;
    const char *length =
        RTK_SAY(w, "%g%s / %g", s->unit, s->in->divides_wholly ? ".0" : "", w->rate);
    rtk_write_above(
        w, home,
        RTK_SAY(w, "%s%s The game was tuned at %g FPS, so it always steps at that rate.\n%s%s%s",
                rtk_touches_code_above(home) ? "\n" : "", s->in->comment, w->rate,
                rtk_declaration(w, s->in->constant, s->step, length), more, gap_under(s, home)));
}

static const char *lag_name(const stepping *s) {
    return rtk_free_name(s->writer, s->frame->script, "lag behind");
}

static const char *feeding(const stepping *s, const char *lag, const char *length) {
    if (s->in->types_first)
        rtk_write_maths_import(s->writer, s->frame->script);
    return RTK_SAY(s->writer, "%s = %s(%s + %s, %s)%s", lag, s->in->least, lag, length,
                   longest_lag(s), s->in->end);
}

static const char *loop_head(const stepping *s, const char *test, const char *first_line) {
    return RTK_SAY(s->writer, "%s\n\t%s", RTK_FORM(s->writer, s->in->loop, "test", test),
                   first_line);
}

static const char *draining(const stepping *s, const char *lag) {
    return loop_head(s, RTK_SAY(s->writer, "%s > %s / 2", lag, s->step),
                     rtk_addition(s->writer, s->in, lag, '-', s->step));
}

static const char *step_in(const stepping *s, double unit) {
    return unit == s->unit
               ? s->step
               : rtk_bound(s->writer, rtk_number(s->writer, s->in, unit / s->writer->rate),
                           RTK_BINDS_WHOLE);
}

static const rtk_node *name_of(const rtk_node *function) {
    return rtk_child_count(function) == 3 ? function->first : function->parent->first;
}

static const rtk_node *sibling_named(const stepping *s, const char *name) {
    const rtk_project *project = s->writer->project;
    const rtk_node *own = name_of(s->frame);
    for (size_t i = 0; i < project->functions.count; i++) {
        const rtk_node *other = project->functions.items[i];
        if (strcmp(other->word, name) == 0 && other->parent->parent == s->frame->parent->parent &&
            (!own->first || rtk_nodes_match(own->first, name_of(other)->first)))
            return other;
    }
    return NULL;
}

static void rename_in(const stepping *s, const rtk_node *top, const char *key) {
    RTK_EACH_NODE(node, top) {
        json_t *other = rtk_idiom_for(s->idioms, key, node);
        if (other)
            rtk_write_instead(s->writer, node, json_string_value(other));
    }
}

/* A tick comes before its frame, so the old update is called last, unless the tick may return. */
static bool call_from_tick(const stepping *s, const rtk_node *tick, const char *name) {
    const rtk_node *block = tick->last, *length = rtk_parameters_of(tick)->last;
    if (!length || !block->first || s->in->blocks != RTK_BY_INDENT)
        return false;
    const char *call = RTK_SAY(s->writer, "%s(%s)", name, length->word);
    bool returns = false;
    RTK_EACH_NODE(node, block)
    returns |= rtk_node_is(node, RTK_NODE_JUMP, "return");
    if (returns)
        rtk_write_above(s->writer, block->first, call);
    else
        rtk_write_below(s->writer, block->last, call);
    return rtk_has_own_lines(block->first, block->last);
}

/* The engine has a fixed step of its own. */
static bool move_to_tick(const stepping *s, const char *tick_name) {
    rtk_writer *w = s->writer;
    const rtk_node *tick = sibling_named(s, tick_name), *name = name_of(s->frame);
    const char *new_name = tick ? rtk_free_name(w, s->frame->script, "_step") : tick_name;
    rtk_write_over(w, name, name->to, name->to, new_name);
    rename_in(s, s->frame->last, "tickTimes");
    if (!tick)
        rename_in(s, s->frame->script->root, "tickCalls");
    return !tick || call_from_tick(s, tick, new_name);
}

static bool asks_engine_for_length(const stepping *s) {
    const rtk_project *project = s->writer->project;
    bool asks = false;
    for (size_t i = 0; i < project->calls.count; i++)
        asks |= rtk_idiom_for(s->idioms, "lengths", project->calls.items[i]) != NULL;
    return asks;
}

/* The update keeps its body under another name, so that its lines stay as they are. */
static bool split_update(stepping *s) {
    rtk_writer *w = s->writer;
    const rtk_node *function = s->frame, *statement = rtk_statement_of(function);
    const rtk_node *list = rtk_parameters_of(function), *home = rtk_home_of(function->last);
    bool is_method = rtk_is_method(function);
    const rtk_node *length = rtk_node_child(list, is_method);
    if (length && length->next)
        return false;
    s->unit = 1;
    rtk_kept lag = rtk_keep(w, function->last, lag_name(s), "0");
    const char *pin = asks_engine_for_length(s) ? joined(w, rtk_idiom(s->idioms, "pin")) : "";
    declare(s, home,
            RTK_SAY(w, "%s%s%s", lag.declaration, *pin ? "\n\n" : "",
                    RTK_FORM(w, pin, "STEP", s->step)));
    const char *name = rtk_free_name(w, function->script, "step advance");
    const char *body =
        RTK_SAY(w, "%s%s\n%s\n\t%s%s(%s)%s%s", lag.claim,
                feeding(s, lag.name, length ? length->word : "dt"), draining(s, lag.name),
                is_method ? "self." : "", name, length ? s->step : "", s->in->loop_end ? "\n" : "",
                s->in->loop_end ? s->in->loop_end : "");
    const char *header = RTK_SAY(w, "%s%s)",
                                 rtk_pool_slice(&w->project->pool, function->script,
                                                statement->from->start, list->to->start),
                                 length ? "" : "dt");
    const char *slots[] = {"header",     header,
                           "body",       body,
                           "step",       name,
                           "parameters", rtk_source_of(w, list),
                           "gap",        is_method ? "\n" : "\n\n",
                           NULL};
    rtk_write_over(w, statement, statement->from, list->to,
                   rtk_pool_fill(&w->project->pool, s->in->split_head, slots));
    if (s->in->split_tail)
        rtk_write_below(w, statement,
                        rtk_pool_fill(&w->project->pool, s->in->split_tail, slots) + 1);
    return true;
}

/* A statement that gives the frame's length: to `target`, or to nothing if that is NULL. */
typedef struct source {
    const rtk_node *statement, *target, *value;
    double unit;
} source;

static source source_in(const stepping *s, const rtk_node *statement) {
    source found = {statement, .value = statement->last};
    if (!rtk_node_is(statement, RTK_NODE_STATEMENT, NULL) || *statement->word || !found.value)
        return (source){0};
    RTK_EACH_NODE(node, statement) {
        rtk_store store;
        if (!found.unit && rtk_store_to(node, &store) && rtk_store_sets(&store) &&
            store.whole->parent == statement)
            found = (source){statement, node, store.value, rtk_length_unit(s->writer, store.value)};
    }
    if (!found.target && found.value->kind == RTK_NODE_CALL)
        found.unit = rtk_length_unit(s->writer, found.value);
    return found.unit ? found : (source){0};
}

/* Other functions may read it, so it will not do to replace it in this one. */
static bool is_shared(const stepping *s, const rtk_node *variable) {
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

static void replace_lengths(const stepping *s, const rtk_node *node) {
    bool is_leaf = node->kind == RTK_NODE_NAME || node->kind == RTK_NODE_MEMBER ||
                   rtk_idiom_for(s->idioms, "lengths", node);
    double unit = is_leaf ? rtk_length_unit(s->writer, node) : 0;
    if (unit)
        rtk_write_instead(s->writer, node, step_in(s, unit));
    for (const rtk_node *child = unit ? NULL : node->first; child; child = child->next)
        replace_lengths(s, child);
}

/* Returns the head of the loop. */
static const char *count_lag(stepping *s, rtk_passage span, source from) {
    rtk_writer *w = s->writer;
    s->unit = from.unit;
    bool comes_first = from.statement->from < span.first->from;
    rtk_kept lag = rtk_keep(w, span.first, lag_name(s), comes_first ? "0" : s->step);
    declare(s, rtk_home_of(span.first), lag.declaration);
    if (from.target)
        rtk_write_below(w, from.statement, feeding(s, lag.name, rtk_source_of(w, from.target)));
    else
        rtk_write_instead(w, from.statement, feeding(s, lag.name, rtk_source_of(w, from.value)));
    return draining(s, lag.name);
}

/* For a game that never works out a frame's length. NULL if no clock is known. */
static const char *read_clock(stepping *s, rtk_passage span) {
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
    declare(s, rtk_home_of(span.first), time.declaration);
    const char *gap = RTK_SAY(w, "%s - %s", now, time.name);
    return RTK_SAY(w, "%s\n%s\n%s", rtk_declaration(w, s->in->local, now, clock),
                   RTK_FORM(w, s->in->when, "test", RTK_SAY(w, "%s > %s", gap, longest_lag(s)),
                            "statement",
                            RTK_SAY(w, "%s = %s - %s%s", time.name, now, s->step, s->in->end)),
                   loop_head(s, RTK_SAY(w, "%s > %s / 2", gap, s->step),
                             rtk_addition(w, s->in, time.name, '+', s->step)));
}

static bool wrap_update(stepping *s, const rtk_reach *to_slips) {
    rtk_writer *w = s->writer;
    rtk_passage span = rtk_find_update(w, s->frame, to_slips);
    if (!span.first || !s->in->loop)
        return false;
    source from = {0};
    RTK_EACH_CHILD(statement, s->frame->last) {
        source found = source_in(s, statement);
        from = found.unit && (found.target || !from.target) ? found : from;
    }
    const char *head = from.unit ? count_lag(s, span, from) : read_clock(s, span);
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

static bool only_shows(const stepping *s, const rtk_node *statement) {
    return rtk_node_is(statement, RTK_NODE_STATEMENT, NULL) && statement->first &&
           rtk_idiom_for(s->idioms, "shows", statement->first);
}

/* The wait of the frame: in its own block, or else the only one that there is. */
static source find_wait(const stepping *s) {
    const rtk_project *project = s->writer->project;
    source any = {0};
    size_t count = 0;
    for (size_t i = 0; i < project->calls.count; i++) {
        const rtk_node *call = project->calls.items[i];
        source found = rtk_idiom_for(s->idioms, "waits", call)
                           ? source_in(s, rtk_statement_of(call))
                           : (source){0};
        if (found.unit && found.statement->parent == s->frame->last)
            return found;
        any = found.unit ? found : any;
        count += found.unit != 0;
    }
    return count == 1 ? any : (source){0};
}

/* Each pass of the loop is a step, and it only stops to show a frame once it has caught up. */
static bool skip_waits(stepping *s) {
    rtk_writer *w = s->writer;
    source wait = find_wait(s);
    if (!wait.unit || !rtk_idiom(s->idioms, "keepsPicture"))
        return false;
    rtk_passage span = {wait.statement, wait.statement};
    RTK_EACH_CHILD(statement, wait.statement->parent) {
        if (statement->next == wait.statement && only_shows(s, statement))
            span.first = statement;
    }
    if (span.first == span.last && only_shows(s, span.last->next))
        span.last = span.last->next;
    if (!rtk_has_own_lines(span.first, span.last))
        return false;
    s->unit = wait.unit;
    rtk_kept lag = rtk_keep(w, span.first, lag_name(s), s->step);
    declare(s, rtk_home_of(span.first), lag.declaration);
    rtk_write_above(
        w, span.first,
        RTK_SAY(w, "%s Show a frame, and wait, only once the steps have caught up.\n%s%s\n%s",
                s->in->comment, lag.claim, rtk_addition(w, s->in, lag.name, '-', s->step),
                RTK_FORM(w, s->in->loop, "test", RTK_SAY(w, "%s < %s / 2", lag.name, s->step))));
    rtk_write_indent(w, span.first, span.last);
    rtk_write_instead(w, wait.statement, feeding(s, lag.name, rtk_source_of(w, wait.value)));
    if (wait.target)
        rtk_write_below(w, span.last,
                        RTK_SAY(w, "%s = %s", rtk_source_of(w, wait.target), s->step));
    return true;
}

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
static bool rename_requests(const stepping *s, rtk_reach *uses) {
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

/* A game that times its own frames must read the time of the step. */
static void set_clock_back(const stepping *s) {
    rtk_writer *w = s->writer;
    bool is_timed = false;
    RTK_EACH_CHILD(statement, s->frame->last) {
        source from = source_in(s, statement);
        is_timed |= from.target != NULL;
        if (from.target && rtk_idiom_for(s->idioms, "lengths", from.value))
            rtk_write_instead(w, from.value, step_in(s, from.unit));
    }
    RTK_EACH_NODE(node, s->frame->last) {
        if (is_timed && node->kind == RTK_NODE_CALL && rtk_idiom_for(s->idioms, "clocks", node))
            rtk_write_phrase(w, node,
                             (rtk_phrase){RTK_SAY(w, "%s - %s", rtk_source_of(w, node),
                                                  rtk_idiom_text(s->idioms, "pacerLag")),
                                          RTK_BINDS_SUM});
    }
}

/* The game asks for steps where it asked for frames, of a function that the idioms give. */
static bool request_steps(stepping *s) {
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
    declare(
        s, home,
        RTK_SAY(w, "\n%s", RTK_FORM(w, joined(w, rtk_idiom(s->idioms, "pacer")), "STEP", s->step)));
    set_clock_back(s);
    return true;
}

static bool step_frame(rtk_writer *w, const rtk_node *frame, const rtk_reach *to_slips,
                       rtk_extent extent) {
    const rtk_idioms *idioms = &w->project->idioms;
    stepping s = {w, idioms, frame, frame->script->language,
                  .step = rtk_free_name(w, frame->script, "STEP FIXED_STEP")};
    const char *tick = rtk_idiom_text(idioms, "fixedUpdate");
    bool is_update = frame->kind == RTK_NODE_FUNCTION && rtk_update_parameters(w->project, frame);
    if (extent == RTK_WHOLE_FRAME)
        return !is_update && (frame->kind == RTK_NODE_LOOP ? skip_waits(&s) : request_steps(&s));
    if (is_update && tick)
        return move_to_tick(&s, tick);
    return is_update && s.in->split_head ? split_update(&s) : wrap_update(&s, to_slips);
}

bool rtk_rewrite_as_steps(rtk_writer *w, const rtk_slip *slips, size_t count, rtk_extent extent) {
    rtk_nodes frames = {0};
    rtk_reach to_slips = {0};
    rtk_find_frames(w, slips, count, &frames, &to_slips);
    size_t before = w->patch->edits.count;
    bool ok = frames.count;
    w->clashed = false;
    for (size_t i = 0; ok && i < frames.count; i++)
        ok = step_frame(w, frames.items[i], &to_slips, extent) && !w->clashed;
    w->patch->edits.count = ok ? w->patch->edits.count : before;
    free(frames.items);
    rtk_reach_free(&to_slips);
    return ok;
}
