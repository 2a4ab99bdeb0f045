/* Puts masks into the lines of the protocol. It knows which parts of a line are the game's own
 * words, and how adapters cut them. */
#pragma once

#include "replay/game/masks.h"
#include "sim/base/map.h"

/* Start with a zeroed one. What a function returns lasts until the next call for a path, for a text
 * or for a line, whichever it was. */
typedef struct rtk_censor {
    const rtk_masks *masks; /* Or NULL. */
    bool drew_secret;       /* So the game's pixels would show it. */
    rtk_strings real_paths; /* Those that were remembered, */
    rtk_map by_shown_path;  /* by the hash of what was shown for them. */
    rtk_text path, text, line;
} rtk_censor;

rtk_words rtk_censor_path(rtk_censor *censor, rtk_words path);
rtk_words rtk_censor_message(rtk_censor *censor, rtk_words message);
rtk_words rtk_censor_text(rtk_censor *censor, rtk_words text);     /* A field's, with no escapes. */
rtk_words rtk_censor_quoted(rtk_censor *censor, rtk_words quoted); /* Less the quotes. */
/* The rest of a line that sets no field. Its sites stay, as they name files. */
rtk_words rtk_censor_line(rtk_censor *censor, rtk_words verb, rtk_words rest);

/* So that an order can name the field as the game does. False if memory runs out. */
bool rtk_censor_remember_path(rtk_censor *censor, rtk_words shown, rtk_words real);
rtk_words rtk_censor_real_path(const rtk_censor *censor, rtk_words shown);

bool rtk_censor_failed(const rtk_censor *censor); /* Memory has run out. */
void rtk_censor_free(rtk_censor *censor);
