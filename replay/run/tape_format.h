/* How rows lie on a tape. It never outlives a command, so it is no file format. */
#pragma once

#include "replay/run/tape.h"

typedef struct rtk_writer {
    rtk_wire *wire;
    rtk_moment at;       /* Of the last row. */
    uint64_t layouts[2]; /* Of the last list of each part. */
} rtk_writer;

bool rtk_write_row(void *writer, rtk_stepper *stepper, const rtk_row *row, rtk_error *err);
