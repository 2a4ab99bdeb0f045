#include "sim/entities/loop_bodies.h"

const rtk_loops rtk_plain_loops = {hash, integrate, advance};

const rtk_loops *rtk_fastest_loops(void) {
#ifdef RTK_HAS_AVX2_LOOPS
    if (__builtin_cpu_supports("avx2"))
        return &rtk_avx2_loops;
#endif
    return &rtk_plain_loops;
}
