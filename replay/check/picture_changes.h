/* A game's picture, across runs: the parts that it cannot repeat, and the lines that changed. */
#pragma once

#include "replay/check/survey.h"
#include "replay/game/terms.h"
#include "replay/golden/golden.h"

/* A correct game may draw what never repeats, such as its memory's size. This plays each spec
 * twice, and adds patterns to `unsteady` for the drawn fields that differ. `terms` must point to
 * that list. The caller frees `surveys`, which are taken without those fields, either way. */
bool rtk_find_unsteady_drawing(rtk_strings *unsteady, rtk_surveys *surveys,
                               const rtk_run_spec *specs, size_t count, const rtk_game_terms *terms,
                               int jobs, rtk_error *err);
/* Says what was left out. False if memory runs out. */
bool rtk_note_unsteady_drawing(rtk_strings *notes, const rtk_strings *unsteady);

/* A mark for what each line drew, which does not cover where the line stands. The survey was taken
 * with `lines`. False if memory runs out. */
bool rtk_keep_drawing_lines(rtk_golden_run *run, const rtk_survey *survey);
/* Replays the run, and lists as FILE:LINE each line that draws what no recorded line drew. */
bool rtk_find_changed_drawing(rtk_strings *sites, const rtk_golden_run *recorded,
                              const rtk_run_spec *spec, rtk_error *err);
