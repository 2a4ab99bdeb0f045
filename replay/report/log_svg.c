/* A log as a picture for a ticket. Each column of pixels spans its shortest and longest frame, so
 * the file's size is fixed and no spike is lost. */
#include "replay/os/os.h"
#include "replay/report/log_report.h"
#include "replay/text/markup.h"

enum { WIDTH = 960, HEIGHT = 376, LEFT = 72, TOP = 88, COLUMNS = 860, ROWS = 250 };
enum { BOTTOM = TOP + ROWS, LABEL_WIDTH = 64 };

static const char INK[] = "#1f2933", FAINT[] = "#66727f", BLUE[] = "#2563c9", RED[] = "#d1342b";

typedef struct canvas {
    rtk_text *out;
    double start, span; /* Seconds. */
    double ceiling;     /* Milliseconds. */
    rtk_extremes slices[COLUMNS];
} canvas;

static double x_of(const canvas *on, double seconds) {
    return LEFT + (seconds - on->start) / on->span * COLUMNS;
}

static double y_of(const canvas *on, rtk_time length) {
    return BOTTOM - 1000 * rtk_seconds(length) / on->ceiling * ROWS;
}

/* The smallest of 1, 2, 5, 10, 20 and so on that is at least `least`. */
static double round_step(double least) {
    double step = 1e-9;
    for (int i = 0; step < least; i++)
        step *= i % 3 == 1 ? 2.5 : 2;
    return step;
}

static void write_label(const canvas *on, double x, double y, const char *anchor,
                        const char *colour, const char *text) {
    rtk_text_printf(on->out, "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\" fill=\"%s\">", x, y,
                    anchor, colour);
    rtk_write_markup(on->out, text, false);
    rtk_text_put(on->out, "</text>\n");
}

static void write_axes(const canvas *on) {
    char label[48];
    double step = round_step(on->ceiling / 6);
    for (int i = 0; i * step <= on->ceiling; i++) {
        double y = BOTTOM - i * step / on->ceiling * ROWS;
        rtk_text_printf(on->out, "<path d=\"M%d %.1fh%d\" stroke=\"#e1e5ea\"/>\n", LEFT, y,
                        COLUMNS);
        snprintf(label, sizeof label, "%.9g ms", i * step);
        write_label(on, LEFT - 8, y + 4, "end", FAINT, label);
    }
    step = round_step(on->span / 10);
    for (int64_t i = (int64_t)ceil(on->start / step); (double)i * step <= on->start + on->span;
         i++) {
        double x = x_of(on, (double)i * step);
        rtk_text_printf(on->out, "<path d=\"M%.1f %dv5\" stroke=\"%s\"/>\n", x, BOTTOM, FAINT);
        snprintf(label, sizeof label, "%.12g s", (double)i * step);
        write_label(on, x, BOTTOM + 20, "middle", FAINT, label);
    }
}

/* Only the columns whose longest frame is over `floor`. */
static void write_columns(const canvas *on, rtk_time floor, const char *id, const char *colour,
                          double width) {
    rtk_text_printf(on->out, "<path id=\"%s\" stroke=\"%s\" stroke-width=\"%g\" d=\"", id, colour,
                    width);
    for (size_t i = 0; i < COLUMNS; i++) {
        rtk_extremes slice = on->slices[i];
        if (slice.longest > floor)
            rtk_text_printf(on->out, "M%zu.5 %.1fV%.1f", LEFT + i, y_of(on, slice.longest) - 0.7,
                            y_of(on, slice.shortest) + 0.7);
    }
    rtk_text_put(on->out, "\"/>\n");
}

static void write_area(const canvas *on) {
    rtk_text_printf(on->out, "<path fill=\"%s\" fill-opacity=\"0.14\" d=\"M%d %d", BLUE, LEFT,
                    BOTTOM);
    for (size_t i = 0; i < COLUMNS; i++)
        rtk_text_printf(on->out, "V%.1fh1", y_of(on, on->slices[i].longest));
    rtk_text_printf(on->out, "V%dz\"/>\n", BOTTOM);
}

