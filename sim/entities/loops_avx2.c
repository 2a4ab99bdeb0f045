/* On x86-64, the build compiles this file alone with -mavx2. */
#include "sim/entities/loop_bodies.h"

#ifdef RTK_HAS_AVX2_LOOPS
const rtk_loops rtk_avx2_loops = {hash, integrate, advance};
#endif
