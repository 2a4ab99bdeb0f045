/* What the experiments on one game share. Each asks one question at the trunk's present moment. */
#pragma once

#include "replay/diagnose/faults.h"
#include "replay/diagnose/game/diagnose.h"
#include "replay/diagnose/game/stretch.h"

/* Shares of a speed, a distance or a duration; and the least that a player can see. */
#define RTK_ERROR_SHARE 0.1
#define RTK_WARNING_SHARE 0.02
#define RTK_VISIBLE_PIXELS 2.0

/* A finding in the making. */
typedef struct rtk_charge {
    rtk_fault fault;
    size_t field, site, caller;
    bool by_itself;  /* Its line was seen to be wrong, whatever else feeds it. */
    bool at_source;  /* Its line writes the speed that its field moves by. */
    bool only_warns; /* However large it is. */
    bool unseen;     /* No nudge to its field changed the picture. */
    bool lasting;    /* The gap grows as the game goes on. */
    double gap;      /* In its field, where a speed is the evidence. */
    rtk_map reaches; /* The families that a nudge to its field moves. */
    rtk_finding finding;
} rtk_charge;

/* What is remembered from moment to moment, each as a count under a key. */
typedef enum rtk_memo {
    RTK_TRACED,      /* A field, or a family, since the last new code. */
    RTK_TRIED_LINE,  /* A line and a family. */
    RTK_FOLLOWS,     /* Likewise: the line only copies other fields. */
    RTK_TRIED_STALL, /* A family. */
    RTK_TRIED_START, /* Likewise. */
    RTK_TRIED_HIDDEN,
    RTK_TRIED_SECOND,
    RTK_TRIED_LONG,
    RTK_TRIED_CLAMP,
    RTK_TRIED_NAN,
    RTK_TRIED_PRESS, /* A key. */
    RTK_TRIED_DICE,  /* A line. */
    RTK_PER_FRAME,   /* A family that has been seen to step on every frame. */
    RTK_MET_METERS,  /* A field that was there when meters were looked for. */
    RTK_IS_METER,
    RTK_RESTATES, /* A field that restates the frame. */
    RTK_IS_LEFT_OUT,
    RTK_HAS_CHANGED
} rtk_memo;

typedef struct rtk_study {
    const rtk_game_question *question;
    rtk_diagnosis *diagnosis;
    rtk_catalog catalog;
    rtk_trunk trunk;
    rtk_stretches stretches;
    RTK_VECTOR(rtk_charge) charges;
    rtk_map memos;
    rtk_indexes changed; /* The variables that the trunk has seen change. */
    size_t lines_run;    /* It grows when new code runs. */
    bool drew;           /* If not, every field counts as drawn. */
    bool paused;         /* The pause key has stopped something. */
    uint64_t picture;    /* A digest of the last one, or 0. */
    rtk_time meters_sought_at, counts_due_at;
    size_t seconds_asked;
    const rtk_take *plain; /* At this moment: what a nudge is compared with, once it is played. */
    bool with_input;       /* Nudges are played with the input that is due. */
} rtk_study;

/* Call it with the result of anything that may run out of memory. Returns that result. */
bool rtk_study_check(rtk_study *study, bool ok);

static inline rtk_branch rtk_study_branch(rtk_study *study) {
    return (rtk_branch){.trunk = &study->trunk};
}

static inline const rtk_known_field *rtk_study_field(const rtk_study *study, size_t field) {
    return &study->catalog.fields.items[field];
}

static inline uint64_t rtk_family(const rtk_study *study, size_t field) {
    return rtk_study_field(study, field)->family;
}

static inline rtk_value rtk_value_now(const rtk_study *study, size_t field) {
    return rtk_values_get(&study->trunk.scribe.values, field);
}

size_t rtk_recall(const rtk_study *study, rtk_memo memo, uint64_t key);
size_t rtk_tally(rtk_study *study, rtk_memo memo, uint64_t key); /* Returns the count before. */

void rtk_leave_out(rtk_study *study, size_t field, const char *reason);
RTK_PRINTF(2, 3) void rtk_caveat(rtk_study *study, const char *format, ...);
rtk_line rtk_line_of(rtk_study *study, size_t site);

/* ---- The questions ---- */

/* Does a step follow the frame's length? False if it is too early to tell, for some field. */
bool rtk_ask_steps(rtk_study *study);
void rtk_ask_second(rtk_study *study,
                    bool thoroughly); /* Does a second come out the same? And a long frame? */
void rtk_ask_press(rtk_study *study, const rtk_input *press); /* Is it counted once? */
void rtk_ask_chance(rtk_study *study, const rtk_roll *roll);  /* Is a roll on every frame fair? */
void rtk_ask_pause(rtk_study *study);                         /* Does it stop everything? */
