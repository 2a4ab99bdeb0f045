/* The functions behind a game's rtk_judge. The rules are in docs/games.md. */
#pragma once

#include "replay/compare/judge.h"

bool rtk_game_prepare(const rtk_subject *subject, const rtk_plan *reference, rtk_purpose purpose,
                      int jobs, rtk_error *err);
bool rtk_game_compare(const rtk_subject *subject, rtk_view_pass *pass, rtk_comparison *result,
                      rtk_error *err);
bool rtk_game_explain(rtk_diff *diff, rtk_error *err);
