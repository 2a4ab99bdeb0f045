/* `diff --on-save`: a round of checking after each save, which builds on the round before. */
#pragma once

#include "cli/options.h"
#include "replay/check/diff.h"

typedef struct save_round save_round;

typedef struct on_save_options {
    const char *path;
    const char *page, *pause_key; /* --html and --pause; or NULL. */
    const run_options *run;
    void (*check)(void *user, save_round *round); /* In a process that the next save ends. */
    void *user;
} on_save_options;

int check_on_save(const on_save_options *options); /* It returns only on trouble. */

/* As plan_diff, but autoplay searches only once. Meanwhile it tells what a first look shows. */
bool plan_round(save_round *round, rtk_subject *subject, rtk_pacing_set *pacing_set,
                rtk_request *request, bool *only_recorded, rtk_error *err);
/* True if an edit has barred the way that the input took. The round must then start again. */
bool drop_worn_input(save_round *round, const rtk_diff_result *result);
void end_round(save_round *round, const rtk_diff_result *result); /* NULL for no verdict. */
