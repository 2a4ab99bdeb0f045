/* Memory that a lane shares with the process that waits for it. */
#pragma once

#include <stdatomic.h>

enum { RTK_BOARD_LINES = 64 };

typedef struct rtk_board {
    atomic_int percent; /* Of the reference that has been played. */
    atomic_int count;   /* Of the lines, each of which tells of a finding that is confirmed. */
    struct {
        char place[600], notice[200];
    } lines[RTK_BOARD_LINES];
} rtk_board;
