/* The rewrites behind rtk_rewrite_line. Each is false if the code has another shape, and may then
 * have made some edits. */
#pragma once

#include "replay/mend/rewrite/arithmetic.h"
#include "replay/mend/rewrite/rewrite.h"

/* Makes what a store adds to its variable, or multiplies it by, follow the frame's length. */
bool rtk_rewrite_motion(rtk_writer *w, const rtk_store *store, rtk_wording wording);
/* Makes a store that starts a timer again keep what was left over. */
bool rtk_rewrite_timer(rtk_writer *w, const rtk_store *store, double period, rtk_wording wording);

/* What `x += step` or `x = x - step` adds or takes, with its sign; or NULL. */
const rtk_node *rtk_step_of(const rtk_store *store, int *sign);
