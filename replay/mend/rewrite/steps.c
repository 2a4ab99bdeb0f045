#include "replay/mend/rewrite/steps.h"

#include <math.h>
#include <stdlib.h>

/* In seconds. A longer gap is a load or a pause, which a game that counts frames never made up for.
 * It also keeps a machine that cannot catch up from falling ever further behind. */
static const double LONGEST_LAG = 0.15;
enum { FEWEST_STEPS_OF_LAG = 4 };

const char *rtk_joined(rtk_writer *w, json_t *lines) {
    const char *text = "";
    for (size_t i = 0; i < json_array_size(lines); i++)
        text =
            RTK_SAY(w, "%s%s%s", text, i ? "\n" : "", json_string_value(json_array_get(lines, i)));
    return text;
}

static const char *gap_under(const rtk_stepping *s, const rtk_node *home) {
    if (home->kind == RTK_NODE_LOOP)
        return "";
    return s->in->reach_global && !home->parent->parent ? "\n\n" : "\n";
}

const char *rtk_step_value(const rtk_stepping *s, double unit) {
    return RTK_SAY(s->writer, "%g%s / %g", unit, s->in->divides_wholly ? ".0" : "",
                   s->writer->rate);
}

void rtk_declare_step(const rtk_stepping *s, const rtk_node *home, const char *more) {
    rtk_writer *w = s->writer;
    const char *length = rtk_step_value(s, s->unit);
    rtk_write_above(
        w, home,
        RTK_SAY(w, "%s%s The game was tuned at %g FPS, so it always steps at that rate.\n%s%s%s",
                rtk_touches_code_above(home) ? "\n" : "", s->in->comment, w->rate,
                rtk_declaration(w, s->in->constant, s->step, length), more, gap_under(s, home)));
}

const char *rtk_lag_name(const rtk_stepping *s) {
    return rtk_free_name(s->writer, s->frame->script, "lag behind");
}

/* A game that was tuned for a low rate needs room for a few of its long steps. */
const char *rtk_longest_lag(const rtk_stepping *s) {
    double seconds = fmax(LONGEST_LAG, ceil(100 * FEWEST_STEPS_OF_LAG / s->writer->rate) / 100);
    return rtk_number(s->writer, s->in, seconds * s->unit).code;
}

const char *rtk_dropping_stall(const rtk_stepping *s, const char *lag, const char *statement) {
    return RTK_SAY(s->writer, "%s After a stall, go on from where the game stopped.\n%s",
                   s->in->comment,
                   RTK_FORM(s->writer, s->in->when, "test",
                            RTK_SAY(s->writer, "%s > %s", lag, rtk_longest_lag(s)), "statement",
                            RTK_SAY(s->writer, "%s%s", statement, s->in->end)));
}

const char *rtk_feeding(const rtk_stepping *s, const char *lag, const char *length) {
    return RTK_SAY(s->writer, "%s\n%s", rtk_addition(s->writer, s->in, lag, '+', length),
                   rtk_dropping_stall(s, lag, RTK_SAY(s->writer, "%s = %s", lag, s->step)));
}

rtk_kept rtk_keep_fed_lag(const rtk_stepping *s, const rtk_node *site, const char *length,
                          const char **feeding) {
    rtk_writer *w = s->writer;
    const rtk_language *in = s->in;
    const char *first = rtk_free_name(w, site->script, "starting");
    rtk_kept lag = rtk_keep_with_flag(w, site, rtk_lag_name(s), "0", &first);
    const char *test = RTK_SAY(w, "%s %s %s > %s", first, in->either, lag.name, rtk_longest_lag(s));
    *feeding =
        RTK_SAY(w, "%s\n%s At the start, and after a stall, take just one step.\n%s\n%s = %s%s",
                rtk_addition(w, in, lag.name, '+', length), in->comment,
                RTK_FORM(w, in->when, "test", test, "statement",
                         RTK_SAY(w, "%s = %s%s", lag.name, s->step, in->end)),
                first, in->no, in->end);
    return lag;
}

