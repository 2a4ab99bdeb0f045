/* The code that a game runs once in each frame. */
#pragma once

#include "replay/mend/rewrite/rewrite.h"

/* Adds, for each slip, what leads to it on every frame: a loop, or a function that an engine calls
 * or that the game asks to have called. `to_slips` gets the ways to them all. */
void rtk_find_frames(rtk_writer *w, const rtk_slip *slips, size_t count, rtk_nodes *frames,
                     rtk_reach *to_slips);
/* The function that a call such as requestAnimationFrame asks for; or NULL. */
const rtk_node *rtk_requested_by(rtk_project *project, const rtk_node *call);

/* The function to which a frame leaves both its updating and its drawing; or else the frame. */
const rtk_node *rtk_inner_frame(rtk_project *project, const rtk_node *frame,
                                const rtk_reach *to_slips);
