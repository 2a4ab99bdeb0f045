/* Lua's `^` calls the C library's pow(), whose last bit varies from machine to machine. A
 * definition in the program takes its place, as long as liblua can see it. */
#include <math.h>
#include <retick/sim.h>

RTK_API double pow(double x, double y) {
    return rtk_pow(x, y);
}
