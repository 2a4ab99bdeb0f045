/* Writes retick's own format, which formats/retick.c reads. */
#include "replay/os/os.h"
#include "replay/pacing/logs/frame_log.h"

#include <inttypes.h>

/* In a list this long, the unit is named once rather than on each line. */
enum { MANY_RUNS = 200 };

static int64_t common_divisor(int64_t a, int64_t b) {
    return b ? common_divisor(b, a % b) : a;
}

static void write_run(FILE *out, rtk_frame_run run, const char *milliseconds) {
    if (run.repeat > 1)
        fprintf(out, "%" PRId64 " x ", run.repeat);
    if (run.length % RTK_NANOSECOND != 0) {
        int64_t divisor = common_divisor(run.length, RTK_SECOND);
        fprintf(out, "%" PRId64 "/%" PRId64 " s\n", run.length / divisor, RTK_SECOND / divisor);
        return;
    }
    int64_t fraction = run.length % RTK_MILLISECOND / RTK_NANOSECOND;
    int places = 6;
    for (; places > 0 && fraction % 10 == 0; places--)
        fraction /= 10;
    fprintf(out, "%" PRId64 "%s%.*" PRId64 "%s\n", run.length / RTK_MILLISECOND, places ? "." : "",
            places, fraction, milliseconds);
}

void rtk_frame_log_write_title(FILE *out) {
    fputs("retick trace 1\n", out);
}

void rtk_frame_log_write_frame(FILE *out, rtk_time length) {
    write_run(out, (rtk_frame_run){length, 1}, " ms");
}

bool rtk_frame_log_save(const rtk_pacing *pacing, const char *path, rtk_error *err) {
    rtk_frame_run run;
    int runs = 0;
    for (size_t cursor = 0; runs < MANY_RUNS && rtk_pacing_next_run(pacing, &cursor, &run);)
        runs++;

    rtk_new_file file;
    if (!rtk_new_file_open(&file, path, err))
        return false;
    rtk_frame_log_write_title(file.stream);
    fputs(runs < MANY_RUNS ? "" : "unit ms\n", file.stream);
    for (size_t cursor = 0; rtk_pacing_next_run(pacing, &cursor, &run);)
        write_run(file.stream, run, runs < MANY_RUNS ? " ms" : "");
    return rtk_new_file_commit(&file, err);
}
