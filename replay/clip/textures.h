/* Finding the image files that a clip names, by path or through the engine's .meta files. */
#pragma once

#include "sim/base/map.h"
#include "sim/base/text.h"

typedef struct rtk_texture {
    const char *name; /* The clip's own string. */
    char *path;       /* NULL if it was not found. */
} rtk_texture;

typedef struct rtk_textures {
    RTK_VECTOR(rtk_texture) list; /* Each once, in the order of first use. */
    rtk_map by_name;
} rtk_textures;

/* The clip's name must be its path. Free `textures` either way. */
bool rtk_textures_find(rtk_textures *textures, const rtk_clip *clip, rtk_error *err);
size_t rtk_textures_index(const rtk_textures *textures, const char *name);
void rtk_textures_free(rtk_textures *textures);

const char *rtk_texture_uuid(const char *name); /* NULL for a path. */