const char *rtk_loop_head(const rtk_stepping *s, const char *test, const char *first_line) {
    const char *brace = s->in->blocks != RTK_BY_BRACES             ? ""
                        : rtk_braces_start_lines(s->frame->script) ? "\n{"
                                                                   : " {";
    return RTK_SAY(s->writer, "%s%s\n\t%s", RTK_FORM(s->writer, s->in->loop, "test", test), brace,
                   first_line);
}

const char *rtk_draining(const rtk_stepping *s, const char *lag, const char *more) {
    return rtk_loop_head(s, RTK_SAY(s->writer, "%s > %s / 2%s", lag, s->step, more),
                         rtk_addition(s->writer, s->in, lag, '-', s->step));
}

const char *rtk_step_in(const rtk_stepping *s, double unit) {
    return unit == s->unit           ? s->step
           : unit == s->writer->rate ? "1"
                                     : RTK_SAY(s->writer, "(%s)", rtk_step_value(s, unit));
}

rtk_timing rtk_timing_in(const rtk_stepping *s, const rtk_node *statement) {
    rtk_timing found = {statement, .value = statement->last};
    if (!rtk_node_is(statement, RTK_NODE_STATEMENT, NULL) || *statement->word || !found.value)
        return (rtk_timing){0};
    RTK_EACH_NODE (node, statement) {
        rtk_store store;
        if (!found.unit && rtk_store_to(node, &store) && rtk_store_sets(&store) &&
            store.whole->parent == statement)
            found =
                (rtk_timing){statement, node, store.value, rtk_length_unit(s->writer, store.value)};
    }
    if (found.target && !found.unit && found.target->script->language->types_first &&
        rtk_length_unit(s->writer, found.target) && !rtk_find_match(found.value, found.target))
        found.unit = rtk_length_unit(s->writer, found.target); /* From a clock that is not known. */
    if (!found.target && found.value->kind == RTK_NODE_CALL)
        found.unit = rtk_length_unit(s->writer, found.value);
    return found.unit ? found : (rtk_timing){0};
}

static bool step_frame(rtk_writer *w, const rtk_node *frame, const rtk_reach *to_slips,
                       rtk_extent extent, rtk_wording wording) {
    const rtk_idioms *idioms = &w->project->idioms;
    const char *tick = rtk_idiom_text(idioms, "fixedUpdate");
    bool is_update = frame->kind == RTK_NODE_FUNCTION && rtk_update_parameters(w->project, frame);
    if (!is_update && extent == RTK_UPDATE_ONLY)
        frame = rtk_inner_frame(w->project, frame, to_slips);
    rtk_stepping s = {.writer = w,
                      .idioms = idioms,
                      .frame = frame,
                      .in = frame->script->language,
                      .wording = wording,
                      .step = rtk_free_name(w, frame->script, "STEP FIXED_STEP"),
                      .stepped = {frame->last->first, frame->last->last}};
    if (extent == RTK_WHOLE_FRAME)
        return is_update                      ? rtk_replace_loop(&s)
               : frame->kind == RTK_NODE_LOOP ? rtk_skip_waits(&s)
                                              : rtk_request_steps(&s);
    if (extent == RTK_BESIDE_TICK)
        return is_update && rtk_idiom(idioms, "stepsBesideTick") && rtk_split_update(&s);
    if (is_update && tick)
        return rtk_move_to_tick(&s, tick);
    return is_update && s.in->split_head ? rtk_split_update(&s) : rtk_wrap_update(&s, to_slips);
}

bool rtk_rewrite_as_steps(rtk_writer *w, const rtk_slip *slips, size_t count, rtk_extent extent,
                          rtk_wording wording) {
    rtk_nodes frames = {0};
    rtk_reach to_slips = {0};
    rtk_find_frames(w, slips, count, &frames, &to_slips);
    size_t before = w->patch->edits.count;
    bool ok = frames.count;
    w->clashed = false;
    w->obstacle = ok ? NULL : "retick finds no game loop that leads there";
    for (size_t i = 0; ok && i < frames.count; i++)
        ok = step_frame(w, frames.items[i], &to_slips, extent, wording) && !w->clashed;
    w->patch->edits.count = ok ? w->patch->edits.count : before;
    free(frames.items);
    rtk_reach_free(&to_slips);
    return ok;
}
