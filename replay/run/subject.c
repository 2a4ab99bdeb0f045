#include "replay/run/subject.h"

#include "sim/base/hash.h"

#include <stdlib.h>

bool rtk_sources_add(rtk_sources *sources, const char *path, const rtk_text *content, bool clip,
                     rtk_error *err) {
    XXH3_state_t state;
    XXH3_64bits_reset(&state);
    const char *rest = rtk_text_string(content), *end = rest + content->count;
    for (const char *stop; (stop = memchr(rest, '\r', (size_t)(end - rest))); rest = stop + 1)
        XXH3_64bits_update(&state, rest, (size_t)(stop - rest));
    XXH3_64bits_update(&state, rest, (size_t)(end - rest));

    rtk_source source = {rtk_copy(path), XXH3_64bits_digest(&state), clip};
    if (source.path && RTK_PUSH(sources, source))
        return true;
    free(source.path);
    return rtk_fail_memory(err);
}

void rtk_sources_free(rtk_sources *sources) {
    for (size_t i = 0; i < sources->count; i++)
        free(sources->items[i].path);
    free(sources->items);
    *sources = (rtk_sources){0};
}

rtk_batch rtk_subject_batch(const rtk_subject *subject) {
    return (rtk_batch){
        .in_process = subject->in_process, .timeout = subject->timeout, .file = subject->path};
}
