/* Logs. Leading lines such as "--column dt" are options. A log that can be read gives the same
 * frames when gzipped, in UTF-16, and after a trip through retick's own format. */
#include "replay/report/log_report.h"
#include "tests/fuzz/fuzz.h"

#include <zlib.h>

static char *take_options(char *text, rtk_log_options *options) {
    const struct {
        const char *flag, **value;
    } flags[] = {{"--format ", &options->format}, {"--stream ", &options->stream},
                 {"--column ", &options->column}, {"--unit ", &options->unit},
                 {"--kind ", &options->kind},     {"--from ", &options->from},
                 {"--to ", &options->to}};
    for (char *end; rtk_starts_with(text, "--") && (end = strchr(text, '\n')); text = end + 1) {
        *end = '\0';
        options->loop |= strcmp(text, "--loop") == 0;
        for (size_t i = 0; i < RTK_COUNT(flags); i++) {
            if (rtk_starts_with(text, flags[i].flag))
                *flags[i].value = text + strlen(flags[i].flag);
        }
    }
    return text;
}

static bool read_log(rtk_frame_log *frame_log, char *bytes, size_t length,
                     const rtk_log_options *options) {
    FILE *file = fmemopen(bytes, length, "rb");
    REQUIRE(file);
    rtk_error err = {0};
    bool ok = rtk_frame_log_read(frame_log, file, "log", options, NULL, &err);
    if (!ok)
        require_cause(&err);
    fclose(file);
    return ok;
}

static void require_frames(const rtk_pacing *frames, char *bytes, size_t length,
                           const rtk_log_options *options) {
    rtk_frame_log again;
    REQUIRE(read_log(&again, bytes, length, options));
    REQUIRE(rtk_pacing_hash(again.pacing) == rtk_pacing_hash(frames));
    rtk_frame_log_free(&again);
}

static void try_gzipped(const rtk_pacing *frames, char *log, size_t length,
                        const rtk_log_options *options) {
    z_stream zip = {.next_in = (Bytef *)log, .avail_in = (uInt)length};
    REQUIRE(deflateInit2(&zip, 1, Z_DEFLATED, 16 + 9, 1, Z_DEFAULT_STRATEGY) == Z_OK);
    zip.avail_out = (uInt)deflateBound(&zip, length);
    char *packed = malloc(zip.avail_out);
    zip.next_out = (Bytef *)packed;
    REQUIRE(deflate(&zip, Z_FINISH) == Z_STREAM_END);
    require_frames(frames, packed, zip.total_out, options);
    deflateEnd(&zip);
    free(packed);
}

static void try_utf16(const rtk_pacing *frames, char *log, size_t length,
                      const rtk_log_options *options) {
    rtk_text wide = {0};
    rtk_text_put(&wide, "\xFF\xFE");
    for (size_t i = 0; i < length; i++)
        rtk_text_add(&wide, (char[]){log[i], 0}, 2);
    require_frames(frames, wide.items, wide.count, options);
    rtk_text_free(&wide);
}

static void try_own_format(const rtk_pacing *frames) {
    rtk_text saved = {0};
    rtk_frame_log_write(&saved, frames);
    require_frames(frames, saved.items, saved.count, NULL);
    rtk_text_free(&saved);
}

static void describe(const rtk_frame_log *frame_log) {
    rtk_frame_log_summary summary =
        rtk_frame_log_summarise(frame_log->pacing, 50 * RTK_MILLISECOND);
    REQUIRE(summary.frames == rtk_pacing_frames(frame_log->pacing) && summary.frames > 0);
    REQUIRE(summary.total - summary.lost == rtk_pacing_total(frame_log->pacing, summary.clamp));
    REQUIRE(summary.median >= 0 && summary.median <= summary.longest[0].length);
    rtk_json json = {0};
    rtk_frame_log_write_json(&json, NULL, frame_log, &summary);
    require_json(&json.text);
    rtk_frame_log_write_text(&json.text, frame_log, &summary, &(rtk_style){.terminal = true});
    rtk_frame_log_write_svg(&json.text, frame_log, &summary);
    rtk_text_free(&json.text);
}

static bool is_ascii(const char *text, size_t length) {
    while (length && (unsigned char)text[length - 1] < 0x80)
        length--;
    return !length;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    rtk_log_options options = {0};
    char *input = copy_input(data, size), *log = take_options(input, &options);
    size_t length = size - (size_t)(log - input);
    rtk_frame_log frame_log;
    if (read_log(&frame_log, log, length, &options)) {
        if (size % 16 == 0) /* It takes far longer than the reading. */
            describe(&frame_log);
        if (rtk_pacing_frames(frame_log.pacing) < 1000)
            try_own_format(frame_log.pacing);
        if (is_ascii(log, length))
            (length % 2 ? try_gzipped : try_utf16)(frame_log.pacing, log, length, &options);
    }
    rtk_frame_log_free(&frame_log);
    free(input);
    return 0;
}
