/* What each of a game's fields did in a whole run, as one hash, and which hold a secret. */
#pragma once

#include "replay/run/spec.h"
#include "sim/base/map.h"

typedef struct rtk_surveyed_field {
    char *path;
    uint64_t hash;     /* It does not cover the path. */
    bool holds_secret; /* In its path, or in a value at some time. */
    rtk_value last;    /* Without its text. */
} rtk_surveyed_field;

typedef struct rtk_survey {
    RTK_VECTOR(rtk_surveyed_field) fields;
    rtk_map by_path;
} rtk_survey;

typedef struct rtk_surveys {
    rtk_survey *runs;
    size_t count;
    rtk_strings held; /* The names of the environment variables whose masks were seen. */
    bool moved;       /* Some field did more than tell the time. */
} rtk_surveys;

/* Plays the specs under `terms`, in place of their subject's. False if the game cannot be run. The
 * caller frees `surveys` either way. */
bool rtk_surveys_take(rtk_surveys *surveys, const rtk_run_spec *specs, size_t count,
                      const struct rtk_game_terms *terms, int jobs, rtk_error *err);
void rtk_surveys_free(rtk_surveys *surveys);

const rtk_surveyed_field *rtk_survey_find(const rtk_survey *survey,
                                          const char *path); /* Or NULL. */
