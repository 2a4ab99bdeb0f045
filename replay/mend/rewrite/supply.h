/* Gets the length of the frame to code that needs it. */
#pragma once

#include "replay/mend/rewrite/writer.h"

typedef struct rtk_length {
    const char *code; /* NULL if there is none to be had. */
    double unit;
} rtk_length;

/* The frame's length for code at `site`: one in scope, else the engine's, else one that is handed
 * down. It makes whatever edits that takes. */
rtk_length rtk_length_at(rtk_writer *w, const rtk_node *site);
