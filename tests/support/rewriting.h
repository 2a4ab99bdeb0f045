/* Rewrites a source text with no game played. An example is a diff: each line starts with ' ' if it
 * stays, '-' if it goes and '+' if it comes. A faulty line has '!' for '-', or '?' for ' '. */
#pragma once

#include "replay/mend/rewrite/rewrite.h"

typedef struct example {
    const char *engine; /* Its folder; or NULL, for a Lua scenario. */
    const char *file, *diff;
    rtk_fault fault;                     /* Or 0, for a step in each frame. */
    const char *variable;                /* Or NULL. */
    const char *other_file, *other_text; /* A second file, which must stay as it is; or NULL. */
    const char *obstacle;                /* That the writer must have noted; or NULL for any. */
} example;

/* One with no '+' and no '!' expects that there is no such rewrite. Both also try it with CRLF. */
void expect_lines(example one, rtk_wording wording);
void expect_steps(example one, rtk_extent extent);
