/* Where to put the pointer, going by the last picture of a take. */
#pragma once

#include "replay/autoplay/moves.h"

typedef struct rtk_picture {
    const rtk_catalog *catalog;
    const rtk_take *take;
} rtk_picture;

/* These add moves with no length, but no click near one that `moves` has. They are false if memory
 * runs out. */

/* On a page's buttons, and then on what lies on top: `most` things, and `of_a_line` from a line. */
bool rtk_add_clicks_on_things(rtk_moves *moves, rtk_picture picture, size_t most, size_t of_a_line);
bool rtk_add_clicks_on_three_points(rtk_moves *moves, rtk_picture picture);
bool rtk_add_clicks_on_a_grid(rtk_moves *moves, rtk_picture picture);
bool rtk_add_drags(rtk_moves *moves, rtk_picture picture);
/* On things that moved between the take's last two pictures, where they will be in `lead` frames.
 */
bool rtk_add_clicks_on_movers(rtk_moves *moves, rtk_picture picture, size_t most, double lead);
