#include "replay/report/log_report.h"

#include <inttypes.h>

enum { PLOT_WIDTH = 66, PLOT_HEIGHT = 8, EIGHTHS = 8, MARGIN = 10 };

static double milliseconds(rtk_time time) {
    return (double)time / (double)RTK_MILLISECOND;
}

static void write_figures(rtk_text *out, const rtk_frame_log *frame_log,
                          const rtk_frame_log_summary *summary) {
    rtk_text_printf(out, "  length    %s in %s\n", rtk_count_text(summary->frames, "frame").text,
                    rtk_time_text(summary->total).text);
    rtk_text_printf(out, "  average   %.1f FPS\n", summary->average);
    rtk_text_printf(out, "  median    %s\n", rtk_time_text(summary->median).text);
    rtk_text_printf(out, "  1%% low    %.1f FPS (the average of the longest 1%% of frames)\n",
                    summary->low_1);
    rtk_text_printf(out, "  0.1%% low  %.1f FPS\n", summary->low_01);
    if (summary->clamp)
        rtk_text_printf(out, "  clamped   %s over %s, losing %s\n",
                        rtk_count_text(summary->clamped, "frame").text,
                        rtk_time_text(summary->clamp).text, rtk_time_text(summary->lost).text);
    for (size_t i = 0; i < summary->longest_count; i++) {
        const rtk_long_frame *frame = &summary->longest[i];
        rtk_text_printf(out, "  %-9s %s at %.3f s (frame %" PRId64 ")\n", i ? "" : "longest",
                        rtk_time_text(frame->length).text,
                        rtk_seconds(frame_log->start + frame->start),
                        frame_log->skipped + frame->frame);
    }
}

static void write_plot_row(rtk_text *out, const rtk_extremes *slices, int row,
                           const rtk_frame_log_summary *summary, const rtk_style *style) {
    static const char *const blocks[EIGHTHS + 1] = {" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    rtk_time top = RTK_MAX(summary->longest[0].length, 1);
    bool labelled = (row + 1) % (PLOT_HEIGHT / 2) == 0;
    rtk_text_printf(out, "%*s %s", MARGIN,
                    labelled ? rtk_time_text(top / PLOT_HEIGHT * (row + 1)).text : "",
                    labelled ? "┤" : "│");
    int gap = 0;
    for (size_t i = 0; i < PLOT_WIDTH; i++) {
        double height = ceil((double)slices[i].longest / (double)top * PLOT_HEIGHT * EIGHTHS);
        int filled = RTK_MIN((int)height - row * EIGHTHS, EIGHTHS);
        if (filled <= 0) {
            gap++;
            continue;
        }
        rtk_text_printf(out, "%*s", gap, "");
        gap = 0;
        if (summary->clamp && slices[i].longest > summary->clamp)
            rtk_write_inked(out, style, RTK_INK_BAD, blocks[filled]);
        else
            rtk_text_put(out, blocks[filled]);
    }
    rtk_text_put(out, "\n");
}

/* A column is as high as the longest frame in it, so no spike is averaged away. */
static void write_plot(rtk_text *out, const rtk_frame_log *frame_log,
                       const rtk_frame_log_summary *summary, const rtk_style *style) {
    rtk_extremes slices[PLOT_WIDTH];
    rtk_frame_log_slice(frame_log->pacing, slices, PLOT_WIDTH);
    for (int row = PLOT_HEIGHT - 1; row >= 0; row--)
        write_plot_row(out, slices, row, summary, style);
    rtk_text_printf(out, "%*s  %-*s%*s\n", MARGIN, "", PLOT_WIDTH / 2,
                    rtk_time_text(frame_log->start).text, PLOT_WIDTH / 2,
                    rtk_time_text(frame_log->start + summary->total).text);
}

void rtk_frame_log_write_text(rtk_text *out, const rtk_frame_log *frame_log,
                              const rtk_frame_log_summary *summary, const rtk_style *style) {
    rtk_write_inked(out, style, RTK_INK_STRONG, rtk_pacing_name(frame_log->pacing));
    rtk_text_printf(out, "\n  format    %s\n", frame_log->format);
    if (*frame_log->streams.items[0].name) {
        rtk_text_put(out, "  stream    ");
        rtk_write_plain(out, frame_log->streams.items[0].name);
        rtk_text_put(out, "\n");
    }
    write_figures(out, frame_log, summary);
    rtk_text_put(out, "\n");
    write_plot(out, frame_log, summary, style);
}

void rtk_frame_log_write_json(rtk_json *json, const char *key, const rtk_frame_log *frame_log,
                              const rtk_frame_log_summary *summary) {
    rtk_json_open(json, key, '{');
    rtk_json_string(json, "format", frame_log->format);
    rtk_json_string(json, "stream", frame_log->streams.items[0].name);
    rtk_json_integer(json, "frames", summary->frames);
    rtk_json_number(json, "totalMs", milliseconds(summary->total));
    rtk_json_number(json, "longestMs", milliseconds(summary->longest[0].length));
    rtk_json_integer(json, "clampedFrames", summary->clamped);
    rtk_json_number(json, "lostMs", milliseconds(summary->lost));
    rtk_json_number(json, "medianMs", milliseconds(summary->median));
    rtk_json_number(json, "averageFps", summary->average);
    rtk_json_number(json, "low1PercentFps", summary->low_1);
    rtk_json_number(json, "low01PercentFps", summary->low_01);
    rtk_json_hash(json, "hash", rtk_pacing_hash(frame_log->pacing));
    rtk_json_open(json, "longestFrames", '[');
    for (size_t i = 0; i < summary->longest_count; i++) {
        rtk_json_open(json, NULL, '{');
        rtk_json_integer(json, "frame", frame_log->skipped + summary->longest[i].frame);
        rtk_json_number(json, "at", rtk_seconds(frame_log->start + summary->longest[i].start));
        rtk_json_number(json, "lengthMs", milliseconds(summary->longest[i].length));
        rtk_json_close(json, '}');
    }
    rtk_json_close(json, ']');
    rtk_json_open(json, "streams", '[');
    for (size_t i = 0; i < frame_log->streams.count; i++) {
        rtk_json_open(json, NULL, '{');
        rtk_json_string(json, "name", frame_log->streams.items[i].name);
        rtk_json_integer(json, "frames", frame_log->streams.items[i].frames);
        rtk_json_close(json, '}');
    }
    rtk_json_close(json, ']');
    rtk_json_close(json, '}');
}
