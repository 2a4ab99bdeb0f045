/* Which values of the environment must stay out of all that retick writes. The rules are in
 * docs/reference/secrets.md. */
#pragma once

#include "replay/game/masks.h"

/* Whether the value is more than an ordinary word or number. It may be NULL. */
bool rtk_is_secret(const char *name, const char *value);
bool rtk_sounds_secret(const char *name);
/* Whether a game could well have the same text of its own accord. */
bool rtk_may_be_coincidence(const char *name, const char *value);

/* Adds what shows the value as ${NAME}, if it is a secret. False if memory runs out. */
bool rtk_masks_add_secret(rtk_masks *masks, const char *name, const char *value);

/* Takes the next ${NAME} off `text`, with all before it, and gives the name. False at the end. */
bool rtk_next_masked_name(rtk_words *text, rtk_words *name);

/* A game's argument with ${NAME} for the value of a variable that has a secret's name, and the
 * reverse. The caller frees it. NULL if memory runs out. */
char *rtk_hide_in_argument(const char *argument);
char *rtk_restore_argument(const char *argument);
