/* Reading .esanim files. */
#pragma once

#include "sim/base/error.h"

typedef struct rtk_clip_file rtk_clip_file;

/* Checks the clip too. `path` names it in messages. NULL, with the cause in `err`, if it is bad. */
rtk_clip_file *rtk_clip_file_parse(const char *bytes, size_t length, const char *path,
                                   rtk_error *err);
rtk_clip_file *rtk_clip_file_load(const char *path, rtk_error *err);
/* Its name is the path, and its events are in the order of their cels. */
const rtk_clip *rtk_clip_file_clip(const rtk_clip_file *file);
void rtk_clip_file_destroy(rtk_clip_file *file); /* Accepts NULL. */

/* How a sheet is cut into cells, in pixels. What the file leaves out is 0. */
typedef struct rtk_sheet {
    double cell_width, cell_height, margin, spacing, page_width, page_height;
} rtk_sheet;

const rtk_sheet *rtk_clip_file_sheet(const rtk_clip_file *file); /* NULL if it has none. */
bool rtk_clip_file_uses_sheet(const rtk_clip_file *file, size_t cel);

/* The part of its texture that a cel's `atlasFrame` names; all 0 if it has none. */
typedef struct rtk_crop {
    double x, y, width, height;
} rtk_crop;

rtk_crop rtk_clip_file_crop(const rtk_clip_file *file, size_t cel);

enum { RTK_MAX_CLIP_BYTES = 16 << 20 };
