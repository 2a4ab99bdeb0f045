/* Compares what onFinish wrote to the view, which no frame shows. */
#pragma once

#include "replay/compare/views.h"

/* Adds to `gaps`, and sets the pass's `inexact` and `has_fields`. */
bool rtk_compare_finish(rtk_view_pass *pass, rtk_gaps *gaps, rtk_error *err);
