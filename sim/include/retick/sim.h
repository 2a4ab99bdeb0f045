/* What a scenario written in C or C++ can do. The manual is docs/reference/c.md.
 *
 * A call that can fail returns false, NULL or 0 and ends the run with a message, so a scenario
 * need not check. Strings and structs that are passed in are copied, unless the comment says not.
 */
#ifndef RETICK_SIM_H
#define RETICK_SIM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __GNUC__
#define RTK_API __attribute__((visibility("default")))
#else
#define RTK_API
#endif

#include <retick/members.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct rtk_sim rtk_sim; /* One run of a scenario. */

/* Why something could not be done. `message` is whole, and starts "file:line: " if those are set.
 */
typedef struct rtk_error {
    char message[2048];
    char file[512];
    int64_t line;
} rtk_error;

/* State must be bit-identical at each tick under every pacing. View may follow the frame. */
typedef enum rtk_part { RTK_STATE, RTK_VIEW } rtk_part;

/* Zeroed memory that lasts until the run ends. */
RTK_API void *rtk_alloc(rtk_sim *sim, size_t size);

/* Ends the run as a failure unless the condition holds. Returns the condition. */
#define RTK_EXPECT(sim, condition, message) rtk_expect(sim, condition, message, __FILE__, __LINE__)
RTK_API bool rtk_expect(rtk_sim *sim, bool condition, const char *message, const char *file,
                        int line);

/* ---- Set-up ---- */

enum rtk_unscaled {
    RTK_UNSCALED_TWEENS = 1,
    RTK_UNSCALED_BODIES = 2,
    RTK_UNSCALED_PARTICLES = 4,
    RTK_UNSCALED_ANIMATORS = 8
};

typedef struct rtk_settings {
    double duration;   /* Seconds of play time; 0 leaves it to the command. */
    double tick_rate;  /* 60 */
    double max_dt;     /* The clamp on a frame's length: 0.05 s; 0 for none. */
    int64_t seed;      /* 1 */
    unsigned unscaled; /* rtk_unscaled flags: engines that scale and pause don't reach. */
    bool allow_nan;
} rtk_settings;

/* Change a copy of the current settings, and hand it back during set-up. That reseeds the dice. */
RTK_API rtk_settings rtk_get_settings(const rtk_sim *sim);
RTK_API bool rtk_configure(rtk_sim *sim, const rtk_settings *settings);

/* Adds a default pacing: "30", "60+jitter=2ms" or a log's path. The first is the reference. */
RTK_API bool rtk_add_run(rtk_sim *sim, const char *pacing);

/* Lets view fields that match `pattern` stray by `amount`, or by that percentage of their range. */
RTK_API bool rtk_add_tolerance(rtk_sim *sim, const char *pattern, double amount, bool percent);

/* ---- Time ---- */

typedef enum rtk_clock_field {
    RTK_SCALE,
    RTK_PAUSED,
    RTK_EFFECTIVE_SCALE,
    RTK_UNSCALED_DT,
    RTK_DT,
    RTK_FIXED_DT,
    RTK_NOW,
    RTK_UNSCALED_NOW,
    RTK_FRAME,
    RTK_TICK,
    RTK_FIXED_NOW,
    RTK_ALPHA
} rtk_clock_field;

/* Times are in seconds; counts and RTK_PAUSED are whole numbers. */
RTK_API double rtk_clock(rtk_sim *sim, rtk_clock_field field);

/* Both count from the next frame. A scale of 0 or less, NaN or infinity is stored as 0. */
RTK_API bool rtk_set_scale(rtk_sim *sim, double scale);
RTK_API void rtk_set_paused(rtk_sim *sim, bool paused);

/* ---- Systems ---- */

typedef void rtk_callback(rtk_sim *sim, void *user);
typedef void rtk_update(rtk_sim *sim, void *user, double dt);
typedef void rtk_release(void *user); /* Called once, when `user` will not be passed again. */

/* Only `name` is required. `state`, `view` and their members are not copied: they are read where
 * they lie, until the system is detached. */
typedef struct rtk_system {
    const char *name;
    void *user;
    void *state;
    const rtk_member *state_members;
    void *view;
    const rtk_member *view_members;
    rtk_callback *on_attach;
    rtk_update *update_before;
    rtk_update *update_fixed;
    rtk_update *update;
    void (*on_anim_event)(rtk_sim *sim, void *user, rtk_entity entity, const char *name);
    rtk_callback *on_detach;
    rtk_callback *on_finish;
    rtk_release *release;
    bool update_while_paused;
} rtk_system;

