#include "sim/base/time.h"

#include <math.h>

enum { LARGEST_DENOMINATOR = 100000 };

bool rtk_time_from_seconds(double seconds, rtk_time *time) {
    if (!(seconds >= 0 && seconds <= rtk_seconds(RTK_LONGEST_TIME)))
        return false;
    *time = llround(seconds * (double)RTK_SECOND);
    return true;
}

int64_t rtk_scale_exactly(int64_t a, int64_t b, int64_t divisor, int64_t *remainder) {
    __extension__ typedef unsigned __int128 wide;
    wide total = (wide)a * (wide)b + (wide)*remainder;
    wide quotient = total / (wide)divisor;
    *remainder = (int64_t)(total - quotient * (wide)divisor);
    return quotient > INT64_MAX ? INT64_MAX : (int64_t)quotient;
}

/* The continued fraction's last convergent with a modest denominator. */
rtk_ratio rtk_ratio_of(double rate) {
    rtk_ratio before = {1, 0}, ratio = {(int64_t)rate, 1};
    double rest = rate - floor(rate);
    while (rest * LARGEST_DENOMINATOR >= 1) {
        int64_t term = (int64_t)(1 / rest);
        rtk_ratio next = {term * ratio.numerator + before.numerator,
                          term * ratio.denominator + before.denominator};
        if (next.denominator > LARGEST_DENOMINATOR)
            break;
        before = ratio;
        ratio = next;
        rest = 1 / rest - (double)term;
    }
    return ratio;
}

rtk_time rtk_beat_time(rtk_ratio rate, int64_t count) {
    int64_t rounding = rate.numerator - 1;
    return rtk_scale_exactly(count, rate.denominator * RTK_SECOND, rate.numerator, &rounding);
}
