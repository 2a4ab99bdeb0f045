/* A replay under a spy: for a stretch of the run, it logs each line that changes a few fields. */
#pragma once

#include "replay/compare/gap.h"
#include "replay/diagnose/finding.h"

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

/* Passes over a path like two that it has, as enemies[7].x is like enemies[1].x, and any that it
 * has no room for. Returns whether it was added. */
bool rtk_suspects_add(rtk_suspects *suspects, rtk_suspect suspect);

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
    int64_t after;        /* The stretch starts after this frame, or with 0 as the run does. */
    bool in_ticks;        /* That number is a tick's. */
    const rtk_pins *pins; /* Or NULL. */
    bool sights; /* Keep the view as the stop tick found it, or else the last NaNs and dice. */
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

/* Plays each probe in a worker, into `logs`, which the caller frees. They are of one subject. A
 * replay that breaks is no error, since odd frames may well break a scenario. */
void rtk_probes_play(const rtk_probe *probes, size_t count, int jobs, rtk_spy_log *logs,
                     rtk_error *shortage);
void rtk_spy_logs_free(rtk_spy_log *logs, size_t count);

/* Ends a spec with the frames given, if any, after frame `frame`. */
rtk_run_spec rtk_spec_detour(rtk_run_spec spec, int64_t frame, const rtk_time *lengths,
                             size_t count);

static inline const rtk_place *rtk_spy_place(const rtk_spy_log *log, const rtk_spy_event *event) {
    return &log->places.items[event->place];
}

bool rtk_same_place(const rtk_place *a, const rtk_place *b);
void rtk_cause_set_place(rtk_cause *cause, const rtk_place *place);
/* The next write of `suspect` after `event`, or the first if that is NULL. SIZE_MAX means any. */
const rtk_spy_event *rtk_spy_next_write(const rtk_spy_log *log, size_t suspect,
                                        const rtk_spy_event *event);
const rtk_spy_event *rtk_spy_last_write(const rtk_spy_log *log, size_t suspect); /* Or NULL. */
const rtk_sample *rtk_spy_last_value(const rtk_spy_log *log, size_t suspect);
/* Each log's first write of `suspect`, or of any, that the other does not match; or NULL. With
 * `by_place`, a match must come from the same line too. */
void rtk_spy_find_unshared(const rtk_spy_log logs[2], size_t suspect, bool by_place,
                           const rtk_spy_event *writes[2]);
