/* The order of things in a frame. */
#include "sim/kernel.h"

enum {
    ALL_ENGINES =
        RTK_UNSCALED_TWEENS | RTK_UNSCALED_BODIES | RTK_UNSCALED_PARTICLES | RTK_UNSCALED_ANIMATORS
};

static void enter_phase(rtk_sim *sim, rtk_phase phase, rtk_time now, rtk_time play) {
    sim->phase = phase;
    sim->site.in_tick = phase == RTK_IN_TICK;
    sim->instant = now;
    sim->play_instant = play;
}

static void sweep(rtk_sim *sim) {
    if (!sim->has_gone)
        return;
    sim->has_gone = false;
    rtk_tweens_sweep(sim, false);
    rtk_input_sweep(sim, false);
    rtk_systems_sweep(sim, false);
}

/* Moves the chosen engines on: those that are scaled by `dt`, the others by `play_dt`. */
static void step_engines(rtk_sim *sim, rtk_part part, unsigned chosen, rtk_time dt,
                         rtk_time play_dt) {
    static const struct {
        unsigned flag, component;
        const char *name;
        void (*step)(rtk_sim *sim, rtk_part part, rtk_time dt);
    } engines[] = {
        {RTK_UNSCALED_TWEENS, 0, "tween", rtk_tweens_step},
        {RTK_UNSCALED_BODIES, RTK_BODY, "Body", rtk_bodies_step},
        {RTK_UNSCALED_PARTICLES, RTK_EMITTER, "Emitter", rtk_particles_step},
        {RTK_UNSCALED_ANIMATORS, RTK_ANIMATOR, "SpriteAnimator", rtk_animators_step},
    };
    /* Also while there are no tweens: how long one in view lingers follows the frame. */
    if (part == RTK_STATE && chosen & RTK_UNSCALED_TWEENS)
        sim->tween_clock += sim->config.settings.unscaled & RTK_UNSCALED_TWEENS ? play_dt : dt;
    for (size_t i = 0; i < RTK_COUNT(engines); i++) {
        bool has_work = engines[i].component ? sim->worlds[part].used & engines[i].component
                                             : sim->tweens.count > 0;
        if (!has_work || !(chosen & engines[i].flag) || !rtk_running(sim))
            continue;
        rtk_site outer = rtk_enter(sim, NULL, engines[i].name);
        engines[i].step(sim, part, sim->config.settings.unscaled & engines[i].flag ? play_dt : dt);
        rtk_leave(sim, outer);
    }
}

/* The fixed steps of unscaled engines that fall between ticks, up to the play time `until`. */
static void step_host(rtk_sim *sim, rtk_time until) {
    rtk_game_clock *clock = &sim->clock;
    unsigned unscaled = sim->config.settings.unscaled;
    while (unscaled && clock->host.next <= until && rtk_running(sim)) {
        enter_phase(sim, RTK_IN_TICK, clock->ticks.last, clock->host.next);
        step_engines(sim, RTK_STATE, unscaled, 0, rtk_clock_take(clock, &clock->host));
    }
}

void rtk_sim_start(rtk_sim *sim) {
    rtk_touch(sim);
    if (!rtk_config_order_events(&sim->config))
        rtk_refuse_memory(sim);
    if (sim->binding.started && rtk_running(sim))
        sim->binding.started(sim->binding.user);
    sim->site.callback = NULL;
    enter_phase(sim, RTK_BETWEEN_FRAMES, 0, 0);
    sweep(sim);
    rtk_look_for_unlisted(sim, false);
}

void rtk_sim_input(rtk_sim *sim, const rtk_input *input) {
    sim->phase = RTK_IN_INPUT;
    rtk_input_deliver(sim, input);
    sim->phase = RTK_BETWEEN_FRAMES;
}

void rtk_sim_begin_frame(rtk_sim *sim, rtk_time length, rtk_time play) {
    const rtk_moment *at = &sim->clock.at;
    rtk_timers_fire(sim, &sim->wall_timers, at->wall);
    enter_phase(sim, RTK_IN_UPDATE_BEFORE, at->now, at->play);
    if (!rtk_clock_advance(&sim->clock, length, play))
        rtk_sim_refuse(sim, "the clock has passed its limit of 10,000 hours");
    rtk_input_latch(sim);
    rtk_systems_update(sim, rtk_seconds(at->dt));
}

bool rtk_sim_in_frame(const rtk_sim *sim) {
    return sim->phase <= RTK_IN_UPDATE;
}

bool rtk_sim_tick_due(const rtk_sim *sim) {
    return sim->clock.ticks.next <= sim->clock.at.now && rtk_running(sim);
}

bool rtk_sim_tick(rtk_sim *sim) {
    rtk_game_clock *clock = &sim->clock;
    if (!rtk_sim_tick_due(sim))
        return false;

    /* A step of the unscaled engines that falls on the tick takes its usual place inside it. */
    rtk_time play = rtk_clock_play_at(clock, clock->ticks.next);
    step_host(sim, play - 1);
    unsigned unscaled = sim->config.settings.unscaled;
    bool together = unscaled && clock->host.next == play;
    rtk_time host_dt = together ? rtk_clock_take(clock, &clock->host) : 0;

    rtk_time dt = rtk_clock_take(clock, &clock->ticks);
    clock->at.tick = clock->ticks.count;
    enter_phase(sim, RTK_IN_TICK, clock->ticks.last, play);
    rtk_input_deliver_ticked(sim);
    rtk_input_latch(sim);
    rtk_timers_fire(sim, &sim->game_timers, clock->ticks.last);
    rtk_systems_update(sim, rtk_clock_read(clock, RTK_FIXED_DT));
    step_engines(sim, RTK_STATE, together ? ALL_ENGINES : ~unscaled, dt, host_dt);
    sweep(sim);
    return true;
}

void rtk_sim_end_frame(rtk_sim *sim) {
    const rtk_moment *at = &sim->clock.at;
    step_host(sim, at->play);
    enter_phase(sim, RTK_IN_UPDATE, at->now, at->play);
    rtk_input_latch(sim);
    unsigned moving =
        at->paused ? RTK_UNSCALED_TWEENS | sim->config.settings.unscaled : ALL_ENGINES;
    step_engines(sim, RTK_VIEW, moving, at->dt, at->play_dt);
    rtk_systems_update(sim, rtk_seconds(at->dt));
    sim->phase = RTK_BETWEEN_FRAMES;
    sweep(sim);
    rtk_look_for_unlisted(sim, false);
}

void rtk_sim_finish(rtk_sim *sim) {
    rtk_look_for_unlisted(sim, true);
    rtk_systems_finish(sim);
    sweep(sim);
    rtk_sim_frame_hash(sim);
    if (sim->binding.audit && rtk_running(sim))
        sim->binding.audit(sim->binding.user, true);
}

const rtk_moment *rtk_sim_moment(const rtk_sim *sim) {
    return &sim->clock.at;
}
