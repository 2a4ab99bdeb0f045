/* Registering and finding sprite clips. */
#include "sim/base/names.h"
#include "sim/kernel.h"

#define LONGEST_REEL (INT64_C(1) << 61)

static int64_t common_divisor(int64_t a, int64_t b) {
    return b ? common_divisor(b, a % b) : a;
}

static bool time_cels(rtk_sim *sim, rtk_reel *reel, const rtk_clip *clip) {
    rtk_ratio fps = rtk_ratio_of(clip->fps);
    int64_t span = fps.denominator * RTK_SECOND, divisor = common_divisor(span, fps.numerator);
    reel->fineness = fps.numerator / divisor;
    for (size_t i = 0; i < clip->cel_count; i++) {
        int64_t length = span / divisor, rest = 0;
        double seconds = clip->cels[i].duration;
        if (seconds != 0) {
            if (!rtk_time_from_seconds(seconds, &length) || length < RTK_MICROSECOND)
                return rtk_refuse(sim, "cel %zu of clip '%s' lasts %g s; give a time above 0", i,
                                  clip->name, seconds);
            length = rtk_scale_exactly(length, reel->fineness, 1, &rest);
        }
        if (length > LONGEST_REEL - reel->total)
            return rtk_refuse(sim, "clip '%s' is too long to time exactly; round its fps",
                              clip->name);
        reel->total += reel->cels[i].length = length;
    }
    return true;
}

static bool copy_cels(rtk_sim *sim, rtk_reel *reel, const rtk_clip *clip) {
    rtk_cel *cels = rtk_alloc(sim, clip->cel_count * sizeof *cels);
    for (size_t i = 0; cels && i < clip->cel_count; i++) {
        if (!rtk_text_cell(sim, clip->cels[i].texture, &reel->cels[i].texture))
            return false;
        cels[i] = clip->cels[i];
        cels[i].texture = rtk_interned(sim, reel->cels[i].texture.bits);
    }
    return (reel->clip.cels = cels);
}

/* A counting sort, which keeps the order of one cel's events. */
static bool copy_events(rtk_sim *sim, rtk_reel *reel, const rtk_clip *clip) {
    for (size_t i = 0; i < clip->event_count; i++) {
        const rtk_clip_event *event = &clip->events[i];
        if (!event->name || event->cel < 0 || (size_t)event->cel >= clip->cel_count)
            return rtk_refuse(sim, "an event of clip '%s' needs a name and a frame from 0 to %zu",
                              clip->name, clip->cel_count - 1);
        reel->cels[event->cel].end_event++;
    }
    for (size_t i = 0, first = 0; i < clip->cel_count; i++) {
        size_t count = reel->cels[i].end_event;
        reel->cels[i].first_event = reel->cels[i].end_event = first;
        first += count;
    }
    rtk_clip_event *events = rtk_alloc(sim, clip->event_count * sizeof *events);
    for (size_t i = 0; events && i < clip->event_count; i++) {
        rtk_clip_event event = {clip->events[i].cel, rtk_intern(sim, clip->events[i].name)};
        if (!event.name)
            return false;
        events[reel->cels[event.cel].end_event++] = event;
    }
    return (reel->clip.events = events);
}

static void link_cels(rtk_reel *reel) {
    for (size_t i = 0, count = reel->clip.cel_count; i < count; i++) {
        const struct rtk_reel_cel *next = &reel->cels[(i + 1) % count];
        reel->cels[i].frame.number = (double)i;
        reel->cels[i].cell.number = reel->clip.cels[i].cell;
        if ((i + 1 < count || reel->clip.loop) && next->first_event == next->end_event)
            reel->cels[i].next = next;
    }
}

bool rtk_register_clip(rtk_sim *sim, const rtk_clip *clip) {
    if (!clip->name || !clip->name[0])
        return rtk_refuse(sim, "a clip needs a name");
    if (clip->cel_count == 0)
        return rtk_refuse(sim, "clip '%s' has no frames; give it at least one", clip->name);
    if (!(clip->fps >= 0.001 && clip->fps <= RTK_MAX_RATE))
        return rtk_refuse(sim, "clip '%s' has an fps of %g; give 0.001 to %d", clip->name,
                          clip->fps, RTK_MAX_RATE);
    rtk_reel *reel = rtk_alloc(sim, sizeof *reel + clip->cel_count * sizeof reel->cels[0]);
    if (!reel)
        return false;
    reel->clip = *clip;
    reel->clip.name = rtk_intern(sim, clip->name);
    if (!reel->clip.name || !time_cels(sim, reel, clip) || !copy_cels(sim, reel, clip) ||
        !copy_events(sim, reel, clip))
        return false;
    link_cels(reel);
    return (RTK_PUSH(&sim->reels, reel) &&
            rtk_map_put(&sim->reel_by_name, rtk_hash_string(clip->name), sim->reels.count - 1)) ||
           rtk_refuse_memory(sim);
}

static const rtk_reel *find_reel(rtk_sim *sim, const char *name) {
    uint64_t hash = rtk_hash_string(name);
    if (rtk_map_get(&sim->reel_by_name, hash) == RTK_NOT_FOUND && sim->host.load_clip &&
        rtk_ends_with(name, ".esanim")) {
        rtk_error err;
        if (!sim->host.load_clip(sim->host.user, sim, name, &err))
            rtk_sim_break(sim, &err);
    }
    size_t index = rtk_map_get(&sim->reel_by_name, hash);
    return index == RTK_NOT_FOUND ? NULL : sim->reels.items[index];
}

const rtk_clip *rtk_find_clip(rtk_sim *sim, const char *name) {
    const rtk_reel *reel = find_reel(sim, name);
    return reel ? &reel->clip : NULL;
}

const rtk_reel *rtk_require_reel(rtk_sim *sim, const char *name) {
    const rtk_reel *reel = find_reel(sim, name);
    if (reel)
        return reel;
    rtk_guess guess = {.typed = name};
    for (size_t i = 0; i < sim->reels.count; i++)
        rtk_guess_offer(&guess, sim->reels.items[i]->clip.name);
    const char *remedy = rtk_ends_with(name, ".esanim")
                             ? "; there is no such file, counting from the scenario's folder"
                             : "; register it first, or give the path of an .esanim file";
    rtk_sim_refuse(sim, "unknown clip '%s'%s", name,
                   guess.best ? rtk_guess_hint(guess).text : remedy);
    return NULL;
}
