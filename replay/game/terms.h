/* How a game is played and heard when that is for a golden. */
#pragma once

#include "replay/game/engine.h"
#include "replay/game/masks.h"

/* A subject with none is played as under a zeroed one. */
typedef struct rtk_game_terms {
    bool picture;                /* What it draws is among its fields: see drawn_fields.h. */
    bool lines;                  /* So is what each of its lines draws. */
    const rtk_strings *unsteady; /* Patterns of the drawn fields to leave out; or NULL. */
    bool portable;               /* Its folders are masked, as they differ on the next machine. */
    bool hashes_secrets;         /* As goldens did up to format 2. Only the text is masked. */

    rtk_strings environment; /* "NAME=value" to set, or "NAME" to remove. */
    bool masks_as_before;    /* The masks are those of the environment without these changes. */
} rtk_game_terms;

/* Those of a golden that is recorded today. */
static inline rtk_game_terms rtk_golden_terms(const rtk_strings *unsteady) {
    return (rtk_game_terms){.picture = true, .unsteady = unsteady, .portable = true};
}

/* Fills in the masks for a run of the subject whose temporary folder is `run_folder`. False if
 * memory runs out. The caller frees them either way. */
bool rtk_masks_for_run(rtk_masks *masks, const rtk_program *program, const rtk_game_terms *terms,
                       const char *run_folder);
