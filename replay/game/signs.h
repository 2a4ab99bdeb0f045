/* Tells apart engines whose games have the same kind of file, by the `signs` of their manifests. */
#pragma once

#include "replay/game/adapter.h"
#include "sim/base/error.h"
#include "sim/base/text.h"

/* Adds the text of `entry`, and of the files with `suffix` below its folder that it leads to, by
 * lines that hold "import". */
bool rtk_read_with_imports(const char *entry, const char *suffix, rtk_text *source, rtk_error *err);

size_t rtk_count_signs(const rtk_adapter *adapter, const char *source);
