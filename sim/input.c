/* Keys, the pointer, and the handlers that listen to them. */
#include "sim/kernel.h"

#include <stdlib.h>

enum { LATCHES = RTK_IN_UPDATE + 1 };

/* Each phase takes presses from a queue of its own, so none is lost or seen twice, however many
 * ticks a frame holds. */
struct rtk_key {
    char code[sizeof((rtk_input){0}.code)];
    bool down;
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

static bool add_cue(rtk_sim *sim, rtk_cue cue) {
    const rtk_input *input = &cue.input;
    if (input->type > RTK_POINTERMOVE)
        return rtk_refuse(sim, "an input event has an unknown type");
    if (input->type <= RTK_PRESS &&
        (!input->code[0] || !memchr(input->code, '\0', sizeof input->code)))
        return rtk_refuse(sim, "a key event needs a code, such as \"Space\"");
    if (!isfinite(input->x) || !isfinite(input->y))
        return rtk_refuse(sim, "a pointer event needs a finite position");
    return rtk_sim_in_setup(sim, "the scripted input") &&
           (rtk_script_add_cue(&sim->script, cue) || rtk_refuse_memory(sim));
}

bool rtk_input_at(rtk_sim *sim, double seconds, const rtk_input *input) {
    rtk_cue cue = {.input = *input};
    if (!rtk_time_from_seconds(seconds, &cue.at))
        return rtk_refuse(sim, "input cannot be at %g s; give a time of 0 or more", seconds);
    return add_cue(sim, cue);
}

bool rtk_input_at_tick(rtk_sim *sim, int64_t tick, const rtk_input *input) {
    if (tick < 1)
        return rtk_refuse(sim, "input is stamped for a tick below 1; ticks count from 1");
    return add_cue(sim, (rtk_cue){.tick = tick, .input = *input});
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

static bool move_key(rtk_sim *sim, rtk_input *event) {
    struct rtk_key *key = find_key(sim, event->code);
    if (!key) {
        if (!RTK_PUSH(&sim->input.keys, (struct rtk_key){.down = false}))
            return rtk_refuse_memory(sim);
        key = &sim->input.keys.items[sim->input.keys.count - 1];
        memcpy(key->code, event->code, sizeof key->code - 1);
    }
    bool down = event->type == RTK_KEYDOWN;
    event->repeated = down && key->down;
    for (int latch = 0; latch < LATCHES; latch++)
        key->waiting[latch] += down && !key->down;
    key->down = down;
    return true;
}

static void dispatch(rtk_sim *sim, rtk_input event, rtk_input_type type) {
    event.type = type;
    if (type > RTK_PRESS) {
        sim->input.x = event.x;
        sim->input.y = event.y;
        if (type != RTK_POINTERMOVE)
            sim->input.pointer_down = type == RTK_POINTERDOWN;
    } else if (!move_key(sim, &event)) {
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
    const rtk_cues *cues = &sim->script.ticked;
    size_t *next = &sim->input.next_cue;
    while (*next < cues->count && cues->items[*next].tick <= sim->clock.at.tick)
        rtk_input_deliver(sim, &cues->items[(*next)++].input);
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
    return sim->input.pointer_down;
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
