/* Does a pause stop everything? What follows a short one and a long one must be the same. */
#include "replay/diagnose/game/charges.h"
#include "replay/diagnose/game/closeup.h"
#include "replay/diagnose/game/reach.h"

#include <stdio.h>

static const rtk_time pauses[] = {RTK_SECOND / 10, 3 * RTK_SECOND};
enum { HELD_FRAMES = 3, LOOKS = 20, FRAMES_BETWEEN_LOOKS = 3, PAUSED_ROW = 1, LAST_PAUSED_ROW };

static void press(rtk_study *study, rtk_branch *branch) {
    rtk_input key = {.type = RTK_KEYDOWN};
    snprintf(key.code, sizeof key.code, "%s", study->question->pause_key);
    rtk_branch_input(branch, &key);
    rtk_branch_frames(branch, HELD_FRAMES, study->stretches.frame, RTK_SEE_NOTHING);
    key.type = RTK_KEYUP;
    rtk_branch_input(branch, &key);
}

/* The dice are reseeded, since a paused screen may well roll them. */
static const rtk_take *play(rtk_study *study, rtk_time pause, bool pressing,
                            const rtk_followed *traced) {
    rtk_time frame = study->stretches.frame;
    rtk_branch branch = rtk_study_branch(study);
    rtk_detail detail = traced ? rtk_follow_all(study, &branch, traced) : RTK_SEE_ALL;
    if (pressing)
        press(study, &branch);
    rtk_branch_frames(&branch, 1, frame, detail);
    if (traced)
        rtk_branch_trace(&branch);
    rtk_branch_frames(&branch, (size_t)((pause + frame / 2) / frame), frame, RTK_SEE_NOTHING);
    rtk_branch_frames(&branch, 1, frame, detail);
    rtk_branch_reseed(&branch, 1, NULL);
    if (pressing)
        press(study, &branch);
    for (int look = 0; pressing && look < LOOKS; look++) {
        rtk_branch_frames(&branch, FRAMES_BETWEEN_LOOKS - 1, frame, RTK_SEE_NOTHING);
        rtk_branch_frames(&branch, 1, frame, detail);
    }
    return rtk_branch_play(&branch);
}

static bool stops_something(rtk_study *study, const rtk_take *paused) {
    const rtk_take *running = play(study, pauses[0], false, NULL);
    for (size_t i = 0; i < running->fields.count && paused->ending == RTK_PLAYED; i++) {
        size_t field = running->fields.items[i];
        if (rtk_step_at(running, field, LAST_PAUSED_ROW) &&
            !rtk_step_at(paused, field, LAST_PAUSED_ROW) &&
            !rtk_recall(study, RTK_IS_LEFT_OUT, field))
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
    return fabs(remainder(log10(gap / rtk_seconds(pauses[1] - pauses[0])), 3)) < 0.01;
}

static void list_differing(rtk_study *study, const rtk_take *const takes[2], size_t row,
                           bool clocks, rtk_followed *found) {
    for (int side = 0; side < 2; side++) {
        for (size_t i = 0; i < takes[side]->fields.count; i++) {
            size_t field = takes[side]->fields.items[i];
            double gap = gap_in(study, takes, field, row);
            if (gap > 1e-2 && rtk_value_now(study, field).kind != RTK_ABSENT &&
                is_apart_by_pause(gap) == clocks &&
                (clocks || !rtk_recall(study, RTK_IS_LEFT_OUT, field)) &&
                !rtk_is_meter(study, field, false))
                rtk_followed_add(found, field);
        }
    }
}

static size_t widest_drawn(rtk_study *study, const rtk_take *const takes[2], size_t row) {
    size_t widest = RTK_NOT_FOUND;
    for (int side = 0; side < 2; side++) {
        for (size_t i = 0; i < takes[side]->fields.count; i++) {
            size_t field = takes[side]->fields.items[i];
            if (rtk_is_drawn(rtk_study_field(study, field)) && !rtk_is_meter(study, field, false) &&
                gap_in(study, takes, field, row) >= (widest == RTK_NOT_FOUND
                                                         ? RTK_VISIBLE_PIXELS
                                                         : 2 * gap_in(study, takes, widest, row)))
                widest = field;
        }
    }
    return widest;
}

/* The first write of the long pause that the short one lacks; else the call that draws the gap. */
static void charge_row(rtk_study *study, const rtk_take *const takes[2], size_t row, size_t drawn) {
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
    rtk_charge charge = rtk_charge_for(RTK_IGNORES_PAUSE, write->field, write);
    rtk_stretch stretch = study->stretches.items[0];
    snprintf(stretch.name, sizeof stretch.name, "after a pause of 3 s than after one of 0.1 s");
    rtk_evidence evidence = {.at = (rtk_time)(takes[0]->times.items[row] * RTK_SECOND),
                             .reference = rtk_take_number(takes[0], write->field, row),
                             .value = rtk_take_number(takes[1], write->field, row),
                             .share = 1,
                             .pixels = RTK_VISIBLE_PIXELS};
    snprintf(evidence.unit, sizeof evidence.unit, "after the two pauses");
    stretch.convicts = charge.by_itself = true;
    for (size_t run = 0; run < study->question->count; run++) {
        stretch.run = run;
        rtk_charge_weigh(study, &charge, &stretch, evidence, "is otherwise");
    }
    rtk_charge_explain(&charge, "It follows time that passes while the game is paused with %s.",
                       study->question->pause_key);
    rtk_charge_file(study, &charge);
}

void rtk_ask_pause(rtk_study *study) {
    const rtk_take *const takes[] = {play(study, pauses[0], true, NULL),
                                     play(study, pauses[1], true, NULL)};
    study->drew |= takes[0]->drew;
    if (!stops_something(study, takes[0]))
        return;
    study->paused = true;
    for (size_t row = LAST_PAUSED_ROW + 1;
         row + 1 < RTK_MIN(takes[0]->times.count, takes[1]->times.count); row++) {
        rtk_followed fields = {0};
        size_t drawn = RTK_NOT_FOUND;
        if (!study->drew)
            list_differing(study, takes, row, false, &fields);
        else if (rtk_picture_gap(study, takes[0], takes[1], row) >= RTK_VISIBLE_PIXELS)
            drawn = widest_drawn(study, takes, row);
        if (fields.count || drawn != RTK_NOT_FOUND) {
            charge_row(study, takes, row, drawn);
            return;
        }
    }
}
