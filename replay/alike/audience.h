/* A viewer for each play of each version, all at the same frame. */
#pragma once

#include "replay/alike/viewer.h"

typedef struct rtk_audience {
    rtk_viewer *viewers;
    size_t twins;
} rtk_audience;

/* Play 0 is the plain one, and the twins follow. */
static inline rtk_viewer *rtk_viewer_of(const rtk_audience *audience, int side, size_t play) {
    return &audience->viewers[RTK_VERSIONS * play + (size_t)side];
}

static inline const rtk_frame_marks *rtk_plain_frame(const rtk_audience *audience, int side) {
    return rtk_viewer_frame(rtk_viewer_of(audience, side, 0), 0);
}

/* A twin that has crashed no longer counts. */
static inline bool rtk_has_crashed(const rtk_viewer *viewer) {
    return viewer->tape->outcome.failed && viewer->frame >= viewer->tape->frames;
}

/* For each mark of a frame, the frames in a row in which something has been so of it. */
typedef RTK_VECTOR(int) rtk_streaks;

static inline int rtk_streak_before(const rtk_streaks *last, const rtk_mark *mark) {
    return mark->before < last->count ? last->items[mark->before] : 0;
}
