/* A sim's life, its memory and its errors. */
#include "sim/kernel.h"

#include <stdlib.h>

rtk_sim *rtk_sim_create(const rtk_host *host) {
    rtk_sim *sim = calloc(1, sizeof *sim);
    if (!sim)
        return NULL;
    sim->host = *host;
    sim->config = rtk_config_default();
    sim->phase = RTK_IN_SETUP;
    sim->site.callback = "set-up";
    sim->clock.scale = 1;
    sim->worlds[RTK_VIEW].part = RTK_VIEW;
    rtk_configure(sim, &sim->config.settings);
    return sim;
}

void rtk_sim_free_contents(rtk_sim *sim) {
    rtk_timers_free(&sim->game_timers);
    rtk_timers_free(&sim->wall_timers);
    rtk_tweens_sweep(sim, true);
    rtk_input_sweep(sim, true);
    rtk_systems_sweep(sim, true);
    rtk_world_free(&sim->worlds[RTK_STATE]);
    rtk_world_free(&sim->worlds[RTK_VIEW]);
    rtk_map_free(&sim->reel_by_name);
}

void rtk_sim_destroy(rtk_sim *sim) {
    if (!sim)
        return;
    rtk_sim_free_contents(sim);
    rtk_let_go(sim->binding.release, sim->binding.user);
    rtk_fields_free(&sim->digests[RTK_STATE].fields);
    rtk_fields_free(&sim->digests[RTK_VIEW].fields);
    for (size_t i = 0; i < sim->blocks.count; i++)
        free(sim->blocks.items[i]);
    free(sim->blocks.items);
    free(sim->reels.items);
    free(sim->anim_events.items);
    rtk_map_free(&sim->names);
    rtk_fields_free(&sim->peeked);
    rtk_text_free(&sim->walk.path);
    rtk_config_free(&sim->config);
    free(sim);
}

void rtk_sim_bind(rtk_sim *sim, const rtk_binding *binding) {
    sim->binding = *binding;
}

const rtk_host *rtk_sim_host(const rtk_sim *sim) {
    return &sim->host;
}

void *rtk_alloc(rtk_sim *sim, size_t size) {
    void *block = calloc(1, RTK_MAX(size, 1));
    if (block && RTK_PUSH(&sim->blocks, block))
        return block;
    free(block);
    rtk_refuse_memory(sim);
    return NULL;
}

const char *rtk_intern(rtk_sim *sim, const char *string) {
    size_t length = strlen(string);
    uint64_t hash = rtk_hash_bytes(string, length);
    size_t known = rtk_map_get(&sim->names, hash);
    if (known != RTK_NOT_FOUND)
        return sim->blocks.items[known];
    char *copy = rtk_alloc(sim, length + 1);
    if (copy && rtk_map_put(&sim->names, hash, sim->blocks.count - 1))
        return memcpy(copy, string, length + 1);
    rtk_refuse_memory(sim);
    return NULL;
}

const char *rtk_interned(const rtk_sim *sim, uint64_t hash) {
    size_t known = rtk_map_get(&sim->names, hash);
    return known == RTK_NOT_FOUND ? "" : sim->blocks.items[known];
}

/* Ticks, input handlers and per-frame code count apart. Else an id kept in state would depend on
 * how many frames had passed. */
rtk_id rtk_sim_new_id(rtk_sim *sim) {
    int lane = sim->phase == RTK_IN_SETUP || sim->phase == RTK_IN_TICK ? 0
               : sim->phase == RTK_IN_INPUT                            ? 1
                                                                       : 2;
    return sim->ids[lane]++ * (rtk_id)RTK_COUNT(sim->ids) + lane + 1;
}

void rtk_cancel(rtk_sim *sim, rtk_id id) {
    rtk_timers_cancel(&sim->game_timers, id);
    rtk_timers_cancel(&sim->wall_timers, id);
    rtk_tweens_cancel(sim, id);
    rtk_input_cancel(sim, id);
    rtk_touch(sim);
}

rtk_status rtk_sim_status(const rtk_sim *sim) {
    return sim->status;
}

const rtk_error *rtk_sim_error(const rtk_sim *sim) {
    return &sim->error;
}

void rtk_sim_break(rtk_sim *sim, const rtk_error *err) {
    if (rtk_running(sim)) {
        sim->error = *err;
        sim->status = RTK_BROKEN;
    }
}

void rtk_sim_refuse(rtk_sim *sim, const char *format, ...) {
    rtk_site site = rtk_sim_site(sim);
    rtk_error err;
    va_list arguments;
    va_start(arguments, format);
    rtk_error_vset(&err, site.file, site.line, format, arguments);
    va_end(arguments);
    rtk_sim_break(sim, &err);
}

bool rtk_sim_take_error(rtk_sim *sim, rtk_error *err) {
    if (sim->status != RTK_BROKEN)
        return false;
    *err = sim->error;
    sim->status = RTK_RUNNING;
    return true;
}

bool rtk_expect(rtk_sim *sim, bool condition, const char *message, const char *file, int line) {
    if (!condition && rtk_running(sim)) {
        rtk_error_set_at(&sim->error, file, line, "%s", message ? message : "expectation failed");
        sim->status = RTK_FAILED;
    }
    return condition;
}

void rtk_sim_interrupt(rtk_sim *sim, bool last) {
    if (sim->binding.interrupt)
        sim->binding.interrupt(sim->binding.user, last);
}
