/* SLEEF's "cinz" functions give the same bits with and without FMA, on every architecture. */
#include <retick/sim.h>
#include <sleef.h>

#define SAME_EVERYWHERE(name)                                                                      \
    double rtk_##name(double x) {                                                                  \
        return Sleef_cinz_##name##d1_u10purec(x);                                                  \
    }

SAME_EVERYWHERE(sin)
SAME_EVERYWHERE(cos)
SAME_EVERYWHERE(tan)
SAME_EVERYWHERE(asin)
SAME_EVERYWHERE(acos)
SAME_EVERYWHERE(exp)
SAME_EVERYWHERE(log)
SAME_EVERYWHERE(log2)
SAME_EVERYWHERE(log10)

double rtk_atan2(double y, double x) {
    return Sleef_cinz_atan2d1_u10purec(y, x);
}

double rtk_pow(double x, double y) {
    return Sleef_cinz_powd1_u10purec(x, y);
}
