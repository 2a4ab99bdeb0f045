#include "replay/hunt/sketch.h"

#include "replay/text/style.h"

enum { MOST_NAMED = 4 };

bool rtk_sketch_read(rtk_sketch *sketch, const rtk_grid *grid, const rtk_pacing *pacing,
                     rtk_error *err) {
    sketch->count = 0;
    rtk_pacer pacer = rtk_pacer_start(pacing);
    for (rtk_time at = 0, length; at < grid->duration && rtk_pacer_next(&pacer, &length);
         at += rtk_grid_play(grid, length)) {
        if (length != grid->step && !RTK_PUSH(sketch, (rtk_odd_frame){at, length}))
            return rtk_fail_memory(err);
    }
    return true;
}

static bool add_steps(rtk_pacing *pacing, const rtk_grid *grid, int64_t count, rtk_error *err) {
    return count <= 0 || rtk_pacing_append(pacing, grid->step, count, err);
}

static bool fill_gap(rtk_pacing *pacing, const rtk_grid *grid, rtk_time gap, rtk_error *err) {
    rtk_time step = rtk_grid_play(grid, grid->step), spare = gap % step;
    int64_t steps = gap / step;
    /* A short remainder is joined to a whole frame, so that it causes no problem of its own. */
    if (spare && spare < step / 2 && steps && spare + step <= grid->clamp) {
        spare += step;
        steps--;
    }
    return (!spare || rtk_pacing_append(pacing, spare, 1, err)) &&
           add_steps(pacing, grid, steps, err);
}

static bool add_frames(rtk_pacing *pacing, const rtk_sketch *sketch, const rtk_grid *grid,
                       rtk_error *err) {
    rtk_time at = 0, step = rtk_grid_play(grid, grid->step);
    for (size_t i = 0; i < sketch->count && sketch->items[i].at < grid->duration; i++) {
        rtk_odd_frame frame = sketch->items[i];
        rtk_time gap = RTK_MAX(frame.at - at, 0);
        if (!fill_gap(pacing, grid, gap, err) || !rtk_pacing_append(pacing, frame.length, 1, err))
            return false;
        at += gap + rtk_grid_play(grid, frame.length);
    }
    return add_steps(pacing, grid, (grid->duration - at + step - 1) / step, err);
}

rtk_pacing *rtk_sketch_render(const rtk_sketch *sketch, const rtk_grid *grid, const char *name,
                              rtk_error *err) {
    rtk_pacing *pacing = rtk_pacing_create(name, err);
    if (pacing && !add_frames(pacing, sketch, grid, err)) {
        rtk_pacing_destroy(pacing);
        pacing = NULL;
    }
    return pacing;
}

static double milliseconds(rtk_time time) {
    return (double)time / (double)RTK_MILLISECOND;
}

static double start_seconds(rtk_odd_frame frame) {
    return round(milliseconds(frame.at)) / 1000;
}

void rtk_sketch_describe(rtk_text *out, const rtk_sketch *sketch, const rtk_grid *grid) {
    const rtk_odd_frame *frames = sketch->items;
    rtk_text_printf(out, "%s FPS", grid->rate);
    if (sketch->count > MOST_NAMED) {
        rtk_text_printf(out, " with %s from %.12g s to %.12g s",
                        rtk_count_text((int64_t)sketch->count, "other frame").text,
                        start_seconds(frames[0]), start_seconds(frames[sketch->count - 1]));
        return;
    }
    for (size_t i = 0; i < sketch->count; i++) {
        const char *joint = i == 0 ? " with" : i + 1 == sketch->count ? " and" : ",";
        rtk_text_printf(out, "%s one %.6g ms frame at %.12g s", joint,
                        milliseconds(frames[i].length), start_seconds(frames[i]));
    }
}

/* The time with the fewest digits that is after `previous` and not after `start`. */
static rtk_time roundest(rtk_time previous, rtk_time start) {
    for (rtk_time unit = RTK_SECOND; unit > RTK_NANOSECOND; unit /= 10) {
        if (start - start % unit > previous)
            return start - start % unit;
    }
    return start - start % RTK_NANOSECOND;
}

bool rtk_sketch_name(rtk_text *out, const rtk_sketch *sketch, const rtk_grid *grid) {
    if (sketch->count > MOST_NAMED)
        return false;
    rtk_text_put(out, grid->rate);
    rtk_time play = 0, wall = 0, last_length = grid->step; /* A hitch is placed in wall time. */
    for (size_t i = 0; i < sketch->count; i++) {
        rtk_odd_frame frame = sketch->items[i];
        int64_t steps = (frame.at - play) / rtk_grid_play(grid, grid->step);
        wall += steps * grid->step;
        rtk_time previous = wall - (steps ? grid->step : last_length);
        rtk_text_printf(out, "+hitch=%.12gms@%.15gs", milliseconds(frame.length),
                        rtk_seconds(roundest(previous, wall)));
        play = frame.at + rtk_grid_play(grid, frame.length);
        wall += frame.length;
        last_length = frame.length;
    }
    return true;
}
