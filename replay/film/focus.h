/* What a film follows for a finding: a field to plot, and a drawing call to mark. */
#pragma once

#include "replay/diagnose/finding.h"
#include "replay/game/trunk.h"

/* Either may be RTK_NOT_FOUND. */
typedef struct rtk_focus {
    size_t field, call;
} rtk_focus;

/* `takes` are the reference's and the one that shows the finding, from the trunk's present moment.
 * `frame` is the reference's usual length. */
rtk_focus rtk_focus_on(const rtk_finding *finding, const rtk_take *const takes[2], rtk_trunk *trunk,
                       rtk_time frame);
