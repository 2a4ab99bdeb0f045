/* One lane of a game's study: a run of the reference, and what its experiments have found. Each
 * question is asked at the trunk's present moment. */
#pragma once

#include "replay/diagnose/judge/effect.h"
#include "replay/diagnose/judge/limits.h"
#include "replay/diagnose/probe/experiment.h"
#include "replay/diagnose/study/diagnose.h"

#include <stdatomic.h>

/* A finding in the making. */
typedef struct rtk_case {
    rtk_fault fault;
    rtk_form form;
    size_t field, site, caller; /* These numbers hold only in its own lane. */
    uint64_t family;
    bool proven;         /* Its line is wrong by itself, so it is no symptom of another case. */
    bool may_be_symptom; /* Any error that is proven may have brought it about. */
    bool only_warns;     /* However large it is. */
    bool reads_length;   /* Its line has the frame's length at hand already. */
    bool stays_put;      /* Held at a value, its field ended at just that. */
    RTK_VECTOR(uint64_t) reach; /* The families that a change to its field moves. */
    rtk_finding finding;
} rtk_case;

typedef RTK_VECTOR(rtk_case) rtk_cases;

/* What a lane hands back. */
typedef struct rtk_lane_result {
    rtk_cases cases;
    rtk_diagnosis diagnosis;  /* All but the findings. */
    size_t asked, answered;   /* Stretches under the reference's frames; those that played. */
    size_t forks, lost_forks; /* These and the next are as in rtk_trunk. */
    char lost_because[sizeof(rtk_take){0}.crash];
    bool paused;           /* The pause key has stopped something. */
    size_t cut;            /* Suspects that the bound on work left unexamined. */
    size_t timed_families; /* Those that were seen to move in proportion to the frame. */
} rtk_lane_result;

enum { RTK_BOARD_LINES = 64 };

/* Memory that a lane shares with the process that waits for it. */
typedef struct rtk_board {
    atomic_int percent; /* Of the reference that has been played. */
    atomic_int count;   /* Of the lines, each of which tells of a finding that is confirmed. */
    struct {
        char place[600], notice[200];
    } lines[RTK_BOARD_LINES];
} rtk_board;

/* What is known of a field. */
typedef enum rtk_trait {
    RTK_HAS_CHANGED = 1 << 0,
    RTK_IS_LEFT_OUT = 1 << 1,
    RTK_RESTATES = 1 << 2, /* Its value is the frame's length, or follows from that alone. */
    RTK_KEEPS_TIME = 1 << 3,
    RTK_IS_METER = 1 << 4,
    RTK_WAS_METERED = 1 << 5 /* It was there when meters were looked for. */
} rtk_trait;

/* What is tried only so many times, since another try would tell nothing new. */
typedef enum rtk_topic {
    RTK_TRY_FIELD,
    RTK_TRY_START,
    RTK_TRY_LINE,
    RTK_TRY_GAP,
    RTK_TRY_ROOT,
    RTK_TRY_DRAWING,
    RTK_TRY_LEAP,
    RTK_TRY_PRESS,
    RTK_TRY_DICE
} rtk_topic;

typedef struct rtk_study {
    const rtk_game_question *question;
    rtk_lane_result *result;
    rtk_board *board;
    size_t lane, lanes;
    rtk_catalog catalog;
    rtk_trunk trunk;
    rtk_cadences cadences;
    rtk_map traits, tries;
    rtk_indexes changed; /* The variables that the trunk has seen change. */
    rtk_followed timers; /* Those that keep time, at the last look. */
    bool look_again;     /* A field was still setting off then, so steps are asked about again. */
    bool picture_waits;  /* The first stretch drew what could not be followed yet. */
    bool drew;           /* If not, every field counts as drawn. */
    uint64_t picture;    /* A digest of the last one, or 0. */
    rtk_time meters_sought_at;
    size_t stretches;
} rtk_study;

/* Call it with the result of anything that may run out of memory. Returns that result. */
bool rtk_study_check(rtk_study *study, bool ok);

#define RTK_PLAY(study, ...) rtk_study_play(study, &(rtk_experiment){__VA_ARGS__})
const rtk_take *rtk_study_play(rtk_study *study, const rtk_experiment *experiment);

/* Plays one leg, with those fields reported in each frame. It is hurried unless it has a cadence.
 */
const rtk_take *rtk_follow(rtk_study *study, const rtk_followed *followed, rtk_leg leg);

static inline const rtk_cadence *rtk_reference(const rtk_study *study) {
    return study->cadences.items;
}

/* In seconds: the longer of its frames and the reference's. */
static inline double rtk_slower_frame(const rtk_study *study, const rtk_cadence *cadence) {
    return rtk_seconds(RTK_MAX(cadence->longest, rtk_reference(study)->longest));
}

static inline bool rtk_study_can(const rtk_study *study, unsigned abilities) {
    return rtk_trunk_can(&study->trunk, abilities);
}

static inline const rtk_known_field *rtk_study_field(const rtk_study *study, size_t field) {
    return &study->catalog.fields.items[field];
}

static inline rtk_value rtk_value_now(const rtk_study *study, size_t field) {
    return rtk_values_get(&study->trunk.mirror.values, field);
}

static inline bool rtk_exists(const rtk_study *study, size_t field) {
    return rtk_value_now(study, field).kind != RTK_ABSENT;
}

/* The same in every lane. All that one line draws is one family. */
uint64_t rtk_family(const rtk_study *study, size_t field);
bool rtk_is_size(const rtk_study *study, size_t field);

bool rtk_has_trait(const rtk_study *study, size_t field, rtk_trait trait);
void rtk_give_trait(rtk_study *study, size_t field, rtk_trait trait);
void rtk_leave_out(rtk_study *study, size_t field, const char *reason);

size_t rtk_tries(const rtk_study *study, rtk_topic topic, uint64_t key);
/* Counts a try, unless there have been `most`. */
bool rtk_may_try(rtk_study *study, rtk_topic topic, uint64_t key, size_t most);
/* Whether the bound on work allows an examination of that many suspects now. */
bool rtk_may_examine(rtk_study *study, size_t suspects);
/* The key, joined with how much code has run, so that new code earns new tries. */
uint64_t rtk_since_new_code(const rtk_study *study, uint64_t key);

rtk_line rtk_line_of(rtk_study *study, size_t site);

/* ---- The questions ---- */

void rtk_ask_steps(rtk_study *study); /* Does a step follow the frame's length? */
/* Does a second come out the same? With `fresh`, what was cleared before is asked about again. */
void rtk_ask_stretch(rtk_study *study, bool fresh);
void rtk_ask_press(rtk_study *study, const rtk_input *press); /* Is it counted once? */
void rtk_ask_chance(rtk_study *study);                        /* Is a roll on every frame fair? */
void rtk_ask_pause(rtk_study *study);                         /* Does it stop everything? */

/* Plays the reference, and asks this lane's share of them; or those of the first looks. */
void rtk_study_moments(rtk_study *study);
void rtk_study_first_looks(rtk_study *study);
void rtk_measure_coverage(rtk_study *study);
