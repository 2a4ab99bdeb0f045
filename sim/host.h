/* Driving the kernel: create a sim, let a scenario set it up, start it, step it, finish it.
 * The kernel touches nothing outside itself; files and output go through the host's callbacks. */
#pragma once

#include "sim/config.h"
#include "sim/value.h"

/* Any callback may be NULL. Paths are relative to the scenario's folder. */
typedef struct rtk_host {
    void *user;
    /* Fills `content` with a Lua module, which must lie below `folder`. Sets `shown` to the path as
     * messages should give it, or leaves that empty if there is no such file. */
    bool (*read_module)(void *user, const char *folder, const char *path, rtk_text *content,
                        rtk_text *shown, rtk_error *err);
    /* Registers the clip file under the name `path`. A file that does not exist is no error. */
    bool (*load_clip)(void *user, rtk_sim *sim, const char *path, rtk_error *err);
    void (*print)(void *user, const char *line, size_t length);
    bool declarations_only; /* The config alone is wanted, so set-up may stop once it has it. */
    const int64_t *seed;    /* If set, it stands in for any seed that the scenario declares. */
} rtk_host;

rtk_sim *rtk_sim_create(const rtk_host *host); /* NULL if memory runs out. */
void rtk_sim_destroy(rtk_sim *sim);            /* Accepts NULL. */

typedef enum rtk_status {
    RTK_RUNNING,
    RTK_FAILED, /* The game is wrong: an expectation did not hold, or a NaN appeared. */
    RTK_BROKEN  /* The scenario could not be run. */
} rtk_status;

/* Once it is not running, no more of the scenario is called. */
rtk_status rtk_sim_status(const rtk_sim *sim);
const rtk_error *rtk_sim_error(const rtk_sim *sim);

rtk_config *rtk_sim_config(rtk_sim *sim); /* Its events are in order once the sim has started. */

/* ---- Stepping ---- */

void rtk_sim_start(rtk_sim *sim);                         /* Ends set-up. */
void rtk_sim_input(rtk_sim *sim, const rtk_input *input); /* Between frames. */
/* `play` is `length` after the clamp. The host clamps, since it may cut the frame afterwards. */
void rtk_sim_begin_frame(rtk_sim *sim, rtk_time length, rtk_time play);
bool rtk_sim_in_frame(const rtk_sim *sim); /* From the clock's advance to the frame's end. */
bool rtk_sim_tick_due(const rtk_sim *sim);
bool rtk_sim_tick(rtk_sim *sim); /* Runs the frame's next tick. False if there is none left. */
void rtk_sim_end_frame(rtk_sim *sim);
/* Lets onFinish see a clock that no system has started. False if that changes nothing. */
bool rtk_sim_reveal_clock(rtk_sim *sim);
void rtk_sim_finish(rtk_sim *sim);

/* Where a run stands. In a tick, the frame's length is already counted. */
typedef struct rtk_moment {
    int64_t frame, tick;
    rtk_time wall, play, now;     /* Totals: unclamped, clamped, and clamped and scaled. */
    rtk_time length, play_dt, dt; /* The same three for this frame. */
    bool paused;
} rtk_moment;

const rtk_moment *rtk_sim_moment(const rtk_sim *sim);

/* ---- Looking ---- */

/* Hashing is where a NaN, or state that hides, is noticed: check the status afterwards. */
uint64_t rtk_sim_tick_hash(rtk_sim *sim);
uint64_t rtk_sim_frame_hash(rtk_sim *sim);
uint64_t rtk_sim_view_hash(rtk_sim *sim); /* The view's part of the frame hash. */

/* Valid until the next step. NULL if memory runs out. After one call for the view, frame hashes
 * keep that list current as they go. */
const rtk_fields *rtk_sim_fields(rtk_sim *sim, rtk_part part);
bool rtk_sim_has_data(const rtk_sim *sim); /* Whether any hash so far covered a field. */
bool rtk_sim_had_wall_timer(const rtk_sim *sim);

/* Bytes of a described struct that changed, though no member lists them. */
typedef struct rtk_unlisted {
    char path[96], after[48]; /* Of the struct; and the member that they follow, or "". */
    size_t start, end;
    uintptr_t address;
    bool may_be_padding;
} rtk_unlisted;

typedef struct rtk_unlisted_set {
    rtk_unlisted items[4]; /* The first that were found. */
    size_t count;
} rtk_unlisted_set;

#define RTK_UNLISTED_REMEDY "list that member, or mark it with RTK_IGNORE"

const rtk_unlisted_set *rtk_sim_unlisted(const rtk_sim *sim);
void rtk_unlisted_describe(const rtk_unlisted *unlisted, char *sentence, size_t size);

/* ---- A closer look, for explaining ---- */

/* A place in the scenario. Whatever is not known is NULL or 0. */
typedef struct rtk_site {
    const char *system, *callback, *file;
    int line;
    bool in_tick;
} rtk_site;

typedef struct rtk_spy {
    void *user;
    void (*ran)(void *user, const rtk_site *site); /* After each callback, engine or traced line. */
    void (*drew)(void *user, const rtk_site *site); /* Before each use of the game's dice. */
    void (*read)(void *user, const rtk_site *site, rtk_clock_field field, double value);
} rtk_spy;

/* "scale" and so on, indexed by rtk_clock_field and ended by NULL. */
extern const char *const rtk_clock_names[];

void rtk_sim_spy(rtk_sim *sim, const rtk_spy *spy); /* Not copied. */
void rtk_sim_trace_lines(rtk_sim *sim, bool on);
rtk_site rtk_sim_site(rtk_sim *sim);

/* One field's value, even in the middle of a callback. Any text lasts until the scenario goes on.
 */
rtk_value rtk_sim_peek(rtk_sim *sim, rtk_part part, const char *path);
/* Overwrites the field with that id, if it is a number, a boolean or a Lua string. */
void rtk_sim_poke(rtk_sim *sim, rtk_part part, uint64_t id, rtk_value value);

/* For a signal handler: asks a script that takes too long to stop with an error. If that had no
 * effect, `last` asks it to set the error from wherever it is stuck; the process must then exit. */
void rtk_sim_interrupt(rtk_sim *sim, bool last);
