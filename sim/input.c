/* Keys, the mouse, a gamepad, and the handlers that listen to them. */
#include "sim/kernel.h"

#include <stdio.h>
#include <stdlib.h>

enum { LATCHES = RTK_IN_UPDATE + 1 };

/* Each phase takes presses from a queue of its own, so none is lost or seen twice, however many
 * ticks a frame holds. */
struct rtk_key {
    char code[sizeof((rtk_input){0}.code)];
    bool down;
    double value; /* Of an axis. */
    int64_t waiting[LATCHES];
    bool pressed[LATCHES];
};

struct rtk_subscriber {
    rtk_id id;
    rtk_input_type type;
    rtk_handler *handler;
    void *user;
    rtk_release *release;
    const char *system;
    bool gone;
};

static bool add_event(rtk_sim *sim, rtk_input_event event) {
    rtk_error err;
    if (!rtk_input_check(&event.input, &err))
        return rtk_refuse(sim, "%s", err.message);
    return rtk_sim_in_setup(sim, "the scripted input") &&
           (rtk_config_append_event(&sim->config, event) || rtk_refuse_memory(sim));
}

bool rtk_input_at(rtk_sim *sim, double seconds, const rtk_input *input) {
    rtk_input_event event = {.input = *input};
    if (!rtk_time_from_seconds(seconds, &event.at))
        return rtk_refuse(sim, "input cannot be at %g s; give a time of 0 or more", seconds);
    return add_event(sim, event);
}

bool rtk_input_at_tick(rtk_sim *sim, int64_t tick, const rtk_input *input) {
    if (tick < 1)
        return rtk_refuse(sim, "input is stamped for a tick below 1; ticks count from 1");
    return add_event(sim, (rtk_input_event){.tick = tick, .input = *input});
}

rtk_id rtk_on_input(rtk_sim *sim, rtk_input_type type, rtk_handler *handler, void *user,
                    rtk_release *release) {
    struct rtk_subscriber subscriber = {rtk_sim_new_id(sim), type, handler, user, release,
                                        sim->site.system,    false};
    if (type == RTK_PRESS)
        rtk_sim_refuse(sim, "no handler sees 'press'; listen for 'keydown' or 'keyup'");
    else if (RTK_PUSH(&sim->input.handlers, subscriber))
        return subscriber.id;
    rtk_refuse_memory(sim);
    rtk_let_go(release, user);
    return 0;
}

static struct rtk_key *find_key(const rtk_sim *sim, const char *code) {
    for (size_t i = 0; i < sim->input.keys.count; i++) {
        if (strcmp(sim->input.keys.items[i].code, code) == 0)
            return &sim->input.keys.items[i];
    }
    return NULL;
}

/* Buttons and axes are kept among the keys, under a prefix. NULL if memory runs out. */
static struct rtk_key *key_for(rtk_sim *sim, const char *prefix, const char *code) {
    struct rtk_key fresh = {.down = false};
    snprintf(fresh.code, sizeof fresh.code, "%s%.*s", prefix,
             (int)(sizeof fresh.code - 1 - strlen(prefix)), code);
    struct rtk_key *key = find_key(sim, fresh.code);
    if (key || !RTK_PUSH(&sim->input.keys, fresh))
        return key;
    return &sim->input.keys.items[sim->input.keys.count - 1];
}

static bool move_key(struct rtk_key *key, bool down, rtk_input *event) {
    if (!key)
        return false;
    if (event->type == RTK_KEYDOWN || event->type == RTK_KEYUP)
        event->repeated = down && key->down;
    for (int latch = 0; latch < LATCHES; latch++)
        key->waiting[latch] += down && !key->down;
    key->down = down;
    return true;
}

static bool move_axis(struct rtk_key *axis, double value) {
    if (axis)
        axis->value = value;
    return axis;
}

