/* Sprite animators. Most steps stay inside a cel, and are one addition and one comparison. */
#include "sim/kernel.h"

enum { ROWS_AT_ONCE = 256 }; /* Few enough to stay in the cache for a second look. */

#define LONGEST_STEP (INT64_C(1) << 61)

typedef struct rtk_anim_event {
    double when; /* As a share of the step. */
    size_t order;
    rtk_entity entity;
    const char *name;
} rtk_anim_event;

static bool is_set(const rtk_world *world, rtk_property flag, size_t row) {
    return rtk_world_number(world, flag, row) != 0;
}

static const rtk_reel *reel_of(const rtk_world *world, size_t row) {
    return world->columns[RTK_COLUMN_REEL][row].pointer;
}

static size_t cel_of(const rtk_world *world, size_t row) {
    return (size_t)(int64_t)world->columns[RTK_ANIMATOR_FRAME][row].number;
}

static inline void show(rtk_world *world, size_t row, size_t cel) {
    const rtk_reel *reel = reel_of(world, row);
    rtk_world_store(world, RTK_ANIMATOR_FRAME, row, (rtk_cell){.number = (double)(int64_t)cel});
    if (reel && rtk_world_components(world, row) & RTK_SPRITE &&
        is_set(world, RTK_ANIMATOR_ENABLED, row)) {
        rtk_world_store(world, RTK_SPRITE_TEXTURE, row, reel->cels[cel].texture);
        rtk_world_store(world, RTK_SPRITE_CELL, row, reel->cels[cel].cell);
    }
}

static bool jump_to(rtk_sim *sim, rtk_world *world, size_t row, size_t cel) {
    const rtk_reel *reel = reel_of(world, row);
    bool has_events = reel && reel->cels[cel].end_event > reel->cels[cel].first_event;
    show(world, row, cel);
    rtk_world_store(world, RTK_COLUMN_ELAPSED, row, (rtk_cell){0});
    return rtk_world_put(sim, world, RTK_COLUMN_CARRY, row, (rtk_cell){0}) &&
           rtk_world_put(sim, world, RTK_COLUMN_ENTERING, row, (rtk_cell){has_events});
}

void rtk_animator_replan(rtk_world *world, size_t row) {
    if (world->columns[RTK_COLUMN_LIMIT])
        world->columns[RTK_COLUMN_STEP][row].integer =
            world->columns[RTK_COLUMN_LIMIT][row].integer = 0;
}

static bool set_frame(rtk_sim *sim, rtk_world *world, size_t row, double frame) {
    const rtk_reel *reel = reel_of(world, row);
    size_t last = reel ? reel->clip.cel_count - 1 : 0;
    if (!(frame >= 0 && frame <= (double)last && frame == floor(frame)))
        return rtk_refuse(sim, "SpriteAnimator.frame cannot be %g; clip '%s' has frames 0 to %zu",
                          frame, reel ? reel->clip.name : "", last);
    return jump_to(sim, world, row, (size_t)frame);
}

static bool set_clip(rtk_sim *sim, rtk_world *world, size_t row, rtk_cell name) {
    const rtk_reel *reel = name.bits ? rtk_require_reel(sim, rtk_interned(sim, name.bits)) : NULL;
    if ((name.bits && !reel) || !rtk_world_put(sim, world, RTK_ANIMATOR_CLIP, row, name))
        return false;
    world->columns[RTK_COLUMN_REEL][row].pointer = (void *)reel;
    return jump_to(sim, world, row, 0);
}

bool rtk_animator_set(rtk_sim *sim, rtk_world *world, size_t row, rtk_property property,
                      rtk_cell cell) {
    if (property != RTK_ANIMATOR_FRAME && rtk_world_cell(world, property, row).bits == cell.bits)
        return true;
    rtk_animator_replan(world, row);
    if (property == RTK_ANIMATOR_FRAME)
        return set_frame(sim, world, row, cell.number);
    if (property == RTK_ANIMATOR_CLIP)
        return set_clip(sim, world, row, cell);

    const rtk_reel *reel = reel_of(world, row);
    size_t cel = cel_of(world, row);
    bool finished =
        reel && world->columns[RTK_COLUMN_ELAPSED][row].integer >= reel->cels[cel].length;
    return rtk_world_put(sim, world, property, row, cell) &&
           (property != RTK_ANIMATOR_PLAYING || !finished || jump_to(sim, world, row, 0));
}

