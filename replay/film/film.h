/* Shows a game's findings: plays the second after each again, under the reference and under the
 * other pacings, and keeps what was on screen. */
#pragma once

#include "replay/diagnose/finding.h"
#include "replay/diagnose/study/diagnose.h"
#include "replay/film/footage.h"
#include "replay/game/trunk.h"

enum { RTK_MOST_FILMED = 10 };

/* Films the first few findings, within about `bytes`. One that cannot be played again is passed
 * over. False if memory runs out; the caller frees `footage` either way. */
bool rtk_film_findings(const rtk_game_question *question, const rtk_diagnosis *diagnosis,
                       size_t bytes, rtk_footage *footage, rtk_error *err);

/* ---- What a film follows: a field to plot, and a drawing call to mark ---- */

/* Either may be RTK_NOT_FOUND. */
typedef struct rtk_focus {
    size_t field, call;
} rtk_focus;

/* `takes` are the reference's and the one that shows the finding, from the trunk's present moment.
 * `frame` is the reference's usual length. */
rtk_focus rtk_focus_on(const rtk_finding *finding, const rtk_take *const takes[2], rtk_trunk *trunk,
                       rtk_time frame);
