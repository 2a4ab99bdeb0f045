/* Puts a miss into words and numbers. */
#include "replay/alike/viewer.h"

#include "replay/game/stepper.h"
#include "replay/os/os.h"

#include <stdio.h>
#include <stdlib.h>

static rtk_thing present_thing(const rtk_viewer *viewer, size_t mark) {
    return rtk_viewer_thing(viewer, rtk_viewer_frame(viewer, 0), mark);
}

/* As a multiple of what goes unseen. */
static double gap_in(const rtk_viewer *viewer, const rtk_thing *a, const rtk_thing *b, size_t n) {
    double slack = fmin(rtk_thing_slack(viewer, a, n), rtk_thing_slack(viewer, b, n));
    return fabs(rtk_thing_number(a, n) - rtk_thing_number(b, n)) / fmax(slack, RTK_DUST);
}

static size_t widest_number(const rtk_viewer *viewer, const rtk_thing *a, const rtk_thing *b) {
    size_t widest = 0;
    for (size_t n = 1; n < viewer->width; n++)
        widest = gap_in(viewer, a, b, n) > gap_in(viewer, a, b, widest) ? n : widest;
    return widest;
}

static double gap_between(const rtk_viewer *viewer, const rtk_thing *a, const rtk_thing *b) {
    return gap_in(viewer, a, b, widest_number(viewer, a, b));
}

static bool has_double(const rtk_viewer *viewer, const rtk_thing *thing) {
    for (size_t i = 0; i < rtk_viewer_frame(viewer, 0)->marks.count; i++) {
        rtk_thing own = present_thing(viewer, i);
        if (own.likeness == thing->likeness && gap_between(viewer, &own, thing) <= 1)
            return true;
    }
    return false;
}

/* Another image or text in the same place, or another value of the same field. */
static bool takes_its_place(const rtk_viewer *viewer, const rtk_thing *a, const rtk_thing *b) {
    return viewer->tape->of_fields
               ? a->field == b->field
               : gap_in(viewer, a, b, RTK_MARK_X) <= 1 && gap_in(viewer, a, b, RTK_MARK_Y) <= 1;
}

size_t rtk_find_counterpart(const rtk_viewer *own, size_t mark, const rtk_viewer *other) {
    rtk_thing thing = present_thing(own, mark);
    size_t best = RTK_NOT_FOUND;
    double least = INFINITY;
    for (size_t i = 0; i < rtk_viewer_frame(other, 0)->marks.count; i++) {
        rtk_thing candidate = present_thing(other, i);
        if (candidate.likeness != thing.likeness && !takes_its_place(own, &thing, &candidate))
            continue;
        double gap = gap_between(own, &thing, &candidate);
        if (gap < least && !has_double(own, &candidate)) {
            least = gap;
            best = i;
        }
    }
    return best;
}

/* What an engine draws by itself has no line, or line 0. */
static void write_place(rtk_difference_side *side, const rtk_subject *subject, const char *site) {
    const char *entry = subject->game->program.entry;
    if (!strchr(site, ':') || rtk_ends_with(site, ":0"))
        return;
    char *place = rtk_path_straight_beside(entry ? entry : subject->path, site);
    snprintf(side->place, sizeof side->place, "%s", place ? place : site);
    free(place);
}

rtk_difference_side rtk_describe_mark(const rtk_mark_tape *tape, const rtk_mark *mark) {
    const char *maker = tape->makers.items[mark->maker].name;
    const char *kind = rtk_mark_tape_kind_words(tape, mark->kind);
    rtk_difference_side side = {.value = NAN};
    snprintf(side.what, sizeof side.what, "%s%s%s", tape->of_fields ? maker : "",
             tape->of_fields && *kind ? " = " : "", kind);
    snprintf(side.maker, sizeof side.maker, "%s", maker);
    if (!tape->of_fields)
        write_place(&side, tape->subject, maker);
    return side;
}

void rtk_name_measure(rtk_difference *difference, const rtk_mark_tape *tape, const rtk_mark *mark,
                      size_t number) {
    static const char *const names[] = {"x",   "y",     "width", "height", "turn",
                                        "red", "green", "blue",  "alpha"};
    size_t part = RTK_CALL_LEFT + number;
    bool is_value = tape->of_fields || tape->makers.items[mark->maker].is_uniform;
    difference->measure = is_value                    ? "value"
                          : number < RTK_COUNT(names) ? names[number]
                          : part < RTK_CALL_PEN       ? "shape"
                          : part == RTK_CALL_PEN      ? "pen size"
                                                      : "number";
    difference->part = tape->of_fields ? 0 : (int)part;
    bool in_pixels = part < RTK_CALL_RED || (part >= RTK_CALL_MORE && part < RTK_CALL_NUMBER);
    difference->unit = in_pixels && !tape->of_fields ? "px" : "";
}

rtk_difference rtk_describe_marks(const rtk_viewer *const viewers[RTK_VERSIONS],
                                  const size_t marks[RTK_VERSIONS], rtk_difference_kind kind) {
    rtk_difference difference = {kind, .sides = {{.value = NAN}, {.value = NAN}}};
    for (int side = RTK_OLD; side <= RTK_NEW; side++) {
        const rtk_frame_marks *frame = rtk_viewer_frame(viewers[side], 0);
        if (marks[side] == RTK_NOT_FOUND)
            continue;
        difference.sides[side] =
            rtk_describe_mark(viewers[side]->tape, &frame->marks.items[marks[side]]);
        for (size_t i = 0; i < marks[side]; i++)
            difference.sides[side].earlier +=
                frame->marks.items[i].maker == frame->marks.items[marks[side]].maker;
        difference.at = difference.widest_at = frame->head.at;
    }
    return difference;
}

rtk_difference rtk_describe_miss(const rtk_viewer *const viewers[RTK_VERSIONS],
                                 const size_t marks[RTK_VERSIONS], size_t *number) {
    rtk_difference difference = rtk_describe_marks(viewers, marks, RTK_DIFFERS_IN_KIND);
    if (marks[RTK_OLD] == RTK_NOT_FOUND || marks[RTK_NEW] == RTK_NOT_FOUND)
        return difference;
    const rtk_thing things[] = {present_thing(viewers[RTK_OLD], marks[RTK_OLD]),
                                present_thing(viewers[RTK_NEW], marks[RTK_NEW])};
    if (things[RTK_OLD].likeness != things[RTK_NEW].likeness)
        return difference;
    difference.kind = RTK_DIFFERS_IN_MEASURE;
    *number = widest_number(viewers[RTK_OLD], &things[RTK_OLD], &things[RTK_NEW]);
    rtk_name_measure(&difference, viewers[RTK_OLD]->tape,
                     &rtk_viewer_frame(viewers[RTK_OLD], 0)->marks.items[marks[RTK_OLD]], *number);
    for (int side = RTK_OLD; side <= RTK_NEW; side++)
        difference.sides[side].value = rtk_thing_number(&things[side], *number);
    difference.widest = fabs(difference.sides[RTK_OLD].value - difference.sides[RTK_NEW].value);
    return difference;
}
