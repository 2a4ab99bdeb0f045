/* Which cels of a clip reach the screen under a pacing, as the kernel's own animator plays it. */
#pragma once

#include "replay/clip/clip_file.h"
#include "replay/clip/textures.h"
#include "replay/pacing/pacing.h"
#include "sim/base/vector.h"

/* How long a cel lasts at a speed of 1, in seconds. */
static inline double rtk_cel_seconds(const rtk_clip *clip, size_t cel) {
    return clip->cels[cel].duration > 0 ? clip->cels[cel].duration : 1 / clip->fps;
}
double rtk_clip_seconds(const rtk_clip *clip);

/* Both count passes through the clip. */
typedef struct rtk_cel_tally {
    int64_t reached, shown;
} rtk_cel_tally;

typedef struct rtk_cel_change {
    rtk_time at; /* Wall time: the end of the frame that drew it. */
    size_t cel;
} rtk_cel_change;

typedef struct rtk_clip_playback {
    const rtk_pacing *pacing;
    rtk_cel_tally *cels;
    rtk_time wall;                      /* How long it played. */
    RTK_VECTOR(rtk_cel_change) changes; /* Up to `filmed`, which a page can bear. */
    rtk_time filmed;
} rtk_clip_playback;

/* Plays for `duration` of play time. With 0, plays a whole log, or else 10 s and at least one pass.
 * A clip that does not loop stops at its end. Free `playback` either way. */
bool rtk_clip_play(rtk_clip_playback *playback, const rtk_clip *clip, double speed,
                   const rtk_pacing *pacing, rtk_time duration, rtk_error *err);
void rtk_clip_playback_free(rtk_clip_playback *playback);

/* What `clip` reports on. It owns nothing. */
typedef struct rtk_clip_result {
    const rtk_clip_file *file;
    const rtk_textures *textures;
    double speed;
    const rtk_clip_playback *playbacks;
    size_t playback_count;
} rtk_clip_result;
