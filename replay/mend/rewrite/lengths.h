/* Which values are the length of a frame, and in what unit. That follows from where they come
 * from: an engine's callback, its clock, or the difference of two times. */
#pragma once

#include "replay/mend/rewrite/writer.h"

/* Each is how many of the value's units make a second, or 0 if it is no such value. */
double rtk_length_unit(rtk_writer *w, const rtk_node *node);
double rtk_real_length_unit(rtk_writer *w, const rtk_node *node); /* One that is never warped. */
double rtk_clock_unit(rtk_writer *w, const rtk_node *node);       /* Of a time of day. */

/* Whether a store to a length makes time run at another pace, as for slow motion or a pause. */
bool rtk_warps_time(const rtk_store *store);

/* What the engine passes to this function on each frame, the length last; or NULL. */
const char *rtk_update_parameters(const rtk_project *project, const rtk_node *function);
/* The name of the function that a call is handed first, as in `later(this.step.bind(this))`. */
const char *rtk_callback_name(const rtk_node *call);

/* Whether the project reads the length of a frame anywhere. */
bool rtk_uses_length(rtk_writer *w);
