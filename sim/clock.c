#include "sim/clock.h"

const char *const rtk_clock_names[] = {
    "scale",       "paused", "effectiveScale", "unscaledDt", "dt",    "fixedDt", "now",
    "unscaledNow", "frame",  "tick",           "fixedNow",   "alpha", NULL};

void rtk_clock_set_rate(rtk_game_clock *clock, double ticks_per_second) {
    rtk_ratio rate = clock->tick_rate = rtk_ratio_of(ticks_per_second);
    rtk_time first = rtk_beat_time(rate, 1);
    clock->period = rate.denominator * RTK_SECOND % rate.numerator == 0 ? first : 0;
    clock->ticks = clock->host = (rtk_beat){.next = first};
}

bool rtk_clock_advance(rtk_game_clock *clock, rtk_time length, rtk_time play) {
    rtk_moment *at = &clock->at;
    clock->steps = clock->paused ? 0 : rtk_rate_steps(clock->scale);
    clock->carried = clock->carry;
    rtk_time dt = clock->steps == RTK_RATE_STEPS
                      ? play
                      : rtk_scale_exactly(play, clock->steps, RTK_RATE_STEPS, &clock->carry);
    if (length > RTK_LONGEST_TIME - at->wall || dt > RTK_LONGEST_TIME - at->now)
        return false;
    at->frame++;
    at->paused = clock->paused;
    at->wall += at->length = length;
    at->play += at->play_dt = play;
    at->now += at->dt = dt;
    return true;
}

rtk_time rtk_clock_take(const rtk_game_clock *clock, rtk_beat *beat) {
    rtk_time length = beat->next - beat->last;
    beat->count++;
    beat->last = beat->next;
    beat->next = clock->period ? beat->last + clock->period
                               : rtk_beat_time(clock->tick_rate, beat->count + 1);
    return length;
}

rtk_time rtk_clock_play_at(const rtk_game_clock *clock, rtk_time now) {
    const rtk_moment *at = &clock->at;
    rtk_time start = at->play - at->play_dt, into = now - (at->now - at->dt);
    if (into <= 0 || clock->steps == 0)
        return start;
    if (clock->steps == RTK_RATE_STEPS && clock->carried == 0)
        return start + into;
    int64_t rest = RTK_RATE_STEPS - clock->carried;
    return start + rtk_scale_exactly(into - 1, RTK_RATE_STEPS, clock->steps, &rest);
}

void rtk_clock_show(rtk_game_clock *clock, bool mid_frame) {
    if (clock->shown)
        return;
    clock->shown = true;
    clock->frame_origin = clock->at.frame - mid_frame;
    clock->origin = clock->at.now - (mid_frame ? clock->at.dt : 0);
}

double rtk_clock_read(const rtk_game_clock *clock, rtk_clock_field field) {
    const rtk_moment *at = &clock->at;
    bool counting = clock->shown && at->frame > clock->frame_origin;
    rtk_time period = clock->ticks.next - clock->ticks.last;
    switch (field) {
    case RTK_SCALE:
        return clock->scale;
    case RTK_PAUSED:
        return clock->paused;
    case RTK_EFFECTIVE_SCALE:
        return clock->paused ? 0 : clock->scale;
    case RTK_UNSCALED_DT:
        return rtk_seconds(at->play_dt);
    case RTK_DT:
        return counting ? rtk_seconds(at->dt) : 0;
    case RTK_FIXED_DT:
        return (double)clock->tick_rate.denominator / (double)clock->tick_rate.numerator;
    case RTK_NOW:
        return counting ? rtk_seconds(at->now - clock->origin) : 0;
    case RTK_UNSCALED_NOW:
        return rtk_seconds(at->wall);
    case RTK_FRAME:
        return counting ? (double)(at->frame - clock->frame_origin) : 0;
    case RTK_TICK:
        return (double)at->tick;
    case RTK_FIXED_NOW:
        return rtk_seconds(clock->ticks.last);
    case RTK_ALPHA:
        return (double)((at->now - clock->ticks.last) % period) / (double)period;
    }
    return NAN;
}
