/* Two numbers and their gap, printed so that the gap is the difference of the two as they stand. */
#pragma once

#include "sim/base/text.h"

typedef struct rtk_pair_text {
    rtk_digits first, second, gap;
} rtk_pair_text;

/* With enough digits for four of the gap's. Both numbers are finite. */
rtk_pair_text rtk_pair_text_of(double first, double second);
