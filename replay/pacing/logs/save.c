/* Writes retick's own format, which formats/retick.c reads. */
#include "replay/os/output.h"
#include "replay/pacing/logs/frame_log.h"

#include <inttypes.h>

/* In a list this long, the unit is named once rather than on each line. */
enum { MANY_RUNS = 200 };

static int64_t common_divisor(int64_t a, int64_t b) {
    return b ? common_divisor(b, a % b) : a;
}

static void write_run(rtk_text *out, rtk_frame_run run, const char *milliseconds) {
    if (run.repeat > 1)
        rtk_text_printf(out, "%" PRId64 " x ", run.repeat);
    if (run.length % RTK_NANOSECOND != 0) {
        int64_t divisor = common_divisor(run.length, RTK_SECOND);
        rtk_text_printf(out, "%" PRId64 "/%" PRId64 " s\n", run.length / divisor,
                        RTK_SECOND / divisor);
        return;
    }
    int64_t fraction = run.length % RTK_MILLISECOND / RTK_NANOSECOND;
    int places = 6;
    for (; places > 0 && fraction % 10 == 0; places--)
        fraction /= 10;
    rtk_text_printf(out, "%" PRId64 "%s%.*" PRId64 "%s\n", run.length / RTK_MILLISECOND,
                    places ? "." : "", places, fraction, milliseconds);
}

void rtk_frame_log_write_frame(rtk_text *out, rtk_time length) {
    write_run(out, (rtk_frame_run){length, 1}, " ms");
}

void rtk_frame_log_write(rtk_text *out, const rtk_pacing *pacing) {
    rtk_frame_run run;
    int runs = 0;
    for (size_t cursor = 0; runs < MANY_RUNS && rtk_pacing_next_run(pacing, &cursor, &run);)
        runs++;
    rtk_text_put(out, RTK_FRAME_LOG_TITLE);
    rtk_text_put(out, runs < MANY_RUNS ? "" : "unit ms\n");
    for (size_t cursor = 0; rtk_pacing_next_run(pacing, &cursor, &run);)
        write_run(out, run, runs < MANY_RUNS ? " ms" : "");
}

bool rtk_frame_log_save(const rtk_pacing *pacing, const char *path, rtk_error *err) {
    rtk_text trace = {0};
    rtk_frame_log_write(&trace, pacing);
    bool ok = rtk_output_save(path, RTK_OUTPUT_CONVERTED_TRACE, &trace, err);
    rtk_text_free(&trace);
    return ok;
}
