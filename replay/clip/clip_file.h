/* Reading .esanim files. */
#pragma once

#include "sim/base/error.h"

typedef struct rtk_clip_file rtk_clip_file;

/* Checks the clip too. `path` names it in messages. NULL, with the cause in `err`, if it is bad. */
rtk_clip_file *rtk_clip_file_parse(const char *bytes, size_t length, const char *path,
                                   rtk_error *err);
const rtk_clip *rtk_clip_file_clip(const rtk_clip_file *file); /* Its name is the path. */
void rtk_clip_file_destroy(rtk_clip_file *file);               /* Accepts NULL. */

enum { RTK_MAX_CLIP_BYTES = 16 << 20 };