static bool queue_events(rtk_sim *sim, const rtk_world *world, size_t row, size_t cel,
                         double when) {
    const rtk_reel *reel = reel_of(world, row);
    for (size_t i = reel->cels[cel].first_event; i < reel->cels[cel].end_event; i++) {
        rtk_anim_event event = {when,
                                sim->anim_events.count,
                                {world->columns[RTK_COLUMN_ID][row].bits},
                                reel->clip.events[i].name};
        if (!RTK_PUSH(&sim->anim_events, event))
            return rtk_refuse_memory(sim);
    }
    return true;
}

/* Takes this step from scratch. Returns false if the next one cannot simply repeat it. */
static bool plan_step(rtk_sim *sim, rtk_world *world, size_t row, rtk_time dt) {
    int64_t speed = rtk_rate_steps(rtk_world_number(world, RTK_ANIMATOR_SPEED, row));
    int64_t carried = rtk_world_cell(world, RTK_COLUMN_CARRY, row).integer, carry = carried;
    int64_t step =
        rtk_scale_exactly(dt, speed * reel_of(world, row)->fineness, RTK_RATE_STEPS, &carry);
    step = RTK_MIN(step, LONGEST_STEP);
    world->columns[RTK_COLUMN_ELAPSED][row].integer += step;
    world->columns[RTK_COLUMN_STEP][row].integer = step;
    rtk_world_put(sim, world, RTK_COLUMN_CARRY, row, (rtk_cell){.integer = carry});
    if (rtk_world_cell(world, RTK_COLUMN_ENTERING, row).bits) {
        rtk_world_put(sim, world, RTK_COLUMN_ENTERING, row, (rtk_cell){0});
        queue_events(sim, world, row, cel_of(world, row), 0);
    }
    return carry == carried;
}

/* Moves past each cel whose time is up. False if the clip ended. */
static bool turn_cels(rtk_sim *sim, rtk_world *world, size_t row, size_t *cel) {
    const rtk_reel *reel = reel_of(world, row);
    int64_t *elapsed = &world->columns[RTK_COLUMN_ELAPSED][row].integer;
    double step = (double)world->columns[RTK_COLUMN_STEP][row].integer;
    bool loops = reel->clip.loop && is_set(world, RTK_ANIMATOR_LOOP, row);
    if (loops && !reel->clip.event_count && *elapsed >= reel->total)
        *elapsed %= reel->total;
    while (*elapsed >= reel->cels[*cel].length) {
        bool last = *cel + 1 == reel->clip.cel_count;
        if (last && !loops) {
            *elapsed = reel->cels[*cel].length;
            return false;
        }
        *elapsed -= reel->cels[*cel].length;
        *cel = last ? 0 : *cel + 1;
        if (reel->clip.event_count &&
            !queue_events(sim, world, row, *cel, (step - (double)*elapsed) / step))
            return false;
    }
    return true;
}

static void look_closer(rtk_sim *sim, rtk_world *world, size_t row, rtk_time dt) {
    int64_t *limit = &world->columns[RTK_COLUMN_LIMIT][row].integer;
    bool repeatable = *limit > 0;
    if (!repeatable) {
        if (!rtk_world_components(world, row) || !reel_of(world, row) ||
            !is_set(world, RTK_ANIMATOR_ENABLED, row) ||
            !is_set(world, RTK_ANIMATOR_PLAYING, row)) {
            *limit = INT64_MAX;
            return;
        }
        repeatable = plan_step(sim, world, row, dt);
    }
    size_t cel = cel_of(world, row);
    bool playing = turn_cels(sim, world, row, &cel);
    show(world, row, cel);
    *limit = reel_of(world, row)->cels[cel].length;
    if (!playing)
        rtk_world_put_number(sim, world, RTK_ANIMATOR_PLAYING, row, 0);
    if (!playing || !repeatable)
        rtk_animator_replan(world, row);
}