static void write_spike_labels(const canvas *on, const rtk_frame_log_summary *summary) {
    double taken[RTK_LONGEST_KEPT];
    for (size_t i = 0; i < summary->longest_count; i++) {
        const rtk_long_frame *frame = &summary->longest[i];
        taken[i] = x_of(on, on->start + rtk_seconds(frame->start + frame->length / 2));
        taken[i] = fmin(fmax(taken[i], LEFT + LABEL_WIDTH / 2.0), WIDTH - LABEL_WIDTH / 2.0);
        bool wanted = frame->length > summary->median + summary->median / 2;
        for (size_t j = 0; j < i; j++)
            wanted &= fabs(taken[i] - taken[j]) > LABEL_WIDTH;
        if (wanted)
            write_label(on, taken[i], y_of(on, frame->length) - 6, "middle", INK,
                        rtk_time_text(frame->length).text);
    }
}

static void write_heading(const canvas *on, const rtk_frame_log *frame_log,
                          const rtk_frame_log_summary *summary) {
    const char *stream = frame_log->streams.items[0].name;
    rtk_text_printf(on->out,
                    "<text x=\"%d\" y=\"26\" font-size=\"16\" font-weight=\"bold\" fill=\"%s\">",
                    LEFT, INK);
    rtk_write_markup(on->out, rtk_path_name(rtk_pacing_name(frame_log->pacing)), false);
    rtk_text_put(on->out, *stream ? ", stream " : "");
    rtk_write_markup(on->out, stream, false);
    rtk_text_printf(
        on->out,
        "</text>\n<text x=\"%d\" y=\"46\" fill=\"%s\">%s in %s. Average %.1f FPS, median "
        "%s, 1%% low %.1f FPS, 0.1%% low %.1f FPS.",
        LEFT, FAINT, rtk_count_text(summary->frames, "frame").text,
        rtk_time_text(summary->total).text, summary->average, rtk_time_text(summary->median).text,
        summary->low_1, summary->low_01);
    if (summary->clamped)
        rtk_text_printf(
            on->out,
            "</text>\n<text x=\"%d\" y=\"64\" fill=\"%s\">%s over the %s clamp, losing %s.", LEFT,
            RED, rtk_count_text(summary->clamped, "frame").text, rtk_time_text(summary->clamp).text,
            rtk_time_text(summary->lost).text);
    rtk_text_put(on->out, "</text>\n");
}

void rtk_frame_log_write_svg(rtk_text *out, const rtk_frame_log *frame_log,
                             const rtk_frame_log_summary *summary) {
    canvas on = {.out = out,
                 .start = rtk_seconds(frame_log->start),
                 .span = fmax(rtk_seconds(summary->total), 1e-3),
                 .ceiling = fmax(1080 * rtk_seconds(summary->longest[0].length), 1e-3)};
    rtk_frame_log_slice(frame_log->pacing, on.slices, COLUMNS);
    rtk_text_printf(out,
                    "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
                    "viewBox=\"0 0 %d %d\" font-family=\"sans-serif\" font-size=\"12\">\n"
                    "<title>Frame times</title>\n"
                    "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
                    WIDTH, HEIGHT, WIDTH, HEIGHT);
    write_heading(&on, frame_log, summary);
    write_axes(&on);
    write_area(&on);
    write_columns(&on, -1, "frames", BLUE, 1);
    if (summary->clamped) {
        write_columns(&on, summary->clamp, "clamped", RED, 1.6);
        rtk_text_printf(out, "<path d=\"M%d %.1fh%d\" stroke=\"%s\" stroke-dasharray=\"4 4\"/>\n",
                        LEFT, y_of(&on, summary->clamp), COLUMNS, RED);
    }
    write_spike_labels(&on, summary);
    rtk_text_put(out, "</svg>\n");
}
