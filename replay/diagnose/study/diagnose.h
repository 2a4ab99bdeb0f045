/* Judges a game by experiment: plays a reference run, and asks at many moments of it whether what
 * comes next depends on how it is cut into frames. The manual is docs/reference/experiments.md. */
#pragma once

#include "replay/diagnose/finding.h"

typedef struct rtk_game_question {
    rtk_run_spec reference;
    rtk_pacing *const *pacings; /* The first is the reference's. A finding's `runs` index these. */
    size_t count;
    bool named;            /* The user or a hunt chose them. If not, long frames are tried too. */
    bool skip_lines;       /* Don't search for lines. */
    int jobs;              /* It changes no result. */
    bool in_one_lane;      /* Others are being asked at the same time. */
    const char *pause_key; /* Or NULL. */
} rtk_game_question;

/* False if there is no verdict, as when the reference crashes. The caller frees `diagnosis`, which
 * starts zeroed, either way. Its findings are not yet finished: see rtk_findings_finish. */
bool rtk_diagnose_game(const rtk_game_question *question, rtk_diagnosis *diagnosis, rtk_error *err);
