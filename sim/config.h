/* What a scenario declares during set-up: everything a command must know before it runs it. */
#pragma once

#include "sim/base/text.h"
#include "sim/base/time.h"
#include "sim/input_forms.h"

typedef struct rtk_input_event {
    rtk_time at;  /* Play time; unused if `tick` is set. */
    int64_t tick; /* Or 0. */
    rtk_input input;
} rtk_input_event;

typedef RTK_VECTOR(rtk_input_event) rtk_input_events;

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

/* What a live session's state hashed to. */
typedef struct rtk_saved_tick {
    int64_t tick;
    rtk_time wall; /* At the end of its frame. */
    uint64_t hash;
} rtk_saved_tick;

typedef RTK_VECTOR(rtk_saved_tick) rtk_saved_ticks;

typedef struct rtk_config {
    rtk_settings settings;
    bool seed_replaced;             /* By a file of input. */
    rtk_input_events timed, ticked; /* Each in the order of delivery. */
    rtk_saved_ticks session;        /* Those that came with a file of input. */
    RTK_VECTOR(rtk_tolerance) tolerances;
    RTK_VECTOR(rtk_option) options;
} rtk_config;

rtk_config rtk_config_default(void);
void rtk_config_free(rtk_config *config);

/* These are false if memory runs out. A tolerance replaces one with the same pattern. */
bool rtk_config_add_event(rtk_config *config, rtk_input_event event); /* In its place. */
/* For many events: append each, and then put them in order. */
bool rtk_config_append_event(rtk_config *config, rtk_input_event event);
bool rtk_config_order_events(rtk_config *config);
bool rtk_config_add_tolerance(rtk_config *config, const char *pattern, double amount, bool percent,
                              int64_t line);
bool rtk_config_add_option(rtk_config *config, const char *key, const char *value, int64_t line);

const char *rtk_config_option(const rtk_config *config, const char *key); /* The first, or NULL. */
/* The tolerance with the longest pattern that matches, or NULL. */
const rtk_tolerance *rtk_config_tolerance(const rtk_config *config, const char *path);
/* Reads "6", "2%" or "inf". False if it is none of those, or negative. */
bool rtk_tolerance_parse(const char *text, double *amount, bool *percent);
rtk_time rtk_config_clamp(const rtk_config *config); /* RTK_LONGEST_TIME if there is none. */
/* Unscaled engines change state in steps of play time, whether or not there are ticks. */
int64_t rtk_unscaled_steps(const rtk_settings *settings, rtk_time play);
