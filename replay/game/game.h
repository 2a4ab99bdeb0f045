/* A game that runs in a process of its own, as a subject. The manual is docs/games.md. */
#pragma once

#include "replay/game/entry.h"

/* If the subject is a game or names one, sets it up to run that. Call it once its config is whole,
 * and rtk_game_release afterwards, either way. */
bool rtk_game_adopt(rtk_subject *subject, rtk_error *err);
void rtk_game_release(rtk_subject *subject);

/* The subject's path as a file or a folder: without the query of "index.html?level=2". */
const char *rtk_subject_file(const rtk_subject *subject);
