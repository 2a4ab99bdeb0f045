#include "replay/explain/explain.h"

#include <stdio.h>

bool rtk_explain(rtk_diff *diff, rtk_error *err) {
    (void)err;
    for (size_t run = 0; run < diff->count; run++) {
        rtk_cause *cause = &diff->comparisons[run].cause;
        if (diff->comparisons[run].verdict == RTK_APART)
            snprintf(cause->kind, sizeof cause->kind, "unknown");
    }
    return true;
}