/* Here and below, a call that fails has called `release` already. */
RTK_API bool rtk_attach(rtk_sim *sim, const rtk_system *system);
RTK_API bool rtk_detach(rtk_sim *sim, const char *name); /* False if it was not attached. */

/* ---- Input ---- */

typedef int64_t rtk_id; /* Names a handler, timer or tween. Never 0, and safe to keep in state. */

typedef enum rtk_input_type {
    RTK_KEYDOWN,
    RTK_KEYUP,
    RTK_PRESS, /* Down, then up. Handlers see those two. */
    RTK_POINTERDOWN,
    RTK_POINTERUP,
    RTK_POINTERMOVE,
    RTK_MOUSEDOWN, /* `code` is "right", "middle", "back" or "forward"; the left is the pointer's.
                    */
    RTK_MOUSEUP,
    RTK_WHEEL,      /* `x` and `y` are notches, to the right and up. */
    RTK_MOTION,     /* They are pixels by which a captured mouse moved. The pointer stays. */
    RTK_TYPED_TEXT, /* `code` is the text, in UTF-8. */
    RTK_PADDOWN,    /* `code` is SDL's name for a gamepad's button: "a", "start", "dpleft". */
    RTK_PADUP,
    RTK_PADAXIS /* `code` is "leftx", say, or "triggerleft", and `x` its value. */
} rtk_input_type;

typedef struct rtk_input {
    rtk_input_type type;
    char code[32]; /* The web's name for a key: "Space", "KeyA". */
    double x, y;
    bool repeated; /* For handlers: the key was down already. */
} rtk_input;

typedef void rtk_handler(rtk_sim *sim, void *user, const rtk_input *input);

/* Scripted input, added during set-up: between frames at a play time, or just before a tick. */
RTK_API bool rtk_input_at(rtk_sim *sim, double seconds, const rtk_input *input);
RTK_API bool rtk_input_at_tick(rtk_sim *sim, int64_t tick, const rtk_input *input);

RTK_API rtk_id rtk_on_input(rtk_sim *sim, rtk_input_type type, rtk_handler *handler, void *user,
                            rtk_release *release);
/* Buttons count as keys here, with codes such as "mouse:left" and "pad:a". */
RTK_API bool rtk_key_down(const rtk_sim *sim, const char *code);
/* True for one frame, and inside ticks for exactly one tick. */
RTK_API bool rtk_key_pressed(const rtk_sim *sim, const char *code);
RTK_API bool rtk_pointer(const rtk_sim *sim, double *x, double *y); /* True while it is down. */
RTK_API double rtk_pad_axis(const rtk_sim *sim, const char *axis);  /* 0 until it has moved. */

/* ---- Dice ---- */

RTK_API rtk_random *rtk_dice(rtk_sim *sim); /* The game's generator. Ask for it at each draw. */
RTK_API rtk_random rtk_random_seeded(int64_t seed);
RTK_API double rtk_random_unit(rtk_random *random);                                /* In [0, 1). */
RTK_API int64_t rtk_random_between(rtk_random *random, int64_t low, int64_t high); /* Inclusive. */

/* ---- Timers and tweens ---- */

typedef struct rtk_timer {
    double seconds;
    bool repeat;
    bool wall; /* Count unclamped real time and fire between frames, rather than count ticks. */
    rtk_callback *fire;
    void *user;
    rtk_release *release;
} rtk_timer;

typedef struct rtk_tween {
    double *value; /* What moves; not copied. If NULL, `set` is called with values from `from`. */
    double to;
    double seconds;
    const char *ease; /* NULL for "linear". */
    rtk_part part;    /* Where the value lives: state moves in ticks, view in frames. */
    bool wall;        /* Count play time, and go on in a pause. For view only. */
    rtk_callback *on_done;
    void *user;
    rtk_release *release;
    double from;
    void (*set)(rtk_sim *sim, void *user, double value);
    rtk_id id; /* 0 for a new one. Tweens that share an id are cancelled together. */
} rtk_tween;

RTK_API rtk_id rtk_start_timer(rtk_sim *sim, const rtk_timer *timer);
RTK_API rtk_id rtk_start_tween(rtk_sim *sim, const rtk_tween *tween);
RTK_API void rtk_cancel(rtk_sim *sim, rtk_id id); /* Does nothing if it is over already. */

/* ---- Entities ---- */

enum rtk_component {
    RTK_TRANSFORM = 1,
    RTK_SPRITE = 2,
    RTK_ANIMATOR = 4,
    RTK_BODY = 8, /* Brings a transform with it. */
    RTK_EMITTER = 16
};

