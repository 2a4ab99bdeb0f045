/* A tween's value is a function of its clock alone, so no error builds up from step to step. */
#include "sim/base/names.h"
#include "sim/kernel.h"

#include <stdlib.h>

typedef struct rtk_motion {
    rtk_tween tween;
    int ease;
    int place; /* Among the tweens that share its id, from 1. */
    rtk_time start, length;
    const char *system;
    bool gone;
} rtk_motion;

static bool on_play_time(const rtk_sim *sim, const rtk_tween *tween) {
    return tween->wall || sim->config.settings.unscaled & RTK_UNSCALED_TWEENS;
}

static rtk_time reading(const rtk_sim *sim, const rtk_tween *tween) {
    if (tween->part == RTK_STATE)
        return sim->tween_clock;
    return on_play_time(sim, tween) ? sim->clock.at.play : sim->clock.at.now;
}

static bool start(rtk_sim *sim, rtk_motion *motion) {
    rtk_tween *tween = &motion->tween;
    const char *ease = tween->ease ? tween->ease : rtk_ease_names[0];
    motion->ease = rtk_name_index(ease, rtk_ease_names);
    if (motion->ease < 0)
        return rtk_refuse(sim, "unknown ease '%s'%s", ease,
                          rtk_guess_hint(rtk_guess_among(ease, rtk_ease_names)).text);
    if (!rtk_time_from_seconds(tween->seconds, &motion->length))
        return rtk_refuse(sim, "a tween cannot last %g s; give 0 or more", tween->seconds);
    if (tween->wall && tween->part == RTK_STATE)
        return rtk_refuse(sim, "a tween on the wall clock would tie state to the frame rate; "
                               "animate a value in view, or use the game clock");
    if (!tween->value && !tween->set)
        return rtk_refuse(sim, "a tween needs a value to move");

    tween->from = tween->value ? *tween->value : tween->from;
    tween->id = tween->id ? tween->id : rtk_sim_new_id(sim);
    motion->start = tween->part == RTK_STATE   ? sim->tween_clock
                    : on_play_time(sim, tween) ? sim->play_instant
                                               : sim->instant;
    size_t count = sim->tweens.count;
    bool joins = count > 0 && sim->tweens.items[count - 1].tween.id == tween->id;
    motion->place = joins ? sim->tweens.items[count - 1].place + 1 : 1;
    rtk_touch(sim);
    return RTK_PUSH(&sim->tweens, *motion) || rtk_refuse_memory(sim);
}

rtk_id rtk_start_tween(rtk_sim *sim, const rtk_tween *tween) {
    rtk_motion motion = {.tween = *tween, .system = sim->site.system};
    if (start(sim, &motion))
        return motion.tween.id;
    rtk_let_go(tween->release, tween->user);
    return 0;
}

/* A tween that follows another starts when that one ended, not when the frame did. */
static void finish(rtk_sim *sim, const rtk_motion *motion) {
    const rtk_tween *tween = &motion->tween;
    rtk_time instant = sim->instant, play_instant = sim->play_instant;
    rtk_time end = motion->start + motion->length;
    if (tween->part == RTK_VIEW && on_play_time(sim, tween)) {
        sim->play_instant = end;
        sim->instant -= sim->clock.steps == RTK_RATE_STEPS ? play_instant - end : 0;
    } else if (tween->part == RTK_VIEW) {
        sim->instant = end;
        sim->play_instant = rtk_clock_play_at(&sim->clock, end);
    }
    RTK_CALL(sim, motion->system, "onDone", tween->on_done, tween->user);
    sim->instant = instant;
    sim->play_instant = play_instant;
}

void rtk_tweens_step(rtk_sim *sim, rtk_part part, rtk_time dt) {
    (void)dt;
    for (size_t i = 0; i < sim->tweens.count && rtk_running(sim); i++) {
        rtk_motion motion = sim->tweens.items[i];
        const rtk_tween *tween = &motion.tween;
        if (motion.gone || tween->part != part ||
            (sim->clock.at.paused && !on_play_time(sim, tween)))
            continue;
        rtk_time elapsed = reading(sim, tween) - motion.start;
        bool done = elapsed >= motion.length;
        double value = tween->to;
        if (!done)
            value =
                tween->from + (tween->to - tween->from) *
                                  rtk_ease(motion.ease, (double)elapsed / (double)motion.length);
        if (tween->value)
            *tween->value = value;
        else
            tween->set(sim, tween->user, value);
        rtk_touch(sim);
        if (done) {
            sim->tweens.items[i].gone = sim->has_gone = true;
            finish(sim, &motion);
        }
    }
}

void rtk_tweens_cancel(rtk_sim *sim, rtk_id id) {
    for (size_t i = 0; i < sim->tweens.count; i++) {
        if (sim->tweens.items[i].tween.id == id)
            sim->tweens.items[i].gone = sim->has_gone = true;
    }
}

void rtk_tweens_walk(rtk_sim *sim, rtk_part part) {
    rtk_walk *walk = &sim->walk;
    for (size_t i = 0; i < sim->tweens.count; i++) {
        const rtk_motion *motion = &sim->tweens.items[i];
        if (motion->gone || motion->tween.part != part)
            continue;
        rtk_walk_enter(walk, rtk_string_value("tweens"));
        rtk_walk_enter(walk, rtk_integer_value(motion->tween.id));
        rtk_walk_enter(walk, rtk_integer_value(motion->place));
        rtk_walk_number(walk, "from", motion->tween.from);
        rtk_walk_number(walk, "to", motion->tween.to);
        rtk_walk_number(walk, "start", rtk_seconds(motion->start));
        rtk_walk_number(walk, "duration", rtk_seconds(motion->length));
        rtk_walk_value(walk, rtk_string_value("ease"),
                       rtk_string_value(rtk_ease_names[motion->ease]));
        for (int level = 0; level < 3; level++)
            rtk_walk_leave(walk);
    }
}

void rtk_tweens_sweep(rtk_sim *sim, bool all) {
    RTK_SWEEP(&sim->tweens, all, .tween);
}

bool rtk_tweens_unshare(rtk_sim *sim) {
    bool ok = RTK_UNSHARE(&sim->tweens);
    for (size_t i = 0; i < sim->tweens.count; i++)
        sim->tweens.items[i].tween.release = NULL;
    return ok;
}
