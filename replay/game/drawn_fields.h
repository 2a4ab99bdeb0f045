/* A frame's picture as a few fields, for a golden: one for each kind of call, such as
 * (drawn).circle, and one for each label, such as (drawn).text["Score: #"]. Two more
 * hold what lies on what. The lines of the calls do not count. The form is in
 * docs/reference/golden-format.md. */
#pragma once

#include "replay/game/overlaps.h"
#include "replay/game/terms.h"
#include "sim/base/map.h"

#define RTK_DRAWN "(drawn)"
#define RTK_DRAWN_TEXT RTK_DRAWN ".text"
#define RTK_DRAWN_ORDER RTK_DRAWN ".order"
#define RTK_DRAWN_BY "(drawn by)"     /* And a site: all that one line draws, */
#define RTK_DRAWN_OVER "(drawn over)" /* and all that this lies on. */

static inline bool rtk_is_drawing_line(const char *path) {
    return rtk_starts_with(path, RTK_DRAWN_BY) || rtk_starts_with(path, RTK_DRAWN_OVER);
}

static inline bool rtk_is_picture_path(const char *path) {
    return rtk_starts_with(path, RTK_DRAWN) || rtk_is_drawing_line(path);
}

typedef struct rtk_drawn_field {
    char *path;
    uint64_t sum;
    int64_t calls; /* In this frame. */
    double x, y;   /* Sums too, of whole steps, so that their order cannot round them. */
} rtk_drawn_field;

/* Start with a zeroed one. */
typedef struct rtk_drawn_fields {
    RTK_VECTOR(rtk_drawn_field) fields; /* Those of this frame and of the last. */
    rtk_map by_path;
    RTK_VECTOR(rtk_layered_call) calls; /* Each `line` is the index of a field. */
    rtk_text path;
} rtk_drawn_fields;

/* Takes what follows `drew`. Calls whose field is unsteady or ignored are left out. These two are
 * false if memory runs out. */
bool rtk_drawn_fields_add(rtk_drawn_fields *drawn, rtk_words line, const rtk_game_terms *terms,
                          const rtk_config *config);
/* After a frame's last call. */
bool rtk_drawn_fields_add_order(rtk_drawn_fields *drawn, const rtk_game_terms *terms);

typedef struct rtk_drawn_value {
    char text[120];
} rtk_drawn_value;
rtk_drawn_value rtk_drawn_field_value(const rtk_drawn_field *field);

void rtk_drawn_fields_end_frame(rtk_drawn_fields *drawn);
void rtk_drawn_fields_free(rtk_drawn_fields *drawn);
