#include "replay/autoplay/tryouts.h"

#include <stdio.h>

enum { BRIEF_FRAMES = 8 };

static void note_crash(rtk_tryouts *tryouts, const rtk_take *take) {
    if (take->ending != RTK_CRASHED)
        return;
    const char *site = rtk_catalog_site_name(tryouts->trunk->mirror.catalog, take->crash_site);
    snprintf(tryouts->crash, sizeof tryouts->crash, "a crash%s%s%s%s", *site ? " at " : "", site,
             *take->crash ? ": " : "", take->crash);
    if (rtk_map_get(&tryouts->crashes, take->crash_site) != RTK_NOT_FOUND)
        return;
    if (!rtk_map_put(&tryouts->crashes, take->crash_site, 0) ||
        !rtk_strings_take(tryouts->notes,
                          rtk_format("autoplay met %s, and went another way", tryouts->crash)))
        rtk_trunk_fail(tryouts->trunk, NULL);
}

static const rtk_take *play(rtk_tryouts *tryouts, rtk_branch *branch, size_t frames) {
    const rtk_take *take = rtk_branch_play(branch);
    tryouts->spent += RTK_FRAMES_FOR_A_COPY + frames;
    note_crash(tryouts, take);
    return take;
}

static void give_input(rtk_branch *branch, const rtk_move *move, size_t frame) {
    rtk_input_event events[RTK_MOST_EVENTS];
    for (size_t i = 0, count = rtk_move_events(move, events); i < count; i++) {
        if (events[i].at == (rtk_time)frame)
            rtk_branch_input(branch, &events[i].input);
    }
}

static void add_quiet_frames(rtk_branch *branch, rtk_time frame, rtk_detail detail) {
    rtk_branch_cover(branch, true);
    rtk_branch_frames(branch, RTK_QUIET_FRAMES - 1, frame, RTK_SEE_NOTHING);
    rtk_branch_frames(branch, 1, frame, detail);
    rtk_branch_cover(branch, false);
}

/* Each key is held for less time than the last, so that left and right do not cancel out. */
const rtk_take *rtk_try_briefly(rtk_tryouts *tryouts, const rtk_move *moves, size_t count) {
    rtk_branch branch = {.trunk = tryouts->trunk};
    rtk_branch_cover(&branch, true);
    for (size_t frame = 0, busy = BRIEF_FRAMES - RTK_QUIET_FRAMES; frame < busy; frame++) {
        for (size_t i = 0; i < count; i++) {
            rtk_move move = rtk_move_lasting(moves[i], BRIEF_FRAMES - i);
            give_input(&branch, &move, frame);
        }
        rtk_branch_frames(&branch, 1, tryouts->frame,
                          frame + 1 < busy ? RTK_SEE_NOTHING : RTK_SEE_FIELDS);
    }
    add_quiet_frames(&branch, tryouts->frame, RTK_SEE_ALL);
    return play(tryouts, &branch, BRIEF_FRAMES);
}

const rtk_take *rtk_try_in_turn(rtk_tryouts *tryouts, const rtk_move *moves, size_t count) {
    rtk_branch branch = {.trunk = tryouts->trunk};
    size_t frames = 0;
    for (const rtk_move *move = moves; move < moves + count; frames += move++->frames) {
        for (size_t frame = 0; frame < move->frames - RTK_QUIET_FRAMES; frame++) {
            give_input(&branch, move, frame);
            rtk_branch_frames(&branch, 1, tryouts->frame, RTK_SEE_NOTHING);
        }
        add_quiet_frames(&branch, tryouts->frame, RTK_SEE_FOLLOWED);
    }
    return play(tryouts, &branch, frames);
}

const rtk_take *rtk_try_for_lines(rtk_tryouts *tryouts, const rtk_move *moves, size_t count) {
    rtk_branch branch = {.trunk = tryouts->trunk};
    size_t frames = 0;
    rtk_branch_cover(&branch, true);
    for (const rtk_move *move = moves; move < moves + count; frames += move++->frames) {
        for (size_t frame = 0; frame < move->frames; frame++) {
            give_input(&branch, move, frame);
            rtk_branch_frames(&branch, 1, tryouts->frame,
                              frame + 1 < move->frames ? RTK_SEE_NOTHING : RTK_SEE_FOLLOWED);
        }
    }
    return play(tryouts, &branch, frames);
}

const rtk_take *rtk_try_watching(rtk_tryouts *tryouts) {
    rtk_branch branch = {.trunk = tryouts->trunk};
    rtk_branch_frames(&branch, 2, tryouts->frame, RTK_SEE_ALL);
    return play(tryouts, &branch, 2);
}

bool rtk_lines_add(rtk_map *lines, const rtk_take *take) {
    bool ok = true;
    for (size_t i = 0; ok && i < take->ran.count; i++)
        ok = rtk_map_put(lines, take->ran.items[i].site, 0);
    return ok;
}

size_t rtk_count_lines_beyond(const rtk_map *lines, const rtk_take *take) {
    size_t count = 0;
    for (size_t i = 0; i < take->ran.count; i++)
        count += rtk_map_get(lines, take->ran.items[i].site) == RTK_NOT_FOUND;
    return count;
}

rtk_rows rtk_rows_beyond(const rtk_map *lines, const rtk_take *take) {
    rtk_rows rows = {0};
    for (const rtk_visit *line = take->ran.items; line < take->ran.items + take->ran.count;
         line++) {
        if (rtk_map_get(lines, line->site) == RTK_NOT_FOUND)
            rows = (rtk_rows){rows.first ? rows.first : line->row, line->row};
    }
    return rows;
}

bool rtk_screen_add(rtk_screen *screen, const rtk_take *take, size_t row) {
    bool ok = true;
    for (size_t i = 0; ok && i < take->ran.count; i++)
        ok = take->ran.items[i].row != row || rtk_map_put(screen, take->ran.items[i].site, 0);
    return ok;
}

rtk_likeness rtk_screen_compare(const rtk_screen *screen, const rtk_take *take, size_t row) {
    rtk_likeness like = {0};
    for (const rtk_visit *line = take->ran.items; line < take->ran.items + take->ran.count;
         line++) {
        like.lines += line->row == row;
        like.shared += line->row == row && rtk_map_get(screen, line->site) != RTK_NOT_FOUND;
    }
    like.differs = rtk_is_far_less(like.shared, RTK_MAX(like.lines, screen->count));
    like.stalls = rtk_is_far_less(like.lines, screen->count);
    return like;
}
