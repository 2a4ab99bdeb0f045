/* What a player would see of a difference. */
#pragma once

#include "replay/diagnose/judge/track.h"

/* How far apart two values of a part of the picture are. What has no distance, such as another
 * image or another number in a text, is just visible. */
double rtk_pixels_between(const rtk_known_field *field, rtk_value a, rtk_value b);
bool rtk_has_distance(const rtk_known_field *field, rtk_value a, rtk_value b);

/* As rtk_track_read, for a variable or a part of the picture. An image that is not drawn is a value
 * too, as in a blink. */
void rtk_track_field(rtk_track *track, const rtk_catalog *catalog, const rtk_take *take,
                     size_t field);

/* A line may draw more samples of a trail at a higher rate, and then its nth call is no one thing.
 * Only what the calls cover counts. */
typedef enum rtk_cover {
    RTK_COVER_LEFT,
    RTK_COVER_TOP,
    RTK_COVER_RIGHT,
    RTK_COVER_BOTTOM,
    RTK_COVER_AREA,
    RTK_COVERS
} rtk_cover;

void rtk_track_cover(rtk_track *track, const rtk_catalog *catalog, const rtk_take *take,
                     size_t site, rtk_cover cover);
/* How many of the line's calls are in the window in that row. */
size_t rtk_count_calls(const rtk_catalog *catalog, const rtk_take *take, size_t site, size_t row);

/* A digest of a row's picture, less the numbers in its texts, which may only tell the time. */
uint64_t rtk_digest_picture(const rtk_catalog *catalog, const rtk_take *take, size_t row);
