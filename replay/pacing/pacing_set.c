#include "replay/pacing/pacing_set.h"

#include <stdlib.h>

bool rtk_pacing_set_take(rtk_pacing_set *set, rtk_pacing *pacing, rtk_error *err) {
    if (!pacing)
        return false;
    if (RTK_PUSH(&set->pacings, pacing))
        return true;
    rtk_pacing_destroy(pacing);
    return rtk_fail_memory(err);
}

bool rtk_pacing_set_add_rate(rtk_pacing_set *set, const char *name, rtk_error *err) {
    return rtk_pacing_set_take(set, rtk_pacing_parse(name, err), err);
}

bool rtk_pacing_set_add_log(rtk_pacing_set *set, const char *path, const rtk_listener *listener,
                            rtk_error *err) {
    return rtk_pacing_set_take(set, rtk_frame_log_load(path, &set->log_options, listener, err),
                               err);
}

void rtk_pacing_set_free(rtk_pacing_set *set) {
    for (size_t i = 0; i < set->pacings.count; i++)
        rtk_pacing_destroy(set->pacings.items[i]);
    free(set->pacings.items);
    *set = (rtk_pacing_set){0};
}
