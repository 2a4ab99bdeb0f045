/* The inside of a sim, shared by the kernel's files and by nobody else. */
#pragma once

#include "sim/base/map.h"
#include "sim/binding.h"
#include "sim/clock.h"
#include "sim/entities/loops.h"
#include "sim/structs.h"

/* The first three are those in which a press is seen, once each. */
typedef enum rtk_phase {
    RTK_IN_UPDATE_BEFORE,
    RTK_IN_TICK,
    RTK_IN_UPDATE,
    RTK_IN_SETUP,
    RTK_IN_INPUT,
    RTK_BETWEEN_FRAMES
} rtk_phase;

/* Systems, handlers and tweens may end themselves from a callback, so they are marked `gone`, and
 * swept when no script is running. */
typedef struct rtk_attached {
    rtk_system system;
    char *copies[2]; /* By part: its struct's bytes at the last look for unlisted ones. */
    bool gone;
} rtk_attached;

typedef struct rtk_keyboard {
    RTK_VECTOR(struct rtk_key) keys;
    RTK_VECTOR(struct rtk_subscriber) handlers;
    size_t next_event;
    double x, y;
} rtk_keyboard;

typedef struct rtk_timers {
    RTK_VECTOR(struct rtk_alarm) heap;
    rtk_id firing; /* Out of the heap while its callback runs; 0 once cancelled. */
} rtk_timers;

/* What the last walk of one part found. */
typedef struct rtk_digest {
    bool fresh, listed;
    uint64_t sum;
    rtk_fields fields;
} rtk_digest;

struct rtk_sim {
    rtk_host host;
    rtk_binding binding;
    const rtk_spy *spy;
    rtk_config config;
    rtk_status status;
    rtk_error error;

    /* A savepoint keeps all from here up to `reels`. */
    rtk_game_clock clock;
    rtk_random dice;
    rtk_phase phase;
    rtk_site site;
    rtk_time instant, play_instant; /* When, within the frame, the running code takes place. */
    int64_t ids[3], timers_made;

    RTK_VECTOR(rtk_attached) systems;
    rtk_keyboard input;
    rtk_timers game_timers, wall_timers;
    RTK_VECTOR(struct rtk_motion) tweens;
    rtk_time tween_clock; /* The time that tweens on state have been given. */
    bool has_gone;        /* Something waits to be swept. */

    rtk_world worlds[2]; /* By part. */
    rtk_map reel_by_name;
    RTK_VECTOR(struct rtk_reel *) reels;
    RTK_VECTOR(struct rtk_anim_event) anim_events;

    RTK_VECTOR(void *) blocks; /* Freed with the sim. */
    rtk_map names;             /* From an interned string's hash to its block. */

    rtk_digest digests[2]; /* By part. */
    bool audited, has_data, lists_view;
    rtk_unlisted_set unlisted;
    rtk_fields peeked;
    rtk_walk walk;
};

/* Breaks the run, at the line that is running. */
RTK_PRINTF(2, 3) void rtk_sim_refuse(rtk_sim *sim, const char *format, ...);
#define rtk_refuse(sim, ...) (rtk_sim_refuse(sim, __VA_ARGS__), rtk_false())
#define rtk_refuse_memory(sim) rtk_refuse(sim, "out of memory")
bool rtk_sim_in_setup(rtk_sim *sim, const char *what); /* Refuses `what` if set-up is over. */

/* A copy that lasts as long as the sim, and that can be found again by its hash. NULL on failure.
 */
const char *rtk_intern(rtk_sim *sim, const char *string);
const char *rtk_interned(const rtk_sim *sim, uint64_t hash); /* "" if there is none. */

static inline bool rtk_running(const rtk_sim *sim) {
    return sim->status == RTK_RUNNING;
}

static inline void rtk_let_go(rtk_release *release, void *user) {
    if (release)
        release(user);
}

/* Data may have changed, so the next hash must look again. */
static inline void rtk_touch(rtk_sim *sim) {
    sim->digests[RTK_STATE].fresh = sim->digests[RTK_VIEW].fresh = sim->audited = false;
}

