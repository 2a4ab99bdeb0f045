/* What a scenario declares during set-up: everything a command must know before it runs it. */
#pragma once

#include "sim/base/text.h"
#include "sim/base/time.h"

typedef struct rtk_cue {
    rtk_time at;  /* Play time; unused if `tick` is set. */
    int64_t tick; /* Or 0. */
    rtk_input input;
} rtk_cue;

typedef RTK_VECTOR(rtk_cue) rtk_cues;

typedef struct rtk_tolerance {
    char *pattern;
    double amount;
    bool percent;
    int64_t line; /* In the scenario, or 0. */
} rtk_tolerance;

/* A key that the kernel only carries: "runs", and a game's "game", "watch" and so on. A list
 * repeats its key. */
typedef struct rtk_option {
    char *key, *value;
    int64_t line;
} rtk_option;

typedef struct rtk_script {
    rtk_settings settings;
    rtk_cues timed, ticked; /* Each in the order of delivery. */
    RTK_VECTOR(rtk_tolerance) tolerances;
    RTK_VECTOR(rtk_option) options;
} rtk_script;

/* "keydown" and so on, indexed by rtk_input_type and ended by NULL. */
extern const char *const rtk_input_names[];

rtk_script rtk_script_default(void);
void rtk_script_free(rtk_script *script);

/* These are false if memory runs out. A tolerance replaces one with the same pattern. */
bool rtk_script_add_cue(rtk_script *script, rtk_cue cue);
bool rtk_script_add_tolerance(rtk_script *script, const char *pattern, double amount, bool percent,
                              int64_t line);
bool rtk_script_add_option(rtk_script *script, const char *key, const char *value, int64_t line);

const char *rtk_script_option(const rtk_script *script, const char *key); /* The first, or NULL. */
/* The tolerance with the longest pattern that matches, or NULL. */
const rtk_tolerance *rtk_script_tolerance(const rtk_script *script, const char *path);
/* Reads "6", "2%" or "inf". False if it is none of those, or negative. */
bool rtk_tolerance_parse(const char *text, double *amount, bool *percent);
rtk_time rtk_script_clamp(const rtk_script *script); /* RTK_LONGEST_TIME if there is none. */
/* Unscaled engines change state in steps of play time, whether or not there are ticks. */
int64_t rtk_unscaled_steps(const rtk_settings *settings, rtk_time play);
