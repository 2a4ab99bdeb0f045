#include <retick.h>

const char *rtk_version(void) {
    return RTK_VERSION;
}
