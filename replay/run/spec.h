/* All that decides a run, as a plain value. To vary a run, copy its spec and change a member. */
#pragma once

#include "replay/pacing/pacing.h"
#include "replay/run/subject.h"

/* It owns nothing. */
typedef struct rtk_run_spec {
    const rtk_subject *subject;
    const rtk_pacing *pacing;
    /* The timed events, in order. A game takes keydown and keyup, and no press. Events that a
     * scenario stamps with a tick are part of the scenario. */
    const rtk_input_events *input;
    int64_t seed;
    uint64_t heap_seed; /* Unless it is 0, it varies the addresses that a scenario in C gets. */
    rtk_time duration;  /* Of play time. */
    bool whole_frames;  /* Don't cut frames at input events. */
    /* Nor does this, and a release waits for the frame after its press, so that no tap is lost. A
     * game's trunk takes no notice of it. */
    bool input_waits;
    bool interruptible; /* It stops short once rtk_was_interrupted. */
    bool deaf;          /* Cut the frames as usual, but hold back the input. */
    /* As in release 1.0.0, onFinish sees no time pass unless a system has an update method. */
    bool keep_clock_stopped;

    int64_t stop_tick; /* If set, the end row follows this tick's, with no onFinish. */

    /* If `detour` is set, those frames follow frame `detour_after`, uncut, and the run stops. */
    const rtk_time *detour;
    size_t detour_count;
    int64_t detour_after;

    /* Which rows carry fields. With `watch`, only the fields that match one of those patterns. */
    bool view;                /* The start, each frame, and the end if onFinish changed it. */
    int64_t state_every;      /* The start, and each tick whose number is a multiple of this. */
    int64_t view_every;       /* The first frame that reaches each multiple of this many ticks. */
    rtk_time look_every;      /* A game reads its fields only in a frame that reaches a multiple, */
    rtk_time look_around;     /* or comes this near to one. */
    bool last_fields;         /* Both parts, on the end row. */
    const char *const *watch; /* Ended by NULL. */

    const char *echo;   /* Pass on what it prints, after this prefix. NULL to drop it. */
    bool tell;          /* Pass on the notes of a game's adapter. */
    const char *traced; /* A field whose writes a game's adapter should report; or NULL. */
} rtk_run_spec;

/* With the input and the seed that the subject declares, and no fields listed. */
rtk_run_spec rtk_spec_of(const rtk_subject *subject, const rtk_pacing *pacing, rtk_time duration);
/* The same frames, input and seed, played to the end, with nothing listed, traced or told. */
rtk_run_spec rtk_spec_bare(const rtk_run_spec *spec);

static inline rtk_pacer rtk_spec_pacer(const rtk_run_spec *spec) {
    return rtk_pacer_start_after(spec->pacing, spec->subject->lead, spec->subject->from);
}

static inline bool rtk_spec_looks_at(const rtk_run_spec *spec, rtk_time start, rtk_time end) {
    rtk_time every = spec->look_every, around = spec->look_around;
    return !every || start <= around || (end + around) / every > (start - around) / every;
}

/* Refuses a run with more frames or ticks than one may have, before any is played. */
bool rtk_spec_check(const rtk_run_spec *spec, rtk_error *err);

/* `asked` if not 0; else the scenario's duration; else the longest list's; else 10 s. */
rtk_time rtk_choose_duration(const rtk_subject *subject, rtk_time asked, rtk_pacing *const *pacings,
                             size_t count);
