/* Does a pause stop everything? What follows a short one and a long one must be the same. */
#include "replay/diagnose/judge/picture.h"
#include "replay/diagnose/study/reach.h"

#include <stdio.h>

static const rtk_time pauses[] = {RTK_SECOND / 10, 3 * RTK_SECOND};
enum { HELD_FRAMES = 3, LOOKS = 20, FRAMES_BETWEEN_LOOKS = 3, LAST_PAUSED_ROW = 2 };

/* The dice are reseeded, since a paused screen may well roll them. */
static const rtk_take *play(rtk_study *study, rtk_time pause, bool pressing,
                            const rtk_followed *traced) {
    rtk_time frame = study->cadences.frame;
    rtk_detail detail = traced ? RTK_SEE_FOLLOWED : RTK_SEE_ALL;
    rtk_input down = {.type = RTK_KEYDOWN}, up;
    snprintf(down.code, sizeof down.code, "%s", study->question->pause_key);
    up = down, up.type = RTK_KEYUP;
    size_t held = pressing ? HELD_FRAMES : 0, looked = pressing ? LOOKS * FRAMES_BETWEEN_LOOKS : 0;
    return RTK_PLAY(
        study, traced,
        .legs = {{.input = pressing ? &down : NULL, .length = frame, .frames = held},
                 {.input = pressing ? &up : NULL, .length = frame, .frames = 1, .detail = detail},
                 {.traced = traced != NULL,
                  .length = frame,
                  .frames = (size_t)((pause + frame / 2) / frame) + 1,
                  .detail = detail,
                  .look_every = RTK_LAST_FRAME_ONLY},
                 {.seed = 1, .input = &down, .length = frame, .frames = held},
                 {.input = &up,
                  .length = frame,
                  .frames = looked,
                  .detail = detail,
                  .look_every = FRAMES_BETWEEN_LOOKS * frame}});
}

static bool stops_something(rtk_study *study, const rtk_take *paused) {
    const rtk_take *running = play(study, pauses[0], false, NULL);
    RTK_EACH_FIELD(field, running) {
        if (paused->ending == RTK_PLAYED && rtk_step_at(running, field, LAST_PAUSED_ROW) &&
            !rtk_step_at(paused, field, LAST_PAUSED_ROW) &&
            !rtk_has_trait(study, field, RTK_IS_LEFT_OUT))
            return true;
    }
    return false;
}

/* Rounding may move an event by a frame, so a gap must show in two looks in a row. */
static double gap_in(rtk_study *study, const rtk_take *const takes[2], size_t field, size_t row) {
    double gap = INFINITY;
    for (size_t look = row; look <= row + 1; look++) {
        rtk_value a = rtk_take_value(takes[0], field, look),
                  b = rtk_take_value(takes[1], field, look);
        const rtk_known_field *known = rtk_study_field(study, field);
        gap = fmin(gap, rtk_is_drawn(known) ? rtk_pixels_between(known, a, b)
                                            : fabs(rtk_step_between(a, b)));
    }
    return gap;
}

/* A copy of the clock differs by the pause, as does a deadline that has rightly been put off. */
static bool is_apart_by_pause(double gap) {
    return rtk_is_time_unit(gap / rtk_seconds(pauses[1] - pauses[0]));
}

static void list_differing(rtk_study *study, const rtk_take *const takes[2], size_t row,
                           bool clocks, rtk_followed *found) {
    for (int side = 0; side < 2; side++) {
        RTK_EACH_FIELD(field, takes[side]) {
            double gap = gap_in(study, takes, field, row);
            if (gap > RTK_PAUSE_DUST && rtk_exists(study, field) &&
                is_apart_by_pause(gap) == clocks &&
                (clocks || !rtk_has_trait(study, field, RTK_IS_LEFT_OUT)) &&
                !rtk_is_meter(study, field, false))
                rtk_followed_add(found, field);
        }
    }
}

static size_t widest_drawn(rtk_study *study, const rtk_take *const takes[2], size_t row) {
    size_t widest = RTK_NOT_FOUND;
    double to_beat = RTK_VISIBLE_PIXELS;
    for (int side = 0; side < 2; side++) {
        RTK_EACH_FIELD(field, takes[side]) {
            double gap = gap_in(study, takes, field, row);
            if (rtk_is_drawn(rtk_study_field(study, field)) && !rtk_is_meter(study, field, false) &&
                gap >= to_beat)
                widest = field, to_beat = 2 * gap;
        }
    }
    return widest;
}

/* The first write of the long pause that the short one lacks; else the call that draws the gap. */
static void blame_row(rtk_study *study, const rtk_take *const takes[2], size_t row, size_t drawn) {
    rtk_followed fields = {0};
    list_differing(study, takes, row, false, &fields);
    if (!fields.count)
        list_differing(study, takes, row, true, &fields);
    const rtk_write *write = NULL;
    if (fields.count) {
        const rtk_take *brief = play(study, pauses[0], true, &fields),
                       *longer = play(study, pauses[1], true, &fields);
        write = rtk_first_own_write(longer, brief);
        write = write ? write : rtk_first_own_write(brief, longer);
    }
    if (!write && drawn == RTK_NOT_FOUND)
        return;
    rtk_write call = {.field = drawn,
                      .site = write ? RTK_NO_SITE : rtk_study_field(study, drawn)->site};
    write = write ? write : &call;
    rtk_case one = rtk_case_for(study, write->field,
                                &(rtk_culprit){RTK_IGNORES_PAUSE, .write = write, .proven = true});
    rtk_case_explain(&one, "It follows time that passes while the game is paused with %s.",
                     study->question->pause_key);
    rtk_cadence cadence = *rtk_reference(study);
    snprintf(cadence.name, sizeof cadence.name, "after a pause of 3 s than after one of 0.1 s");
    rtk_evidence evidence = {.at = (rtk_time)(takes[0]->times.items[row] * RTK_SECOND),
                             .reference = rtk_take_number(takes[0], write->field, row),
                             .value = rtk_take_number(takes[1], write->field, row),
                             .share = 1,
                             .pixels = RTK_VISIBLE_PIXELS,
                             .unit = "after the two pauses"};
    cadence.convicts = true;
    for (cadence.run = 0; cadence.run < study->question->count; cadence.run++)
        rtk_case_weigh(study, &one, &cadence, evidence, "is otherwise");
    rtk_case_file(study, &one);
}

void rtk_ask_pause(rtk_study *study) {
    const rtk_take *const takes[] = {play(study, pauses[0], true, NULL),
                                     play(study, pauses[1], true, NULL)};
    if (!stops_something(study, takes[0]))
        return;
    study->result->paused = true;
    for (size_t row = LAST_PAUSED_ROW + 1;
         row + 1 < RTK_MIN(takes[0]->times.count, takes[1]->times.count); row++) {
        rtk_followed fields = {0};
        size_t drawn = RTK_NOT_FOUND;
        if (!study->drew)
            list_differing(study, takes, row, false, &fields);
        else if (rtk_picture_gap(study, takes[0], takes[1], row) >= RTK_VISIBLE_PIXELS)
            drawn = widest_drawn(study, takes, row);
        if (fields.count || drawn != RTK_NOT_FOUND) {
            blame_row(study, takes, row, drawn);
            return;
        }
    }
}
