/* Where the order of two drawing calls shows: one lies on the other, and they look different. */
#pragma once

#include "replay/game/words.h"

/* The columns of a `drew` line. */
typedef struct rtk_drew {
    rtk_words site, what, text, numbers, pen, surface;
    rtk_words name, manner; /* The first word of `what`, and the others. */
} rtk_drew;

rtk_drew rtk_drew_read(rtk_words line);

typedef enum rtk_spread {
    RTK_NOWHERE, /* It is no thing, as a title is not, or its depth decides what it hides. */
    RTK_HOLLOW,  /* It leaves most of its box alone, as a line does. */
    RTK_SOLID,
    RTK_EVERYWHERE
} rtk_spread;

/* How a call covers what was drawn before it. */
typedef struct rtk_coat {
    uint32_t surface;
    uint16_t spread; /* An rtk_spread. */
    bool is_flat;    /* It is of one colour, so two of that colour give the same in either order. */
    bool is_added;   /* As do any two that only add light. */
} rtk_coat;

/* A box is the left, top, width and height. */
rtk_coat rtk_coat_of(const rtk_drew *call, const double box[4]);

typedef struct rtk_coated_box {
    rtk_coat coat;
    const double *box;
} rtk_coated_box;

/* Whether `inner` lies on `outer`, or under it. */
bool rtk_box_holds(rtk_coated_box outer, rtk_coated_box inner);