/* False if memory runs out. */
static bool take_effect(rtk_sim *sim, rtk_input *event) {
    rtk_input_type type = event->type;
    if (type >= RTK_POINTERDOWN && type <= RTK_MOUSEUP) {
        sim->input.x = event->x;
        sim->input.y = event->y;
    }
    switch (type) {
    case RTK_KEYDOWN:
    case RTK_KEYUP:
        return move_key(key_for(sim, "", event->code), type == RTK_KEYDOWN, event);
    case RTK_POINTERDOWN:
    case RTK_POINTERUP:
        return move_key(key_for(sim, "mouse:", "left"), type == RTK_POINTERDOWN, event);
    case RTK_MOUSEDOWN:
    case RTK_MOUSEUP:
        return move_key(key_for(sim, "mouse:", event->code), type == RTK_MOUSEDOWN, event);
    case RTK_PADDOWN:
    case RTK_PADUP:
        return move_key(key_for(sim, "pad:", event->code), type == RTK_PADDOWN, event);
    case RTK_PADAXIS:
        return move_axis(key_for(sim, "axis:", event->code), event->x);
    default:
        return true;
    }
}

static void dispatch(rtk_sim *sim, rtk_input event, rtk_input_type type) {
    event.type = type;
    if (!take_effect(sim, &event)) {
        rtk_refuse_memory(sim);
        return;
    }
    for (size_t i = 0, count = sim->input.handlers.count; i < count; i++) {
        struct rtk_subscriber listener = sim->input.handlers.items[i];
        if (listener.type == type && !listener.gone)
            RTK_CALL(sim, listener.system, rtk_input_names[type], listener.handler, listener.user,
                     &event);
    }
}

void rtk_input_deliver(rtk_sim *sim, const rtk_input *input) {
    if (input->type == RTK_PRESS) {
        dispatch(sim, *input, RTK_KEYDOWN);
        dispatch(sim, *input, RTK_KEYUP);
    } else {
        dispatch(sim, *input, input->type);
    }
}

void rtk_input_deliver_ticked(rtk_sim *sim) {
    const rtk_input_events *events = &sim->config.ticked;
    size_t *next = &sim->input.next_event;
    while (*next < events->count && events->items[*next].tick <= sim->clock.at.tick)
        rtk_input_deliver(sim, &events->items[(*next)++].input);
}

void rtk_input_latch(rtk_sim *sim) {
    for (size_t i = 0; i < sim->input.keys.count; i++) {
        struct rtk_key *key = &sim->input.keys.items[i];
        key->pressed[sim->phase] = key->waiting[sim->phase] > 0;
        key->waiting[sim->phase] -= key->pressed[sim->phase];
    }
}

bool rtk_key_down(const rtk_sim *sim, const char *code) {
    const struct rtk_key *key = find_key(sim, code);
    return key && key->down;
}

bool rtk_key_pressed(const rtk_sim *sim, const char *code) {
    const struct rtk_key *key = find_key(sim, code);
    if (key && sim->phase > RTK_IN_UPDATE)
        return key->waiting[RTK_IN_UPDATE] > 0;
    return key && key->pressed[sim->phase];
}

bool rtk_pointer(const rtk_sim *sim, double *x, double *y) {
    *x = sim->input.x;
    *y = sim->input.y;
    return rtk_key_down(sim, "mouse:left");
}

double rtk_pad_axis(const rtk_sim *sim, const char *axis) {
    char code[64];
    snprintf(code, sizeof code, "axis:%s", axis);
    const struct rtk_key *key = find_key(sim, code);
    return key ? key->value : 0;
}

void rtk_input_cancel(rtk_sim *sim, rtk_id id) {
    for (size_t i = 0; i < sim->input.handlers.count; i++) {
        if (sim->input.handlers.items[i].id == id)
            sim->input.handlers.items[i].gone = sim->has_gone = true;
    }
}

void rtk_input_sweep(rtk_sim *sim, bool all) {
    RTK_SWEEP(&sim->input.handlers, all, );
    if (all)
        free(sim->input.keys.items);
}

bool rtk_input_unshare(rtk_sim *sim) {
    bool ok = RTK_UNSHARE(&sim->input.handlers);
    for (size_t i = 0; i < sim->input.handlers.count; i++)
        sim->input.handlers.items[i].release = NULL;
    return RTK_UNSHARE(&sim->input.keys) && ok;
}
