/* A patch as a unified diff. */
#pragma once

#include "replay/mend/source/patch.h"
#include "replay/text/style.h"

/* Its paths are from `folder`. For a terminal, control characters are spelt out; otherwise every
 * byte is the file's own, as `git apply` and `patch` need. */
void rtk_patch_write(rtk_text *out, const rtk_patch *patch, const char *folder,
                     const rtk_style *style);
