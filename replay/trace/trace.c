#include "replay/trace/trace.h"

#include "replay/os/os.h"
#include "replay/pacing/decimal.h"

#include <stdlib.h>
#include <string.h>

bool rtk_trace_check_options(const rtk_trace_options *options, rtk_error *err) {
    rtk_unit unit;
    return !options->unit || rtk_unit_named(options->unit, &unit) ||
           rtk_fail(err, "--unit takes s, ms, us or ns, not '%s'", options->unit);
}

static bool read_lines(char *text, const char *path, rtk_pacing *pacing, rtk_error *err) {
    const rtk_unit bare = RTK_MS;
    for (char *line = strtok(text, "\r\n"); line; line = strtok(NULL, "\r\n")) {
        if (line[0] == '#' || rtk_starts_with(line, "retick trace") ||
            rtk_starts_with(line, "unit"))
            continue;
        const char *times = strstr(line, " x ");
        rtk_time length;
        if (!rtk_length_parse(times ? times + 3 : line, &bare, &length))
            return rtk_fail_at(err, path, 0, "expected a frame length, found '%s'", line);
        if (!rtk_pacing_append(pacing, length, times ? strtoll(line, NULL, 10) : 1, err))
            return false;
    }
    return rtk_pacing_frames(pacing) || rtk_fail_at(err, path, 0, "holds no frames");
}

rtk_pacing *rtk_trace_load(const char *path, const rtk_trace_options *options,
                           const rtk_listener *listener, rtk_error *err) {
    (void)listener;
    rtk_text text = {0};
    rtk_pacing *pacing = rtk_pacing_create(path, err);
    if (pacing && !(rtk_read_text_file(path, 1 << 28, &text, err) &&
                    read_lines(text.items ? text.items : (char[]){""}, path, pacing, err))) {
        rtk_pacing_destroy(pacing);
        pacing = NULL;
    }
    if (pacing && options && options->loop)
        rtk_pacing_loop(pacing);
    rtk_text_free(&text);
    return pacing;
}
