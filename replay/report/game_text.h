/* The parts of a report that only games have. */
#pragma once

#include "replay/compare/diff.h"

/* Item `index` of a list of fields that were left out, and the end of that list. */
void rtk_write_omission(rtk_text *out, size_t index, const char *path, const char *reason);
void rtk_write_more_omissions(rtk_text *out, size_t count);

/* Writes the run's headline if it is one that only a game can have, and says whether it did. */
bool rtk_write_game_headline(rtk_text *out, const rtk_diff *diff, size_t run);
/* What a game printed before it crashed, if it did, as whole lines. */
void rtk_write_last_words(rtk_text *out, const rtk_outcome *outcome);
/* ", in main.enemies[*] (40), main.player (2)" */
void rtk_write_objects(rtk_text *out, const rtk_gap *gaps, size_t count);
/* What was let pass or left out, and what the verdict does not cover. */
void rtk_write_game_notes(rtk_text *out, const rtk_diff *diff);
