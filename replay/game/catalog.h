/* Numbers for the fields and the lines of a game, which hold for a run and all its branches. */
#pragma once

#include "replay/game/words.h"
#include "sim/base/map.h"
#include "sim/config.h"

/* The fields of one drawing call, in the order in which they are numbered. A text is split into
 * its numbers and the rest, so that a score can be followed, and told from a meter beside it. */
enum {
    RTK_CALL_WHAT,
    RTK_CALL_TEXT,
    RTK_CALL_LEFT,
    RTK_CALL_TOP,
    RTK_CALL_WIDTH,
    RTK_CALL_HEIGHT,
    RTK_CALL_TURN,
    RTK_CALL_RED,
    RTK_CALL_MORE = RTK_CALL_RED + 4,
    RTK_CALL_PEN = RTK_CALL_MORE + 7,
    RTK_CALL_NUMBER,
    RTK_CALL_FIELDS = RTK_CALL_NUMBER + 6
};

enum { RTK_NO_SITE }; /* Site 0 stands for a line that is not known. */

typedef struct rtk_known_field {
    const char *path; /* For a part of the picture, words for people. */
    uint64_t family;  /* Shared by enemies[1].x and enemies[7].x. */
    size_t site;      /* The call that draws it, if it is part of the picture. */
    int part;         /* Of that call; or -1 for a variable. */
    bool dropped;     /* By `watch` or `ignore`. */
} rtk_known_field;

/* Start with a zeroed one, with `config` set. After memory runs out it is `failed`, and gives
 * RTK_NOT_FOUND for a field. */
typedef struct rtk_catalog {
    const rtk_config *config;
    RTK_VECTOR(rtk_known_field) fields;
    rtk_strings paths;
    rtk_strings sites; /* "FILE:LINE", from site 1 on. */
    rtk_map field_by_id, site_by_name;
    bool failed;
} rtk_catalog;

size_t rtk_catalog_variable(rtk_catalog *catalog, rtk_words path);
/* The first field of the call that comes after `earlier` others from that site in a frame. */
size_t rtk_catalog_call(rtk_catalog *catalog, size_t site, size_t earlier);
size_t rtk_catalog_site(rtk_catalog *catalog, rtk_words name);
const char *rtk_catalog_site_name(const rtk_catalog *catalog, size_t site); /* "" for none. */
void rtk_catalog_free(rtk_catalog *catalog);

static inline bool rtk_is_drawn(const rtk_known_field *field) {
    return field->part >= 0;
}
