/* Attaching systems and calling them in order. */
#include "sim/kernel.h"

#include <stdlib.h>

static rtk_attached *find(rtk_sim *sim, const char *interned_name) {
    for (size_t i = 0; i < sim->systems.count; i++) {
        if (sim->systems.items[i].system.name == interned_name && !sim->systems.items[i].gone)
            return &sim->systems.items[i];
    }
    return NULL;
}

static bool enlist(rtk_sim *sim, rtk_system *system) {
    if (!system->name || !system->name[0])
        return rtk_refuse(sim, "a system needs a name");
    if (!system->state != !system->state_members || !system->view != !system->view_members)
        return rtk_refuse(sim, "system '%s' needs both a pointer and members for its %s",
                          system->name,
                          !system->state != !system->state_members ? "state" : "view");
    system->name = rtk_intern(sim, system->name);
    if (!system->name)
        return false;
    if (find(sim, system->name))
        return rtk_refuse(sim, "a system named '%s' is attached already; give each its own name",
                          system->name);
    return RTK_PUSH(&sim->systems, (rtk_attached){.system = *system}) || rtk_refuse_memory(sim);
}

bool rtk_attach(rtk_sim *sim, const rtk_system *system) {
    rtk_system copy = *system;
    if (!enlist(sim, &copy)) {
        rtk_let_go(copy.release, copy.user);
        return false;
    }
    if (copy.update_before || copy.update_fixed || copy.update)
        rtk_clock_show(&sim->clock, sim->phase <= RTK_IN_UPDATE);
    rtk_touch(sim);
    RTK_CALL(sim, copy.name, "onAttach", copy.on_attach, copy.user);
    return true;
}

void rtk_sim_amend_system(rtk_sim *sim, const rtk_system *system) {
    rtk_attached *attached = find(sim, rtk_interned(sim, rtk_hash_string(system->name)));
    if (!attached)
        return;
    const char *name = attached->system.name;
    attached->system = *system;
    attached->system.name = name;
    if (system->update_before || system->update_fixed || system->update)
        rtk_clock_show(&sim->clock, sim->phase <= RTK_IN_UPDATE);
}

bool rtk_detach(rtk_sim *sim, const char *name) {
    rtk_attached *attached = find(sim, rtk_interned(sim, rtk_hash_string(name)));
    if (!attached)
        return false;
    attached->gone = sim->has_gone = true;
    rtk_touch(sim);
    rtk_system system = attached->system;
    RTK_CALL(sim, system.name, "onDetach", system.on_detach, system.user);
    return true;
}

/* A system attached during a pass waits for the next, so that it gets no time from before it was.
 */
void rtk_systems_update(rtk_sim *sim, double dt) {
    static const char *const names[] = {"updateBefore", "updateFixed", "update"};
    rtk_phase phase = sim->phase;
    for (size_t i = 0, count = sim->systems.count; i < count; i++) {
        const rtk_system *system = &sim->systems.items[i].system;
        rtk_update *update = phase == RTK_IN_TICK     ? system->update_fixed
                             : phase == RTK_IN_UPDATE ? system->update
                                                      : system->update_before;
        if (!sim->systems.items[i].gone && (!sim->clock.at.paused || system->update_while_paused))
            RTK_CALL(sim, system->name, names[phase], update, system->user, dt);
    }
}

void rtk_systems_announce(rtk_sim *sim, rtk_entity entity, const char *event) {
    for (size_t i = 0, count = sim->systems.count; i < count; i++) {
        const rtk_system *system = &sim->systems.items[i].system;
        if (!sim->systems.items[i].gone)
            RTK_CALL(sim, system->name, "onAnimEvent", system->on_anim_event, system->user, entity,
                     event);
    }
}

bool rtk_sim_reveal_clock(rtk_sim *sim) {
    for (size_t i = 0; i < sim->systems.count && !sim->clock.shown; i++) {
        if (sim->systems.items[i].system.on_finish)
            return sim->clock.shown = true;
    }
    return false;
}

void rtk_systems_finish(rtk_sim *sim) {
    for (size_t i = 0; i < sim->systems.count; i++) {
        const rtk_system *system = &sim->systems.items[i].system;
        if (!sim->systems.items[i].gone)
            RTK_CALL(sim, system->name, "onFinish", system->on_finish, system->user);
    }
}

void rtk_systems_sweep(rtk_sim *sim, bool all) {
    RTK_SWEEP(&sim->systems, all, .system);
}