/* Returns the bits that changed. */
static uint64_t replace(rtk_cell *cell, rtk_cell value) {
    uint64_t changed = cell->bits ^ value.bits;
    *cell = value;
    return changed;
}

/* Does what look_closer would for the usual turn: on to the next cel, which has no events. Returns
 * the first row that needs more than that, or `end`. */
static size_t turn_plain_cels(rtk_world *world, size_t row, size_t end) {
    rtk_cell *const *columns = world->columns;
    rtk_cell *elapsed = columns[RTK_COLUMN_ELAPSED], *limits = columns[RTK_COLUMN_LIMIT];
    rtk_cell *frames = columns[RTK_ANIMATOR_FRAME], *textures = columns[RTK_SPRITE_TEXTURE];
    rtk_cell *cells = columns[RTK_SPRITE_CELL];
    const rtk_cell *reels = columns[RTK_COLUMN_REEL], *loops = columns[RTK_ANIMATOR_LOOP];
    const rtk_cell *components = columns[RTK_COLUMN_COMPONENTS];
    uint64_t new_frames = 0, new_textures = 0, new_cells = 0;
    for (; row < end; row++) {
        int64_t limit = limits[row].integer, left = elapsed[row].integer - limit;
        if (left < 0)
            continue;
        if (limit == 0 || (loops && !loops[row].bits))
            break;
        const rtk_reel *reel = reels[row].pointer;
        const struct rtk_reel_cel *next = reel->cels[(int64_t)frames[row].number].next;
        if (!next || left >= next->length)
            break;
        elapsed[row].integer = left;
        limits[row].integer = next->length;
        new_frames |= replace(&frames[row], next->frame);
        if (components[row].bits & RTK_SPRITE) {
            new_textures |= replace(&textures[row], next->texture);
            new_cells |= replace(&cells[row], next->cell);
        }
    }
    world->stale |= (new_frames ? RTK_COLUMN_BIT(RTK_ANIMATOR_FRAME) : 0) |
                    (new_textures ? RTK_COLUMN_BIT(RTK_SPRITE_TEXTURE) : 0) |
                    (new_cells ? RTK_COLUMN_BIT(RTK_SPRITE_CELL) : 0);
    return row;
}

static int by_time(const void *a, const void *b) {
    const rtk_anim_event *first = a, *second = b;
    return first->when != second->when ? RTK_ORDER(first->when, second->when)
                                       : RTK_ORDER(first->order, second->order);
}

void rtk_animators_step(rtk_sim *sim, rtk_part part, rtk_time dt) {
    rtk_world *world = &sim->worlds[part];
    for (size_t row = 0; dt != world->planned_dt && row < world->count; row++)
        rtk_animator_replan(world, row);
    world->planned_dt = dt;

    const rtk_loops *loops = rtk_fastest_loops();
    rtk_cell *const *columns = world->columns;
    for (size_t first = 0; first < world->count; first += ROWS_AT_ONCE) {
        size_t count = RTK_MIN(world->count - first, ROWS_AT_ONCE), end = first + count;
        if (!loops->advance(columns[RTK_COLUMN_ELAPSED] + first, columns[RTK_COLUMN_STEP] + first,
                            columns[RTK_COLUMN_LIMIT] + first, count))
            continue;
        for (size_t row = first; (row = turn_plain_cels(world, row, end)) < end; row++)
            look_closer(sim, world, row, dt);
    }
    world->stale |= RTK_COLUMN_BIT(RTK_COLUMN_ELAPSED);

    RTK_SORT(&sim->anim_events, by_time);
    for (size_t i = 0; i < sim->anim_events.count; i++) {
        const rtk_anim_event *event = &sim->anim_events.items[i];
        if (rtk_components(sim, event->entity))
            rtk_systems_announce(sim, event->entity, event->name);
    }
    sim->anim_events.count = 0;
}
