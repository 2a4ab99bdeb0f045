/* Tick and frame hashes, and the fields behind them. The form is in docs/reference/hashes.md. */
#include "sim/kernel.h"

static void begin(rtk_sim *sim, rtk_fields *fields) {
    sim->walk.fields = fields;
    rtk_walk_restart(&sim->walk);
}

/* What is pending is hashed, but is not by itself something to compare. In view it is not even
 * listed, since its times follow the frame. */
static void walk_pending(rtk_sim *sim, rtk_part part) {
    rtk_walk *walk = &sim->walk;
    rtk_fields *fields = walk->fields;
    bool saw_nan = walk->saw_nan;
    sim->has_data |= walk->leaves > 0;
    walk->fields = part == RTK_STATE ? fields : NULL;
    rtk_timers_walk(part == RTK_STATE ? &sim->game_timers : &sim->wall_timers, walk);
    rtk_tweens_walk(sim, part);
    walk->fields = fields;
    walk->saw_nan = saw_nan;
}

/* Returns whether it met a NaN. */
static bool walk_part(rtk_sim *sim, rtk_part part, bool list) {
    rtk_digest *digest = &sim->digests[part];
    begin(sim, list ? &digest->fields : NULL);
    if (sim->binding.walk)
        sim->binding.walk(sim->binding.user, &sim->walk, part);
    rtk_systems_walk(sim, part);
    walk_pending(sim, part);
    digest->sum = sim->walk.levels[0].sum;
    digest->fresh = true;
    digest->listed = list;
    if (list) {
        rtk_world_list(sim, &sim->worlds[part]);
        if (!rtk_fields_end(&digest->fields))
            rtk_refuse_memory(sim);
    }
    return sim->walk.saw_nan;
}

static void fail_for_nan(rtk_sim *sim, rtk_part part) {
    walk_part(sim, part, true);
    const rtk_fields *fields = &sim->digests[part].fields;
    const char *first = NULL;
    for (size_t i = 0; i < fields->count; i++) {
        const char *path = rtk_field_path(fields, i);
        if (rtk_value_is_nan(fields->items[i].value) && (!first || rtk_path_order(path, first) < 0))
            first = path;
    }
    if (rtk_running(sim)) {
        rtk_error_set(&sim->error, "%s is NaN", first ? first : "a value");
        sim->status = RTK_FAILED;
    }
}

static void refresh(rtk_sim *sim, rtk_part part, bool list) {
    const rtk_digest *digest = &sim->digests[part];
    rtk_world *world = &sim->worlds[part];
    bool moved = world->stale, saw_nan = moved && rtk_world_rehash(world);
    if (!digest->fresh || (list && (moved || !digest->listed)))
        saw_nan |= walk_part(sim, part, list);
    else if (moved)
        sim->digests[part].listed = false;
    sim->has_data |= world->count > 0;
    if (saw_nan && !sim->config.settings.allow_nan && rtk_running(sim))
        fail_for_nan(sim, part);
}

static uint64_t part_hash(const rtk_sim *sim, rtk_part part) {
    return rtk_hash_pair(sim->digests[part].sum, sim->worlds[part].sum);
}

uint64_t rtk_sim_tick_hash(rtk_sim *sim) {
    refresh(sim, RTK_STATE, false);
    return part_hash(sim, RTK_STATE);
}

uint64_t rtk_sim_view_hash(rtk_sim *sim) {
    refresh(sim, RTK_STATE, false);
    refresh(sim, RTK_VIEW, sim->lists_view);
    return part_hash(sim, RTK_VIEW);
}

uint64_t rtk_sim_frame_hash(rtk_sim *sim) {
    uint64_t state = rtk_sim_tick_hash(sim), view = rtk_sim_view_hash(sim);
    if (!sim->audited && sim->binding.audit && rtk_running(sim))
        sim->binding.audit(sim->binding.user, false);
    sim->audited = true;

    const rtk_game_clock *clock = &sim->clock;
    const uint64_t *dice = sim->dice.words;
    const uint64_t words[] = {state,
                              view,
                              (uint64_t)clock->at.frame,
                              (uint64_t)clock->at.wall,
                              (uint64_t)clock->at.play,
                              (uint64_t)clock->at.now,
                              rtk_number_value(clock->scale).bits,
                              clock->paused,
                              dice[0],
                              dice[1],
                              dice[2],
                              dice[3]};
    return XXH3_64bits(words, sizeof words);
}

const rtk_fields *rtk_sim_fields(rtk_sim *sim, rtk_part part) {
    sim->lists_view |= part == RTK_VIEW;
    refresh(sim, RTK_STATE, part == RTK_STATE);
    if (part == RTK_VIEW)
        refresh(sim, RTK_VIEW, true);
    return sim->digests[part].fields.failed ? NULL : &sim->digests[part].fields;
}

bool rtk_sim_has_data(const rtk_sim *sim) {
    return sim->has_data;
}

/* A script is under way, so a NaN may yet be mended, and nothing seen now stays fresh. */
void rtk_sim_rewalk(rtk_sim *sim) {
    walk_part(sim, RTK_STATE, false);
    walk_part(sim, RTK_VIEW, false);
    rtk_touch(sim);
}

rtk_value rtk_sim_peek(rtk_sim *sim, rtk_part part, const char *path) {
    rtk_value value = {0};
    if (rtk_world_peek(sim, &sim->worlds[part], path, &value) ||
        (sim->binding.peek && sim->binding.peek(sim->binding.user, path, &value)))
        return value;
    begin(sim, &sim->peeked);
    rtk_systems_walk(sim, part);
    walk_pending(sim, part);
    if (!rtk_fields_end(&sim->peeked))
        rtk_refuse_memory(sim);
    return rtk_fields_find(&sim->peeked, path);
}

void rtk_sim_poke(rtk_sim *sim, rtk_part part, uint64_t id, rtk_value value) {
    if (part == RTK_VIEW)
        walk_part(sim, RTK_STATE, false);
    sim->walk.poke_id = id;
    sim->walk.poke = &value;
    walk_part(sim, part, true);
    sim->walk.poke = NULL;
    rtk_touch(sim);
}
