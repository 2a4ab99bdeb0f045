/* The kinds of fault, which scenarios and games share. Their names are part of the JSON. */
#pragma once

typedef enum rtk_fault {
    RTK_UNKNOWN_FAULT,
    RTK_PER_FRAME_STEP,
    RTK_DT_TWICE,
    RTK_APPROXIMATE_DECAY,
    RTK_INTEGRATION_ERROR,
    RTK_DROPPED_REMAINDER,
    RTK_STATE_OUTSIDE_TICK,
    RTK_TICK_READS_FRAME,
    RTK_RANDOM_PER_FRAME,
    RTK_SPAWNED_MID_FRAME,
    RTK_FINISH_READS_FRAME,
    RTK_NOT_FINITE,
    RTK_NOT_REPEATABLE,
    RTK_UNLISTED_BYTES,
    RTK_LOST_IN_ROLLBACK,
    RTK_LOST_INPUT,
    RTK_DOUBLED_INPUT,
    RTK_SCALED_IMPULSE,
    RTK_UNEVEN_SPEED,
    RTK_MISTIMED_EVENT,
    RTK_LONG_FRAME,
    RTK_IGNORES_PAUSE,
    RTK_OVER_TOLERANCE,
    RTK_TICKS_DIFFER,
    RTK_CRASH,
    RTK_HANG,
    RTK_FAULTS
} rtk_fault;

typedef struct rtk_fault_words {
    const char *name;    /* "per-frame-step" */
    const char *meaning; /* One sentence. */
} rtk_fault_words;

extern const rtk_fault_words rtk_faults[RTK_FAULTS];
