/* Environment variables that a game holds. Whether it does more with one is measured: the game is
 * played with the variable changed, and must differ only in the fields that hold it. */
#pragma once

#include "replay/check/survey.h"
#include "replay/game/terms.h"

/* A value may match a variable by chance: the game, or another variable, has the same. This makes
 * `terms` unset each variable without which the game plays the same, and if there is one, takes
 * `surveys` again. */
bool rtk_remove_idle_variables(rtk_game_terms *terms, rtk_surveys *surveys,
                               const rtk_run_spec *specs, int jobs, rtk_error *err);

/* A golden does not say how a variable was missing, nor what kind of value it had. */
typedef enum rtk_stand_in { RTK_TEXT_OR_UNSET, RTK_DIGITS_OR_EMPTY, RTK_STAND_INS } rtk_stand_in;

/* Lists the changes after which a game that holds the variables `now` holds those of `then`. False
 * if memory runs out. */
bool rtk_list_stand_ins(rtk_strings *changes, const rtk_strings *now, const rtk_strings *then,
                        rtk_stand_in kind);

bool rtk_alike_but_for_secrets(const rtk_surveys *a, const rtk_surveys *b);