/* These two surround each callback and each engine's step, so that a spy knows who did what. */
static inline rtk_site rtk_enter(rtk_sim *sim, const char *system, const char *callback) {
    rtk_site outer = sim->site;
    sim->site.system = system;
    sim->site.callback = callback;
    return outer;
}

static inline void rtk_leave(rtk_sim *sim, rtk_site outer) {
    if (sim->spy)
        sim->spy->ran(sim->spy->user, &sim->site);
    sim->site = outer;
}

/* Calls `function(sim, ...)`, if there is one and the run goes on. */
#define RTK_CALL(sim, system, callback, function, ...)                                             \
    do {                                                                                           \
        if ((function) && rtk_running(sim)) {                                                      \
            rtk_site outer_ = rtk_enter(sim, system, callback);                                    \
            (function)(sim, __VA_ARGS__);                                                          \
            rtk_touch(sim);                                                                        \
            rtk_leave(sim, outer_);                                                                \
        }                                                                                          \
    } while (0)

/* Releases the items of a vector that are gone; with `all`, every item and the vector too.
 * `owner` leads from an item to its `release` and `user`, as in `.system`. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `owner` is not an expression. */
#define RTK_SWEEP(v, all, owner)                                                                   \
    do {                                                                                           \
        size_t kept_ = 0;                                                                          \
        for (size_t i_ = 0; i_ < (v)->count; i_++) {                                               \
            if ((all) || (v)->items[i_].gone)                                                      \
                rtk_let_go((v)->items[i_] owner.release, (v)->items[i_] owner.user);               \
            else                                                                                   \
                (v)->items[kept_++] = (v)->items[i_];                                              \
        }                                                                                          \
        (v)->count = kept_;                                                                        \
        if (all)                                                                                   \
            free((v)->items);                                                                      \
    } while (0)
/* NOLINTEND(bugprone-macro-parentheses) */

void rtk_sim_free_contents(rtk_sim *sim); /* What a savepoint keeps. */
/* As RTK_UNSHARE. The copies release nothing. */
bool rtk_input_unshare(rtk_sim *sim);
bool rtk_timers_unshare(rtk_timers *timers);
bool rtk_tweens_unshare(rtk_sim *sim);

void rtk_look_for_unlisted(rtk_sim *sim, bool last); /* Between frames. It looks now and then. */

void rtk_systems_update(rtk_sim *sim, double dt); /* Calls the callback of the current phase. */
void rtk_systems_announce(rtk_sim *sim, rtk_entity entity, const char *event);
void rtk_systems_finish(rtk_sim *sim);
void rtk_systems_sweep(rtk_sim *sim, bool all);
void rtk_systems_walk(rtk_sim *sim, rtk_part part);

void rtk_input_deliver(rtk_sim *sim, const rtk_input *input);
void rtk_input_deliver_ticked(rtk_sim *sim);
void rtk_input_latch(rtk_sim *sim); /* At the start of each phase in which presses are seen. */
void rtk_input_cancel(rtk_sim *sim, rtk_id id);
void rtk_input_sweep(rtk_sim *sim, bool all);

void rtk_timers_fire(rtk_sim *sim, rtk_timers *timers, rtk_time now);
void rtk_timers_cancel(rtk_timers *timers, rtk_id id);
void rtk_timers_walk(const rtk_timers *timers, rtk_walk *walk);
void rtk_timers_free(rtk_timers *timers);

void rtk_tweens_step(rtk_sim *sim, rtk_part part, rtk_time dt);
void rtk_tweens_cancel(rtk_sim *sim, rtk_id id);
void rtk_tweens_walk(rtk_sim *sim, rtk_part part);
void rtk_tweens_sweep(rtk_sim *sim, bool all);
double rtk_ease(int ease, double progress); /* `ease` indexes rtk_ease_names. */

static inline void rtk_walk_number(rtk_walk *walk, const char *key, double number) {
    rtk_walk_value(walk, rtk_string_value(key), rtk_number_value(number));
}
