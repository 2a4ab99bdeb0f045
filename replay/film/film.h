/* Shows a game's findings: plays the second after each again, under the reference and under the
 * other pacings, and keeps what was on screen. */
#pragma once

#include "replay/diagnose/study/diagnose.h"
#include "replay/film/footage.h"

enum { RTK_MOST_FILMED = 10 };

/* Films the first few findings, within about `bytes`. One that cannot be played again is passed
 * over. False if memory runs out; the caller frees `footage` either way. */
bool rtk_film_findings(const rtk_game_question *question, const rtk_diagnosis *diagnosis,
                       size_t bytes, rtk_footage *footage, rtk_error *err);
