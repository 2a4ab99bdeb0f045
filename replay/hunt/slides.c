#include "replay/hunt/candidates.h"

#include "sim/base/map.h"

#include <stdlib.h>

enum { HITCHES = 3, MOST_SWEPT = 600 };

typedef RTK_VECTOR(rtk_time) frames;

static bool read_frames(frames *lengths, const rtk_pacing *log, rtk_error *err) {
    if (!RTK_RESERVE(lengths, (size_t)rtk_pacing_frames(log)))
        return rtk_fail_memory(err);
    rtk_pacer pacer = rtk_pacer_start(log);
    while (lengths->count < (size_t)rtk_pacing_frames(log))
        rtk_pacer_next(&pacer, &lengths->items[lengths->count++]);
    return true;
}

/* The longest frames, in that order. After the first, only those that stand out count. */
static size_t find_hitches(const frames *lengths, rtk_time usual, size_t hitches[HITCHES + 1]) {
    size_t count = 0;
    for (size_t frame = 0; frame < lengths->count; frame++) {
        size_t at = count;
        for (; at > 0 && lengths->items[hitches[at - 1]] < lengths->items[frame]; at--)
            hitches[at] = hitches[at - 1];
        hitches[at] = frame;
        count += count < HITCHES;
    }
    while (count > 1 && lengths->items[hitches[count - 1]] < usual + usual / 2)
        count--;
    return count;
}

/* Where to start, for that frame to start as near to `at` as whole frames allow. */
static size_t start_for(const frames *lengths, size_t hitch, rtk_time at, const rtk_grid *grid) {
    for (;;) {
        size_t before = (hitch ? hitch : lengths->count) - 1;
        rtk_time play = rtk_grid_play(grid, lengths->items[before]);
        if (2 * at <= play)
            return hitch;
        at -= play;
        hitch = before;
    }
}

bool rtk_slides_add(rtk_slides *slides, const rtk_pacing *log, const rtk_hotspots *spots,
                    rtk_time first_input, const rtk_grid *grid, rtk_error *err) {
    frames lengths = {0};
    if (rtk_pacing_total(log, grid->clamp) == 0)
        return true;
    if (!read_frames(&lengths, log, err))
        return false;
    size_t hitches[HITCHES + 1], count = find_hitches(&lengths, grid->step, hitches);
    rtk_time step = rtk_grid_play(grid, grid->step);
    rtk_map taken = {0};
    bool ok = rtk_map_put(&taken, 0, 0);
    for (size_t n = 0; ok && n < count * (spots->count + MOST_SWEPT); n++) {
        size_t place = n % (spots->count + MOST_SWEPT);
        rtk_time at = place < spots->count ? spots->items[place] * step
                                           : first_input + (rtk_time)(place - spots->count) * step;
        if (at >= grid->duration)
            continue;
        size_t start = start_for(&lengths, hitches[n / (spots->count + MOST_SWEPT)], at, grid);
        if (rtk_map_get(&taken, start) == RTK_NOT_FOUND)
            ok =
                rtk_map_put(&taken, start, 0) && RTK_PUSH(slides, (rtk_slide){log, (int64_t)start});
    }
    rtk_map_free(&taken);
    free(lengths.items);
    return ok || rtk_fail_memory(err);
}

rtk_pacing *rtk_slide_render(rtk_slide slide, const rtk_grid *grid, const char *name,
                             rtk_error *err) {
    frames lengths = {0};
    rtk_pacing *pacing =
        read_frames(&lengths, slide.log, err) ? rtk_pacing_create(name, err) : NULL;
    size_t frame = (size_t)slide.first_frame;
    for (rtk_time at = 0; pacing && at < grid->duration; frame = (frame + 1) % lengths.count) {
        /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a log is never empty */
        at += rtk_grid_play(grid, lengths.items[frame]);
        if (!rtk_pacing_append(pacing, lengths.items[frame], 1, err)) {
            rtk_pacing_destroy(pacing);
            pacing = NULL;
        }
    }
    free(lengths.items);
    return pacing;
}
