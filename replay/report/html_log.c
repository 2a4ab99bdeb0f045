/* A log as a page. Its size does not grow with the log, and no spike is lost. */
#include "replay/report/html_page.h"
#include "replay/report/log_report.h"

enum { SLICES = 2400 };

/* The frames that stand for one slice of the log's time. */
typedef struct slice {
    int64_t number;
    rtk_long_frame first, shortest, longest, last;
} slice;

static void write_frame(rtk_json *json, const rtk_frame_log *frame_log, rtk_long_frame frame) {
    double end = rtk_seconds(frame_log->start + frame.start + frame.length);
    rtk_json_number(json, NULL, round(end * 1e6) / 1e6);
    rtk_json_number(json, NULL, round(rtk_seconds(frame.length) * 1e6) / 1e3);
    rtk_json_integer(json, NULL, frame_log->skipped + frame.frame);
}

static void write_slice(rtk_json *json, const rtk_frame_log *frame_log, const slice *one) {
    bool falls = one->longest.frame < one->shortest.frame;
    const rtk_long_frame kept[] = {one->first, falls ? one->longest : one->shortest,
                                   falls ? one->shortest : one->longest, one->last};
    for (size_t i = 0; one->first.frame && i < RTK_COUNT(kept); i++) {
        if (!i || kept[i].frame != kept[i - 1].frame)
            write_frame(json, frame_log, kept[i]);
    }
}

/* One of the summary's longest frames has a slice to itself, so that the page can point at it. */
static bool is_named(const rtk_frame_log_summary *summary, int64_t frame) {
    for (size_t i = 0; i < summary->longest_count; i++) {
        if (summary->longest[i].frame == frame)
            return true;
    }
    return false;
}

static void write_points(rtk_json *json, const rtk_frame_log *frame_log,
                         const rtk_frame_log_summary *summary) {
    rtk_time width = summary->total / SLICES + 1;
    slice open = {.number = -1};
    rtk_long_frame frame = {.frame = 1};
    rtk_frame_run run;
    for (size_t cursor = 0; rtk_pacing_next_run(frame_log->pacing, &cursor, &run);) {
        frame.length = run.length;
        for (int64_t left = run.repeat, stride; left > 0; left -= stride) {
            bool named = is_named(summary, frame.frame);
            int64_t number = named ? -frame.frame - 1 : frame.start / width;
            if (number != open.number) {
                write_slice(json, frame_log, &open);
                open = (slice){number, frame, frame, frame, frame};
            }
            open.shortest = frame.length < open.shortest.length ? frame : open.shortest;
            open.longest = frame.length > open.longest.length ? frame : open.longest;
            open.last = frame;
            /* Equal frames are passed over a slice at a time, up to the last of them. */
            int64_t in_slice = run.length ? width / run.length : left;
            stride = named ? 1 : RTK_MAX(1, RTK_MIN(in_slice, left - 1));
            frame.frame += stride;
            frame.start += stride * run.length;
        }
    }
    write_slice(json, frame_log, &open);
}

bool rtk_frame_log_save_page(const char *path, const rtk_frame_log *frame_log,
                             const rtk_frame_log_summary *summary, rtk_error *err) {
    const char *title = rtk_pacing_name(frame_log->pacing);
    rtk_text text = {0};
    rtk_frame_log_write_text(&text, frame_log, summary, &(rtk_style){0});
    rtk_json json = {0};
    rtk_json_open(&json, NULL, '[');
    rtk_json_open(&json, NULL, '{');
    rtk_json_string(&json, "title", title);
    rtk_frame_log_write_json(&json, "log", frame_log, summary);
    rtk_json_number(&json, "start", rtk_seconds(frame_log->start));
    rtk_json_number(&json, "clampMs", (double)summary->clamp / (double)RTK_MILLISECOND);
    rtk_json_open(&json, "points", '[');
    write_points(&json, frame_log, summary);
    rtk_json_close(&json, ']');
    rtk_json_close(&json, '}');
    rtk_json_close(&json, ']');
    bool ok = rtk_page_save(path, title, &text, &json, err);
    rtk_text_free(&json.text);
    rtk_text_free(&text);
    return ok;
}
