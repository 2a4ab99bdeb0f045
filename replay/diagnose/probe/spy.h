/* A replay under a spy: for a stretch of the run, it logs each line that changes a few fields. */
#pragma once

#include "replay/compare/gap.h"

enum { RTK_MOST_SUSPECTS = 24, RTK_MOST_PINS = 2 * RTK_MOST_SUSPECTS };

/* Stands for the clock's effective scale, which is no field. */
#define RTK_SCALE_PATH "Time.effectiveScale"

typedef struct rtk_suspect {
    const char *path;
    uint64_t id;
    rtk_part part;
} rtk_suspect;

typedef struct rtk_suspects {
    rtk_suspect items[RTK_MOST_SUSPECTS];
    size_t count;
} rtk_suspects;

/* Passes over a path like two that it has, as enemies[7].x is like enemies[1].x, and any past
 * `most`. */
void rtk_suspects_add(rtk_suspects *suspects, rtk_suspect suspect, size_t most);

/* A field that is put back after each line, so that nothing can follow from it. */
typedef struct rtk_pin {
    rtk_suspect field;
    rtk_sample value; /* If absent, the first that the field has. */
} rtk_pin;

typedef struct rtk_pins {
    rtk_pin items[RTK_MOST_PINS];
    size_t count;
    bool throughout; /* They also hold before the stretch, after each callback. */
} rtk_pins;

static inline bool rtk_can_pin(const rtk_sample *value) {
    return value->kind == RTK_NUMBER || value->kind == RTK_BOOLEAN ||
           (value->kind == RTK_TEXT && !rtk_ends_with(value->text, "..."));
}

typedef struct rtk_probe {
    rtk_run_spec spec;
    const rtk_suspects *suspects;
    rtk_row_kind after_kind; /* The stretch starts after the tick or frame row with this number; */
    int64_t after;           /* 0 is the start of the run. */
    bool sights; /* Keep the view as the stop tick found it; or the NaNs and generators at the end.
                  */
    const rtk_suspect *meddled; /* If set, it is given `value` as the stretch starts, */
    rtk_sample value;
    bool hold;  /* and again after each callback. */
    int reroll; /* If set, it reseeds the game's dice as the stretch starts. */
} rtk_probe;

typedef struct rtk_place {
    char system[128], callback[32], file[512];
    int line;
    bool in_tick;
    int64_t draws; /* Of the game's dice, since the run began. */
} rtk_place;

typedef enum rtk_spy_event_type { RTK_WROTE, RTK_DREW, RTK_READ_CLOCK } rtk_spy_event_type;

typedef struct rtk_spy_event {
    rtk_spy_event_type type;
    size_t place;
    size_t what; /* The suspect written, or the clock's field read. */
    int64_t frame, tick;
    rtk_time length; /* Of the frame. */
    int64_t call;    /* The same for all events of one callback. */
    rtk_sample before, after;
} rtk_spy_event;

typedef struct rtk_sight {
    char path[512];
    uint64_t id;
    rtk_part part;
    rtk_sample value;
} rtk_sight;

typedef struct rtk_spy_log {
    bool played; /* The replay reached its end, or a failed check. Otherwise it shows nothing. */
    bool failed;
    uint64_t hash;
    rtk_sample initial[RTK_MOST_SUSPECTS];
    RTK_VECTOR(rtk_place) places;
    RTK_VECTOR(rtk_spy_event) events;
    RTK_VECTOR(rtk_sight) sights;
} rtk_spy_log;

/* Plays each probe in a worker, into `logs`, which the caller frees. A replay that breaks is no
 * error: odd frames may well break a scenario. Only a shortage sets `shortage`. `pins` may be NULL.
 */
void rtk_probes_play(const rtk_subject *subject, int jobs, const rtk_probe *probes, size_t count,
                     const rtk_pins *pins, rtk_spy_log *logs, rtk_error *shortage);
void rtk_spy_logs_free(rtk_spy_log *logs, size_t count);

/* Ends a spec with the frames given, if any, after frame `frame`. */
rtk_run_spec rtk_spec_detour(rtk_run_spec spec, int64_t frame, const rtk_time *lengths,
                             size_t count);

static inline const rtk_place *rtk_spy_place(const rtk_spy_log *log, const rtk_spy_event *event) {
    return &log->places.items[event->place];
}

bool rtk_same_place(const rtk_place *a, const rtk_place *b);
/* The next write of `suspect` after `event`, or the first if that is NULL. SIZE_MAX means any. */
const rtk_spy_event *rtk_spy_next_write(const rtk_spy_log *log, size_t suspect,
                                        const rtk_spy_event *event);
const rtk_sample *rtk_spy_value(const rtk_spy_log *log, size_t suspect, int64_t after_frame);
