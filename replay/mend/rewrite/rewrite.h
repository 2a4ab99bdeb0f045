/* The candidates for a patch. Each is only a guess until it has been played. */
#pragma once

#include "replay/diagnose/faults.h"
#include "replay/mend/rewrite/writer.h"

/* What rewriting needs to know of a finding. */
typedef struct rtk_slip {
    const rtk_script *script; /* NULL if its line is in no file that may be changed. */
    int line;
    rtk_fault fault;
    const char *variable;   /* The last name of its field, or "". */
    const rtk_node *caller; /* The statement that led to its line; or NULL. */
    double period;          /* Of a timer, as measured under the reference, in seconds; or 0. */
} rtk_slip;

typedef enum rtk_wording {
    RTK_PLAIN, /* Takes the source's constants at their word. */
    RTK_EXACT, /* Keeps what rounding made of them under the reference. */
    RTK_WORDINGS
} rtk_wording;

/* Each is false, and leaves the patch as it was, if it has no way. */
bool rtk_rewrite_line(rtk_writer *w, const rtk_slip *slip, rtk_wording wording);

typedef enum rtk_extent {
    RTK_UPDATE_ONLY, /* Drawing stays outside the step. */
    RTK_BESIDE_TICK, /* The same, but in the frame, where an engine has a tick that would not do. */
    RTK_WHOLE_FRAME  /* For a game that draws as it goes. */
} rtk_extent;

/* One fixed step, at the reference rate, in each loop that leads to a slip. */
bool rtk_rewrite_as_steps(rtk_writer *w, const rtk_slip *slips, size_t count, rtk_extent extent,
                          rtk_wording wording);
