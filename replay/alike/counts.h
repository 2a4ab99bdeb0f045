/* Compares how many marks of each kind the versions show at once. Matching single marks within two
 * frames cannot see a difference in their number. */
#pragma once

#include "replay/alike/audience.h"

typedef struct rtk_surplus {
    uint64_t likeness;
    int64_t frame;
    rtk_difference difference;
} rtk_surplus;

/* Start with a zeroed one. */
typedef struct rtk_counts {
    RTK_VECTOR(rtk_surplus) surpluses; /* The first of each kind of thing. */
    rtk_map counted;                   /* By likeness: the last frame, or that it has a surplus. */
    bool has_scattered;                /* A surplus has been forgiven, as some twin lacks it. */
} rtk_counts;

/* Looks at the present frame. False if memory runs out. */
bool rtk_counts_compare(rtk_counts *counts, const rtk_audience *audience);
void rtk_counts_free(rtk_counts *counts);
