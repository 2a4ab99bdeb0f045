/* The fields that a golden follows: each by its path or, where they are many, in a group. */
#pragma once

#include "replay/os/wire.h"
#include "sim/base/map.h"
#include "sim/host.h"

enum { RTK_MOST_FIELD_NAMES = 1000 }; /* Of each part. */

/* A group's path has `*` for each number, as in bullets[*].x, or for all that follows. */
typedef struct rtk_field_name {
    char *path;
    rtk_part part;
    bool group;
} rtk_field_name;

/* A zeroed one is empty. */
typedef struct rtk_field_names {
    rtk_field_name *items;
    size_t count, capacity;
    rtk_map by_name;
} rtk_field_names;

/* Copies the path, unless the name is there already. False if memory runs out. */
bool rtk_names_add(rtk_field_names *names, const char *path, rtk_part part, bool group);
/* The index of that very name, or RTK_NOT_FOUND. */
size_t rtk_names_find(const rtk_field_names *names, const char *path, rtk_part part, bool group);
/* The same for the name that stands for a field. Check `scratch` for a failure. */
size_t rtk_names_cover(const rtk_field_names *names, const char *path, rtk_part part,
                       rtk_text *scratch);
/* Fills `names`, which starts empty, so that it covers `paths`. Their order has no effect. */
bool rtk_names_group(rtk_field_names *names, const rtk_field_names *paths);
void rtk_names_wire(rtk_wire *wire, rtk_field_names *names); /* Reading adds to them. */
void rtk_names_free(rtk_field_names *names);

/* Replaces `family` with the path, with `*` for each number. */
void rtk_write_family(rtk_text *family, const char *path);