typedef enum rtk_property {
    RTK_TRANSFORM_X,
    RTK_TRANSFORM_Y,
    RTK_TRANSFORM_Z,
    RTK_TRANSFORM_ROTATION,
    RTK_TRANSFORM_SCALE_X,
    RTK_TRANSFORM_SCALE_Y,
    RTK_SPRITE_TEXTURE,
    RTK_SPRITE_CELL,
    RTK_SPRITE_VISIBLE,
    RTK_SPRITE_FLIP_X,
    RTK_SPRITE_FLIP_Y,
    RTK_SPRITE_ALPHA,
    RTK_ANIMATOR_ENABLED,
    RTK_ANIMATOR_CLIP,
    RTK_ANIMATOR_SPEED,
    RTK_ANIMATOR_LOOP,
    RTK_ANIMATOR_PLAYING,
    RTK_ANIMATOR_FRAME,
    RTK_BODY_VX,
    RTK_BODY_VY,
    RTK_BODY_GRAVITY,
    RTK_BODY_DAMPING,
    RTK_BODY_BOUNCE,
    RTK_BODY_MIN_X,
    RTK_BODY_MIN_Y,
    RTK_BODY_MAX_X,
    RTK_BODY_MAX_Y,
    RTK_EMITTER_RATE,
    RTK_EMITTER_LIFE,
    RTK_EMITTER_SPEED,
    RTK_EMITTER_SPREAD,
    RTK_EMITTER_GRAVITY,
    RTK_EMITTER_EMITTING,
    RTK_EMITTER_COUNT /* Read-only. */
} rtk_property;

/* `components` are rtk_component flags. A name that is taken gets a number: "bullet#7". */
RTK_API rtk_entity rtk_spawn(rtk_sim *sim, const char *name, unsigned components, rtk_part part);
RTK_API void rtk_despawn(rtk_sim *sim, rtk_entity entity);        /* Does nothing if it is gone. */
RTK_API unsigned rtk_components(rtk_sim *sim, rtk_entity entity); /* With RTK_ALIVE; 0 if gone. */
enum { RTK_ALIVE = 256 };
RTK_API const char *rtk_entity_name(rtk_sim *sim, rtk_entity entity); /* NULL if it is gone. */

/* Steps `*entity`, zeroed at first, through those that have all of `components`: state before
 * view, each in the order spawned. Spawning and despawning on the way is safe. */
RTK_API bool rtk_query(rtk_sim *sim, unsigned components, rtk_entity *entity);

/* Flags read and write as 0 and 1. The texture and the clip are text. */
RTK_API double rtk_get(rtk_sim *sim, rtk_entity entity, rtk_property property);
RTK_API bool rtk_set(rtk_sim *sim, rtk_entity entity, rtk_property property, double value);
RTK_API const char *rtk_get_text(rtk_sim *sim, rtk_entity entity, rtk_property property);
RTK_API bool rtk_set_text(rtk_sim *sim, rtk_entity entity, rtk_property property, const char *text);

/* ---- Sprite clips ---- */

typedef struct rtk_cel {
    const char *texture; /* For a sheet, the sheet's. */
    int cell;
    double duration; /* In seconds; 0 for 1/fps. */
} rtk_cel;

typedef struct rtk_clip_event {
    int cel; /* From 0. */
    const char *name;
} rtk_clip_event;

typedef struct rtk_clip {
    const char *name;
    double fps;
    bool loop;
    const rtk_cel *cels;
    size_t cel_count;
    const rtk_clip_event *events;
    size_t event_count;
} rtk_clip;

RTK_API bool rtk_register_clip(rtk_sim *sim, const rtk_clip *clip);
/* A registered clip, or an .esanim file, loaded once. NULL if there is neither. */
RTK_API const rtk_clip *rtk_find_clip(rtk_sim *sim, const char *name);

/* ---- Maths that gives the same bits on every platform, as the C library's does not ---- */

RTK_API double rtk_sin(double x);
RTK_API double rtk_cos(double x);
RTK_API double rtk_tan(double x);
RTK_API double rtk_asin(double x);
RTK_API double rtk_acos(double x);
RTK_API double rtk_atan2(double y, double x);
RTK_API double rtk_exp(double x);
RTK_API double rtk_log(double x);
RTK_API double rtk_log2(double x);
RTK_API double rtk_log10(double x);
RTK_API double rtk_pow(double x, double y);

#ifdef __cplusplus
}
#endif
#endif
