/* A game that runs in a process of its own, as a subject. The manual is docs/games.md. */
#pragma once

#include "replay/run/subject.h"

/* Whether `path` is a game itself, and so has no script to describe. */
bool rtk_is_game(const char *path);

/* If the subject is a game or names one, sets it up to run that. Call it once its script is whole,
 * and rtk_game_release afterwards, either way. */
bool rtk_game_adopt(rtk_subject *subject, rtk_error *err);
void rtk_game_release(rtk_subject *subject);
