#include "replay/report/html_page.h"

#include <stdio.h>
#include <stdlib.h>

/* A finite number, or else text. */
static void write_value(rtk_json *json, rtk_value value) {
    if (value.kind == RTK_NUMBER && isfinite(value.number)) {
        rtk_json_number(json, NULL, value.number);
        return;
    }
    rtk_text written = {0};
    rtk_value_write(&written, value);
    rtk_json_string(json, NULL, rtk_text_string(&written));
    json->text.failed |= written.failed;
    rtk_text_free(&written);
}

static double rounded(double number) {
    char digits[32];
    snprintf(digits, sizeof digits, "%.7g", number);
    return strtod(digits, NULL);
}

static void write_time(rtk_json *json, const char *key, rtk_time at) {
    rtk_json_number(json, key, round(rtk_seconds(at) * 1e5) / 1e5);
}

static bool in_focus(const rtk_chart *chart, rtk_time at) {
    return at > chart->focus_from && at <= chart->focus_to;
}

/* Digits past the seventh are worth their bytes only where the runs are read point by point. */
static void write_field(rtk_json *json, const rtk_chart *chart, const rtk_series *series) {
    rtk_json_open(json, NULL, '{');
    rtk_json_boolean(json, "state", series->per_tick);
    rtk_json_boolean(json, "thinned", series->thinned);
    rtk_json_open(json, "points", '[');
    for (size_t i = 0; i < series->points.count; i++) {
        const rtk_point *point = &series->points.items[i];
        rtk_value value = rtk_sample_value(&point->value);
        if (value.kind == RTK_NUMBER && series->thinned && !in_focus(chart, point->at))
            value.number = rounded(value.number);
        write_time(json, NULL, point->at);
        write_value(json, value);
    }
    rtk_json_close(json, ']');
    rtk_json_close(json, '}');
}

static void write_coordinate(rtk_json *json, const rtk_series *series) {
    rtk_json_open(json, NULL, '[');
    const rtk_point *points = series->points.items;
    for (size_t i = 0; i < series->points.count; i++) {
        rtk_value value = rtk_sample_value(&points[i].value);
        if (i > 0 && rtk_value_equal(value, rtk_sample_value(&points[i - 1].value)))
            continue;
        write_time(json, NULL, points[i].at);
        write_value(json,
                    value.kind == RTK_NUMBER ? rtk_number_value(rounded(value.number)) : value);
    }
    rtk_json_close(json, ']');
}

static void write_frames(rtk_json *json, const rtk_series *frames) {
    rtk_json_open(json, "frames", '[');
    for (size_t i = 0; i < frames->points.count; i++) {
        const rtk_point *point = &frames->points.items[i];
        write_time(json, NULL, point->at);
        rtk_json_number(json, NULL, round(point->value.number * 1000) / 1000);
        rtk_json_integer(json, NULL, point->row);
    }
    rtk_json_close(json, ']');
}

static void write_mark(rtk_json *json, const rtk_mark *mark) {
    static const char *const kinds[] = {"input", "pause", "clamp"};
    char label[64];
    snprintf(label, sizeof label, "%s %s", rtk_input_names[mark->input.type], mark->input.code);
    rtk_json_open(json, NULL, '[');
    rtk_json_string(json, NULL, kinds[mark->kind]);
    write_time(json, NULL, mark->at);
    rtk_json_integer(json, NULL, mark->count);
    if (mark->kind == RTK_MARK_INPUT)
        rtk_json_string(json, NULL, label);
    else
        write_time(json, NULL, mark->amount);
    rtk_json_close(json, ']');
}

static void write_chart_run(rtk_json *json, const rtk_chart *chart, const rtk_chart_run *drawn,
                            size_t run) {
    rtk_json_open(json, NULL, '{');
    rtk_json_integer(json, "run", (int64_t)run);
    write_time(json, "end", drawn->end.now);
    rtk_json_open(json, "fields", '[');
    for (size_t i = 0; i < chart->positions_from; i++)
        write_field(json, chart, &drawn->series.items[i]);
    rtk_json_close(json, ']');
    rtk_json_open(json, "coordinates", '[');
    for (size_t i = chart->positions_from; i < chart->path_count; i++)
        write_coordinate(json, &drawn->series.items[i]);
    rtk_json_close(json, ']');
    write_frames(json, &drawn->frames);
    rtk_json_open(json, "marks", '[');
    for (size_t i = 0; i < drawn->marks.count; i++)
        write_mark(json, &drawn->marks.items[i]);
    rtk_json_close(json, ']');
    rtk_json_close(json, '}');
}

void rtk_page_write_plots(rtk_json *json, const rtk_plots *plots) {
    const rtk_chart *chart = &plots->chart;
    const rtk_settings *settings = &chart->specs->subject->config.settings;
    rtk_json_open(json, "plots", '{');
    rtk_json_number(json, "tickRate", settings->tick_rate);
    rtk_json_number(json, "clampMs", settings->max_dt * 1000);
    rtk_json_open(json, "paths", '[');
    for (size_t i = 0; i < chart->positions_from; i++)
        rtk_json_string(json, NULL, chart->paths[i]);
    rtk_json_close(json, ']');
    rtk_json_open(json, "entities", '[');
    for (size_t i = chart->positions_from; i < chart->path_count; i += 2)
        rtk_json_string(json, NULL, chart->paths[i]);
    rtk_json_close(json, ']');
    rtk_json_open(json, "tracks", '[');
    for (size_t i = 0; i < chart->count; i++)
        write_chart_run(json, chart, &chart->drawn[i], plots->runs[i]);
    rtk_json_close(json, ']');
    rtk_json_close(json, '}');
}

size_t rtk_page_plots_size(const rtk_plots *plots) {
    rtk_json json = {0};
    rtk_json_open(&json, NULL, '{');
    rtk_page_write_plots(&json, plots);
    size_t size = json.text.count;
    rtk_text_free(&json.text);
    return size;
}
