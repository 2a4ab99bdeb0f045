/* The library is preloaded, to take over Godot's clock and threads. scripts/main_loop.gd then loads
 * it as an extension, and the two call one another. */
#pragma once

#include "adapters/engines/godot/library/variant.h"

/* The arguments of a function that the scripts call. */
#define FROM_SCRIPT                                                                                \
    __attribute__((unused)) void *user, __attribute__((unused)) const variant *const *arguments,   \
        __attribute__((unused)) int64_t count, __attribute__((unused)) variant *result

/* ---- clock.c ---- */

int64_t clock_now(void); /* In microseconds, as Godot counts. */
void clock_start_frame(int64_t end_nanoseconds);
extern void (*on_frame_end)(void);

/* ---- fibers.c: Godot's threads take turns on one, so that runs repeat and can be forked ---- */

/* Call it on the main thread. `engine` is any address in Godot's code. */
void fibers_start(const void *engine);
bool is_main_fiber(void);
bool is_other_fiber(void);
void fibers_run(void); /* Until all wait for something. */
void fiber_sleep(int64_t microseconds);
void fiber_yield(void);
bool has_real_threads(void);

/* ---- errors.c ---- */

void errors_listen(void);
void errors_end_frame(void);

/* ---- conversation.c ---- */

extern variant main_loop;
void conversation_start(void);
_Noreturn void conversation_end(int status);
void send_tick(void);

/* ---- probes.c: what the rewritten scripts call ---- */

typedef struct probe_uses {
    bool covers, traces, inspects, names_rolls;
} probe_uses;
extern probe_uses probes_do;

void probes_load(void);
void probes_cover(bool on);
void probes_start_frame(void);
void probes_end_frame(void);
void probes_list(void);
void enter_function(FROM_SCRIPT);   /* number, arguments... */
void reach_statement(FROM_SCRIPT);  /* token, number */
void cover_nodes(FROM_SCRIPT);      /* sites... */
void note_local_value(FROM_SCRIPT); /* number, value */

/* ---- dice.c ---- */

void dice_reseed(const char *order);
void dice_start_frame(int64_t end_nanoseconds);
bool dice_need_callers(void);
void dice_roll(const char *site, const char *caller);
void dice_send(void);

/* ---- followed.c ---- */

void follow(const char *path);
void followed_send(void);
void followed_send_as_fields(void); /* If a row of them has been sent since the last. */
void followed_start_frame(void);
/* Tells of each change since the last look. With no site, the engine made it. */
void followed_look(const char *site, const char *caller);
void nudge(const char *path, const char *value);

/* ---- display.c ---- */

void use_display(FROM_SCRIPT); /* Xlib's Display */
void display_settle(void);     /* Before a fork, */
void display_reconnect(void);  /* and after it, in the copy. */

/* ---- picture.c ---- */

void send_drawing(FROM_SCRIPT); /* site, and if it shows: what, text, numbers or vectors... */
