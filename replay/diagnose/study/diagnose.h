/* Judges a game by experiment: plays a reference run, and asks at many moments of it whether what
 * comes next depends on how it is cut into frames. The manual is docs/reference/experiments.md. */
#pragma once

#include "replay/diagnose/finding.h"

/* One moment to ask at: the first from `at` on by which one of those lines, if any, has run. */
typedef struct rtk_first_look {
    rtk_time at;
    rtk_line first;
    int lines;
    bool only_steps; /* The quickest question alone. */
} rtk_first_look;

typedef struct rtk_game_question {
    rtk_run_spec reference;
    rtk_pacing *const *pacings; /* The first is the reference's. A finding's `runs` index these. */
    size_t count;
    bool named;            /* The user or a hunt chose them. If not, long frames are tried too. */
    bool skip_lines;       /* Don't search for lines. */
    int jobs;              /* It changes no result. */
    bool in_one_lane;      /* Others are being asked at the same time. */
    const char *pause_key; /* Or NULL. */
    const rtk_first_look *looks; /* If there are any, they take the place of all other moments. */
    size_t look_count;
} rtk_game_question;

/* False if there is no verdict, as when the reference crashes. The caller frees `diagnosis`, which
 * starts zeroed, either way. Its findings are not yet finished: see rtk_findings_finish. */
bool rtk_diagnose_game(const rtk_game_question *question, rtk_diagnosis *diagnosis, rtk_error *err);
