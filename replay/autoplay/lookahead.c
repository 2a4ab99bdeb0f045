#include "replay/autoplay/lookahead.h"

#include <stdio.h>

enum { BUSY_FRAMES = RTK_TAP_FRAMES - RTK_QUIET_FRAMES };

void rtk_lookahead_check(const rtk_lookahead *ahead, bool ok) {
    if (!ok)
        rtk_trunk_fail(ahead->trunk, NULL);
}

static void note_crash(rtk_lookahead *ahead, const rtk_take *take) {
    const char *site = rtk_catalog_site_name(ahead->trunk->mirror.catalog, take->crash_site);
    snprintf(ahead->crash, sizeof ahead->crash, "a crash%s%s%s%s", *site ? " at " : "", site,
             *take->crash ? ": " : "", take->crash);
    if (rtk_map_get(&ahead->crashes, take->crash_site) != RTK_NOT_FOUND)
        return;
    rtk_lookahead_check(
        ahead,
        rtk_map_put(&ahead->crashes, take->crash_site, 0) &&
            rtk_strings_take(ahead->notes,
                             rtk_format("autoplay met %s, and went another way", ahead->crash)));
}

static const rtk_take *play(rtk_lookahead *ahead, rtk_branch *branch) {
    if (ahead->reported_at != ahead->trunk->frame)
        rtk_trunk_report(ahead->trunk);
    ahead->reported_at = ahead->trunk->frame;
    ahead->spent += RTK_FRAMES_FOR_A_COPY + (size_t)(branch->length / ahead->frame);
    const rtk_take *take = rtk_branch_play(branch);
    if (take->ending == RTK_CRASHED)
        note_crash(ahead, take);
    return take;
}

static void give_input(rtk_branch *branch, const rtk_move *move, size_t frame) {
    rtk_input_event events[RTK_MOST_EVENTS];
    for (size_t i = 0, count = rtk_move_events(move, events); i < count; i++) {
        if (events[i].at == (rtk_time)frame)
            rtk_branch_input(branch, &events[i].input);
    }
}

/* Adds the first frames of a move, and looks at the last of them. */
static void add_move(const rtk_lookahead *ahead, rtk_branch *branch, const rtk_move *move,
                     size_t frames, rtk_detail detail) {
    for (size_t frame = 0; frame < frames; frame++) {
        give_input(branch, move, frame);
        rtk_branch_frames(branch, 1, ahead->frame, frame + 1 < frames ? RTK_SEE_NOTHING : detail);
    }
}

static void add_quiet_frames(const rtk_lookahead *ahead, rtk_branch *branch, rtk_detail detail) {
    rtk_branch_cover(branch, true);
    rtk_branch_frames(branch, RTK_QUIET_FRAMES - 1, ahead->frame, RTK_SEE_NOTHING);
    rtk_branch_frames(branch, 1, ahead->frame, detail);
    rtk_branch_cover(branch, false);
}

/* Each key is held for less time than the last, so that left and right do not cancel out. */
static void add_at_once(const rtk_lookahead *ahead, rtk_branch *branch, const rtk_move *moves,
                        size_t count, rtk_detail detail) {
    rtk_branch_cover(branch, true);
    for (size_t frame = 0; frame < BUSY_FRAMES; frame++) {
        for (size_t i = 0; i < count; i++) {
            rtk_move move = rtk_move_lasting(moves[i], RTK_TAP_FRAMES - i % RTK_MOST_TOGETHER);
            give_input(branch, &move, frame);
        }
        rtk_branch_frames(branch, 1, ahead->frame,
                          frame + 1 < BUSY_FRAMES ? RTK_SEE_NOTHING : detail);
    }
}

const rtk_take *rtk_try_briefly(rtk_lookahead *ahead, const rtk_move *moves, size_t count) {
    rtk_branch branch = {.trunk = ahead->trunk};
    add_at_once(ahead, &branch, moves, count, RTK_SEE_FIELDS);
    add_quiet_frames(ahead, &branch, RTK_SEE_ALL);
    return play(ahead, &branch);
}

const rtk_take *rtk_try_at_once(rtk_lookahead *ahead, const rtk_move *moves, size_t count) {
    rtk_branch branch = {.trunk = ahead->trunk};
    add_at_once(ahead, &branch, moves, count, RTK_SEE_FOLLOWED);
    return play(ahead, &branch);
}

const rtk_take *rtk_try_for_screens(rtk_lookahead *ahead, const rtk_move *moves, size_t count) {
    rtk_branch branch = {.trunk = ahead->trunk};
    for (const rtk_move *move = moves; move < moves + count; move++) {
        add_move(ahead, &branch, move, move->frames - RTK_QUIET_FRAMES, RTK_SEE_NOTHING);
        add_quiet_frames(ahead, &branch, RTK_SEE_FOLLOWED);
    }
    return play(ahead, &branch);
}

static void add_covered(const rtk_lookahead *ahead, rtk_branch *branch, const rtk_move *moves,
                        size_t count) {
    rtk_branch_cover(branch, true);
    for (const rtk_move *move = moves; move < moves + count; move++)
        add_move(ahead, branch, move, move->frames, RTK_SEE_FOLLOWED);
}

const rtk_take *rtk_try_for_lines(rtk_lookahead *ahead, const rtk_move *moves, size_t count) {
    rtk_branch branch = {.trunk = ahead->trunk};
    add_covered(ahead, &branch, moves, count);
    return play(ahead, &branch);
}

const rtk_take *rtk_try_going_on(rtk_lookahead *ahead, const rtk_plan *plan, size_t known) {
    rtk_branch branch = {.trunk = ahead->trunk};
    for (const rtk_move *move = plan->moves; move < plan->moves + known; move++)
        add_move(ahead, &branch, move, move->frames, RTK_SEE_NOTHING);
    add_covered(ahead, &branch, plan->moves + known, plan->count - known);
    add_quiet_frames(ahead, &branch, RTK_SEE_FOLLOWED);
    return play(ahead, &branch);
}

const rtk_take *rtk_try_for_pictures(rtk_lookahead *ahead, const rtk_move *moves, size_t count,
                                     size_t every) {
    rtk_branch branch = {.trunk = ahead->trunk};
    for (size_t i = 0; i < count; i++)
        add_move(ahead, &branch, &moves[i], moves[i].frames,
                 (i + 1) % every ? RTK_SEE_NOTHING : RTK_SEE_ALL);
    return play(ahead, &branch);
}
